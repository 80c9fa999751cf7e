"""A map's decoration: its picture and drawings. No rule reads them."""

import math
from typing import Annotated

from msgspec import Meta

from hexfall_rules.board.hexes import Point
from hexfall_rules.values import Colour, Id, Label, Position, Value

MAX_STOREY_PICTURES = 30
Pixels = Annotated[int, Meta(ge=1, le=8192)]

FLAT_TOP_ROTATION = math.radians(30)
"""How far clockwise the plane is turned to show flat-topped hexes."""


def rotate_point(point: Point, angle: float) -> Point:
    """
    >>> [round(each, 3) for each in rotate_point(Point(2, 0), FLAT_TOP_ROTATION)]
    [1.732, 1.0]
    """
    cos, sin = math.cos(angle), math.sin(angle)
    return Point(point.x * cos - point.y * sin, point.x * sin + point.y * cos)


class Picture(Value, frozen=True):
    """The picture under the grid. Three of its corners set its position, rotation and scale."""

    id: Id
    width: Pixels
    height: Pixels
    top_left: Point
    top_right: Point
    bottom_left: Point
    printed_grid: bool = False
    """Whether the picture shows its own hexes, so that none are drawn over it."""


class StoreyPicture(Value, frozen=True):
    """The picture of an upper storey. It is painted on the floors of the storey at `base`."""

    base: Position
    picture: Picture


class Drawing(Value, frozen=True):
    """A freehand line, or with `text`, a label at its one point."""

    id: Id
    points: Annotated[tuple[Point, ...], Meta(min_length=1, max_length=500)]
    colour: Colour = "#ffd166"
    text: Label = ""
    owner: Id | None = None
    """The seat that drew it."""
    hidden: bool = False
    """Whether only the GM sees it."""
    height: Position = 0
    """The elevation of the storey on which it is drawn."""
