"""Starts and ends combat, and advances the clock to the next character who can act."""

from msgspec.structs import replace

from hexfall_rules.board.heights import altitude_over
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.surfaces import level_beside, support_under
from hexfall_rules.engine.commands import EndCombat, StartCombat
from hexfall_rules.engine.events import Refusal, Secret, WalkEvent
from hexfall_rules.engine.gm_edits import require_nothing_waiting
from hexfall_rules.engine.relocation import relocate
from hexfall_rules.engine.support import drop_unsupported, support_of
from hexfall_rules.hero import health, lasting, log
from hexfall_rules.hero.actions import markers, upkeep
from hexfall_rules.hero.active_effects import after_time
from hexfall_rules.hero.attacks import collisions, continuous, grabs, over_time
from hexfall_rules.hero.clock import periodic
from hexfall_rules.hero.clock.phase import has_held_time
from hexfall_rules.hero.clock.speed import (
    entering,
    has_phase,
    in_the_fight,
    notice_spd_change,
    roll_order,
    with_spd_recorded,
)
from hexfall_rules.hero.combat_state import LevelAllocation
from hexfall_rules.hero.conditions import Condition
from hexfall_rules.hero.fight import (
    Clock,
    FinishDelayedUse,
    HeldActionWindow,
    HeroContext,
    LandHaymaker,
    RollAffliction,
    set_clock,
)
from hexfall_rules.hero.mental import breakout, endings
from hexfall_rules.hero.movement.end_cost import end_for_moves
from hexfall_rules.hero.senses import environment
from hexfall_rules.hero.state import LEFT_BY_A_PHASE, Character
from hexfall_rules.hero.usage import charges, end_reserves, endurance

SHAKEN: tuple[Condition, ...] = ("awed", "cowed")


def start_combat(context: HeroContext, _: StartCombat) -> None:
    require_nothing_waiting(context)
    if context.fight.clock:
        raise Refusal("Combat has already started.")
    if not context.tokens:
        raise Refusal("There is nobody on the map to fight.")
    for character in context.tokens.values():
        fresh = with_spd_recorded(_out_of_combat(character))
        if character.has("surprised"):
            fresh = fresh.with_condition("surprised").with_now(surprised_at_start=True)
        context.put(fresh)
    context.log("Combat begins.", tone="clock")
    set_clock(context, Clock(0, 12, queue=roll_order(context, 12)))


def end_combat(context: HeroContext, _: EndCombat) -> None:
    require_nothing_waiting(context)
    if not context.fight.clock:
        raise Refusal("There is no combat to end.")
    for character in context.tokens.values():
        calm = _out_of_combat(markers.without_phase_markers(character))
        calm = calm.without_condition("stunned", "hesitating")
        context.put(charges.after_combat(calm.with_now(loses_phase=False, weaknesses={})))
    set_clock(context, None)
    context.log("Combat ends.", tone="clock")
    _ground_the_unconscious(context)


def _out_of_combat(character: Character) -> Character:
    character = character.at_phase_start().without_condition("aborted", "holding")
    return character.with_now(
        phase_began_at=None,
        acted_at=None,
        damaged_at=None,
        hurt_while_stunned_at=None,
        knocked_out_at=None,
        presence_attack_at=None,
        abort_declined_at=None,
        interrupt_declined_at=None,
        haste=None,
        haymaker=None,
        delayed=None,
        snap_shot_cover=None,
        old_spd=None,
        acts_before=(),
        blocked=(),
        coordinated=(),
        recovery=(0, 0),
    )


def advance_clock(context: HeroContext) -> None:
    """Plays the Phases of those who cannot act, and stops at the first who can."""
    while not context.fight.agenda:
        _keep_up(context)
        if not (clock := context.fight.clock):
            return
        acting = context.tokens.get(clock.acting or "")
        if acting and in_the_fight(acting) and not acting.helpless:
            return
        if clock.acting:  # their Phase was cut short
            set_clock(context, replace(clock, acting=None))
            continue
        set_clock(context, replace(clock, queue=clock.queue[1:]))
        if clock.queue:
            character = context.tokens.get(clock.queue[0])
            if character and in_the_fight(character):
                if _begin_phase(context, character):
                    set_clock(context, replace(clock, acting=character.id, queue=clock.queue[1:]))
                can_fly = character.stats.flight or character.move_rate("gliding")
                if can_fly and character.now.phase_began_at != clock.moment:
                    context.put(context.tokens[character.id].with_spent(owes_hover=True))
        elif not any(_will_ever_act(context, each) for each in context.tokens.values()):
            _ground_the_unconscious(context)  # the clock stops, so no Segment's end will do it
            return
        elif not _queue_segment_end_tasks(context, clock):
            _next_segment(context, clock)


def _keep_up(context: HeroContext) -> None:
    """Charges for hovering, ends Grabs that cannot last, and drops whoever is left in the air."""
    for character in [each for each in context.tokens.values() if each.now.spent.owes_hover]:
        _pay_for_hovering(context, character)
    grabs.end_broken_grabs(context)
    while drop_unsupported(context, grabs.holder_of, collisions.fall_from_the_air):
        grabs.end_broken_grabs(context)
    upkeep.drop_unusable(context)
    environment.settle(context)
    lasting.settle(context)
    endings.settle(context)


def _pay_for_hovering(context: HeroContext, character: Character) -> None:
    """Once the Phase is over: used, lost, or held and then spent or lapsed."""
    key, clock = character.id, context.fight.clock
    if clock and (character.has("holding") or key == clock.acting or key in clock.queue):
        return
    context.put(character.with_spent(owes_hover=False))
    is_hovering = support_of(context.fight, character, grabs.holder_of) == "flight"
    if is_hovering and not character.stats.flight:
        context.log(character.named, f" glides {context.fight.edition.distance(1)} lower.")
        relocate(context, context.tokens[key], character.at, _sunk(context, character), "placed")
        return
    end = end_for_moves(character.stats, {"flight": 1}, context.fight.options)
    if character.conscious and is_hovering and end:
        context.log(Secret((character.named,), f"{character.name} pays {end} END to hover."))
        endurance.spend(context, key, end)


def _sunk(context: HeroContext, glider: Character) -> float:
    board, feet = context.board, glider.figure.feet(context.board)
    return altitude_over(
        board, glider.at, max(feet - 1, support_under(board, glider.at, feet).height)
    )


def _ground_the_unconscious(context: HeroContext) -> None:
    for character in context.tokens.values():
        if not character.conscious:
            _stop_flying(context, character.id)


def _stop_flying(context: HeroContext, character_id: str) -> None:
    character = context.tokens[character_id]
    if support_of(context.fight, character, grabs.holder_of) == "flight":
        context.log(character.named, " can fly no longer.")
        collisions.fall_from_the_air(context, character_id)


def _will_ever_act(context: HeroContext, character: Character) -> bool:
    sheet = character.stats
    will_wake = health.can_recover(character, context.fight.options) and sheet.rec and sheet.stun
    return in_the_fight(character) and bool(character.conscious or will_wake)


def _begin_phase(context: HeroContext, character: Character) -> bool:
    """Begins a character's Phase, and returns whether they get to use it."""
    key, now, moment = character.id, character.now, context.fight.moment
    if now.phase_began_at == moment:  # somebody Hurried in ahead, after it had begun
        if now.acted_at != moment and not character.has("aborted"):
            return True
        _lose_phase(context, key)
        return False
    character = markers.without_phase_markers(character)
    context.put(character.with_now(phase_began_at=moment, old_spd=None, haste=None))
    breakout.at_phase_start(context, key)
    if character.conscious and (character.has("aborted") or now.haymaker or now.delayed):
        _pass_spent_phase(context, character)
        return False

    _forget_blocks(context, character)
    context.put(context.tokens[key].at_phase_start().without_condition("stunned", "hesitating"))
    if not character.conscious:
        _recover_while_unconscious(context, character)
        _lose_phase(context, key)
        return False
    continuous.queue_hits(context, key)
    upkeep.pay_upkeep(context, key)
    if character.has("stunned") and now.hurt_while_stunned_at == moment:
        context.put(context.tokens[key].with_condition("stunned"))
        _lose_phase(context, key, " was hurt again in this Segment, and is still Stunned.")
        return False
    if character.has("stunned"):
        _lose_phase(context, key, " spends the Phase recovering from being Stunned.")
        return False
    if now.loses_phase:
        context.put(context.tokens[key].with_condition(*filter(character.has, SHAKEN)))
        _lose_phase(context, key, " is too shaken to act.")
        return False

    if character.has("hesitating"):
        context.put(context.tokens[key].with_spent(halves=1))
        context.log(character.named, " hesitates, and has only a half Phase.")
    if now.haste:
        context.put(context.tokens[key].using(now.haste.maneuver))
    return True


def _pass_spent_phase(context: HeroContext, character: Character) -> None:
    """Skips a Phase that was spent in advance. Its defense or Haymaker stays in effect."""
    continuous.queue_hits(context, character.id)
    upkeep.pay_upkeep(context, character.id)
    if character.has("aborted"):
        context.put(context.tokens[character.id].without_condition(*LEFT_BY_A_PHASE))
        _lose_phase(context, character.id, " has spent this Phase on the abort.")
    elif character.now.delayed:
        _lose_phase(context, character.id, " is still preparing a power.")
    else:
        _lose_phase(context, character.id, " is still swinging the Haymaker.")


def _recover_while_unconscious(context: HeroContext, character: Character) -> None:
    """Gives the knocked out a Recovery on their Phase, except in the knockout's Segment."""
    now = character.now
    is_due = now.stun >= health.EVERY_PHASE and not context.fight.is_now(now.knocked_out_at)
    if is_due and health.can_recover(character, context.fight.options):
        log.recovered(context, character, " stirs.", health.take_recovery(context, character.id))


def _lose_phase(context: HeroContext, character_id: str, because: str = "") -> None:
    character = context.tokens[character_id]
    still_shaken = character.now.loses_phase and character.has("aborted")
    spent = character.without_condition("aborted").with_spent(prepaid_field=None)
    context.put(spent.with_now(acted_at=context.fight.moment, loses_phase=still_shaken))
    if because:
        context.log(character.named, because)


def _forget_blocks(context: HeroContext, character: Character) -> None:
    """Clears the right to act first that a Block won, which lasts only one Phase each."""
    for other in context.tokens.values():
        acts_before = other.now.acts_before
        if acts_before and other.id == character.id:
            context.put(other.with_now(acts_before=()))
        elif character.id in acts_before:
            context.put(
                other.with_now(acts_before=tuple(k for k in acts_before if k != character.id))
            )


def _queue_segment_end_tasks(context: HeroContext, clock: Clock) -> bool:
    """Queues a Segment's last tasks: Haymakers, then held Phases that are about to lapse."""
    for character in context.tokens.values():
        if character.now.haymaker and character.now.haymaker.lands_at <= clock.moment:
            context.push_tasks(
                HeldActionWindow(character.id, "haymaker"), LandHaymaker(character.id)
            )
            return True
        if character.now.delayed and character.now.delayed.due_at <= clock.moment:
            context.push_tasks(FinishDelayedUse(character.id))
            return True
        if any(each.wait <= 1 for each in character.now.afflictions):
            context.push_tasks(RollAffliction(character.id))
            return True
    for character in context.tokens.values():
        if not character.has("holding"):
            continue
        if not has_held_time(character, context.fight.options):
            context.put(character.without_condition("holding"))
        elif has_phase(character, clock.next_segment):
            context.push_tasks(HeldActionWindow(character.id, "lapse"))
            return True
    return False


def _next_segment(context: HeroContext, clock: Clock) -> None:
    for key in context.tokens:
        upkeep.run_down_charges(context, key, 1)
        _end_segment_for(context, context.tokens[key])
    turn, segment = clock.turn, clock.next_segment
    breakout.at_segment_end(context, is_end_of_turn=segment == 1)
    if segment == 1:
        lasting.settle(context)  # what has just ended must not count on top of the Recovery
        _after_segment_twelve(context, clock)
        turn += 1
    for character in [c for c in context.tokens.values() if c.is_affected or c.now.added_spd]:
        notice_spd_change(context, character)
    for character in [each for each in context.tokens.values() if each.now.old_spd]:
        context.put(entering(character, segment))
    set_clock(context, Clock(turn, segment, queue=roll_order(context, segment)))


def _end_segment_for(context: HeroContext, character: Character) -> None:
    now, was_blind, was_flashed = character.now, character.blind, character.flashed
    if any(now.recovery) or now.effects or now.snap_shot_cover:
        effects = after_time(now.effects, 1)
        character = context.put(
            character.with_now(recovery=(0, 0), effects=effects, snap_shot_cover=None)
        )
    if now.afflictions:
        character = context.put(over_time.counted_down(character, 1))
    if was_blind and not character.blind:
        context.log(character.named, " can see again.")
    elif was_flashed and not (character.flashed or character.blind):
        context.log(character.named, " recovers from the Flash.")
    if character.helpless:
        switch_off(context, character)
    elif now.snap_shot_cover:
        _duck_back(context, character, now.snap_shot_cover)


def switch_off(context: HeroContext, character: Character) -> None:
    """Turns off a Stunned or knocked-out character's powers at the end of a Segment."""
    if character.now.levels != LevelAllocation():
        context.put(character.with_now(levels=LevelAllocation()))
    upkeep.shut_down(context, character.id)
    _stop_flying(context, character.id)


def _duck_back(context: HeroContext, character: Character, cover: Hex) -> None:
    """Returns a character to cover at the end of a Snap Shot."""
    board, feet = context.board, character.figure.feet(context.board)
    is_taken = any(other.crowds(board, feet) for other in context.fight.crowd()(cover))
    is_open = character.at.steps_to(cover) == 1 and not is_taken
    altitude = character.altitude
    if not character.is_aloft:
        altitude = altitude_over(board, cover, level_beside(board, cover, feet))
    if is_open and not (character.prone or character.is_restrained):
        relocate(context, character, cover, altitude, "evade")
        context.events.append(WalkEvent(character.named, (character.at, cover)))
        context.log(character.named, " ducks back into cover.")


def _after_segment_twelve(context: HeroContext, clock: Clock) -> None:
    changed = []
    for before in context.tokens.values():
        turn_of_knockout = (before.now.knocked_out_at - 1) // 12 if before.now.knocked_out_at else 0
        turns_out = clock.turn - turn_of_knockout + 1
        after = periodic.after_a_turn(before, context.fight.options, turns_out)
        after = end_reserves.recovered(after)
        if after.stands_by and after.has("stunned"):  # they have no Phase in which to recover
            after = after.without_condition("stunned")
        if after != before:
            changed.append((before, after))
    why = [reason for pair in changed for reason in log.differences(*pair)]
    context.log(f"Post-Segment 12 Recovery. Turn {clock.turn + 1} begins.", tone="clock", why=why)
    for _, after in changed:
        health.change(context, after)
