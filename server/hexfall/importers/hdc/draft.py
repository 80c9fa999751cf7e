"""Holds a sheet and its import report while they are being filled in."""

import re
from collections import Counter, defaultdict
from typing import Any, NamedTuple, TypeVar
from xml.etree.ElementTree import Element

import msgspec

from hexfall.importers.hdc.catalogue import MOVES
from hexfall.importers.hdc.document import Template
from hexfall.importers.hdc.items import Item, NotAutomated
from hexfall.importers.hdc.prices.pricing import Pricer
from hexfall.importers.hdc.writeup import write_up
from hexfall_rules.hero.maneuvers import STANDARD
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.sheet import SheetRow
from hexfall_rules.values import Value

V = TypeVar("V", bound=Value)

MAX_LABEL_LENGTH, MAX_TEXT_LENGTH, MAX_SENTENCE_LENGTH = 100, 2000, 1000
MAX_ROWS = 500
# These ids have special meanings in the rules.
_RESERVED = (*STANDARD, *MOVES, "str", "all", "dcv", "ranged", "hand_to_hand")
_ENTRIES = {"EQUIPMENT": "equipment", "DISADVANTAGES": "disadvantages"}


def truncate(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def slug(text: str) -> str:
    """
    >>> slug("KS: The King's Spies ")
    'ks_the_king_s_spies'
    """
    return "_".join(re.findall(r"[^\W_]+", text.lower()))[:90].rstrip("_")


def checked(kind: type[V], /, **fields: Any) -> V:
    """Returns a validated sheet row, or raises `NotAutomated` if the sheet cannot hold it."""
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        place = re.search(r"(\w+)`$", str(error))
        what = f'its "{place[1]}"' if place else "it"
        raise NotAutomated(f"{what} is outside what a sheet can hold") from None


class CompoundSummary(NamedTuple):
    """What each part of a compound power needs to know of the others."""

    has_link: bool = False
    has_weapon: bool = False
    reach_metres: int = 0


class SheetDraft:
    def __init__(self, template: Template) -> None:
        self.template, self.edition = template, template.edition
        self.pricer = Pricer(self.edition, {})
        self.rows: defaultdict[str, list[Any]] = defaultdict(list)
        """The sheet's lists, by field."""
        self.fields: dict[str, Any] = {}
        """The fields that are neither lists nor sums."""
        self.bought: Counter[str] = Counter()
        """Characteristics and moves bought as powers, in the file's units."""
        self.unfigured: Counter[str] = Counter()
        """The part of `bought` that adds to no figured characteristic."""
        self.in_powers: Counter[str] = Counter()
        self.unfigured_in_powers: Counter[str] = Counter()
        """The parts of those two that are powers which start on, and so not the sheet's own."""
        self.has_resistant_characteristic = False
        """Whether PD or ED is made resistant, which works only on the sheet's own."""
        self.sums: Counter[str] = Counter()
        """All other running totals."""
        self.special_defenses: Counter[str] = Counter()
        self.reduced: set[str] = set()
        """The defenses that a Damage Reduction already covers."""
        self.ids: dict[Item, str] = {}
        """Each item's id in a framework's slots."""
        self.skill_names: dict[str, str] = {}
        """Each skill's name on the sheet, by the words with which a modifier may name it."""
        self._skill_names_by_word: defaultdict[str, list[str]] = defaultdict(list)
        self.skill_bases: dict[str, str] = {}
        """The characteristic on which each skill of the sheet is based."""
        self.first_attacks: dict[Item, AttackPower] = {}
        """The first attack of each compound power."""
        self.compounds: dict[Item, CompoundSummary] = {}
        self.leaders: dict[str, str] = {}
        """The id of each attack that another can be linked to, by its ID in the file."""
        self.in_end_reserves: set[Element] = set()
        """The elements that are nested in an END Reserve."""
        self.end_reserve = ""
        """The id of the END Reserve on which powers draw."""
        self.talent_rows: dict[Item, int] = {}
        """Where each item's write-up is in the sheet's `talents`."""
        self.cost_keys: dict[Item, str] = {}
        """The key of each skill and maneuver in the sheet's `costs`."""
        self.costs: Counter[str] = Counter()
        self.automated_items: set[Item] = set()
        self.reported_in_full: set[Item] = set()
        """The automated items whose unused adders and modifiers the report names."""
        self.automated: list[str] = []
        self.as_text: list[str] = []
        self.notes: list[str] = []
        self._uses = Counter(_RESERVED)

    @property
    def attacks(self) -> list[AttackPower]:
        return [power for power in self.rows["powers"] if isinstance(power, AttackPower)]

    def set_skill_names(self, names: dict[str, str]) -> None:
        self.skill_names = names
        for key in names:
            for word in set(key.split("_")):
                self._skill_names_by_word[word].append(key)

    def skill_with(self, words: str) -> str | None:
        """Returns the skill that these words name, or the only one whose name contains them."""
        if not words or words in self.skill_names:
            return self.skill_names.get(words)
        keys = min((self._skill_names_by_word[word] for word in words.split("_")), key=len)
        having = {self.skill_names[key] for key in keys if f"_{words}_" in f"_{key}_"}
        return having.pop() if len(having) == 1 else None

    def new_id(self, item: Item, *others: str) -> str:
        """Returns an id from the item's name, so that importing again keeps spent charges."""
        wanted = [key for key in map(slug, (item.name, *others)) if key] or ["power"]
        key = stem = next((each for each in wanted if not self._uses[each]), wanted[0])
        while self._uses[key]:
            self._uses[stem] += 1
            key = f"{stem}_{self._uses[stem]}"
        self._uses[key] = 1
        self.ids[item] = key
        return key

    def fit(self, text: str, longest: int, what: str) -> str:
        if len(text) > longest:
            self.notes.append(f"{what} was cut to {longest:,} characters.")
        return truncate(text, longest)

    def label(self, name: str) -> str:
        return self.fit(name, MAX_LABEL_LENGTH, f'The name "{truncate(name, 40)}"')

    def text(self, item: Item) -> str:
        what = f"The text of {truncate(item.name, 40)}"
        return self.fit(write_up(item, self.pricer), MAX_TEXT_LENGTH, what)

    def named(self, item: Item, *other_ids: str) -> dict[str, str]:
        return {"id": self.new_id(item, *other_ids), "name": self.label(item.name)}

    def add_writeup(self, item: Item, points: int | None = None) -> None:
        """Adds an item's write-up to the sheet, as text that no rule reads."""
        entry = SheetRow(self.label(item.title), self.text(item), points)
        if item.section not in _ENTRIES:
            self.talent_rows[item] = len(self.rows["talents"])
        self.rows[_ENTRIES.get(item.section, "talents")].append(entry)

    def list_as_equipment(self, item: Item) -> None:
        """Lists a power among the equipment too, if it is a piece of it."""
        if item.section == "EQUIPMENT":
            self.add_writeup(item)

    def report_automated(self, item: Item, what: str, *caveats: str) -> None:
        """Reports an item as automated, with any parts of it that are left to the GM."""
        self.automated_items.add(item)
        self.reported_in_full.add(item)
        self.automated.append(f"{item.title}: {what}.")
        if left := [*caveats, *(each.in_brief for each in item.unused())]:
            self.as_text.append(f"{item.title} works, but the GM applies: {'; '.join(left)}.")

    def report_manual(self, item: Item, why: str) -> None:
        self.as_text.append(f"{item.title}: {why}.")
