"""Names the flags and adders of automated items that the import did not understand."""

from collections.abc import Iterator

from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import Item, Node

# These only affect how Hero Designer shows or edits an item.
_COSMETIC = (
    "SHOW_ACTIVE_COST", "INCLUDE_NOTES_IN_PRINTOUT", "AFFECTS_PRIMARY", "AFFECTS_TOTAL", "CARRIED",
    "CUSTOM", "USECUSTOMENDCOLUMN", "FORCEALLOW", "SELECTED", "SHOWALIAS", "DISPLAYINSTRING",
    "REQUIRED", "INCLUDEINBASE", "GROUP", "ISLIMITATION", "PRIVATE", "EVERYMAN", "ULTRA_SLOT",
    "NATIVE_TONGUE",
)  # fmt: skip
_MENTAL = ("EGOATTACK", "MINDCONTROL", "MENTALILLUSIONS", "TELEPATHY", "MINDSCAN")
_AGAINST_SENSES = ("FLASH", "DARKNESS", "INVISIBILITY")
# A maneuver's effect says whether it adds STR.
_FOLLOW_FROM_TEXT = ("ADDSTR",)
# Numbers that change what an item does or costs, each with the value that changes nothing.
_NEUTRAL = {"MULTIPLIER": "1", "STRMULT": "1", "MAXSTR": "0"}


def report_unread(items: list[Item], draft: SheetDraft) -> None:
    """Adds to the report. Call it after every rule has run."""
    for item in items:
        if item not in draft.automated_items:
            continue
        own = [each for each in item.modifiers if each.element in item.element]
        flags = [flag for node in (item, *own, *item.adders) for flag in _flags(node)]
        adders = [f'the adder "{each.in_brief}"' for each in _adders(item, draft)]
        for limit in _limits(item):
            draft.as_text.append(f"{item.title} works, but the GM applies: {limit}.")
        if unread := [*flags, *adders]:
            draft.as_text.append(f"{item.title} works, but without {'; '.join(unread)}.")


def _limits(item: Item) -> Iterator[str]:
    """Yields what an item's own words or levels say, where its rule is wider or narrower."""
    written = item.text("INPUT")
    if item.xmlid in _MENTAL and written and not written.lower().startswith("human"):
        yield f"its class of minds ({written})"
    if item.xmlid == "DESOLIDIFICATION" and written:
        yield f"what still affects it ({written})"
    if item.xmlid in _AGAINST_SENSES and item.option.startswith("NORMAL"):
        yield "that it affects one sense, and not the rest of its group"
    if (harms := item.modifier("AFFECTSDESOLID")) and harms.option not in ("", "ALL", "ANY"):
        yield harms.phrase


def _flags(node: Node) -> Iterator[str]:
    for key, value in node.element.items():
        if key in node.asked or key in _COSMETIC or key in _FOLLOW_FROM_TEXT:
            continue
        if value.lower() == "yes":
            yield f"the flag {key[:60]}"
        elif key in _NEUTRAL and value.removesuffix(".0") not in ("", _NEUTRAL[key]):
            yield f"its {key} of {value[:20]}"


def _adders(item: Item, draft: SheetDraft) -> Iterator[Node]:
    """Yields the adders that no rule used, and that the item's own report has not named."""
    if item not in draft.reported_in_full:
        yield from (each for each in item.adders if each not in item.used)
