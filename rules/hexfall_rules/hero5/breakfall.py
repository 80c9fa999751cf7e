"""Breakfall rolls against knockback, falls and throws."""

from hexfall_rules.hero5 import telling
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.formula import Formula
from hexfall_rules.hero5.rolls import Needs


def attempt(scene: HeroScene, character_id: str, penalty: int, success: str) -> bool:
    """Rolls Breakfall, if the character has it and can use it. `success` is for the log."""
    character = scene.tokens.get(character_id)
    if not character or character.helpless:
        return False
    if (needs := character.sheet.rolls.get("breakfall")) is None:
        return False
    check = Needs(needs - penalty).roll(scene.dice, "breakfall")
    outcome = success if check.succeeds else " fails to break the fall."
    scene.tell(character.named, outcome, why=[telling.skill(character, "Breakfall", check)])
    return check.succeeds


def halves_fall(scene: HeroScene, character_id: str, height: float) -> bool:
    return attempt(scene, character_id, int(height // 2), " breaks the fall, for half damage.")


def halves_throw(scene: HeroScene, character_id: str, formula: Formula) -> bool:
    return attempt(scene, character_id, formula.dice // 2, " breaks the fall, for half damage.")
