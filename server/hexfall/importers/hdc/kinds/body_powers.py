"""Imports the powers that change a body, such as Growth, and switchable characteristics."""

from typing import Any

from msgspec.structs import replace

from hexfall.importers.hdc.draft import SheetDraft
from hexfall.importers.hdc.items import Item
from hexfall.importers.hdc.kinds import characteristics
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
    """Adds a characteristic to the totals if it is always on, and otherwise as a power."""
    is_switched = item.reserve or not item.in_totals or item.modifier("CHARGES", "COSTSEND")
    if not is_switched or item.xmlid == "DEF" or item.levels < 0:
        characteristics.characteristic(item, draft)
        return
    modifiers = {"no_figured": bool(item.use("NOFIGURED"))}
    fields = {"affects": item.xmlid.lower(), "levels": item.levels, "on": False}
    power = add_power(Characteristic, item, draft, modifiers, **fields)
    if not power.modifiers.costs_end:  # STR is paid for as it is used
        draft.rows["powers"][-1] = replace(power, end=None)
    draft.list_as_equipment(item)
    draft.report_automated(item, f"{item.levels:+} {item.xmlid}, once it is switched on")
