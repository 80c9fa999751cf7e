"""Cover: how much of a target the walls, objects and ground hide from an eye.

The target is cut into upright strips, with a cut wherever an obstacle's edge shows. Everything
stands on the ground, so in each strip all that matters is the highest shadow.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hexfall_rules.board.board import Board, Body, Crossing
from hexfall_rules.board.geometry import LEAN, through_circle, through_hex
from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.board.things import MapObject

WIDTH = 0.5
STRIPS = 6
GROUND = "ground"


class Figure(NamedTuple):
    """The upright rectangle that is looked at."""

    centre: Point
    feet: float
    height: float


class Sight(NamedTuple):
    cover: int
    givers: dict[str, int]
    """The percentage hidden by each wall and object, by id, and by `GROUND`."""
    barriers: tuple[Crossing, ...]
    """The see-through walls that a shot must pass, nearest first."""


CLEAR = Sight(0, {}, ())


def figure_of(board: Board, body: Body) -> Figure:
    return Figure(body.at.centre, body.feet(board), 0.25 if body.prone else 1)


def look(board: Board, viewer: Body, figure: Figure, ignoring: str = "") -> Sight:
    if math.dist(viewer.at.centre, figure.centre) < 1e-3:
        return CLEAR
    return _Look(board, viewer, figure, ignoring).sight()


def _leaning(point: Point) -> Point:
    """Moves a centre off any wall that it lies on, to the side where it belongs."""
    return Point(point.x + LEAN.x * 1e-5, point.y + LEAN.y * 1e-5)


class _Look:
    def __init__(self, board: Board, viewer: Body, figure: Figure, ignoring: str) -> None:
        self.board, self.figure = board, figure
        self.eye = eye = _leaning(viewer.at.centre)
        self.eye_height = viewer.feet(board) + (0.2 if viewer.prone else 0.8)
        self.middle = middle = _leaning(figure.centre)
        self.span = math.dist(eye, middle)
        self.ahead = Point((middle.x - eye.x) / self.span, (middle.y - eye.y) / self.span)
        self.walls = [w for w in board.wall_index.near(eye, middle, WIDTH) if w != ignoring]
        nearby = board.object_index.near(eye, middle, (WIDTH + board.widest_object) / 2)
        self.objects: list[MapObject] = [
            thing for thing in map(board.objects.__getitem__, nearby)
            if not thing.broken and thing.id != ignoring
        ]  # fmt: skip
        self.hills = [] if board.is_level else self._hills()

    def sight(self) -> Sight:
        if not (self.walls or self.objects or self.hills):
            return CLEAR
        left, right = self._edge(-WIDTH / 2), self._edge(WIDTH / 2)
        even = (left + (right - left) * n / STRIPS for n in range(STRIPS + 1))
        cuts = sorted({*even, *(cut for cut in self._edges() if left < cut < right)})
        hidden: dict[str, float] = defaultdict(float)
        clearest: tuple[float, float, list[Crossing]] | None = None
        for low, high in pairwise(cuts):
            across = (low + high) / 2
            share, giver, barriers = self._strip(self._on_figure(across))
            hidden[giver] += 100 * share * (high - low) / (right - left)
            rank = (float(share >= 1), abs(across))
            if not clearest or rank < clearest[:2]:
                clearest = (*rank, barriers)
        givers = {giver: round(percent) for giver, percent in hidden.items() if round(percent)}
        return Sight(round(sum(hidden.values())), givers, tuple(clearest[2]) if clearest else ())

    def _on_figure(self, across: float) -> Point:
        return Point(self.middle.x - self.ahead.y * across, self.middle.y + self.ahead.x * across)

    def _edge(self, across: float) -> float:
        """Someone pressed against a wall does not stick out of its other side."""
        for met in self.board.crossings(self.middle, self._on_figure(across), self.walls):
            if met.top > self.figure.feet:
                return across * max(met.fraction, 1e-6)
        return across

    def _edges(self) -> Iterator[float]:
        """How far across the figure each obstacle's edge appears."""
        for wall in map(self.board.walls.__getitem__, self.walls):
            for part in wall.standing():
                for along in part:
                    yield from self._project(wall.point(along), 0)
        for thing in self.objects:
            for cell in thing.hexes:
                yield from self._project(cell.centre, thing.width / 2)

    def _project(self, point: Point, radius: float) -> Iterator[float]:
        x, y = point.x - self.eye.x, point.y - self.eye.y
        away = math.hypot(x, y)
        if away > radius:
            bearing = math.atan2(
                y * self.ahead.x - x * self.ahead.y, x * self.ahead.x + y * self.ahead.y
            )
            spread = math.asin(radius / away)
            for angle in {bearing - spread, bearing + spread}:
                if abs(angle) < math.pi / 2:
                    yield self.span * math.tan(angle)

    def _hills(self) -> list[Hex]:
        """The hexes near the line whose ground could rise into it."""
        count = math.ceil(self.span)
        line = {Hex.containing(self.eye.toward(self.middle, n / count)) for n in range(count + 1)}
        lowest = min(self.eye_height, self.figure.feet)
        near = line.union(*(cell.neighbours() for cell in line))
        return [cell for cell in near if self.board.elevation(cell) > lowest]

    def _strip(self, foot: Point) -> tuple[float, str, list[Crossing]]:
        """How much of one strip is hidden, by what, and the barriers before the rest of it."""
        board, eye, figure = self.board, self.eye, self.figure
        walls = board.crossings(eye, foot, self.walls)
        shadows = [(figure.feet, "")]
        shadows += [
            (self._shadow(met.top, met.fraction), met.wall.id)
            for met in walls
            if not met.wall.see_through
        ]
        for thing in self.objects:
            for cell in thing.hexes:
                top = board.elevation(cell) + thing.height
                through = through_circle(cell.centre, thing.width / 2, eye, foot) or ()
                shadows += [(self._shadow(top, fraction), thing.id) for fraction in through]
        for cell in self.hills:
            through = through_hex(cell, eye, foot) or ()
            shadows += [(self._shadow(board.elevation(cell), part), GROUND) for part in through]
        head = figure.feet + figure.height
        shadow, giver = max(shadows, key=lambda cast: min(cast[0], head))
        shadow = min(shadow, head)
        aim = (shadow + head) / 2
        panes = [m for m in walls if m.wall.see_through and self._shadow(m.top, m.fraction) > aim]
        # The joint of two panes is one barrier, as tough as the tougher.
        barriers = {round(m.fraction, 4): m for m in sorted(panes, key=lambda m: m.toughness)}
        return (
            (shadow - figure.feet) / figure.height,
            giver,
            [barriers[f] for f in sorted(barriers)],
        )

    def _shadow(self, top: float, fraction: float) -> float:
        """The height on the figure below which an edge this far along the line hides it."""
        return self.eye_height + (top - self.eye_height) / max(fraction, 1e-9)
