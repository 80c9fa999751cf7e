"""A character's current values, derived from the sheet and the effects in force."""

from collections.abc import Iterable

from hexfall_rules.hero.active_effects import VITALS, ActiveEffect
from hexfall_rules.hero.sheet import MAX_SPD, Sheet


def current(sheet: Sheet, effects: Iterable[ActiveEffect]) -> Sheet:
    """Returns the sheet as the effects leave it. No figured characteristic follows a change."""
    for effect in effects:
        if effect.affects is None or effect.affects in VITALS:
            continue
        value = max(0, sheet.value(effect.affects) + effect.change)
        if effect.affects == "spd":
            value = min(MAX_SPD, max(1, value))
        sheet = sheet.with_value(effect.affects, value)
    return sheet
