"""A Phase is two halves: who may spend them, and on what."""

from msgspec.structs import replace

from hexfall_rules.hero5.fight import EndPhase, HeroScene
from hexfall_rules.hero5.options import Options
from hexfall_rules.hero5.rounding import in_favour
from hexfall_rules.hero5.state import Character


def rate(character: Character, mode: str) -> int:
    """The inches of a full move in this Phase."""
    sheet = character.sheet
    if not sheet.value(mode):
        return 0
    inches = sheet.value(mode) + character.now.spent.pushed
    return inches * sheet.noncombat_multiple if character.has("noncombat") else inches


def half_move(character: Character, mode: str, options: Options) -> int:
    inches = rate(character, mode)
    return in_favour(inches, 2) if options.half_move == "up" else inches // 2


def halves_left(character: Character, options: Options) -> int:
    used = character.now.spent.halves
    for mode, inches in character.now.spent.moved.items():
        if inches:
            used += 1 if inches <= half_move(character, mode, options) else 2
    return max(0, 2 - used)


def holds_time(character: Character, options: Options) -> bool:
    """A holder who has made a full move can still end it with an attack, but no more."""
    return character.has("holding") and halves_left(character, options) > 0


def require_awake(scene: HeroScene, character: Character) -> None:
    if not character.conscious:
        scene.forbid(character.named, " is dead." if character.dead else " is knocked out.")


def require_turn(scene: HeroScene, character: Character) -> None:
    require_awake(scene, character)
    clock = scene.fight.clock
    if clock and clock.acting != character.id and not character.has("holding"):
        scene.forbid("It is not ", character.named, "'s Phase.")


def require_time(scene: HeroScene, character: Character, halves: int, deed: str) -> None:
    require_turn(scene, character)
    left = halves_left(character, scene.fight.options)
    if scene.fight.clock and left < halves:
        takes = "a half Phase" if halves == 1 else "a whole Phase"
        has = "only half of this one" if left else "none of this one"
        scene.forbid(f"{deed} takes {takes}, and ", character.named, f" has {has} left.")


def spend_time(scene: HeroScene, character_id: str, halves: int) -> Character:
    """Outside combat, every action is a fresh Phase."""
    character = scene.tokens[character_id].with_now(covering=None)
    if not scene.fight.clock:
        return scene.put(character.afresh().without("stunned").with_now(loses_phase=False))
    character = character.with_spent(halves=character.now.spent.halves + halves)
    if halves and not halves_left(character, scene.fight.options):
        character = character.without("holding")
    return scene.put(character.with_now(acted_at=scene.fight.moment))


def act(scene: HeroScene, character_id: str, halves: int, deed: str) -> Character:
    require_time(scene, scene.tokens[character_id], halves, deed)
    return spend_time(scene, character_id, halves)


def yield_turn(scene: HeroScene, character_id: str) -> None:
    """Lets the clock move on, if it was waiting for this character."""
    clock = scene.fight.clock
    if clock and clock.acting == character_id:
        scene.update(clock=replace(clock, acting=None))


def end_phase(scene: HeroScene, task: EndPhase) -> None:
    yield_turn(scene, task.by)
    scene.put(scene.tokens[task.by].without("holding"))
