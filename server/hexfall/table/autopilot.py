"""Keeps which tokens play themselves, and their orders. Undo leaves both alone."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexfall.table.commands import Redo, Rewind, RunAutopilot, SetAutopilot, TakeBack, Undo
from hexfall.table.messages import AutopilotView, ShownOrders
from hexfall.table.state import AnyTable, StandingOrders
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.commands import CharacterCommand, Command, StartCombat, provided_fields
from hexfall_rules.engine.fight import Token
from hexfall_rules.engine.visibility.knowledge import Knowledge

NO_ORDERS = StandingOrders()
# One shared value, because a view is compared with the last by identity.
_UNUSED = AutopilotView((), "steady", None)


class HandOver(NamedTuple):
    seat: str
    token: str
    orders: StandingOrders


def player_of(table: AnyTable, token: Token) -> str | None:
    return token.owner if token.owner in table.seats else None


def _group(table: AnyTable, token: Token) -> str:
    """Returns the key of a token's orders, which a new player does not inherit."""
    seat = player_of(table, token)
    return _seats_group(table, seat) if seat else table.map_id


def _seats_group(table: AnyTable, seat: str) -> str:
    return f"{seat} since {table.seats[seat].since}"


def orders_for(table: AnyTable, token: Token) -> StandingOrders:
    return table.autopilot.orders.get(_group(table, token), {}).get(token.id, NO_ORDERS)


def is_in_use(table: AnyTable) -> bool:
    """Whether any token on the map plays itself."""
    tokens = table.fight.tokens.values() if table.autopilot.orders else ()
    return any(orders_for(table, token).on for token in tokens)


def with_settings(table: AnyTable, **settings: Any) -> AnyTable:
    changed = replace(table.autopilot, **settings)
    return table if changed == table.autopilot else replace(table, autopilot=changed)


def _with_orders(table: AnyTable, token: Token, orders: StandingOrders) -> AnyTable:
    return _with_orders_in(table, _group(table, token), token.id, orders)


def _with_orders_in(table: AnyTable, group: str, key: str, orders: StandingOrders) -> AnyTable:
    groups = table.autopilot.orders
    given = groups.get(group, {}) | {key: orders if orders.on else replace(orders, since=0)}
    groups = groups | {group: {key: each for key, each in given.items() if each != NO_ORDERS}}
    return with_settings(table, orders={key: each for key, each in groups.items() if each})


def hand_overs(table: AnyTable) -> Iterator[HandOver]:
    """Yields each player's character that plays itself, whichever map it is on."""
    for seat in table.seats:
        given = table.autopilot.orders.get(_seats_group(table, seat), {})
        yield from (HandOver(seat, key, each) for key, each in given.items() if each.on)


def handed_back(table: AnyTable, hand_over: HandOver) -> AnyTable:
    seat, key, orders = hand_over
    return _with_orders_in(table, _seats_group(table, seat), key, replace(orders, on=False))


def give_orders(table: AnyTable, context: AnyContext, command: SetAutopilot) -> AnyTable:
    changes = provided_fields(command)
    del changes["targets"]
    tokens = [context.controlled(key) for key in dict.fromkeys(command.targets)]
    if isinstance(command.target, str):
        context.token(command.target)
    after = with_settings(table, stopped=None) if command.on and not is_in_use(table) else table
    for token in tokens:
        was = orders_for(table, token)
        now = replace(was, **changes)
        if now.on != was.on and player_of(table, token):
            now = replace(now, since=table.seq + 1)
            news = "handed to" if now.on else "taken back from"
            context.log(token.named, f" is {news} the autopilot.", tone="gm")
        after = _with_orders(after, token, now)
    return after


def run(table: AnyTable, command: RunAutopilot) -> AnyTable:
    after = with_settings(table, pace=command.pace or table.autopilot.pace)
    if isinstance(command.on, bool):
        return with_settings(after, stopped=None if command.on else "by_gm")
    return after


def after_command(before: AnyTable, after: AnyTable, command: Command, is_live: bool) -> AnyTable:
    """Stops the autopilot when the GM goes back in time, and starts it with each combat."""
    if isinstance(command, Undo | Redo | Rewind):
        return with_settings(after, stopped="undo") if is_live and is_in_use(after) else after
    if isinstance(command, TakeBack):  # or the autopilot would make the same move again
        for token in after.fight.tokens.values():
            if token.owner == before.may_take_back:
                after = _with_orders(after, token, replace(orders_for(after, token), on=False))
        return after
    if isinstance(command, StartCombat):
        return with_settings(after, stopped=None)
    if before.map_id == after.map_id:
        # A new token may have the id of one that was removed. A player's token on a prepared map
        # only marks where they will arrive, and shares its orders with the one in play.
        for key in after.fight.tokens.keys() - before.fight.tokens.keys():
            if is_live or not player_of(after, after.fight.tokens[key]):
                after = _with_orders(after, after.fight.tokens[key], _inherited(before, command))
    return after


def _inherited(table: AnyTable, command: Command) -> StandingOrders:
    """Returns a new token's orders. Whoever a character summons is played as the character is."""
    if isinstance(command, CharacterCommand) and command.by in table.fight.tokens:
        return orders_for(table, table.fight.tokens[command.by])
    return NO_ORDERS


def view_for(table: AnyTable, knowledge: Knowledge) -> AutopilotView:
    """Returns what a seat is shown. A player learns only of their own characters."""
    state = table.autopilot
    if not (state.orders or knowledge.is_gm):
        return _UNUSED

    def if_seen(key: str | None) -> str | None:
        return key if key and key in table.fight.tokens and knowledge.sees(key) else None

    shown = tuple(
        ShownOrders(token.id, orders.on, orders.temperament, if_seen(orders.target))
        for token in (table.fight.tokens.values() if state.orders else ())
        if knowledge.controls(token) and (orders := orders_for(table, token)) is not NO_ORDERS
    )
    if knowledge.is_gm:
        is_unused = not shown and (state.pace, state.stopped) == (_UNUSED.pace, None)
        return _UNUSED if is_unused else AutopilotView(shown, state.pace, state.stopped)
    return AutopilotView(shown, _UNUSED.pace, state.stopped and "by_gm") if shown else _UNUSED
