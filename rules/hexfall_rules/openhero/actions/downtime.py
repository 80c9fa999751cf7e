"""Resting and passing time, including the time that the DYING have left."""

from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.engine.gm_edits import require_nothing_waiting
from hexfall_rules.openhero import clock, health, ticks
from hexfall_rules.openhero.commands import PassTime, Rest
from hexfall_rules.openhero.fight import OpenContext
from hexfall_rules.openhero.state import Character

HOUR, DAY = 60, 24 * 60
SPANS = {1: "1 minute", 10: "10 minutes", HOUR: "1 hour", 8 * HOUR: "8 hours", DAY: "1 day"}


def rest(context: OpenContext, command: Rest) -> None:
    """Rests for a minute outside combat, or for a whole Turn (a quarter of a minute) in combat."""
    character = context.tokens[command.by]
    ticks.require_tick(context, character)
    if not context.fight.clock:
        after = health.rested(character, 1, context.fight.options.rest_pr)
        gain = Secret((character.named,), f": {after.now.pr - character.now.pr:+} PR")
        context.log(character.named, " rests for a minute", gain, ".")
        health.change(context, after)
        return
    if character.now.ticks_this_turn or character.now.tick_used:
        context.forbid("Resting takes a whole Turn, and ", character.named, " has used some of it.")
    context.log(character.named, " rests for the Turn.")
    context.put(clock.after_a_turns_rest(context, character).with_now(ticks=(), melee=None))


def pass_time(context: OpenContext, command: PassTime) -> None:
    require_nothing_waiting(context)
    if context.fight.clock:
        raise Refusal("End combat before letting time pass.")
    minutes = command.minutes
    context.log(f"Time passes: {SPANS.get(minutes, f'{minutes} minutes')}.", tone="clock")
    for before in context.tokens.values():
        if before.worst_condition == "dying":
            health.change(context, _lingering(context, before, command))
            continue
        after = health.rested(before, minutes, context.fight.options.rest_pr)
        if gained := after.now.pr - before.now.pr:
            name = before.named
            context.log(Secret((name,), f"{before.name} rests: {gained:+} PR."))
        if after != before or after.has("unconscious"):
            health.change(context, after.without_condition("unconscious"))


def _lingering(context: OpenContext, character: Character, command: PassTime) -> Character:
    now = character.now
    if command.care:
        if now.minutes_of_care + command.minutes >= DAY:
            return character.with_now(pr=context.fight.options.care_pr)
        return character.with_now(minutes_of_care=now.minutes_of_care + command.minutes)
    left, why = now.minutes_to_live, []
    if left is None:
        faces = context.dice.roll("dying", 4, 4)
        left = HOUR * sum(faces)
        why.append(character.private(f"4d4: {sum(faces)} hours to live", faces))
    left = max(0, left - command.minutes)
    why.append(character.private(f"{left // HOUR} h {left % HOUR} min left"))
    context.log(character.named, " lies DYING, without care.", why=why)
    return character.with_now(minutes_to_live=left) if left else character.with_condition("dead")
