"""Breakfall rolls against knockback, falls and throws."""

from hexfall_rules.hero import log
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.formula import Formula
from hexfall_rules.hero.rolls import TargetNumber


def attempt(context: HeroContext, character_id: str, penalty: int, success: str) -> bool:
    """Rolls Breakfall, if the character has it and can use it. `success` is for the log."""
    character = context.tokens.get(character_id)
    if not character or character.helpless:
        return False
    if (target_number := character.stats.rolls.get("breakfall")) is None:
        return False
    check = TargetNumber(target_number - penalty).roll(context.dice, "breakfall")
    outcome = success if check.succeeds else " fails to break the fall."
    context.log(character.named, outcome, why=[log.skill(character, "Breakfall", check)])
    return check.succeeds


def halves_fall(context: HeroContext, character_id: str, height: float) -> bool:
    return attempt(context, character_id, int(height // 2), " breaks the fall, for half damage.")


def halves_throw(context: HeroContext, character_id: str, formula: Formula) -> bool:
    return attempt(context, character_id, formula.dice // 2, " breaks the fall, for half damage.")
