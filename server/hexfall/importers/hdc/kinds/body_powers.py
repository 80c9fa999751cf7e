"""Imports the powers that change a body, such as Growth, and switchable characteristics."""

from typing import Any

from msgspec.structs import replace

from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import Item
from hexfall.importers.hdc.kinds import characteristics
from hexfall.importers.hdc.kinds.defenses import defense_modifiers
from hexfall.importers.hdc.modifiers.use_modifiers import needs_a_switch
from hexfall.importers.hdc.powers import add_power, end_of
from hexfall_rules.hero.powers.effects.characteristic import Characteristic
from hexfall_rules.hero.powers.registry import EFFECTS

KINDS = {
    "GROWTH": "growth",
    "DENSITYINCREASE": "density_increase",
    "SHRINKING": "shrinking",
    "STRETCHING": "stretching",
}
_SIZES = ("LARGE", "ENORMOUS", "HUGE", "GIGANTIC", "GARGANTUAN", "COLOSSAL")


def body_power(item: Item, draft: SheetDraft) -> None:
    fields: dict[str, Any] = {"levels": item.levels}
    if item.xmlid == "GROWTH" and item.option in _SIZES:
        fields["levels"] = 1 + _SIZES.index(item.option)
    if item.xmlid == "DENSITYINCREASE":
        without = found.option if (found := item.use("NODEFINCREASE")) else ""
        fields["gives_str"] = not item.use("NOSTRINCREASE")
        fields["gives_pd"] = without not in ("PD", "PDED")
        fields["gives_ed"] = without not in ("ED", "PDED")
    power = add_power(EFFECTS[KINDS[item.xmlid]], item, draft, {}, **fields)
    draft.list_as_equipment(item)
    when = "which starts on" if power.starts_on else "once it is switched on"
    draft.report_automated(item, f"{power.label}, for {end_of(item, draft)} END, {when}")


def desolidification(item: Item, draft: SheetDraft) -> None:
    end = end_of(item, draft)
    add_power(EFFECTS["desolidification"], item, draft, {})
    draft.list_as_equipment(item)
    draft.report_automated(item, f"Desolidification, for {end} END once it is switched on")


def characteristic(item: Item, draft: SheetDraft) -> None:
    """Adds a characteristic to the totals, or as a power if it has a switch or its own rules."""
    starts_off = bool(item.reserve or not item.in_totals or item.modifier("CHARGES", "COSTSEND"))
    if not (starts_off or _has_own_rules(item, draft)) or item.xmlid == "DEF" or item.levels < 0:
        characteristics.characteristic(item, draft)
        return
    key, starts_on = item.xmlid.lower(), not (starts_off or item.modifier("UOO"))
    modifiers = {"no_figured": bool(item.use("NOFIGURED"))}
    if key in ("pd", "ed"):
        modifiers |= defense_modifiers(item)
    fields = {"affects": key, "levels": item.levels, "on": starts_on}
    power = add_power(Characteristic, item, draft, modifiers, **fields)
    if not power.modifiers.costs_end:  # STR is paid for as it is used
        draft.rows["powers"][-1] = replace(power, end=None)
    if not starts_off:
        for total in (draft.bought, draft.in_powers):
            total[key] += item.levels
        for total in (draft.unfigured, draft.unfigured_in_powers):
            total[key] += item.levels if modifiers["no_figured"] else 0
    draft.list_as_equipment(item)
    when = "which starts on" if starts_on else "once it is switched on"
    draft.report_automated(item, f"{item.levels:+} {item.xmlid}, {when}")


def _has_own_rules(item: Item, draft: SheetDraft) -> bool:
    key = item.xmlid.lower()
    if draft.template.nature != "character" or key not in draft.edition.costs:
        return False
    if key not in ("pd", "ed"):
        return needs_a_switch(item, draft)
    is_special = item.modifier("HARDENED", "IMPENETRABLE", "ABLATIVE") is not None
    return not draft.has_resistant_characteristic and (is_special or needs_a_switch(item, draft))
