"""The parts of buttons and previews that are the same in every game."""

from typing import Any

import msgspec
from msgspec.structs import fields

from hexfall_rules.board.cover import Sight, figure_of, look
from hexfall_rules.board.things import called
from hexfall_rules.play.commands import Command
from hexfall_rules.play.fight import Token
from hexfall_rules.play.scene import AnyScene
from hexfall_rules.play.targets import bearing
from hexfall_rules.play.views import Outlook, Term

NEAREST_FOES = 8
# Shading further than this would fill any screen, and only slow the answer.
FARTHEST_SHADED = 40


def percent(chance: float) -> str:
    """Never 0% or 100% for what is merely unlikely or likely.

    >>> [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)]
    ['0%', '<1%', '50%', '>99%', '100%']
    """
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def ready_to_send(command: Command) -> dict[str, Any]:
    """As a browser would send it, without the fields that are at their defaults."""
    written: dict[str, Any] = msgspec.to_builtins(command)
    for field in fields(command):
        if getattr(command, field.name) == field.default:
            written.pop(field.encode_name, None)
    return written


def cover_givers(scene: AnyScene, sight: Sight) -> list[Term]:
    return [
        Term(called(thing) if (thing := scene.thing(key)) else key, f"{share}%")
        for key, share in sight.givers.items()
    ]


def outlooks(scene: AnyScene, viewer: Token) -> tuple[Outlook, ...]:
    """The nearest foes, as seen from the end of a move."""
    board = scene.board
    foes = [foe for foe in scene.tokens.values() if foe.side != viewer.side and foe.conscious]
    foes.sort(key=lambda foe: foe.at.steps_to(viewer.at))
    found = []
    for foe in foes[:NEAREST_FOES]:
        line = bearing(board, viewer, foe)
        own_cover = look(board, foe.figure, figure_of(board, viewer.figure)).cover
        found.append(Outlook(foe.id, line.range, line.sight.cover, own_cover))
    return tuple(found)
