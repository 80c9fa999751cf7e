"""Edits the map as a whole: its size, and the look of its ground."""

import math

from msgspec.structs import replace

from hexfall_rules.board.decor import FLAT_TOP_ROTATION, rotate_point
from hexfall_rules.board.features import Scenery, display_name
from hexfall_rules.board.hexes import ORIGIN, Hex, Point
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.editor.commands import Resize, SetGroundLook
from hexfall_rules.engine.editor.edit_session import EditSession, log_for_gm
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.gm_edits import require_nothing_waiting
from hexfall_rules.engine.parsing import normalise_keyword

MAX_RADIUS = 500
EVERYWHERE = (Point(-600, -600), Point(600, 600))
"""The ground's look is the first scenery, and covers the map at any size."""


def resize(context: AnyContext, command: Resize) -> None:
    require_nothing_waiting(context)
    if command.corners and command.radius is None:
        xs, ys = (sorted(axis) for axis in zip(*command.corners, strict=True))
        if min(xs[1] - xs[0], ys[1] - ys[0]) < 2:
            raise Refusal("A map is at least 2 hexes each way.")
        back = -FLAT_TOP_ROTATION if context.board.flat_topped else 0
        tips = (Hex.containing(rotate_point(Point(x, y), back)) for x in xs for y in ys)
        radius = 1 + max(map(ORIGIN.steps_to, tips))
        if radius > MAX_RADIUS:
            raise Refusal(f"A map reaches at most {MAX_RADIUS} hexes from its middle.")
        corners = Point(xs[0], ys[0]), Point(xs[1], ys[1])
        board = replace(context.board, radius=radius, corners=corners)
        size = f"{math.ceil(xs[1] - xs[0])} by {math.ceil(ys[1] - ys[0])} hexes"
    elif command.radius is not None and not command.corners:
        board = replace(context.board, radius=command.radius, corners=None)
        size = f"a radius of {command.radius}"
    else:
        raise Refusal('A map\'s size is either its "corners" or its "radius".')
    for token in context.tokens.values():
        if token.at not in board:
            raise Refusal(token.named, " would be left off the map.")
    for thing in board.objects.values():
        if not all(cell in board for cell in thing.hexes):
            raise Refusal(f"The {display_name(thing)} would be left off the map.")
    context.update(board=board)
    log_for_gm(context, f"resizes the map to {size}")


def set_ground_look(context: AnyContext, command: SetGroundLook) -> None:
    session = EditSession(context)
    ground = [Scenery(normalise_keyword(command.look), EVERYWHERE)] if command.look else []
    session.scenery = ground + [patch for patch in session.scenery if patch.points != EVERYWHERE]
    session.finish()
    log_for_gm(context, "changes the look of the ground")
