"""The clock: it runs on by itself to the next character who can act."""

from collections import Counter

from msgspec.structs import replace

from hexfall_rules.hero5 import health, telling
from hexfall_rules.hero5.speed import by_dex
from hexfall_rules.hero5.state import (
    UNTIL_NEXT_PHASE,
    Character,
    Clock,
    EndPhase,
    HeroScene,
    Now,
    Spent,
)
from hexfall_rules.play.commands import EndCombat, StartCombat
from hexfall_rules.play.edits import require_nothing_waiting
from hexfall_rules.play.events import Reason, Refusal

# The lowest STUN at which the knocked out still recover that often.
EVERY_PHASE, EVERY_TURN, EVERY_MINUTE = -10, -20, -30
TURNS_IN_A_MINUTE = 5


def start_combat(scene: HeroScene, _: StartCombat) -> None:
    require_nothing_waiting(scene)
    if scene.fight.clock:
        raise Refusal("Combat has already started.")
    if not scene.tokens:
        raise Refusal("There is nobody on the map to fight.")
    _wipe_slate(scene)
    scene.tell("Combat begins.", tone="clock")
    _begin_segment(scene, turn=0, segment=12)


def end_combat(scene: HeroScene, _: EndCombat) -> None:
    require_nothing_waiting(scene)
    if not scene.fight.clock:
        raise Refusal("There is no combat to end.")
    _wipe_slate(scene, "stunned")
    scene.update(clock=None)
    scene.tell("Combat ends.", tone="clock")


def _wipe_slate(scene: HeroScene, *also: str) -> None:
    tokens = {}
    for key, character in scene.tokens.items():
        now = character.without(*UNTIL_NEXT_PHASE, "aborted", *also).now
        tokens[key] = replace(character, now=Now(now.stun, now.body, now.end, now.states))
    scene.update(tokens=tokens)


def end_phase(scene: HeroScene, task: EndPhase) -> None:
    clock = scene.fight.clock
    if clock and clock.acting == task.by:
        scene.update(clock=replace(clock, acting=None))


def settle(scene: HeroScene) -> None:
    """Plays the Phases of those who cannot act, and stops at the first who can."""
    if not (started := scene.fight.clock):
        return
    acting = scene.tokens.get(started.acting or "")
    if acting and acting.conscious and not acting.has("stunned"):
        return
    while clock := scene.fight.clock:
        if clock.queue:
            scene.update(clock=replace(clock, acting=clock.queue[0], queue=clock.queue[1:]))
            character = scene.tokens.get(clock.queue[0])
            if character and _begin_phase(scene, character):
                return
        elif any(map(_will_ever_act, scene.tokens.values())):
            _next_segment(scene, clock)
        else:
            scene.update(clock=replace(clock, acting=None))
            return


def _will_ever_act(character: Character) -> bool:
    can_wake = character.now.stun >= EVERY_MINUTE and character.sheet.rec and character.sheet.stun
    return not character.dead and bool(character.conscious or can_wake)


def _begin_phase(scene: HeroScene, character: Character) -> bool:
    """Says whether the character gets to use it."""
    moment = scene.fight.moment
    if character.dead:
        return False
    if character.has("aborted"):
        character = scene.put(character.without("aborted").with_now(acted_at=moment))
        if character.conscious:
            scene.tell(character.named, " has spent this Phase on the abort.")
            return False
    was_stunned = character.has("stunned")
    character = scene.put(character.without(*UNTIL_NEXT_PHASE, "stunned").with_now(spent=Spent()))
    if character.conscious and not was_stunned:
        return True
    scene.put(character.with_now(acted_at=moment))
    if character.conscious:
        scene.tell(character.named, " spends the Phase recovering from being Stunned.")
    elif character.now.stun >= EVERY_PHASE and character.now.out_at != moment:
        telling.recovered(scene, character, " stirs.", health.take_recovery(scene, character.id))
    return False


def _next_segment(scene: HeroScene, clock: Clock) -> None:
    for character in scene.tokens.values():
        if any(character.now.recovery):
            scene.put(character.with_now(recovery=(0, 0)))
    if clock.segment < 12:
        _begin_segment(scene, clock.turn, clock.segment + 1)
    else:
        _after_segment_twelve(scene, clock)
        _begin_segment(scene, clock.turn + 1, 1)


def _begin_segment(scene: HeroScene, turn: int, segment: int) -> None:
    """Equal DEX is a contest. The rolls are alike, so the lower dice have the larger margin."""
    having = by_dex(scene.fight, segment)
    sharing = Counter(character.sheet.dex for character in having if character.conscious)
    tied = {c.id for c in having if c.conscious and sharing[c.sheet.dex] > 1}
    rolls = {key: scene.dice.roll("order", 3) for key in scene.tokens if key in tied}
    having.sort(key=lambda character: (-character.sheet.dex, sum(rolls.get(character.id, ()))))
    scene.update(clock=Clock(turn, segment, queue=tuple(character.id for character in having)))
    telling.contest(scene, segment, [(c, rolls[c.id]) for c in having if c.id in rolls])


def _after_segment_twelve(scene: HeroScene, clock: Clock) -> None:
    line, why = len(scene.events), []
    for character in scene.tokens.values():
        name, now = character.named, character.now
        if character.dead:
            continue
        turns_out = clock.turn - ((now.out_at or 12) - 1) // 12 + 1
        minute_is_up = turns_out % TURNS_IN_A_MINUTE == 0
        if now.stun >= (EVERY_MINUTE if minute_is_up else EVERY_TURN):
            stun, end = health.take_recovery(scene, character.id)
            if stun or end:
                why.append(Reason((name, f": {stun:+} STUN, {end:+} END"), about=(name,)))
        if character.dying:
            why.append(Reason((name, " is dying: -1 BODY")))
            health.change(scene, scene.tokens[character.id].with_now(body=now.body - 1))
    scene.tell(f"Post-Segment 12 Recovery. Turn {clock.turn + 1} begins.", tone="clock", why=why)
    scene.events.insert(line, scene.events.pop())
