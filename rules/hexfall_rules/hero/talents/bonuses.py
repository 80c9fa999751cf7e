"""What the talents that are on add to an attack, a defense or a roll."""

from collections.abc import Iterator
from typing import TypeVar

from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.effects.deadly_blow import DeadlyBlow
from hexfall_rules.hero.powers.effects.defense_maneuver import DefenseManeuver
from hexfall_rules.hero.powers.effects.penalty_levels import Penalty, PenaltyLevels
from hexfall_rules.hero.powers.effects.rapid_attack import RapidAttack
from hexfall_rules.hero.powers.effects.skill_levels import SkillLevels
from hexfall_rules.hero.powers.talent import Talent
from hexfall_rules.hero.state import Character

GUARDING = "defense maneuver"
"""The key of the effect that a Defense Maneuver leaves until the next Phase."""

T = TypeVar("T", bound=Talent)


def talents_on(character: Character, kind: type[T]) -> list[T]:
    if not character.now.on:
        return []
    return [each for each in character.powers_on if isinstance(each, kind)]


def penalty_offsets(
    attacker: Character, power: AttackPower, maneuver: Maneuver, which: Penalty, penalty: int
) -> Iterator[tuple[str, int]]:
    """Yields what Penalty Skill Levels give back of a penalty, which is never more than it."""
    for talent in talents_on(attacker, PenaltyLevels) if penalty < 0 else ():
        if talent.offsets == which and talent.covers_attack(power, maneuver):
            offset = min(talent.levels, -penalty)
            penalty += offset
            yield talent.title, offset


def added_classes(
    attacker: Character, power: AttackPower, maneuver: Maneuver
) -> Iterator[tuple[str, int]]:
    """Yields the Damage Classes that talents add to a weapon or a killing attack."""
    if power.does_damage and (power.is_weapon or power.is_killing):
        for talent in talents_on(attacker, DeadlyBlow):
            if talent.covers_attack(power, maneuver):
                yield talent.title, talent.classes


def is_rapid(attacker: Character, power: AttackPower, maneuver: Maneuver) -> bool:
    """Whether Rapid Attack makes this maneuver a half Phase."""
    talents = talents_on(attacker, RapidAttack) if maneuver.rule.is_series else ()
    return any(talent.covers_attack(power, maneuver) for talent in talents)


def guards_their_back(character: Character) -> bool:
    is_ready = GUARDING in character.now.effects
    talents = () if character.helpless else talents_on(character, DefenseManeuver)
    return any(is_ready or not talent.takes_time for talent in talents)


def skill_levels_text(character: Character, roll: str) -> str:
    """Returns the Skill Levels that are part of a roll, as words that follow its name."""
    levels = (each for each in talents_on(character, SkillLevels) if each.adds_to(roll))
    text = ", ".join(f"{each.levels:+} {each.title}" for each in levels)
    return f" (with {text})" if text else ""
