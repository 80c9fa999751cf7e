"""Imports characteristics and movement: a base, plus the levels bought, plus powers."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from xml.etree.ElementTree import Element

from hexfall.importers.hdc.catalogue import MOVES
from hexfall.importers.hdc.document import Template
from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import Item, NotAutomated
from hexfall.importers.hdc.modifiers.use_modifiers import note_move_end
from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.sheet import ROLLED_CHARACTERISTICS
from hexfall_rules.values import MAX_NUMBER

PRIMARIES = ROLLED_CHARACTERISTICS
FIGURED = ("pd", "ed", "spd", "rec", "end", "stun")
CVS = ("ocv", "dcv", "omcv", "dmcv")
CHARACTERISTICS = (*PRIMARIES, *FIGURED, *CVS, "def")
_KNOWN = (*CHARACTERISTICS, *MOVES, "size", "basesize")
_PAID_AS_USED = ("str", *MOVES)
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
            draft.has_resistant_characteristic |= makes_defense_resistant(item)
            if item.use("HARDENED"):
                draft.sums["hardened"] += item.levels
            if item.use("IMPENETRABLE"):
                draft.sums["impenetrable"] += item.levels
        if item.modifiers and key in _PAID_AS_USED:
            whole = values(draft.template, levels, {}, {})[key]
            with suppress(NotAutomated):  # the report then names the modifier
                note_move_end(item, draft, key, whole if _covers_base(item) else item.levels)
        if item.modifiers or item.adders or item.notes:
            draft.add_writeup(item)
            draft.report_automated(item, "as bought")
    return levels


def makes_defense_resistant(item: Item) -> bool:
    is_resistant = item.xmlid in ("PD", "ED") and item.modifier("RESISTANT") is not None
    return is_resistant or item.xmlid == "DAMAGERESISTANCE"


def _covers_base(item: Item) -> bool:
    return item.says("ADD_MODIFIERS_TO_BASE", "yes")


def _note_end(item: Item, draft: SheetDraft, key: str) -> None:
    """Records Reduced or Increased END on a power that adds to STR or to a move."""
    has_own_cost = item.modifier("REDUCEDEND", "INCREASEDEND")
    natural = draft.pricer.natural.get(key, 0) if has_own_cost and _covers_base(item) else 0
    note_move_end(item, draft, key, item.levels + natural)


def naked_advantage(item: Item, draft: SheetDraft) -> None:
    """Imports Reduced END that was bought by itself for STR."""
    is_for_str = re.search(r"\bstr(ength)?\b", item.text("INPUT"), re.IGNORECASE)
    reduced = item.modifier("REDUCEDEND")
    if not (is_for_str and reduced and len(item.modifiers) == 1 and not item.reserve):
        raise NotAutomated.for_lack_of_a_rule(item)
    require_always_on(item)
    end = "half" if reduced.option == "HALFEND" else "zero"
    points = max(0, min(item.levels, MAX_NUMBER))
    item.used.add(reduced)
    draft.rows["move_end"].append({"mode": "str", "inches": points, "end": end})
    draft.add_writeup(item)
    draft.report_automated(item, f"{points} STR at {end} END")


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
    if key == "str":
        _note_end(item, draft, key)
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
    _note_end(item, draft, mode)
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
