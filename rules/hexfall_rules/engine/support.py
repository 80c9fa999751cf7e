"""What keeps a character off the ground, and who falls when that ends."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import EPSILON
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.surfaces import floor_underfoot, has_face_beside
from hexfall_rules.board.trajectory import Trajectory
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.fight import Fight, Support, T, Token
from hexfall_rules.identity_cache import IdentityCache

C = TypeVar("C", bound=AnyContext)
HolderOf = Callable[[Any], str | None]
"""Gives the id of whoever holds a token in a grab."""


def support_of(
    fight: Fight[Any], token: Token, holder_of: HolderOf, carried: tuple[str, ...] = ()
) -> Support | None:
    """Returns what holds a token at its altitude, or None if it must fall.

    Those whom it has `carried` cannot hold it up in turn.
    """
    if not token.altitude:
        return "ground"
    board, feet = fight.board, token.figure.feet(fight.board)
    if floor_underfoot(board, token.at, feet):
        return "floor"
    tops = (board.top_of(thing, token.at) for thing in board.objects_at(token.at))
    if any(abs(top - feet) < EPSILON for top in tops):
        return "object"
    if token.clings and has_face_beside(board, token.at, feet):
        return "object"
    was_placed, chain = token.support == "ground", (*carried, token.id)
    holder = fight.tokens.get(holder_of(token) or "")
    is_held_up = holder and holder.id not in chain and support_of(fight, holder, holder_of, chain)
    if holder and is_held_up and (holder.flying or not was_placed):
        return "carrier"
    if token.stays_airborne:
        return "flight"
    return "ground" if was_placed else None


def as_placed(token: T) -> T:
    """Returns the token with the support that it has when a file or the GM sets its altitude."""
    if token.support == "floor":
        return token
    return replace(token, support="flight" if token.flying else "ground")


def on_its_floor(board: Board, token: T) -> T:
    """Returns a token that is new to a map as standing, if its feet are at a floor's elevation."""
    is_standing = floor_underfoot(board, token.at, token.figure.feet(board))
    return replace(token, support="floor") if is_standing else token


def support_after(flight: Trajectory) -> Support:
    if flight.onto in flight.board.floors:
        return "floor"
    return "object" if flight.onto else "flight" if flight.altitude else "ground"


# For a board's floors and ground: the hexes and altitudes that have been found to be on a floor.
_places_on_floors = IdentityCache[set[tuple[Hex, float]]](16)


def drop_unsupported(context: C, holder_of: HolderOf, fall: Callable[[C, str], None]) -> bool:
    """Records what holds each token up, and drops the rest. Says whether anybody fell."""
    fell = False
    board = context.board
    checked = _places_on_floors.get((board.floors, board.ground), set)
    for key in [key for key, t in context.tokens.items() if t.altitude or t.support != "ground"]:
        token = context.tokens[key]
        is_standing = token.support == "floor" and context.board is board
        if is_standing and (token.at, token.altitude) in checked:
            continue
        support = support_of(context.fight, token, holder_of)
        if is_standing and support == "floor":
            checked.add((token.at, token.altitude))
        if support is None:
            fall(context, key)
            fell = True
        elif support != token.support:
            context.put(token, support=support)
    return fell
