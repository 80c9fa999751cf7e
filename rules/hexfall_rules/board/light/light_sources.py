"""Finds what shines on a map, and tests whether it lights a character."""

from collections.abc import Iterator
from typing import NamedTuple

from hexfall_rules.board.board import Board
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.sight.cover import measure_cover, silhouette_of

LAMP_HEIGHT = 0.8
"""How far above its base a lamp shines from, which is where an eye would be."""
UNDER_CEILING = 0.01
"""How far below a floor an object shines from, if its top touches that floor."""


class Source(NamedTuple):
    """A point that light comes from."""

    at: Hex
    height: float
    radius: int
    thing: str = ""
    """The object that shines, which casts no shadow of its own."""

    def is_near(self, figure: Figure) -> bool:
        return self.at.steps_to(figure.at) - figure.size // 2 <= self.radius

    def lights(self, board: Board, figure: Figure) -> bool:
        """Whether the figure is within the radius, and an eye here would see any of it."""
        if not self.is_near(figure):
            return False
        eye = Figure("", self.at, self.height - LAMP_HEIGHT - board.elevation(self.at))
        return measure_cover(board, eye, silhouette_of(board, figure), self.thing).cover < 100


def fixed_sources(board: Board) -> Iterator[Source]:
    """Yields the lamps, and the unbroken objects that shine."""
    for lamp in board.lights.values():
        base = board.elevation(lamp.at) if lamp.base is None else lamp.base
        yield Source(lamp.at, base + LAMP_HEIGHT, lamp.radius)
    for thing in board.objects.values():
        if thing.light and not thing.broken:
            top = board.top_of(thing, thing.at)
            if thing.height and top in board.floor_index.get(thing.at, ()):
                top -= UNDER_CEILING
            yield Source(thing.at, top, thing.light, thing.id)
