"""`relocate`, the only function that changes a token's hex or altitude."""

from functools import singledispatch
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from hexfall_rules.board.heights import round_height
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.surfaces import floor_underfoot
from hexfall_rules.engine.action_context import ActionContext, AnyContext
from hexfall_rules.engine.fight import Support, T, Token
from hexfall_rules.engine.movement import Route

Cause = Literal["move", "evade", "carried", "knockback", "fall", "placed"]
"""Why a token changes place.

`evade` is a Dive for Cover or ducking back, and `knockback` includes a throw. `placed` is no event
in the fight: the GM's hand, a change of map, or settling by less than a fall.
"""


class Relocation(NamedTuple):
    cause: Cause
    route: Route[Any] | None
    """The way that the token took, if it went by its own movement."""


def relocate(
    context: ActionContext[Any, T],
    token: T,
    at: Hex,
    altitude: float,
    cause: Cause,
    *,
    support: Support | None = None,
    route: Route[Any] | None = None,
) -> T:
    """Stores a token in its new place, applies what follows in its game, and returns it.

    A token that is left in the air falls in `drop_unsupported`, once the action is over.
    """
    board, support = context.board, support or token.support
    if floor_underfoot(board, at, board.elevation(at) + altitude):
        support = "floor"
    elif support == "floor":
        support = "flight" if altitude else "ground"
    moved = context.put(as_if_at(token, at, altitude), support=support)
    after_relocation(moved, context, Relocation(cause, route))
    return context.tokens[token.id]


def follow_route(context: ActionContext[Any, T], token: T, route: Route[Any], cause: Cause) -> T:
    """Relocates a token to the end of a route."""
    return relocate(context, token, route.end, route.altitude, cause, route=route)


def as_if_at(token: T, at: Hex, altitude: float) -> T:
    """Returns a copy of a token in another place, to ask what would hold there."""
    return replace(token, at=at, altitude=round_height(altitude))


@singledispatch
def after_relocation(token: Token, context: AnyContext, relocation: Relocation) -> None:
    """Carries whoever is held, drops over edges, and ends what depends on staying in place.

    Each game registers its own rules for its type of token.
    """
    raise NotImplementedError
