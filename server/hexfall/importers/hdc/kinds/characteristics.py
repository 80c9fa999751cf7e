"""Imports characteristics and movement: a base, plus the levels bought, plus powers."""

from collections import Counter
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from hexfall.importers.hdc.catalogue import MOVES
from hexfall.importers.hdc.document import Template
from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import Item, NotAutomated
from hexfall.importers.hdc.modifiers.use_modifiers import note_move_end
from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.sheet import ROLLED_CHARACTERISTICS

PRIMARIES = ROLLED_CHARACTERISTICS
FIGURED = ("pd", "ed", "spd", "rec", "end", "stun")
CVS = ("ocv", "dcv", "omcv", "dmcv")
CHARACTERISTICS = (*PRIMARIES, *FIGURED, *CVS, "def")
_KNOWN = (*CHARACTERISTICS, *MOVES, "size", "basesize")
STR_PER_SIZE = 5


def levels_in(root: Element, draft: SheetDraft) -> dict[str, int]:
    """Returns the levels bought in the CHARACTERISTICS section, by characteristic."""
    levels: dict[str, int] = {}
    for element in root.findall("CHARACTERISTICS/*"):
        item = Item(element, "CHARACTERISTICS")
        if (key := item.xmlid.lower()) not in _KNOWN:
            draft.add_writeup(item)
            draft.report_manual(item, "Hexfall has no such characteristic")
            continue
        try:
            levels[key] = levels.get(key, 0) + item.levels
        except NotAutomated as error:
            raise Refusal(f"{item.xmlid} cannot be read: {error}.") from None
        if key in ("pd", "ed"):
            draft.sums[f"all_{key}_resists"] += bool(item.use("RESISTANT"))
            if item.use("HARDENED"):
                draft.sums["hardened"] += item.levels
            if item.use("IMPENETRABLE"):
                draft.sums["impenetrable"] += item.levels
        if item.modifiers or item.adders or item.notes:
            draft.add_writeup(item)
            draft.report_automated(item, "as bought")
    return levels


def values(
    template: Template,
    levels: Mapping[str, int],
    bought: Mapping[str, int],
    unfigured: Mapping[str, int],
) -> Counter[str]:
    """Returns each characteristic's total, in the file's units and with no upper limit."""
    total = Counter(dict.fromkeys(PRIMARIES, 10))
    total.update(levels)
    total.update(bought)
    total.update({"str": STR_PER_SIZE * total["size"], "body": total["size"]})
    bases = template.edition.bases({key: total[key] - unfigured.get(key, 0) for key in PRIMARIES})
    if template.nature != "character":
        bases |= {"stun": 0, "leaping": 0}
    if template.has_hull:
        bases |= {"pd": 2 + total["def"], "ed": 2 + total["def"]}
    if template.nature in ("base", "computer"):
        bases |= {"running": 0, "swimming": 0}
    if template.nature == "base":
        bases["body"] = 2 - 10
    total.update(bases)
    return total


def listed(template: Template, levels: Mapping[str, int]) -> list[str]:
    """Returns the characteristics that this template has."""
    return [
        key
        for key in (*PRIMARIES, *FIGURED)
        if key in levels or (template.is_whole and key in template.edition.costs)
    ]


def require_always_on(item: Item) -> None:
    """Raises `NotAutomated` unless the item is always on, and so can be added to a total."""
    if item.reserve:
        raise NotAutomated(
            f"it is a slot of {item.reserve.name}, and Hexfall cannot switch it on and off"
        )
    if not item.in_totals:
        raise NotAutomated("the file leaves it out of the totals")


def characteristic(item: Item, draft: SheetDraft) -> None:
    key, levels = item.xmlid.lower(), item.levels
    require_always_on(item)
    if (key in CVS and key not in draft.edition.costs) or (
        key == "def" and draft.template.is_whole
    ):
        raise NotAutomated(f"this kind of character has no {item.xmlid} to add to")
    draft.bought[key] += levels
    if item.use("NOFIGURED"):
        draft.unfigured[key] += levels
    if key in ("pd", "ed", "def"):
        if item.use("RESISTANT"):
            draft.sums[f"made_r{key}"] += levels
        draft.sums["hardened" if item.use("HARDENED") else "soft"] += levels
        if item.use("IMPENETRABLE"):
            draft.sums["impenetrable"] += levels
    draft.add_writeup(item)
    draft.report_automated(item, f"{levels:+} {item.xmlid}")


def note_noncombat(item: Item, draft: SheetDraft) -> list[str]:
    """Records a move's noncombat multiple, and returns what of that is left to the GM."""
    if not (faster := item.use("IMPROVEDNONCOMBAT")):
        return []
    multiple = 2 << min(max(faster.levels, 0), 9)
    draft.sums["noncombat_multiple"] = max(draft.sums["noncombat_multiple"], multiple)
    return [f"that ×{multiple} noncombat is for this move alone"]


def movement(item: Item, draft: SheetDraft) -> None:
    mode, levels = item.xmlid.lower(), item.levels
    is_natural = mode in ("running", "swimming", "leaping")
    if is_natural and not item.in_totals:
        raise NotAutomated("the file leaves it out of the totals")
    caveats = note_noncombat(item, draft)
    if item.reserve or not item.in_totals:
        # These are used one at a time, so the best one counts.
        gain = max(0, levels - draft.sums[f"best_{mode}"])
        draft.sums[f"best_{mode}"] += gain
        if gain < levels:
            caveats.append("choosing it over another slot of the same move")
    else:
        gain = levels
    draft.bought[mode] += gain
    note_move_end(item, draft, mode)
    if mode == "flight" and item.use("TURNMODE"):
        draft.fields["turn_mode"] = True
    if not is_natural:
        draft.ids[item] = mode
    elif item.reserve:
        # Treating it as a slot would stop the character from walking while another slot is in use.
        caveats.append(f"its share of {item.reserve.name}")
    draft.add_writeup(item)
    length = f"{'+' if is_natural else ''}{draft.edition.length(levels)}"
    draft.report_automated(item, f"{length} of {mode.capitalize()}", *caveats)
