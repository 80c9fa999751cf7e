"""Rates a change to a character by their current values, whichever power has made it."""

import math
from functools import lru_cache

from hexfall_rules.hero import combat_values
from hexfall_rules.hero.attacks import odds
from hexfall_rules.hero.attacks.resolve import MARGIN_FOR_ANOTHER_HIT
from hexfall_rules.hero.autopilot.stand_ins import best_classes
from hexfall_rules.hero.formula import Formula
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.state import Character

# What a character's attacks count for while the character is held, and while they cannot be seen.
WHILE_HELD, WHILE_UNSEEN = 0.3, 1.5
STUN_PER_DC = 3.5
# The share of a fight for which a change to a character's values is taken to last.
LASTS = 0.3


def _offense(character: Character, usual: Character, options: Options) -> float:
    if not character.conscious or character.intangible:
        return 0
    stats = character.stats
    ocv = combat_values.ocv(
        character, None, False, "none" if character.blind else "targeting"
    ).value
    chance = TargetNumber.to_hit(ocv, usual.sheet.combat_value("ocv")[1], options).chance
    damage = max(1, best_classes(stats) - best_classes(usual.sheet) / 2)
    held = WHILE_HELD if character.is_restrained else 1
    return stats.spd * chance * damage * held * (WHILE_UNSEEN if character.invisible else 1)


def hit_chances(ocv: int, dcv: int, shots: int, options: Options) -> list[float]:
    """Returns the chance that each shot of an Autofire attack hits."""
    penalties = range(0, MARGIN_FOR_ANOTHER_HIT * shots, MARGIN_FOR_ANOTHER_HIT)
    return [TargetNumber.to_hit(ocv - less, dcv, options).chance for less in penalties]


def exposure(character: Character, usual: Character, options: Options) -> float:
    """Returns the STUN that an attack by an equal would do to a character."""
    dcv = combat_values.dcv(character, options).value
    shots = max((each.modifiers.autofire for each in usual.sheet.aimed_attacks), default=1)
    chance = sum(hit_chances(usual.sheet.combat_value("dcv")[1], dcv, shots, options))
    before, now = ((each.armor("pd")[0] + each.armor("ed")[0]) / 2 for each in (usual, character))
    rolled = max(STUN_PER_DC * best_classes(usual.sheet), 1.5 * before)
    return chance * max(1, rolled - now)


@lru_cache(maxsize=256)
def chance_to_escape(strength: int, grip: int, half_die: str) -> float:
    """Returns the chance that one STR rolls more BODY than another."""
    formulas = Formula.normal(strength), Formula.normal(grip)
    if any(each.faces > odds.MAX_DICE for each in formulas):
        return float(strength > grip)
    own, theirs = (odds.by_body(each, half_die, killing=False).items() for each in formulas)
    return sum(p * q for mine, p in own for other, q in theirs if mine.body > other.body)


def stated_worth(power: Power, level: int = 0) -> float:
    """Returns the score that an effect's own file gives to a use of it."""
    return sum(use.worth for use in power.combat_uses if use.level == level)


def might(character: Character, usual: Character, options: Options) -> float:
    """Returns what a character adds to a fight, as a share of what another does."""
    offense = _offense(character, character, options) / (_offense(usual, usual, options) or 1)
    return min(2, math.sqrt(offense * max(0, character.now.stun) / max(1, usual.sheet.stun)))


def gain(before: Character, after: Character, options: Options) -> float:
    """Returns the score of a change, which is below 0 if it is for the worse."""
    offense, harm = (
        min(2, rate(after, before, options) / (rate(before, before, options) or 1)) - 1
        for rate in (_offense, exposure)
    )
    sheet, then, now = before.sheet, before.now, after.now
    stun = (max(0, now.stun) - max(0, then.stun)) / max(1, sheet.stun)
    others = (now.body - then.body) / sheet.body / 4 + (now.end - then.end) / max(1, sheet.end) / 8
    is_idle = not before.conscious and not after.conscious
    return (0 if is_idle else LASTS * (offense - harm / 2)) + stun + others
