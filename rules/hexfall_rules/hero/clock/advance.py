"""Starts and ends combat, and advances the clock to the next character who can act."""

from msgspec.structs import replace

from hexfall_rules.board.heights import altitude_over, storey_heights
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.surfaces import level_beside
from hexfall_rules.engine.commands import EndCombat, StartCombat
from hexfall_rules.engine.events import Refusal, WalkEvent
from hexfall_rules.engine.gm_edits import require_nothing_waiting
from hexfall_rules.engine.relocation import relocate
from hexfall_rules.engine.support import drop_unsupported
from hexfall_rules.hero import health, lasting, log
from hexfall_rules.hero.actions import markers, upkeep
from hexfall_rules.hero.active_effects import after_time
from hexfall_rules.hero.attacks import grabs
from hexfall_rules.hero.attacks.ongoing import over_time
from hexfall_rules.hero.clock import periodic
from hexfall_rules.hero.clock.phase import has_held_time
from hexfall_rules.hero.clock.phase_start import begin_phase
from hexfall_rules.hero.clock.speed import (
    entering,
    has_phase,
    in_the_fight,
    notice_spd_change,
    roll_order,
    with_spd_recorded,
)
from hexfall_rules.hero.combat_state import LevelAllocation
from hexfall_rules.hero.fight import (
    Clock,
    FinishDelayedUse,
    HeldActionWindow,
    HeroContext,
    LandHaymaker,
    RollAffliction,
    set_clock,
)
from hexfall_rules.hero.knockback import collisions
from hexfall_rules.hero.mental import breakout, endings
from hexfall_rules.hero.movement.hovering import (
    ground_the_unconscious,
    pay_for_hovering,
    stop_flying,
)
from hexfall_rules.hero.senses import environment
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import charges, end_reserves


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
    ground_the_unconscious(context)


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
        _settle(context)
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
                if begin_phase(context, character):
                    set_clock(context, replace(clock, acting=character.id, queue=clock.queue[1:]))
                can_fly = character.stats.flight or character.move_rate("gliding")
                if can_fly and character.now.phase_began_at != clock.moment:
                    context.put(context.tokens[character.id].with_spent(owes_hover=True))
        elif not any(_will_ever_act(context, each) for each in context.tokens.values()):
            ground_the_unconscious(context)  # the clock stops, so no Segment's end will do it
            return
        elif not _queue_segment_end_tasks(context, clock):
            _next_segment(context, clock)


def _settle(context: HeroContext) -> None:
    """Applies what follows from the last change: falls, and the end of Grabs, powers and holds."""
    is_calm = not context.fight.zones and all(each.is_plain for each in context.tokens.values())
    if is_calm and not drop_unsupported(context, grabs.holder_of, collisions.fall_from_the_air):
        return
    for character in [each for each in context.tokens.values() if each.now.spent.owes_hover]:
        pay_for_hovering(context, character)
    grabs.end_broken_grabs(context)
    while drop_unsupported(context, grabs.holder_of, collisions.fall_from_the_air):
        grabs.end_broken_grabs(context)
    upkeep.drop_unusable(context)
    environment.settle(context)
    lasting.settle(context)
    endings.settle(context)


def _will_ever_act(context: HeroContext, character: Character) -> bool:
    sheet = character.stats
    will_wake = health.can_recover(character, context.fight.options) and sheet.rec and sheet.stun
    return in_the_fight(character) and bool(character.conscious or will_wake)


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
    stop_flying(context, character.id)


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
        heights = storey_heights(board, feet, board.elevation(cover) + altitude)
        context.events.append(WalkEvent(character.named, (character.at, cover), heights))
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
