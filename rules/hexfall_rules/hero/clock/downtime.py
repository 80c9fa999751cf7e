"""Letting time pass on the Time Chart."""

from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.gm_edits import require_nothing_waiting
from hexfall_rules.hero import health, log
from hexfall_rules.hero.actions import upkeep
from hexfall_rules.hero.actions.markers import without_phase_markers
from hexfall_rules.hero.active_effects import after_time
from hexfall_rules.hero.attacks.ongoing import over_time
from hexfall_rules.hero.clock import periodic
from hexfall_rules.hero.clock.advance import switch_off
from hexfall_rules.hero.clock.time_chart import DAY, MONTH, TIME_CHART, TURN, span_text
from hexfall_rules.hero.commands import PassTime
from hexfall_rules.hero.fight import HeroContext, RollAffliction
from hexfall_rules.hero.lasting import with_added_values
from hexfall_rules.hero.mental import breakout
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import end_reserves


def pass_time(context: HeroContext, command: PassTime) -> None:
    require_nothing_waiting(context)
    if context.fight.clock:
        raise Refusal("In combat the clock keeps the time. End the combat first.")
    segments = TIME_CHART[command.span]
    for character in context.tokens.values():
        if not character.conscious:
            switch_off(context, character)
    turns = {key: _suffer_afflictions(context, key, segments) for key in context.tokens}
    options = context.fight.options
    pairs = [(c, _rested(c, segments, turns[c.id], options)) for c in context.tokens.values()]
    why = [reason for pair in pairs for reason in log.differences(*pair)]
    context.log(f"Time passes: {span_text(command.span)}.", tone="clock", why=why)
    for _, after in pairs:
        health.change(context, after)
        if segments >= TURN:
            upkeep.stop_paying(context, after.id)
        upkeep.run_down_charges(context, after.id, segments)
    breakout.after_time(context, segments)


def _suffer_afflictions(context: HeroContext, character_id: str, segments: int) -> int:
    """Makes the rolls of Damage Over Time, with the Recoveries between. Returns the Turns left."""
    played = 0
    while (due := over_time.next_wait(context.tokens[character_id])) and due <= segments:
        turns, character = (due - 1) // TURN - played, context.tokens[character_id]
        health.change(context, periodic.after_turns(character, context.fight.options, turns))
        over_time.roll_next(context, RollAffliction(character_id))
        played += turns
    if (character := context.tokens[character_id]).now.afflictions:
        context.put(over_time.counted_down(character, segments))
    return segments // TURN - played


def _rested(character: Character, segments: int, turns: int, options: Options) -> Character:
    character = character.with_now(effects=after_time(character.now.effects, segments))
    if segments > 1:
        character = (
            without_phase_markers(character)
            .at_phase_start()
            .without_condition("stunned", "hesitating")
            .with_now(loses_phase=False)
        )
    character = end_reserves.recovered(with_added_values(character), segments // TURN)
    character = periodic.after_turns(character, options, turns)
    if character.dead:
        return character
    now, sheet = character.now, character.stats
    body = max(now.body, min(sheet.body, now.body + sheet.rec * segments // MONTH))
    if segments >= DAY:
        character = character.with_now(charges_used={}, clips_used={})
    return character.with_now(body=body)
