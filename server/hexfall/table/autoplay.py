"""Decides the next command of a token that plays itself. The server decides when."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

from msgspec.structs import replace

from hexfall.table import autopilot
from hexfall.table.characters.called_characters import FixedRoster
from hexfall.table.commands import Envelope, ParsedCommand
from hexfall.table.decide import Outcome, decide, record
from hexfall.table.maps import Journal
from hexfall.table.state import AnyTable, StopReason
from hexfall_rules.engine.action_context import ActionContext
from hexfall_rules.engine.autopilot.planner import plan, whose_decision
from hexfall_rules.engine.autopilot.plans import Orders, Plan
from hexfall_rules.engine.commands import Action
from hexfall_rules.engine.dice import Dice, RandomSource
from hexfall_rules.engine.events import LogLine, Refusal
from hexfall_rules.engine.fight import Token
from hexfall_rules.engine.visibility.knowledge import EVERYTHING, Knowledge


class Progress(NamedTuple):
    """The result of one automatic step."""

    rest: Plan
    """The steps of its plan that are still to come."""
    is_eventful: bool
    """Whether there was a move or an attack to watch."""


def next_actor(table: AnyTable) -> Token | None:
    """Returns the token that plays itself and that the fight waits for, if there is one."""
    if not table.autopilot.orders or table.autopilot.stopped or table.paused:
        return None
    fight, tactics = table.fight, table.game.tactics
    if not (by := whose_decision(tactics, fight)):
        return None
    waiting = table.game.show_waiting(fight, EVERYTHING)
    if waiting and waiting.is_ruling:
        return None
    awaited = (fight.tokens[key] for key in (by, *(waiting.asked if waiting else ())))
    return next((token for token in awaited if autopilot.orders_for(table, token).on), None)


def stop(table: AnyTable, reason: StopReason) -> Outcome:
    stopped = autopilot.with_settings(table, stopped=reason)
    return Outcome(*record(table, stopped, None, events=()), None)


def hand_back(table: AnyTable, ended: Sequence[autopilot.HandOver]) -> Outcome:
    """Gives characters back to their players, because the evening is over."""
    names = ", ".join(dict.fromkeys(table.seats[each.seat].name for each in ended))
    news = LogLine((f"The evening is over, so the autopilot no longer plays for {names}.",), "gm")
    after = reduce(autopilot.handed_back, ended, table)
    return Outcome(*record(table, after, None, events=(news,)), None)


def play_step(
    table: AnyTable, actor: Token, begun: Plan | None, chance: RandomSource, journal: Journal
) -> Outcome:
    """Plays one command, as the token's own seat would send it. The result is a `Progress`.

    `begun` is the rest of the last step's plan, if nothing else has happened since.
    """
    if _is_over(table):
        return stop(table, "over")
    seat = autopilot.player_of(table, actor)
    for chosen in _plans(table, actor, begun):
        step, *rest = chosen.steps
        with suppress(Refusal):
            parsed = ParsedCommand(step.command, Envelope())
            after, entry, _ = decide(table, seat, parsed, chance, journal, is_automatic=True)
            # A move into something unseen can change nothing, and would only be planned again.
            if entry and after.fight != table.fight:
                progress = Progress(Plan(actor.id, tuple(rest)), bool(step.path or step.target))
                return Outcome(after, entry, progress)
    return stop(table, "stuck")


def _is_over(table: AnyTable) -> bool:
    """Whether one side is left, and no person would get a turn in which to end the combat."""
    fighting = list(filter(table.game.tactics.is_fighting, table.fight.tokens.values()))
    return (
        not table.fight.agenda
        and len({token.side for token in fighting}) < 2
        and all(autopilot.orders_for(table, token).on for token in fighting)
    )


def _plans(table: AnyTable, actor: Token, begun: Plan | None) -> Iterator[Plan]:
    """Yields plans to try in turn. One is refused if it meets something that was not known of."""
    fight, tactics, by = table.fight, table.game.tactics, actor.id
    if begun and begun.by == by and begun.steps and actor.conscious:
        yield begun
    if (seat := autopilot.player_of(table, actor)) and not fight.agenda:
        # Otherwise the way that it takes would show a player what lies under the fog.
        fight = ActionContext(fight, Dice(lambda _: 0), Knowledge.of(seat, fight)).known_fight()
    given = autopilot.orders_for(table, actor)
    orders = Orders(given.temperament, given.target)
    for stay in (False, True):
        chosen = plan(tactics, fight, by, orders, stay=stay, find_character=FixedRoster(table))
        if chosen.steps:
            yield chosen
            if len((first := chosen.steps[0]).path) > 2 and isinstance(first.command, Action):
                shorter = replace(first.command, to=first.path[-2])
                yield Plan(by, (first._replace(command=shorter),))
    yield Plan(by, (tactics.decline(by) if fight.agenda else tactics.end_turn(by),))
