"""Helpers for the buttons and previews that are the same in every game."""

from operator import attrgetter
from typing import Any

import msgspec

from hexfall_rules.board.features import display_name
from hexfall_rules.board.sight.cover import Sight, measure_cover, silhouette_of
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.commands import Command
from hexfall_rules.engine.fight import PublicToken, Token
from hexfall_rules.engine.targets import line_of_fire
from hexfall_rules.engine.views import FoePreview, Term
from hexfall_rules.values import fields_of

BADLY_HURT = 0.4
MAX_FOES_SHOWN = 8
# Shading further than this would fill any screen, and only slow the answer.
MAX_SHADED_HEXES = 40

_public_values = attrgetter(*PublicToken.__struct_fields__)


def percent(chance: float) -> str:
    """Formats a chance as a percentage. Only an exact 0 or 1 shows as 0% or 100%.

    >>> [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)]
    ['0%', '<1%', '50%', '>99%', '100%']
    """
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def command_to_json(command: Command) -> dict[str, Any]:
    """Returns a command as a browser would send it, without fields that are at their defaults."""
    written: dict[str, Any] = msgspec.to_builtins(command)
    for field in fields_of(type(command)):
        if getattr(command, field.name) == field.default:
            written.pop(field.encode_name, None)
    return written


def public_fields(token: Token, health_left: float) -> dict[str, Any]:
    """Returns the fields of a token's view that need no sheet. `health_left` is 1 if unhurt."""
    if not token.conscious:
        health = "down"
    elif health_left >= 1:
        health = "unhurt"
    else:
        health = "hurt" if health_left > BADLY_HURT else "badly hurt"
    shown = dict(zip(PublicToken.__struct_fields__, _public_values(token), strict=True))
    return shown | {"health": health, "shines": token.shines, "on_floor": token.support == "floor"}


def cover_sources(context: AnyContext, sight: Sight) -> list[Term]:
    return [
        Term(display_name(thing) if (thing := context.thing(key)) else key, f"{share}%")
        for key, share in sight.givers.items()
    ]


def foe_previews(context: AnyContext, viewer: Token) -> tuple[FoePreview, ...]:
    """Returns the range and cover of the nearest foes, from the end of a move."""
    board = context.board
    foes = [foe for foe in context.tokens.values() if foe.is_foe_of(viewer) and foe.conscious]
    foes.sort(key=lambda foe: foe.at.steps_to(viewer.at))
    found = []
    for foe in foes[:MAX_FOES_SHOWN]:
        line = line_of_fire(board, viewer, foe)
        own_cover = measure_cover(board, foe.figure, silhouette_of(board, viewer.figure)).cover
        found.append(FoePreview(foe.id, line.range, line.sight.cover, own_cover))
    return tuple(found)
