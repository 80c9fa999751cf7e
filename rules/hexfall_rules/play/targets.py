"""Pointing at a character, a wall or an object: where it is, how far, and what is between."""

import math
from typing import Generic, NamedTuple

from hexfall_rules.board.board import Board, Crossing
from hexfall_rules.board.cover import Figure, Sight, figure_of, look
from hexfall_rules.board.hexes import Hex, Point, distance
from hexfall_rules.board.things import LOW_WALL, MapObject, Wall, called
from hexfall_rules.play.events import Part, Refusal
from hexfall_rules.play.fight import T, Token
from hexfall_rules.play.scene import AnyScene


class Bearing(NamedTuple, Generic[T]):
    target: T | Crossing | MapObject | Hex
    """A `Crossing` is a spot on a wall."""
    point: Point
    range: int
    sight: Sight
    walled_off: bool
    """A wall that is too high to reach over lies between the two."""

    @property
    def named(self) -> Part:
        if isinstance(self.target, Token):
            return self.target.named
        if isinstance(self.target, Hex):
            return "the hex"
        return (
            f"the {called(self.target.wall if isinstance(self.target, Crossing) else self.target)}"
        )


def require_target(scene: AnyScene, target: str | Hex) -> None:
    if isinstance(target, Hex):
        scene.on_map(target)
    elif not scene.thing(target):
        scene.token(target)


def bearing(
    board: Board, viewer: Token, target: T | Wall | MapObject | Hex, spot: Point | None = None
) -> Bearing[T]:
    eye, feet = viewer.at.centre, viewer.figure.feet(board)
    mark: T | Crossing | MapObject | Hex
    itself = "" if isinstance(target, Hex) else target.id
    if isinstance(target, Hex):
        mark, cell, figure = target, target, Figure(target.centre, board.elevation(target), 1)
    elif isinstance(target, Wall):
        mark = _spot_on(board, target, spot or eye)
        # Just in front of the wall, so that the wall's own pieces are no cover.
        front = mark.point.toward(eye, 0.01 / max(math.dist(mark.point, eye), 0.01))
        cell = Hex.containing(front)
        figure = Figure(front, mark.top - target.height, max(target.height, 0.1))
    elif isinstance(target, MapObject):
        if target.broken:
            raise Refusal(f"The {called(target)} is only rubble.")
        mark, cell = target, min(target.hexes, key=viewer.at.steps_to)
        figure = Figure(cell.centre, board.elevation(cell), max(target.height, 0.1))
    else:
        mark, cell, figure = target, target.at, figure_of(board, target.figure)
    level = figure.feet
    if not isinstance(target, Token):
        level = min(max(feet, level), level + figure.height)
    hexes = distance(viewer.at, cell, feet - level)
    between = board.wall_index.around(viewer.at) if hexes <= 1 else []
    walled_off = any(
        met.wall.id != itself and met.top - max(feet, level) > LOW_WALL
        for met in board.crossings(eye, figure.centre, between)
    )
    sight = look(board, viewer.figure, figure, ignoring=itself)
    return Bearing(mark, figure.centre, hexes, sight, walled_off)


def _spot_on(board: Board, wall: Wall, near: Point) -> Crossing:
    along, _ = wall.project(near)
    spots = [min(max(along, start), end) for start, end in wall.standing()]
    if not spots or wall.is_open:
        raise Refusal(f"The {called(wall)} is {'open' if spots else 'only rubble'}.")
    best = min(spots, key=lambda spot: abs(spot - along))
    point = wall.point(best)
    top = board.elevation_under(point) + wall.height
    return Crossing(0, wall, point, wall.body_at(best) or 0, top)
