"""The clock: it runs on by itself to the next character who can act."""

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.hero5 import adjustments, endurance, health, telling
from hexfall_rules.hero5.attacks import grabs, impacts
from hexfall_rules.hero5.clock.phase import holds_time
from hexfall_rules.hero5.clock.speed import has_phase, in_the_fight, roll_order
from hexfall_rules.hero5.deeds import switches
from hexfall_rules.hero5.fight import Clock, Floor, HeroScene, LandHaymaker
from hexfall_rules.hero5.state import LEFT_BY_A_PHASE, Assigned, Character
from hexfall_rules.play.commands import EndCombat, StartCombat
from hexfall_rules.play.edits import require_nothing_waiting
from hexfall_rules.play.events import Refusal, Secret, Walked
from hexfall_rules.play.support import drop_unsupported, support_of

HOVER_END = 1


def start_combat(scene: HeroScene, _: StartCombat) -> None:
    require_nothing_waiting(scene)
    if scene.fight.clock:
        raise Refusal("Combat has already started.")
    if not scene.tokens:
        raise Refusal("There is nobody on the map to fight.")
    for character in scene.tokens.values():
        fresh = _off_the_clock(character)
        if character.has("surprised"):
            fresh = fresh.given("surprised").with_now(off_guard=True)
        scene.put(fresh)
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
    _ground_the_unconscious(scene)


def _off_the_clock(character: Character) -> Character:
    times = ("began_at", "acted_at", "hurt_at", "out_at", "loomed_at")
    declined = ("unasked_at", "kept_holding_at")
    gone = dict.fromkeys((*times, *declined, "haste", "haymaker", "back_to", "old_spd"))
    return (
        character.afresh()
        .without("aborted", "holding")
        .with_now(**gone, ahead_of=(), recovery=(0, 0))
    )


def settle(scene: HeroScene) -> None:
    """Plays the Phases of those who cannot act, and stops at the first who can."""
    while not scene.fight.agenda:
        _keep_up(scene)
        if not (clock := scene.fight.clock):
            return
        acting = scene.tokens.get(clock.acting or "")
        if acting and in_the_fight(acting) and not acting.helpless:
            return
        if clock.acting:  # their Phase was cut short
            scene.update(clock=replace(clock, acting=None))
            continue
        scene.update(clock=replace(clock, queue=clock.queue[1:]))
        if clock.queue:
            character = scene.tokens.get(clock.queue[0])
            if character and in_the_fight(character):
                if _begin_phase(scene, character):
                    scene.update(clock=replace(clock, acting=character.id, queue=clock.queue[1:]))
                if character.sheet.flight and character.now.began_at != clock.moment:
                    scene.put(scene.tokens[character.id].with_spent(owes_hover=True))
        elif not any(_will_ever_act(scene, each) for each in scene.tokens.values()):
            _ground_the_unconscious(scene)  # the clock stops, so no Segment's end will do it
            return
        elif not _leave_anything_waiting(scene, clock):
            _next_segment(scene, clock)


def _keep_up(scene: HeroScene) -> None:
    """Charges for hovering, ends Grabs that cannot last, and drops whoever is left in the air."""
    for character in [each for each in scene.tokens.values() if each.now.spent.owes_hover]:
        _pay_for_hovering(scene, character)
    grabs.loosen(scene)
    while drop_unsupported(scene, grabs.holder_of, impacts.fall_from_the_air):
        grabs.loosen(scene)
    switches.clear_broken_walls(scene)


def _pay_for_hovering(scene: HeroScene, character: Character) -> None:
    """Once the Phase is over: used, lost, or held and then spent or lapsed."""
    key, clock = character.id, scene.fight.clock
    if clock and (character.has("holding") or key == clock.acting or key in clock.queue):
        return
    scene.put(character.with_spent(owes_hover=False))
    if character.conscious and support_of(scene.fight, character, grabs.holder_of) == "flight":
        scene.tell(Secret((character.named,), f"{character.name} pays {HOVER_END} END to hover."))
        endurance.spend(scene, key, HOVER_END)


def _ground_the_unconscious(scene: HeroScene) -> None:
    for character in scene.tokens.values():
        if not character.conscious:
            _stop_flying(scene, character.id)


def _stop_flying(scene: HeroScene, character_id: str) -> None:
    character = scene.tokens[character_id]
    if support_of(scene.fight, character, grabs.holder_of) == "flight":
        scene.tell(character.named, " can fly no longer.")
        impacts.fall_from_the_air(scene, character_id)


def _will_ever_act(scene: HeroScene, character: Character) -> bool:
    sheet = character.sheet
    will_wake = health.can_recover(character, scene.fight.options) and sheet.rec and sheet.stun
    return in_the_fight(character) and bool(character.conscious or will_wake)


def _begin_phase(scene: HeroScene, character: Character) -> bool:
    """Says whether the character gets to use it."""
    key, now, moment = character.id, character.now, scene.fight.moment
    if now.began_at == moment:  # somebody Hurried in ahead, after it had begun
        if now.acted_at != moment and not character.has("aborted"):
            return True
        _lose_phase(scene, key)
        return False
    scene.put(character.with_now(began_at=moment, old_spd=None, haste=None))
    if character.conscious and (character.has("aborted") or now.haymaker):
        _pass_spent_phase(scene, character)
        return False

    _forget_blocks(scene, character)
    scene.put(scene.tokens[key].afresh().without("stunned", "hesitating"))
    if not character.conscious:
        _stir(scene, character)
        _lose_phase(scene, key)
        return False
    switches.pay_upkeep(scene, key)
    if character.has("stunned"):
        _lose_phase(scene, key, " spends the Phase recovering from being Stunned.")
        return False
    if now.loses_phase:
        scene.put(scene.tokens[key].given(*filter(character.has, ("awed", "cowed"))))
        _lose_phase(scene, key, " is too shaken to act.")
        return False

    if character.has("hesitating"):
        scene.put(scene.tokens[key].with_spent(halves=1))
        scene.tell(character.named, " hesitates, and has only a half Phase.")
    if now.haste:
        scene.put(scene.tokens[key].using(now.haste.maneuver))
    return True


def _pass_spent_phase(scene: HeroScene, character: Character) -> None:
    """The defense or the Haymaker that it went on stays as it is."""
    switches.pay_upkeep(scene, character.id)
    if character.has("aborted"):
        scene.put(scene.tokens[character.id].without(*LEFT_BY_A_PHASE))
        _lose_phase(scene, character.id, " has spent this Phase on the abort.")
    else:
        _lose_phase(scene, character.id, " is still swinging the Haymaker.")


def _stir(scene: HeroScene, character: Character) -> None:
    """The knocked out recover on their Phases, but not in the Segment of the knockout."""
    now = character.now
    is_due = now.stun >= health.EVERY_PHASE and not scene.fight.is_now(now.out_at)
    if is_due and health.can_recover(character, scene.fight.options):
        telling.recovered(scene, character, " stirs.", health.take_recovery(scene, character.id))


def _lose_phase(scene: HeroScene, character_id: str, because: str = "") -> None:
    character = scene.tokens[character_id]
    still_shaken = character.now.loses_phase and character.has("aborted")
    spent = character.without("aborted").with_spent(paid_ahead=None)
    scene.put(spent.with_now(acted_at=scene.fight.moment, loses_phase=still_shaken))
    if because:
        scene.tell(character.named, because)


def _forget_blocks(scene: HeroScene, character: Character) -> None:
    """A Block wins the first move only in the very next Phases of the two."""
    for other in scene.tokens.values():
        ahead_of = other.now.ahead_of
        if ahead_of and other.id == character.id:
            scene.put(other.with_now(ahead_of=()))
        elif character.id in ahead_of:
            scene.put(other.with_now(ahead_of=tuple(k for k in ahead_of if k != character.id)))


def _leave_anything_waiting(scene: HeroScene, clock: Clock) -> bool:
    """At a Segment's end Haymakers land, and then some held Phases are about to lapse."""
    for character in scene.tokens.values():
        if character.now.haymaker and character.now.haymaker.lands <= clock.moment:
            scene.do_next(Floor(character.id, "haymaker"), LandHaymaker(character.id))
            return True
    for character in scene.tokens.values():
        if not character.has("holding"):
            continue
        if not holds_time(character, scene.fight.options):
            scene.put(character.without("holding"))
        elif has_phase(character, clock.next_segment):
            scene.do_next(Floor(character.id, "lapse"))
            return True
    return False


def _next_segment(scene: HeroScene, clock: Clock) -> None:
    for key in scene.tokens:
        _end_segment_for(scene, scene.tokens[key])
    turn, segment = clock.turn, clock.next_segment
    if segment == 1:
        _after_segment_twelve(scene, clock)
        turn += 1
    scene.update(clock=Clock(turn, segment, queue=roll_order(scene, segment)))


def _end_segment_for(scene: HeroScene, character: Character) -> None:
    now = character.now
    if any(now.recovery) or now.flashed or now.back_to:
        flashed = max(0, now.flashed - 1)
        character = scene.put(character.with_now(recovery=(0, 0), flashed=flashed, back_to=None))
    if now.flashed == 1:
        scene.tell(character.named, " can see again.")
    if character.helpless:
        switch_off(scene, character)
    elif now.back_to:
        _duck_back(scene, character, now.back_to)


def switch_off(scene: HeroScene, character: Character) -> None:
    """At a Segment's end, for the Stunned and the knocked out."""
    if character.now.levels != Assigned():
        scene.put(character.with_now(levels=Assigned()))
    switches.shut_down(scene, character.id)
    _stop_flying(scene, character.id)


def _duck_back(scene: HeroScene, character: Character, cover: Hex) -> None:
    """The end of a Snap Shot."""
    is_open = character.at.steps_to(cover) == 1 and not scene.fight.crowd()(cover)
    if is_open and not (character.prone or character.held_fast):
        scene.put(character, at=cover)
        scene.events.append(Walked(character.named, (character.at, cover)))
        scene.tell(character.named, " ducks back into cover.")


def _after_segment_twelve(scene: HeroScene, clock: Clock) -> None:
    changed = []
    for before in scene.tokens.values():
        turn_of_knockout = (before.now.out_at - 1) // 12 if before.now.out_at else 0
        turns_out = clock.turn - turn_of_knockout + 1
        after = adjustments.faded(health.after_a_turn(before, scene.fight.options, turns_out))
        if after != before:
            changed.append((before, after))
    why = [reason for pair in changed for reason in telling.differences(*pair)]
    scene.tell(f"Post-Segment 12 Recovery. Turn {clock.turn + 1} begins.", tone="clock", why=why)
    for _, after in changed:
        health.change(scene, after)
