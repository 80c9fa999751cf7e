"""Adds and removes a table's players and spectators."""

from msgspec.structs import replace

from hexfall.table import names
from hexfall.table.characters import roster
from hexfall.table.decide import Outcome, record
from hexfall.table.state import AnyTable, Seat
from hexfall_rules.engine.events import LogLine, Refusal
from hexfall_rules.engine.visibility import fog

MAX_SEATS = 100
SPECTATORS = "spectators"


def join(table: AnyTable, name: str, seat: str | None) -> Outcome:
    """Seats a player: with a free hero, or with none until the GM hands one over."""
    if len(table.seats) >= MAX_SEATS:
        raise Refusal(f"This table is full: it seats {MAX_SEATS}.")
    if seat is None:
        owners = {token.owner for token in table.fight.tokens.values()}
        seat = f"player-{table.seq + 1}"
        while seat in owners or seat in table.seats:
            seat += "-"
    elif seat not in roster.free_heroes(table):
        raise Refusal("That hero is not free. Somebody may just have taken them.")
    name = names.accepted(name, (other.name for other in table.seats.values()))
    seated = replace(table, seats=table.seats | {seat: Seat(name, since=table.seq + 1)})
    news = LogLine((f"{name} joins the table.",), "gm")
    return Outcome(*record(table, seated, seat, events=(news,)), seat)


def add_spectators(table: AnyTable) -> Outcome:
    """Adds the one seat that all spectators share.

    Under fog it sees what any player's hero sees.
    """
    if table.spectators:
        return Outcome(table, None, table.spectators[0])
    seat, owners = SPECTATORS, {token.owner for token in table.fight.tokens.values()}
    while seat in owners or seat in table.seats:
        seat += "-"
    seated = replace(table, seats=table.seats | {seat: Seat("Spectators", True, table.seq + 1)})
    seated = replace(seated, fight=fog.update_fog(table.fight, table.fight, (), [seat]))
    news = LogLine(("The GM lets spectators in.",), "gm")
    return Outcome(*record(table, seated, None, events=(news,)), seat)


def unseat(table: AnyTable, seat: str) -> Outcome:
    """Removes a player. Their heroes are unchanged, and free for the next player who joins."""
    table.require_seat(seat)
    others = {key: other for key, other in table.seats.items() if key != seat}
    news = LogLine((f"{table.seats[seat].name} leaves the table.",), "gm")
    return Outcome(*record(table, replace(table, seats=others), None, events=(news,)), seat)


def with_every_seat_taken(table: AnyTable) -> AnyTable:
    owners = (token.owner for token in table.fight.tokens.values())
    named = names.distinct({owner: owner for owner in owners if owner})
    return replace(table, seats={seat: Seat(name) for seat, name in named.items()})
