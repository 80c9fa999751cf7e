"""A character's current values, derived from the sheet, the powers that are on and the effects."""

from collections import Counter
from collections.abc import Collection, Container, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from hexfall_rules.hero.active_effects import VITALS, ActiveEffect
from hexfall_rules.hero.powers.effects.skill_levels import SkillLevels
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.powers.scaling import scaled
from hexfall_rules.hero.powers.value_power import ValuePower
from hexfall_rules.hero.sheet import FIGURED_VALUES, MAX_SPD, ROLLED_CHARACTERISTICS, Sheet

# These are terms of a sum that the log shows, and are not written into the sheet.
_TERMS = frozenset(("ocv", "dcv", "omcv", "dmcv", "ecv", "reach", "height", "ocv_against"))
_SPECIAL_DEFENSES = {"mental_defense": "mental", "power_defense": "power", "flash_defense": "flash"}


class ValueChange(NamedTuple):
    cause: str
    name: str
    amount: int
    figures: bool = False
    """Whether the figured characteristics follow it."""


class CurrentValues(NamedTuple):
    sheet: Sheet
    changes: tuple[ValueChange, ...] = ()


def current(
    sheet: Sheet,
    on: set[str],
    effects: list[ActiveEffect],
    borrowed: list[Power],
    turned_down: Mapping[str, int],
) -> CurrentValues:
    """Returns the sheet as it is now, and each change to a value.

    Most commands change none of the inputs, so the sheet keeps its latest answers.
    """
    inputs = (on, effects, borrowed, turned_down)
    recent: list[tuple[object, CurrentValues]] = list(sheet.recent_results)
    for earlier, values in recent:
        if earlier == inputs:
            return values
    values = _worked_out(sheet, *inputs)
    sheet.recent_results.appendleft((inputs, values))
    return values


def _worked_out(
    sheet: Sheet,
    on: Container[str],
    effects: Collection[ActiveEffect],
    borrowed: Collection[Power],
    turned_down: Mapping[str, int],
) -> CurrentValues:
    gains = {e.affected_power: e.change for e in effects if e.affected_power and e.change}
    gains |= {key: gains.get(key, 0) - points for key, points in turned_down.items()}
    if gains:
        edition = sheet.priced_by
        powers = (scaled(power, gains.get(power.id, 0), edition) for power in sheet.powers)
        sheet = replace(sheet, powers=tuple(powers))
    own = (each for each in sheet.used_powers if each.id in on)
    in_force = (*own, *(each for each in borrowed if not each.is_aimed_by_borrower))
    if aimed := [each for each in borrowed if each.is_aimed_by_borrower]:
        sheet = replace(sheet, powers=(*sheet.powers, *aimed))
    changes = [
        ValueChange(power.title, name, amount, power.changes_figured)
        for power in in_force
        if isinstance(power, ValuePower)
        for name, amount in power.changes(sheet.priced_by).items()
    ]
    for power in in_force:
        penalties = (("ocv", power.modifiers.ocv_penalty), ("dcv", power.modifiers.dcv_penalty))
        changes += (ValueChange(power.title, name, -amount) for name, amount in penalties if amount)
    for effect in effects:
        if effect.changes:
            changes += (ValueChange(effect.name, *each) for each in effect.changes.items())
        # An adjustment moves the current STUN, BODY or END, and not its maximum.
        elif effect.affects and effect.change and effect.affects not in (*VITALS, "power"):
            cause = "Aided" if effect.change > 0 else "Drained"
            changes.append(ValueChange(cause, effect.affects, effect.change))
    levels = [each for each in in_force if isinstance(each, SkillLevels)]
    return CurrentValues(_with_skill_levels(_changed(sheet, changes), levels), tuple(changes))


def _with_skill_levels(sheet: Sheet, levels: list[SkillLevels]) -> Sheet:
    if not levels:
        return sheet
    rolls = sheet.rolls
    added = {key: sum(each.levels for each in levels if each.adds_to(key)) for key in rolls}
    raised = {key: rolls[key] + amount for key, amount in added.items() if amount}
    return replace(sheet, skills=sheet.skills | raised)


def _changed(sheet: Sheet, changes: list[ValueChange]) -> Sheet:
    totals, figuring = Counter[str](), Counter[str]()
    for change in changes:
        if change.name not in _TERMS:
            totals[change.name] += change.amount
            figuring[change.name] += change.amount if change.figures else 0
    if not totals:
        return sheet
    before = _bases(sheet, {})
    figured = _bases(sheet, figuring)
    figured["leaping"] = _bases(sheet, totals)["leaping"]  # it follows any change of STR
    totals.update({name: figured[name] - before[name] for name in FIGURED_VALUES})
    for name, amount in totals.items():
        if amount:
            sheet = _plus(sheet, name, amount)
    return sheet


def _bases(sheet: Sheet, added: Mapping[str, int]) -> dict[str, int]:
    primary = {key: max(0, sheet.value(key) + added.get(key, 0)) for key in ROLLED_CHARACTERISTICS}
    return sheet.priced_by.bases(primary)


def _plus(sheet: Sheet, name: str, amount: int) -> Sheet:
    if defense := _SPECIAL_DEFENSES.get(name):
        total = sheet.special_defenses.get(defense, 0) + max(
            amount, -sheet.special_defense(defense)
        )
        return replace(sheet, special_defenses=sheet.special_defenses | {defense: total})
    value = max(1 if name in ("spd", "body") else 0, sheet.value(name) + amount)
    return sheet.with_value(name, min(MAX_SPD, value) if name == "spd" else value)
