"""The clock: initiative each Turn, the order of TICKs, and what happens between Turns."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfall_rules.board.hexes import ORIGIN
from hexfall_rules.engine.commands import EndCombat, StartCombat
from hexfall_rules.engine.events import Reason, Refusal
from hexfall_rules.engine.gm_edits import require_nothing_waiting
from hexfall_rules.engine.support import drop_unsupported
from hexfall_rules.openhero import health
from hexfall_rules.openhero.actions import grappling, sniping
from hexfall_rules.openhero.attacks import collisions
from hexfall_rules.openhero.fight import Clock, OpenContext, OpenFight, set_clock
from hexfall_rules.openhero.state import Character

TURNS_PER_MINUTE = 4
# With everybody down, this many Turns pass before the clock stops for the GM.
MAX_EMPTY_TURNS = 100


def start_combat(context: OpenContext, _: StartCombat) -> None:
    require_nothing_waiting(context)
    if context.fight.clock:
        raise Refusal("Combat has already started.")
    context.update(tokens={key: _out_of_combat(each) for key, each in context.tokens.items()})
    context.log("Combat begins.", tone="clock")
    _begin_turn(context, 1)


def end_combat(context: OpenContext, _: EndCombat) -> None:
    require_nothing_waiting(context)
    if not context.fight.clock:
        raise Refusal("There is no combat to end.")
    tokens = {key: _out_of_combat(each) for key, each in context.tokens.items()}
    context.update(tokens=tokens)
    set_clock(context, None)
    context.log("Combat ends.", tone="clock")


def _out_of_combat(character: Character) -> Character:
    return character.with_now(
        ticks=(),
        ticks_this_turn=0,
        tick_used=False,
        moved=0,
        displacement=ORIGIN,
        melee=None,
        allows_escape_of=(),
    )


def order(fight: OpenFight) -> list[tuple[int, Character]]:
    """Returns the TICKs left in this Turn. Ties go by AGL, and then by token order."""
    ticks = ((count, each) for each in fight.tokens.values() for count in each.now.ticks)
    return sorted(ticks, key=lambda tick: (-tick[0], -tick[1].sheet.agl))


def up_next(fight: OpenFight) -> Iterator[Character]:
    if not (clock := fight.clock):
        return iter(())
    return (each for count, each in order(fight) if (count, each.id) != (clock.count, clock.acting))


def advance_clock(context: OpenContext) -> None:
    _end_lapsed_effects(context)
    for _ in range(MAX_EMPTY_TURNS):
        clock = context.fight.clock
        if not clock or context.fight.agenda or _is_being_played(context, clock):
            return
        if ticks := order(context.fight):
            _begin_tick(context, clock, *ticks[0])
            return
        if clock.acting:
            set_clock(context, Clock(clock.turn))
        if not any(map(_may_yet_act, context.tokens.values())):
            return
        _between_turns(context)
        _begin_turn(context, clock.turn + 1)
    if (clock := context.fight.clock) and (ticks := order(context.fight)):
        _begin_tick(context, clock, *ticks[0])


def _end_lapsed_effects(context: OpenContext) -> None:
    """Ends any flight, hold, sniping or TICKs that the last change has made impossible."""
    for character in context.tokens.values():
        is_perched = character.altitude and character.support == "ground"
        if is_perched and not character.conscious:
            collisions.fall_from_the_air(context, character.id)
    grappling.check_holds(context)
    while drop_unsupported(context, grappling.holder_of, collisions.fall_from_the_air):
        grappling.check_holds(context)
    for character in context.tokens.values():
        if character.now.sniping:
            sniping.check_sight(context, character.id)
        if character.stands_by and character.now.ticks:
            context.put(context.tokens[character.id].with_now(ticks=()))


def _is_being_played(context: OpenContext, clock: Clock) -> bool:
    acting = context.tokens.get(clock.acting or "")
    return acting is not None and clock.count in acting.now.ticks


def _may_yet_act(character: Character) -> bool:
    may_wake = character.has("unconscious") and character.sheet.end > 0
    return not character.stands_by and (character.conscious or may_wake)


def _begin_tick(context: OpenContext, clock: Clock, count: int, character: Character) -> None:
    set_clock(context, replace(clock, count=count, acting=character.id))
    if not character.now.ticks_this_turn:
        context.put(character.with_now(displacement=ORIGIN))


def _between_turns(context: OpenContext) -> None:
    for character in context.tokens.values():
        if character.has("unconscious"):
            wakes, why = health.save(context, character, "end")
            action = " stirs." if wakes else " stays UNCONSCIOUS."
            context.log(character.named, action, why=[why])
            after = after_a_turns_rest(context, character)
            health.change(context, after.without_condition("unconscious") if wakes else after)


def after_a_turns_rest(context: OpenContext, character: Character) -> Character:
    minutes, turns = divmod(character.now.turns_rested + 1, TURNS_PER_MINUTE)
    after = health.rested(character, minutes, context.fight.options.rest_pr)
    if gained := after.now.pr - character.now.pr:
        context.log(after.named, " has rested a minute.", why=[after.private(f"+{gained} PR")])
    return after.with_now(turns_rested=turns)


def _begin_turn(context: OpenContext, turn: int) -> None:
    options, tokens, why = context.fight.options, {}, []
    for key, character in context.tokens.items():
        character = character.with_now(ticks=(), ticks_this_turn=0, tick_used=False, moved=0)
        if character.conscious and not character.stands_by:
            [roll] = context.dice.roll("initiative", 1, options.initiative_die)
            agl = character.sheet.agl
            counts = tuple(range(roll + agl, 0, -options.tick_gap))
            character = health.with_derived_conditions(character.with_now(ticks=counts))
            text = f": {roll} + AGL {agl}, so TICKs on {', '.join(map(str, character.now.ticks))}"
            why.append(Reason((character.named, text), (roll,), (character.named,)))
        tokens[key] = character
    context.update(tokens=tokens)
    set_clock(context, Clock(turn))
    context.log(f"Turn {turn}", tone="clock", why=why)
