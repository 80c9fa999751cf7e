"""Joins the parts of a compound power: attacks that go off together, and a weapon's reach."""

import re
from contextlib import suppress
from typing import Any

from hexfall.importers.hdc.catalogue import POWERS
from hexfall.importers.hdc.draft import CompoundSummary, SheetDraft
from hexfall.importers.hdc.items import Item, NotAutomated
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.mental_power import MentalPower

METRES_PER_HEX = 2
_METRES = re.compile(r"(?<![\d.])(\d{1,2}) ?m\b", re.IGNORECASE)


def _summary(compound: Item | None, draft: SheetDraft) -> CompoundSummary:
    """Reads a compound's parts once, since each of them asks, and there may be thousands."""
    if not compound:
        return CompoundSummary()
    if compound not in draft.compounds:
        parts, metres = compound.parts, 0
        for part in parts:
            with suppress(NotAutomated):  # that part is reported when its turn comes
                metres += _reach_in_metres(part) or 0
        draft.compounds[compound] = CompoundSummary(
            has_link=any(part.modifier("LINKED") for part in parts),
            has_weapon=any(part.xmlid in POWERS and POWERS[part.xmlid].adds_str for part in parts),
            reach_metres=metres,
        )
    return draft.compounds[compound]


def leader_of(
    item: Item, draft: SheetDraft, effect: type[AttackPower], fields: dict[str, Any]
) -> str:
    """Returns the id of the compound's first attack, if this part goes off with it.

    Two parts of one effect, or that each add STR, are one attack in steps or are alternatives.
    """
    if not (compound := item.compound) or item.modifier("DAMAGESHIELD", "TRIGGER"):
        return ""
    needs_choices = issubclass(effect, MentalPower) or "strength" in effect.__struct_fields__
    if needs_choices or _summary(compound, draft).has_link:
        return ""
    if (
        not (first := draft.first_attacks.get(compound))
        or first.kind == effect.__struct_config__.tag
    ):
        return ""
    is_alike = (first.ranged, first.is_helpful) == (fields["ranged"], effect.is_helpful)
    fits = first.can_lead and is_alike and not (first.adds_str and fields["adds_str"])
    return first.id if fits else ""


def _reach_in_metres(part: Item) -> int | None:
    if part.xmlid == "REACH":
        return max(0, part.levels)
    is_reach = part.xmlid == "CUSTOMPOWER" and "reach" in part.name.lower()
    return int(found[1]) if is_reach and (found := _METRES.search(part.name)) else None


def extra_reach(weapon: Item, draft: SheetDraft) -> int:
    """Returns the whole hexes of Reach that were bought with a weapon."""
    return _summary(weapon.compound, draft).reach_metres // METRES_PER_HEX


def reach(item: Item, draft: SheetDraft) -> None:
    """Reports a weapon's Reach, which its attack has read."""
    has_weapon = _summary(item.compound, draft).has_weapon
    if (metres := _reach_in_metres(item)) is None or not has_weapon:
        raise NotAutomated.for_lack_of_a_rule(item)
    item.used.update(item.compound.inherited_modifiers if item.compound else ())
    draft.add_writeup(item)
    hexes = metres // METRES_PER_HEX
    further = f"{hexes} hex{'' if hexes == 1 else 'es'} further" if hexes else "the next hex"
    draft.report_automated(item, f"its weapon reaches {further}")
