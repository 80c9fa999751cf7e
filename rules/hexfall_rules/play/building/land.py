"""The map as a whole: how far it reaches, and the look of its ground."""

import math

from msgspec.structs import replace

from hexfall_rules.board.decor import FLAT_TURN, turned
from hexfall_rules.board.hexes import ORIGIN, Hex, Point
from hexfall_rules.board.things import Scenery, called
from hexfall_rules.play.building.commands import Pave, Resize
from hexfall_rules.play.building.site import Site, tell_gm
from hexfall_rules.play.edits import require_nothing_waiting
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.reading import word
from hexfall_rules.play.scene import AnyScene

WIDEST_RADIUS = 500
EVERYWHERE = (Point(-600, -600), Point(600, 600))
"""The ground's look is the first scenery, and covers the map at any size."""


def resize(scene: AnyScene, command: Resize) -> None:
    require_nothing_waiting(scene)
    if command.corners and command.radius is None:
        xs, ys = (sorted(axis) for axis in zip(*command.corners, strict=True))
        if min(xs[1] - xs[0], ys[1] - ys[0]) < 2:
            raise Refusal("A map is at least 2 hexes each way.")
        back = -FLAT_TURN if scene.board.flat_topped else 0
        tips = (Hex.containing(turned(Point(x, y), back)) for x in xs for y in ys)
        radius = 1 + max(map(ORIGIN.steps_to, tips))
        if radius > WIDEST_RADIUS:
            raise Refusal(f"A map reaches at most {WIDEST_RADIUS} hexes from its middle.")
        corners = Point(xs[0], ys[0]), Point(xs[1], ys[1])
        board = replace(scene.board, radius=radius, corners=corners)
        size = f"{math.ceil(xs[1] - xs[0])} by {math.ceil(ys[1] - ys[0])} hexes"
    elif command.radius is not None and not command.corners:
        board = replace(scene.board, radius=command.radius, corners=None)
        size = f"a radius of {command.radius}"
    else:
        raise Refusal('A map\'s size is either its "corners" or its "radius".')
    for token in scene.tokens.values():
        if token.at not in board:
            raise Refusal(token.named, " would be left off the map.")
    for thing in board.objects.values():
        if not all(cell in board for cell in thing.hexes):
            raise Refusal(f"The {called(thing)} would be left off the map.")
    scene.update(board=board)
    tell_gm(scene, f"resizes the map to {size}")


def pave(scene: AnyScene, command: Pave) -> None:
    site = Site(scene)
    ground = [Scenery(word(command.look), EVERYWHERE)] if command.look else []
    site.scenery = ground + [patch for patch in site.scenery if patch.points != EVERYWHERE]
    site.finish()
    tell_gm(scene, "changes the look of the ground")
