"""The items that a character has bought, each with its group and inherited modifiers."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from xml.etree.ElementTree import Element

SECTIONS = ("POWERS", "EQUIPMENT", "MARTIALARTS", "TALENTS", "SKILLS", "PERKS", "DISADVANTAGES")
RESERVES = ("MULTIPOWER", "VPP")
GROUPS = (*RESERVES, "ELEMENTAL_CONTROL", "LIST", "COMPOUNDPOWER")
# Custom items have no XMLID of their own.
CUSTOM = ("GENERIC_OBJECT", "ADDER", "MODIFIER")
# These limit the work of applying a group's modifiers to each of its slots.
MAX_GROUP_DEPTH = 5
MAX_DETAILS = 60
MAX_WORDING = 6000
# Longer than any text on a sheet, so that the later truncation is noticed and reported.
_MAX_TEXT_LENGTH = 2001

_DETAILS = ("NOTES", "ADDER", "MODIFIER")
# These modifiers apply to changing a pool, not to the powers in it.
_POOL_MODIFIERS = ("ZEROPHASE", "HALFPHASE", "NOSKILLROLL", "COSMIC")
_NUMBER = re.compile(r"[-+]?\d{1,9}(\.\d{0,20})?([eE]-\d{1,2})?")


def first_number(text: str) -> int | None:
    found = re.search(r"\d{1,9}", text.replace(",", ""))
    return int(found[0]) if found else None


class NotAutomated(Exception):
    """Raised when one item cannot be automated. The message ends a sentence of the report."""

    @classmethod
    def for_lack_of_a_rule(cls, item: "Item") -> "NotAutomated":
        what = item.alias[:60] if item.label and item.alias else "it"
        return cls(f"Hexfall has no rule for {what}")


class Node:
    """An XML element: a purchased item, or an adder or a modifier on one."""

    def __init__(self, element: Element) -> None:
        self.element = element
        self._texts = {
            key: " ".join(text[:_MAX_TEXT_LENGTH].split()) for key, text in element.items()
        }
        self.asked: set[str] = set()
        """The attributes that something has read."""
        named = self.text("XMLID").upper()
        self.xmlid = element.tag[:100] if element.tag in GROUPS or not named else named
        self.adders = [Node(each) for each in element.findall("ADDER")]
        self.modifiers = [Node(each) for each in element.findall("MODIFIER")]

    def text(self, key: str) -> str:
        self.asked.add(key)
        return self._texts.get(key, "")

    def says(self, key: str, answer: str) -> bool:
        return self.text(key).lower() == answer

    def number(self, key: str) -> Fraction:
        text = self.text(key)
        if text in ("", "--"):
            return Fraction(0)
        if not _NUMBER.fullmatch(text):
            raise NotAutomated(
                f'its {key} is "{text[:20]}", which is not a number that Hexfall can use'
            )
        return Fraction(text)

    def whole(self, key: str) -> int:
        return int(self.number(key))

    @cached_property
    def levels(self) -> int:
        return self.whole("LEVELS")

    @cached_property
    def cost(self) -> Fraction:
        return self.number("BASECOST")

    @cached_property
    def option(self) -> str:
        return (self.text("OPTIONID") or self.text("OPTION")).upper()

    @cached_property
    def alias(self) -> str:
        return self.text("ALIAS")

    @cached_property
    def notes(self) -> str:
        return self.element.findtext("NOTES", "").strip()

    @cached_property
    def phrase(self) -> str:
        """Returns the element as a sheet would print it, with its own adders."""
        # The file leaves brackets open, for Hero Designer to close.
        option = self.text("OPTION_ALIAS").lstrip("(")
        option = option if "(" in option else option.rstrip(")")
        details = [option, self.text("INPUT"), self.text("COMMENTS")]
        details += (each.phrase for each in (*self.adders, *self.modifiers))
        name = self.alias.rstrip(":") or ("Custom" if self.xmlid in CUSTOM else self.xmlid.title())
        said = "; ".join(each for each in details if each and each != name)
        return (f"{name} ({said})" if said else name)[:_MAX_TEXT_LENGTH]

    @property
    def in_brief(self) -> str:
        return self.phrase if len(self.phrase) <= 60 else (self.alias or self.phrase)[:60]

    @cached_property
    def size(self) -> int:
        """Returns the number of its adders and modifiers, at any depth."""
        return sum(1 + each.size for each in (*self.adders, *self.modifiers))

    def adder(self, xmlid: str) -> "Node | None":
        return next((each for each in self.adders if each.xmlid == xmlid), None)


class Item(Node):
    def __init__(self, element: Element, section: str, group: "Item | None" = None) -> None:
        super().__init__(element)
        self.section = section
        self.group = group
        self.groups: tuple[Item, ...] = (group, *group.groups) if group else ()
        """The groups that contain it, innermost first."""
        self.used: set[Node] = set()
        """The modifiers and adders that the sheet accounts for."""
        self.approximated: set[Node] = set()
        """The modifiers among `used` of which the sheet has only a part."""
        is_left = section == "EQUIPMENT" and not self.compound and self.says("CARRIED", "no")
        self.is_carried: bool = not is_left and (not group or group.is_carried)
        self.is_overloaded: bool = bool(group and group.is_overloaded)
        if group and not self.is_overloaded:
            own = {each.xmlid for each in self.modifiers}.difference(CUSTOM)
            self.modifiers += (each for each in group.inherited_modifiers if each.xmlid not in own)
        self.is_overloaded |= sum(1 + each.size for each in self.modifiers) > MAX_DETAILS
        self.is_overloaded |= sum(len(each.phrase) for each in self.modifiers) > MAX_WORDING

    @cached_property
    def inherited_modifiers(self) -> list[Node]:
        return [
            each
            for each in self.modifiers
            if each.xmlid not in _POOL_MODIFIERS and not each.says("PRIVATE", "yes")
        ]

    @cached_property
    def label(self) -> str:
        """Returns the name that the player gave to this item, or to its compound power."""
        return self.text("NAME")[:200] or (self.compound.label if self.compound else "")

    @property
    def name(self) -> str:
        return self.label or self.alias[:200] or self.xmlid.replace("_", " ").title()

    @property
    def title(self) -> str:
        """Returns the name with its detail, such as which Language or which Hunted."""
        subject = self.text("INPUT")
        needs_subject = not self.label and 0 < len(subject) < 50 and subject not in ("PD", "ED")
        return f"{self.name} ({subject})" if needs_subject else self.name

    @property
    def parts(self) -> list["Item"]:
        """What is nested in it, as an END Reserve's Recovery is, each without its group."""
        return [Item(each, self.section) for each in self.element if each.tag not in _DETAILS]

    @property
    def compound(self) -> "Item | None":
        return self.group if self.group and self.group.xmlid == "COMPOUNDPOWER" else None

    @property
    def reserve(self) -> "Item | None":
        """Returns the Multipower or pool of which this item is a slot, if any."""
        return next((each for each in self.groups if each.xmlid in RESERVES), None)

    @property
    def in_totals(self) -> bool:
        return not self.says("AFFECTS_TOTAL", "no")

    def modifier(self, *xmlids: str) -> Node | None:
        return next((each for each in self.modifiers if each.xmlid in xmlids), None)

    def use(self, *xmlids: str) -> Node | None:
        """Returns a modifier or an adder, and marks it as handled."""
        found = next((n for n in (*self.modifiers, *self.adders) if n.xmlid in xmlids), None)
        if found:
            self.used.add(found)
        return found

    def unused(self) -> Iterator[Node]:
        for each in (*self.adders, *self.modifiers):
            if each in self.used:
                yield from (n for n in (*each.adders, *each.modifiers) if n not in self.used)
            else:
                yield each


def items_of(root: Element) -> Iterator[Item]:
    """Yields the items of every section, with each group before its contents."""
    for section in SECTIONS:
        elements = [each for each in root.findall(f"{section}/*") if each.tag not in _DETAILS]
        # IDs repeat in real files, so a slot belongs to the last such group before it.
        groups: dict[str, Item] = {}
        for element in _groups_first(elements):
            group = groups.get(element.get("PARENTID") or "")
            if group and len(group.groups) >= MAX_GROUP_DEPTH:
                group = group.group
            item = Item(element, section, group)
            if item.xmlid in GROUPS and (key := element.get("ID")):
                groups[key] = item
            yield from _with_parts(item)


def _groups_first(elements: list[Element]) -> Iterator[Element]:
    """Yields the elements in file order, except that a group always comes before its slots."""
    seen: set[str | None] = {None, ""}
    groups = {each.get("ID") for each in elements if each.tag in GROUPS}
    late = []
    for element in elements:
        if (parent := element.get("PARENTID")) in groups and parent not in seen:
            late.append(element)
        else:
            seen.add(element.get("ID") if element.tag in GROUPS else None)
            yield element
    yield from late


def _with_parts(item: Item) -> Iterator[Item]:
    yield item
    # Items other than groups nest too: an END Reserve contains its Recovery.
    group = item if item.xmlid in GROUPS else item.group
    for element in item.element:
        if element.tag not in _DETAILS:
            yield from _with_parts(Item(element, item.section, group))
