"""A Phase is two halves: who may spend them, and on what."""

from hexfall_rules.hero5.rounding import in_favour
from hexfall_rules.hero5.sheet import Sheet
from hexfall_rules.hero5.state import UNTIL_NEXT_PHASE, Character, HeroScene, Spent
from hexfall_rules.play.events import Refusal


def rate(sheet: Sheet, mode: str) -> int:
    inches: int = getattr(sheet, mode)
    return inches


def half_move(sheet: Sheet, mode: str) -> int:
    return in_favour(rate(sheet, mode), 2)


def halves_used(sheet: Sheet, spent: Spent) -> int:
    moves = (
        1 + (inches > half_move(sheet, mode)) for mode, inches in spent.moved.items() if inches
    )
    return spent.halves + sum(moves)


def require_awake(character: Character) -> None:
    if not character.conscious:
        raise Refusal(character.named, " is dead." if character.dead else " is knocked out.")


def require_turn(scene: HeroScene, character: Character) -> None:
    require_awake(character)
    clock = scene.fight.clock
    if clock and clock.acting != character.id:
        raise Refusal("It is not ", character.named, "'s Phase.")


def require_time(scene: HeroScene, character: Character, halves: int, deed: str) -> None:
    require_turn(scene, character)
    left = 2 - halves_used(character.sheet, character.now.spent)
    if scene.fight.clock and left < halves:
        takes = "a half Phase" if halves == 1 else "a whole Phase"
        has = "only half of this one" if left else "none of this one"
        raise Refusal(f"{deed} takes {takes}, and ", character.named, f" has {has} left.")


def act(scene: HeroScene, character_id: str, halves: int, deed: str) -> Character:
    """Spends part of a Phase. Outside combat, every action is a fresh Phase."""
    character = scene.tokens[character_id]
    require_time(scene, character, halves, deed)
    if not scene.fight.clock:
        return scene.put(character.without(*UNTIL_NEXT_PHASE, "stunned"))
    spent = Spent(character.now.spent.halves + halves, character.now.spent.moved)
    return scene.put(character.with_now(spent=spent, acted_at=scene.fight.moment))
