"""Prices what a sheet holds outside its powers: skills, levels, martial arts and plain defenses."""

import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.hero.editions import ByEdition
from hexfall_rules.hero.powers.effects.damage_reduction import DamageReduction
from hexfall_rules.hero.powers.effects.shrinking import Shrinking
from hexfall_rules.hero.rounding import round_half_up
from hexfall_rules.hero.sheet import Levels, Sheet
from hexfall_rules.values import Value

FAMILIARITY_ROLL, GENERAL_ROLL = 8, 11
FAMILIARITY_COST, BACKGROUND_COST, SKILL_COST, COST_OF_A_BONUS = 1, 2, 3, 2
USUAL_MANEUVER_COST, COST_OF_A_DC = 4, 4

# fmt: off
_BASED_ON = dict.fromkeys((
    "acrobatics", "breakfall", "climbing", "combat_driving", "combat_piloting", "contortionist",
    "fast_draw", "lockpicking", "riding", "sleight_of_hand", "stealth", "teamwork",
), "dex") | dict.fromkeys((
    "acting", "animal_handler", "bribery", "bureaucratics", "charm", "conversation",
    "high_society", "interrogation", "oratory", "persuasion", "seduction", "streetwise", "trading",
), "pre")
_BACKGROUND = ("ks", "ps", "ss", "ak", "ck", "cuk")
_MANEUVERS = {
    "defensive_strike": 5, "offensive_strike": 5, "legsweep": 3, "martial_grab": 3,
    "martial_throw": 3, "sacrifice_throw": 3,
}
_LEVELS = {
    "all": ByEdition(8, 10), "hand_to_hand": ByEdition(5, 8), "ranged": ByEdition(5, 8),
    "dcv": ByEdition(5, 5),
}
# fmt: on
_ONE_ATTACK, _A_GROUP = ByEdition(2, 2), ByEdition(3, 3)
_SCOPE_TITLES = {
    "all": "all combat",
    "dcv": "DCV",
    "hand_to_hand": "hand-to-hand combat",
    "ranged": "ranged combat",
}
_LIGHTNING_REFLEXES = ByEdition(Fraction(3, 2), Fraction(1))
_KNOCKBACK_RESISTANCE = ByEdition(2, 1)
_SEEING_THE_INVISIBLE = 15


class AbilityCost(Value, frozen=True):
    key: str
    """Its key in a sheet's `costs`, which replaces `usual`."""
    part: str
    """The part of the total that it counts toward."""
    label: str
    usual: int


def skill_key(name: str, roll: int) -> str:
    """The key has the roll, so a file's cost no longer applies once the skill is changed."""
    return f"skill {normalise_keyword(name)} {roll}"


def levels_key(row: Levels) -> str:
    return f"levels {row.count} {row.scope} {len(row.also)}"


def maneuver_cost_key(maneuver_id: str) -> str:
    return f"maneuver {normalise_keyword(maneuver_id)}"


def ability_costs(sheet: Sheet) -> tuple[AbilityCost, ...]:
    """Returns one line for each key. Like rows of levels share a line."""
    lines: dict[str, AbilityCost] = {}
    for line in (*_skills(sheet), *_martial_arts(sheet), *_defenses_and_talents(sheet)):
        usual = line.usual + (lines[line.key].usual if line.key in lines else 0)
        lines[line.key] = AbilityCost(line.key, line.part, line.label, usual)
    return tuple(lines.values())


def levels_titles(sheet: Sheet) -> Iterator[str]:
    titles = {each.id: each.title for each in (*sheet.powers, *sheet.known_maneuvers.values())}
    for row in sheet.levels:
        if row.scope == "none" and not row.also:
            yield f"+{row.count} with nothing yet" + (f" ({row.text})" if row.text else "")
            continue
        yield f"+{row.count} with {scopes_text((row.scope, *row.also), titles)}"


def scopes_text(scopes: Iterable[str], titles: Mapping[str, str]) -> str:
    """Names what Combat Skill Levels cover, given the titles of the sheet's attacks by id."""
    known = {**_SCOPE_TITLES, **titles}
    return ", ".join(known.get(each) or each.replace("_", " ") for each in scopes)


def _skills(sheet: Sheet) -> Iterator[AbilityCost]:
    breakfall = {} if sheet.breakfall is None else {"Breakfall": sheet.breakfall}
    for name, roll in (breakfall | sheet.skills).items():
        cost = _skill_cost(sheet, name, roll)
        yield AbilityCost(skill_key(name, roll), "Skills", f"{name} {roll}-", cost)
    for row, title in zip(sheet.levels, levels_titles(sheet), strict=True):
        each = sheet.priced_by.pick(_LEVELS.get(row.scope, _A_GROUP if row.also else _ONE_ATTACK))
        yield AbilityCost(levels_key(row), "Skills", title, row.count * each)


def _skill_cost(sheet: Sheet, name: str, roll: int) -> int:
    """A skill that is not known to follow DEX or PRE is taken to follow INT."""
    key = normalise_keyword(name.partition(":")[0].strip())
    if roll <= FAMILIARITY_ROLL:
        return FAMILIARITY_COST
    if key in _BACKGROUND:
        return BACKGROUND_COST + max(0, roll - GENERAL_ROLL)
    base = 9 + round_half_up(sheet.value(_BASED_ON.get(key, "int")), 5)
    return SKILL_COST + COST_OF_A_BONUS * max(0, roll - base)


def _martial_arts(sheet: Sheet) -> Iterator[AbilityCost]:
    for each in sheet.maneuvers:
        row = sheet.known_maneuvers.get(normalise_keyword(each)) if isinstance(each, str) else each
        if row and row.martial:
            cost = _MANEUVERS.get(row.id, USUAL_MANEUVER_COST)
            yield AbilityCost(maneuver_cost_key(row.id), "Martial arts", row.title, cost)
    if sheet.extra_dc:
        yield AbilityCost("extra_dc", "Martial arts", "Extra DCs", COST_OF_A_DC * sheet.extra_dc)
    if count := len(sheet.weapon_elements):
        yield AbilityCost("weapon_elements", "Martial arts", "Weapon Elements", count)


def _defenses_and_talents(sheet: Sheet) -> Iterator[AbilityCost]:
    """Yields the numbers that a sheet holds without a power. PD and ED are priced already."""
    edition = sheet.priced_by
    reflexes = sheet.lightning_reflexes * edition.pick(_LIGHTNING_REFLEXES)
    knockback = sheet.kb_resistance * edition.pick(_KNOCKBACK_RESISTANCE)
    from_ego = round_half_up(sheet.ego, 5) if edition.ego_adds_to_mental_defense else 0
    special = sum(sheet.special_defenses.values()) - min(from_ego, sheet.special_defense("mental"))
    shrinking = Shrinking(id="shrinking", levels=sheet.shrinking).effect_points(edition)
    for_senses = _SEEING_THE_INVISIBLE if sheet.sees_invisible else 0
    resistance = Fraction(sheet.rpd + sheet.red, 2)
    hardened = (sheet.pd + sheet.ed + resistance) / 4 if sheet.hardened else 0
    for key, label, cost in (
        ("resistant", "Resistant PD and ED", resistance),
        ("hardened", "Hardened", hardened),
        ("damage_reduction", "Damage Reduction", _reduction_cost(sheet)),
        ("special_defenses", "Special defenses", special),
        ("kb_resistance", "Knockback Resistance", knockback),
        ("shrinking", "Shrinking", shrinking),
        ("sees_invisible", "Perceives the Invisible", for_senses),
        ("lightning_reflexes", "Lightning Reflexes", reflexes),
    ):
        if cost:
            yield AbilityCost(
                key, "Defenses and talents", label, math.ceil(cost - Fraction(1, 2)) or 1
            )


def _reduction_cost(sheet: Sheet) -> Fraction | int:
    """A percentage that is not sold costs what the next that is does."""
    powers = (
        DamageReduction(id=vs, percent=step, vs=vs, resistant=True)
        for vs in ("pd", "ed", "mental")
        if (percent := sheet.reduction(vs))
        for step in (25, 50, 75, 100)
        if step - 25 < percent <= step
    )
    return sum(power.effect_points(sheet.priced_by) for power in powers)
