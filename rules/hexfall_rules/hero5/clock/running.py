"""The clock: it runs on by itself to the next character who can act."""

from msgspec.structs import replace

from hexfall_rules.hero5 import adjustments, health, telling
from hexfall_rules.hero5.attacks import grabs, impacts
from hexfall_rules.hero5.clock.speed import has_phase, in_the_fight, roll_order
from hexfall_rules.hero5.deeds import switches
from hexfall_rules.hero5.fight import Clock, Floor, HeroScene, LandHaymaker
from hexfall_rules.hero5.state import Assigned, Character
from hexfall_rules.play.commands import EndCombat, StartCombat
from hexfall_rules.play.edits import require_nothing_waiting
from hexfall_rules.play.events import Refusal, Walked


def start_combat(scene: HeroScene, _: StartCombat) -> None:
    require_nothing_waiting(scene)
    if scene.fight.clock:
        raise Refusal("Combat has already started.")
    if not scene.tokens:
        raise Refusal("There is nobody on the map to fight.")
    for character in scene.tokens.values():
        fresh = _off_the_clock(character)
        scene.put(
            fresh.given("surprised").with_now(off_guard=True)
            if character.has("surprised")
            else fresh
        )
    scene.tell("Combat begins.", tone="clock")
    scene.update(clock=Clock(0, 12, queue=roll_order(scene, 12)))


def end_combat(scene: HeroScene, _: EndCombat) -> None:
    require_nothing_waiting(scene)
    if not scene.fight.clock:
        raise Refusal("There is no combat to end.")
    for character in scene.tokens.values():
        calm = _off_the_clock(character).without("stunned", "hesitating")
        scene.put(calm.with_now(loses_phase=False))
    scene.update(clock=None)
    scene.tell("Combat ends.", tone="clock")


def _off_the_clock(character: Character) -> Character:
    times = ("began_at", "acted_at", "hurt_at", "out_at", "loomed_at", "unasked_at")
    gone = dict.fromkeys((*times, "haste", "haymaker", "back_to", "old_spd"))
    return (
        character.afresh()
        .without("aborted", "holding")
        .with_now(**gone, ahead_of=(), recovery=(0, 0))
    )


def settle(scene: HeroScene) -> None:
    """Plays the Phases of those who cannot act, and stops at the first who can."""
    grabs.loosen(scene)
    switches.clear_broken_walls(scene)
    while (clock := scene.fight.clock) and not scene.fight.agenda:
        acting = scene.tokens.get(clock.acting or "")
        if acting and acting.conscious and in_the_fight(acting) and not acting.has("stunned"):
            return
        scene.update(clock=replace(clock, acting=None, queue=clock.queue[1:]))
        if clock.queue:
            character = scene.tokens.get(clock.queue[0])
            if character and in_the_fight(character) and _begin_phase(scene, character):
                scene.update(clock=replace(clock, acting=character.id, queue=clock.queue[1:]))
        elif not any(_will_ever_act(scene, each) for each in scene.tokens.values()):
            return
        elif not _leave_anything_waiting(scene, clock):
            _next_segment(scene, clock)


def _will_ever_act(scene: HeroScene, character: Character) -> bool:
    sheet = character.sheet
    will_wake = health.can_recover(character, scene.fight.options) and sheet.rec and sheet.stun
    return in_the_fight(character) and bool(character.conscious or will_wake)


def _begin_phase(scene: HeroScene, character: Character) -> bool:
    """Says whether the character gets to use it."""
    name, now, moment = character.named, character.now, scene.fight.moment
    if now.began_at == moment:  # somebody Hurried in ahead, after it had begun
        return not (now.acted_at == moment or character.has("aborted")) or _lose(scene, character)
    character = scene.put(character.with_now(began_at=moment, old_spd=None, haste=None))
    if character.has("aborted") and character.conscious:
        return _lose(scene, character, " has spent this Phase on the abort.")
    if now.haymaker:
        return _lose(scene, character, " is still swinging the Haymaker.")
    _forget_blocks(scene, character)
    fresh = scene.put(scene.tokens[character.id].afresh().without("stunned", "hesitating"))
    if not character.conscious:
        recovers = health.can_recover(character, scene.fight.options) and now.out_at != moment
        if recovers and now.stun >= health.EVERY_PHASE:
            telling.recovered(
                scene, character, " stirs.", health.take_recovery(scene, character.id)
            )
        return _lose(scene, scene.tokens[character.id])
    switches.pay_upkeep(scene, character.id)
    fresh = scene.tokens[character.id]
    if character.has("stunned"):
        return _lose(scene, fresh, " spends the Phase recovering from being Stunned.")
    if now.loses_phase:
        overawed = fresh.given(*filter(character.has, ("awed", "cowed")))
        return _lose(scene, overawed, " is too shaken to act.")
    if character.has("hesitating"):
        fresh = fresh.with_spent(halves=1)
        scene.tell(name, " hesitates, and has only a half Phase.")
    scene.put(fresh.using(now.haste.maneuver) if now.haste else fresh)
    return True


def _lose(scene: HeroScene, character: Character, because: str = "") -> bool:
    still_shaken = character.now.loses_phase and character.has("aborted")
    spent = character.without("aborted").with_now(
        acted_at=scene.fight.moment, loses_phase=still_shaken
    )
    scene.put(spent)
    if because:
        scene.tell(character.named, because)
    return False


def _forget_blocks(scene: HeroScene, character: Character) -> None:
    """A Block wins the first move only in the very next Phases of the two."""
    for other in scene.tokens.values():
        ahead_of = other.now.ahead_of
        if ahead_of and (other.id == character.id or character.id in ahead_of):
            left = () if other.id == character.id else (k for k in ahead_of if k != character.id)
            scene.put(other.with_now(ahead_of=tuple(left)))


def _leave_anything_waiting(scene: HeroScene, clock: Clock) -> bool:
    """At a Segment's end Haymakers land, and then some held Phases are about to lapse."""
    for character in scene.tokens.values():
        if character.now.haymaker and character.now.haymaker.lands <= clock.moment:
            scene.do_next(Floor(character.id, "haymaker"), LandHaymaker(character.id))
            return True
    for character in scene.tokens.values():
        if character.has("holding") and has_phase(character, clock.segment % 12 + 1):
            scene.do_next(Floor(character.id, "lapse"))
            return True
    return False


def _next_segment(scene: HeroScene, clock: Clock) -> None:
    for key in scene.tokens:
        _end_segment_for(scene, scene.tokens[key])
    turn, segment = divmod(clock.moment, 12)
    if segment == 0:
        _after_segment_twelve(scene, clock)
    scene.update(clock=Clock(turn, segment + 1, queue=roll_order(scene, segment + 1)))


def _end_segment_for(scene: HeroScene, character: Character) -> None:
    now = character.now
    if any(now.recovery) or now.flashed or now.back_to:
        changes = {"recovery": (0, 0), "flashed": max(0, now.flashed - 1), "back_to": None}
        character = scene.put(character.with_now(**changes))
    if now.flashed == 1:
        scene.tell(character.named, " can see again.")
    if character.has("stunned") or not character.conscious:
        if now.levels != Assigned():
            scene.put(character.with_now(levels=Assigned()))
        switches.shut_down(scene, character.id)
        if character.flying:
            impacts.fall_from_the_air(scene, character.id)
    elif now.back_to and character.at.steps_to(now.back_to) == 1:
        can_move = not (character.prone or now.grip or now.entangle)
        if can_move and not scene.fight.crowd()(now.back_to):
            scene.put(character, at=now.back_to)
            scene.events.append(Walked(character.named, (character.at, now.back_to)))
            scene.tell(character.named, " ducks back into cover.")


def _after_segment_twelve(scene: HeroScene, clock: Clock) -> None:
    changed = []
    for before in scene.tokens.values():
        turns_out = clock.turn - ((before.now.out_at or 12) - 1) // 12 + 1
        after = adjustments.faded(health.after_a_turn(before, scene.fight.options, turns_out))
        if after != before:
            changed.append((before, after))
    why = [reason for pair in changed for reason in telling.differences(*pair)]
    scene.tell(f"Post-Segment 12 Recovery. Turn {clock.turn + 1} begins.", tone="clock", why=why)
    for _, after in changed:
        health.change(scene, after)
