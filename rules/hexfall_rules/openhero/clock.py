"""The clock: initiative each Turn, the order of TICKs, and what happens between Turns."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfall_rules.board.hexes import ORIGIN
from hexfall_rules.openhero import health
from hexfall_rules.openhero.attacks import impacts
from hexfall_rules.openhero.deeds import grappling, sniping
from hexfall_rules.openhero.fight import Clock, OpenFight, OpenScene
from hexfall_rules.openhero.state import Character
from hexfall_rules.play.commands import EndCombat, StartCombat
from hexfall_rules.play.edits import require_nothing_waiting
from hexfall_rules.play.events import Reason, Refusal
from hexfall_rules.play.support import drop_unsupported

TURNS_A_MINUTE = 4
# With everybody down, this many Turns pass before the clock stops for the GM.
MOST_EMPTY_TURNS = 100


def start_combat(scene: OpenScene, _: StartCombat) -> None:
    require_nothing_waiting(scene)
    if scene.fight.clock:
        raise Refusal("Combat has already started.")
    scene.update(tokens={key: _off_the_clock(each) for key, each in scene.tokens.items()})
    _begin_turn(scene, 1)


def end_combat(scene: OpenScene, _: EndCombat) -> None:
    require_nothing_waiting(scene)
    if not scene.fight.clock:
        raise Refusal("There is no combat to end.")
    tokens = {key: _off_the_clock(each) for key, each in scene.tokens.items()}
    scene.update(clock=None, tokens=tokens)
    scene.tell("Combat ends.", tone="clock")


def _off_the_clock(character: Character) -> Character:
    return character.with_now(
        ticks=(), ticks_had=0, busy=False, moved=0, travel=ORIGIN, melee=None, lets_go=()
    )


def order(fight: OpenFight) -> list[tuple[int, Character]]:
    """The TICKs left in this Turn. AGL breaks ties, and then the order of the tokens."""
    ticks = ((count, each) for each in fight.tokens.values() for count in each.now.ticks)
    return sorted(ticks, key=lambda tick: (-tick[0], -tick[1].sheet.agl))


def up_next(fight: OpenFight) -> Iterator[Character]:
    if not (clock := fight.clock):
        return iter(())
    return (each for count, each in order(fight) if (count, each.id) != (clock.count, clock.acting))


def settle(scene: OpenScene) -> None:
    _keep_up(scene)
    for _ in range(MOST_EMPTY_TURNS):
        clock = scene.fight.clock
        if not clock or scene.fight.agenda or _is_being_played(scene, clock):
            return
        if ticks := order(scene.fight):
            _begin_tick(scene, clock, *ticks[0])
            return
        if clock.acting:
            scene.update(clock=Clock(clock.turn))
        if not any(map(_may_yet_act, scene.tokens.values())):
            return
        _between_turns(scene)
        _begin_turn(scene, clock.turn + 1)
    if (clock := scene.fight.clock) and (ticks := order(scene.fight)):
        _begin_tick(scene, clock, *ticks[0])


def _keep_up(scene: OpenScene) -> None:
    """Whatever the last change has put an end to: a flight, a hold, a line of sight."""
    for character in scene.tokens.values():
        is_perched = character.altitude and character.support == "ground"
        if is_perched and not character.conscious:
            impacts.fall_from_the_air(scene, character.id)
    grappling.check_holds(scene)
    while drop_unsupported(scene, grappling.holder_of, impacts.fall_from_the_air):
        grappling.check_holds(scene)
    for character in scene.tokens.values():
        if character.now.sniping:
            sniping.check_sight(scene, character.id)


def _is_being_played(scene: OpenScene, clock: Clock) -> bool:
    acting = scene.tokens.get(clock.acting or "")
    return acting is not None and clock.count in acting.now.ticks


def _may_yet_act(character: Character) -> bool:
    return character.conscious or (character.has("unconscious") and character.sheet.end > 0)


def _begin_tick(scene: OpenScene, clock: Clock, count: int, character: Character) -> None:
    scene.update(clock=replace(clock, count=count, acting=character.id))
    if not character.now.ticks_had:
        scene.put(character.with_now(travel=ORIGIN))


def _between_turns(scene: OpenScene) -> None:
    for character in scene.tokens.values():
        if character.has("unconscious"):
            wakes, why = health.save(scene, character, "end")
            deed = " stirs." if wakes else " stays UNCONSCIOUS."
            scene.tell(character.named, deed, why=[why])
            after = after_a_turns_rest(scene, character)
            health.change(scene, after.without("unconscious") if wakes else after)


def after_a_turns_rest(scene: OpenScene, character: Character) -> Character:
    minutes, turns = divmod(character.now.turns_rested + 1, TURNS_A_MINUTE)
    after = health.rested(character, minutes, scene.fight.options.rest_pr)
    if gained := after.now.pr - character.now.pr:
        scene.tell(after.named, " has rested a minute.", why=[after.private(f"+{gained} PR")])
    return after.with_now(turns_rested=turns)


def _begin_turn(scene: OpenScene, turn: int) -> None:
    options, tokens, why = scene.fight.options, {}, []
    for key, character in scene.tokens.items():
        character = character.with_now(ticks=(), ticks_had=0, busy=False, moved=0)
        if character.conscious:
            [roll] = scene.dice.roll("initiative", 1, options.initiative_die)
            agl = character.sheet.agl
            counts = tuple(range(roll + agl, 0, -options.tick_gap))
            character = health.judged(character.with_now(ticks=counts))
            text = f": {roll} + AGL {agl}, so TICKs on {', '.join(map(str, character.now.ticks))}"
            why.append(Reason((character.named, text), (roll,), (character.named,)))
        tokens[key] = character
    scene.update(tokens=tokens, clock=Clock(turn))
    scene.tell(f"Turn {turn}", tone="clock", why=why)
