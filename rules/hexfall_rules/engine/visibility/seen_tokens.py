"""Decides which tokens a seat sees, on a map with fog."""

import math
from collections.abc import Iterator
from itertools import chain, compress
from typing import Any

import numpy as np

from hexfall_rules.board.board import Board
from hexfall_rules.board.hexes import ROW, Point
from hexfall_rules.board.sight.cell_mask import CellMask, bounding_box, contains, is_near
from hexfall_rules.board.sight.cover import shows_at_all, silhouette_of
from hexfall_rules.board.sight.field_of_view import MAX_DISTANCE
from hexfall_rules.board.sight.regions import Viewpoint
from hexfall_rules.board.sight.storey_cells import level_at
from hexfall_rules.engine.fight import Fight, Token

_EVERYWHERE = Point(-math.inf, -math.inf), Point(math.inf, math.inf)


def seen_tokens(
    fight: Fight[Any], in_sight: CellMask, eyes: list[Token], others: list[Token]
) -> Iterator[str]:
    """Yields the tokens that a seat sees: allied players, and others not in full cover."""
    sides, own = {token.side for token in eyes}, {token.id for token in eyes}
    friends = [
        other.id
        for other in others
        if (other.owner and other.side in sides) or not own.isdisjoint(other.tracked_by)
    ]
    yield from friends
    if not (others := [other for other in others if other.id not in friends]):
        return
    if fight.board.fog == "brush":
        yield from _on_painted_ground(fight, in_sight, eyes, others)
    elif eyes:
        for other in _candidates(fight, in_sight, eyes, others):
            if any(_sees(fight, token, other) for token in eyes):
                yield other.id


def _on_painted_ground(
    fight: Fight[Any], painted: CellMask, eyes: list[Token], others: list[Token]
) -> Iterator[str]:
    board, obscured = fight.board, {token.id for token in fight.obscured_tokens}
    for other in others:
        level = level_at(board, other.at, board.elevation(other.at) + other.altitude)
        is_noticed = other.id not in obscured or any(fight.notices(each, other) for each in eyes)
        if is_noticed and contains(painted, other.at.centre, level):
            yield other.id


def _candidates(
    fight: Fight[Any], in_sight: CellMask, eyes: list[Token], others: list[Token]
) -> list[Token]:
    """Leaves out tokens that are certainly hidden, which is much quicker than measuring cover."""
    board = fight.board
    # Another sense may find a token on ground that is out of sight.
    if fight.darkness or not all(token.sighted for token in eyes):
        return _past_floors(board, eyes, others)
    tops = [token.figure.top(board) for token in eyes]
    lowest, highest = min(tops), max(tops)
    # The box is worth finding only for a crowd.
    (left, top), (right, bottom) = bounding_box(in_sight) if len(others) > 3 else _EVERYWHERE
    is_level, candidates, elsewhere = board.is_level, [], []
    unlit = (fight.may_notice_unlit(token) for token in eyes if fight.needs_light(token))
    sensed = set(chain.from_iterable(unlit))
    for other in others:
        q, r = other.at
        feet = other.altitude + (0 if is_level else board.elevation(other.at))
        # A token on ground that is out of sight is hidden, unless it is taller than the viewer,
        # or on another storey.
        is_apart = board.floors and (feet + 1 < highest or other.is_aloft)
        is_boxed = top < r * ROW < bottom and left < q + r / 2 < right
        if is_apart or feet + other.size > lowest or other.id in sensed:
            elsewhere.append(other)
        elif is_boxed and is_near(in_sight, other.at.centre, level_at(board, other.at, feet)):
            candidates.append(other)
    return candidates + _past_floors(board, eyes, elsewhere)


def _past_floors(board: Board, eyes: list[Token], others: list[Token]) -> list[Token]:
    if not (board.floors and others):
        return others
    figures, may_show = [other.figure for other in others], np.zeros(len(others), bool)
    for token in eyes:
        may_show |= Viewpoint(token.figure).eye(board).may_see(board, figures)
    return list(compress(others, may_show))


def _sees(fight: Fight[Any], token: Token, other: Token) -> bool:
    board = fight.board
    return (
        token.at.steps_to(other.at) <= MAX_DISTANCE
        and fight.notices(token, other)
        and shows_at_all(board, token.figure, silhouette_of(board, other.figure))
    )
