"""Parses a Hero Designer file's XML, and identifies its edition and template."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import errors

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.editions import FIFTH, SIXTH, Edition
from hexfall_rules.hero.sheet import Nature

# Real files nest 7 deep, and one with every power in the book has under 1,000 elements.
MAX_DEPTH = 40
MAX_ELEMENTS = 30_000
MAX_ATTRIBUTES = 500_000

_TRUNCATED = {
    errors.codes[error]
    for error in (
        errors.XML_ERROR_NO_ELEMENTS,
        errors.XML_ERROR_UNCLOSED_TOKEN,
        errors.XML_ERROR_PARTIAL_CHAR,
        errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}


class Template(NamedTuple):
    edition: Edition
    nature: Nature
    is_whole: bool
    """Whether it has every characteristic, unlike a vehicle, a computer or an automaton."""
    is_custom: bool

    @property
    def has_hull(self) -> bool:
        """Whether it has a Size, and defenses that are all resistant."""
        return self.nature in ("vehicle", "base")


class _Builder(TreeBuilder):
    """Builds the XML tree, and stops at the first sign that the file is not a character."""

    depth = count = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        if not self.count and tag != "CHARACTER":
            raise Refusal(f"This is not a character: it is XML of <{tag[:40]}>, not <CHARACTER>.")
        self.depth += 1
        self.count += 1
        if self.depth > MAX_DEPTH:
            raise Refusal("This is not a character: it is nested too deeply.")
        if self.count > MAX_ELEMENTS:
            raise Refusal(f"A character file has at most {MAX_ELEMENTS:,} XML elements.")
        return super().start(tag, attrs)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def parse(text: str) -> Element:
    # Count first, because the parser reads all of a tag's attributes before it can be stopped.
    if text.count("=") > MAX_ATTRIBUTES:
        raise Refusal(f"A character file has at most {MAX_ATTRIBUTES:,} XML attributes.")
    parser = DefusedXMLParser(target=_Builder(), forbid_dtd=True)
    try:
        parser.feed(text)
        root: Element = parser.close()
    except DefusedXmlException:
        raise Refusal(
            "This is not a character: it has a DOCTYPE, which can expand entities without limit. "
            "Hero Designer never writes one."
        ) from None
    except ParseError as error:
        if error.code in _TRUNCATED:
            raise Refusal("The file is cut short: it ends before the character does.") from None
        raise Refusal(f"The file's XML is damaged: {error}.") from None
    if root.find("CHARACTERISTICS") is None:
        raise Refusal("This is not a character: it has no CHARACTERISTICS.")
    return root


def template_of(root: Element) -> Template:
    names = [
        root.get("TEMPLATE", ""),
        *(each.get("TEMPLATE", "") for each in root.findall("BASIC_CONFIGURATION")),
        *(each.get("extends", "") for each in root.iter()),
    ]
    built_in = next((name for name in names if name.lower().startswith("builtin.")), "").lower()
    tags = {each.tag for each in root.findall("CHARACTERISTICS/*")}
    if built_in:
        is_sixth = "6e" in built_in
    elif tags & {"COM", "DEF", "OCV"}:
        is_sixth = not tags & {"COM", "DEF"}
    else:
        is_sixth = any("6E" in name.upper() for name in names)

    nature: Nature = "character"
    if "vehicle" in built_in or "SIZE" in tags:
        nature = "vehicle"
    elif "base" in built_in or "BASESIZE" in tags:
        nature = "base"
    elif re.search(r"\.(computer|ai)(6e)?\.", built_in):
        nature = "computer"
    return Template(
        edition=SIXTH if is_sixth else FIFTH,
        nature=nature,
        is_whole=nature == "character" and "automaton" not in built_in,
        is_custom=root.find("TEMPLATE") is not None or (any(names) and not built_in),
    )
