"""A Phase's two halves: who may spend them, and on what."""

from msgspec.structs import replace

from hexfall_rules.hero.commands import Mode
from hexfall_rules.hero.fight import EndPhase, HeroContext, set_clock
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.rounding import round_half_up
from hexfall_rules.hero.state import Character


def top_speed(character: Character, mode: Mode) -> int:
    """Returns the length of a full move in this Phase, in the sheet's unit."""
    if not (rate := character.move_length(mode)):
        return 0
    length = rate + character.now.spent.pushed
    return length * character.stats.noncombat_multiple if character.has("noncombat") else length


def full_move(character: Character, mode: Mode) -> int:
    """Returns the hexes of a full move in this Phase."""
    return character.sheet.in_hexes(top_speed(character, mode))


def half_move(character: Character, mode: Mode, options: Options) -> int:
    hexes = full_move(character, mode)
    return round_half_up(hexes, 2) if options.half_move == "up" else hexes // 2


def halves_left(character: Character, options: Options) -> int:
    used = character.now.spent.halves
    for mode, hexes in character.now.spent.moved.items():
        if hexes:
            used += 1 if hexes <= half_move(character, mode, options) else 2
    return max(0, 2 - used)


def has_held_time(character: Character, options: Options) -> bool:
    """Whether a holder has time left. After a full move, they can only end it with an attack."""
    return character.has("holding") and halves_left(character, options) > 0


def require_awake(context: HeroContext, character: Character) -> None:
    if not character.conscious:
        context.forbid(character.named, " is dead." if character.dead else " is knocked out.")


def require_turn(context: HeroContext, character: Character) -> None:
    require_awake(context, character)
    clock = context.fight.clock
    if clock and clock.acting != character.id and not character.has("holding"):
        context.forbid("It is not ", character.named, "'s Phase.")


def require_time(context: HeroContext, character: Character, halves: int, action: str) -> None:
    require_turn(context, character)
    left = halves_left(character, context.fight.options)
    if context.fight.clock and left < halves:
        takes = "a half Phase" if halves == 1 else "a whole Phase"
        has = "only half of this one" if left else "none of this one"
        context.forbid(f"{action} takes {takes}, and ", character.named, f" has {has} left.")


def spend_time(context: HeroContext, character_id: str, halves: int) -> Character:
    """Spends half Phases. Outside combat, every action starts a new Phase."""
    character = context.tokens[character_id].with_now(covering=None)
    if not context.fight.clock:
        return context.put(
            character.at_phase_start().without_condition("stunned").with_now(loses_phase=False)
        )
    character = character.with_spent(halves=character.now.spent.halves + halves)
    if halves and not halves_left(character, context.fight.options):
        character = character.without_condition("holding")
    return context.put(character.with_now(acted_at=context.fight.moment))


def act(context: HeroContext, character_id: str, halves: int, action: str) -> Character:
    require_time(context, context.tokens[character_id], halves, action)
    return spend_time(context, character_id, halves)


def yield_turn(context: HeroContext, character_id: str) -> None:
    """Lets the clock move on, if it was waiting for this character."""
    clock = context.fight.clock
    if clock and clock.acting == character_id:
        set_clock(context, replace(clock, acting=None))


def end_phase(context: HeroContext, task: EndPhase) -> None:
    yield_turn(context, task.by)
    character = context.tokens[task.by].without_condition("holding")
    context.put(character.with_now(blocked=()) if character.now.blocked else character)
