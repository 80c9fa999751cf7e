"""Measures cover: how much of a target the walls, objects and ground hide from a viewer.

The target is cut into vertical strips, with a cut at each obstacle's edge. Everything stands on the
ground, so only the highest shadow in each strip matters. A strip is halved where that shadow does
not run straight across it.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hexfall_rules.board.board import Board, Crossing, Figure
from hexfall_rules.board.features import EPSILON, MapObject
from hexfall_rules.board.geometry import corner, nudge, piercing, through_circle, through_hex
from hexfall_rules.board.hexes import Hex, Point, within

WIDTH = 0.5
MIN_STRIP_WIDTH = 1 / 48  # as a share of the silhouette's width
SHADOW_TOLERANCE = 0.02  # as a share of the silhouette's height
GROUND = "ground"


class Silhouette(NamedTuple):
    """The vertical rectangle that represents a target."""

    centre: Point
    feet: float
    height: float
    width: float = WIDTH


class Sight(NamedTuple):
    cover: int
    givers: dict[str, int]
    """The percentage hidden by each wall and object, by id, and by `GROUND`."""
    barriers: tuple[Crossing, ...]
    """The see-through walls that a shot must pass, nearest first."""


CLEAR = Sight(0, {}, ())


def silhouette_of(board: Board, body: Figure) -> Silhouette:
    height = body.height * (0.25 if body.prone else 1)
    return Silhouette(body.at.centre, body.feet(board), height, body.size * WIDTH)


def measure_cover(board: Board, viewer: Figure, figure: Silhouette, ignoring: str = "") -> Sight:
    if math.dist(viewer.at.centre, figure.centre) < 1e-3:
        return CLEAR
    return _CoverCalculator(board, viewer, figure, ignoring).sight()


class _VerticalLine(NamedTuple):
    """One vertical line on the silhouette."""

    across: float
    hidden: float
    giver: str
    panes: list[Crossing]


class _CoverCalculator:
    def __init__(self, board: Board, viewer: Figure, figure: Silhouette, ignoring: str) -> None:
        self.board, self.figure = board, figure
        self.eye = eye = nudge(viewer.at.centre)
        self.eye_height = viewer.feet(board) + viewer.height * (0.2 if viewer.prone else 0.8)
        self.middle = middle = nudge(figure.centre)
        self.span = math.dist(eye, middle)
        self.ahead = Point((middle.x - eye.x) / self.span, (middle.y - eye.y) / self.span)
        self.half = half = figure.width / 2
        self.walls = [w for w in board.wall_index.near(eye, middle, half) if w != ignoring]
        nearby = board.object_index.near(eye, middle, half + board.widest_object / 2)
        self.objects: list[MapObject] = [
            thing for thing in map(board.objects.__getitem__, nearby)
            if not thing.broken and thing.id != ignoring
        ]  # fmt: skip
        self.hills = [] if board.is_level else self._hills()

    def sight(self) -> Sight:
        if not (self.walls or self.objects or self.hills):
            return CLEAR
        left, right = self._edge(-self.half), self._edge(self.half)
        cuts = sorted({left, right, *(cut for cut in self._edges() if left < cut < right)})
        hidden: dict[str, float] = defaultdict(float)
        lines = []
        for low, high in pairwise(cuts):
            # Just inside the cuts, since on a cut the shadow could be either strip's.
            inset = (high - low) / 1000
            ends = self._vertical_line(low + inset), self._vertical_line(high - inset)
            for line, width in self._strip(*ends, (high - low) / (right - left)):
                hidden[line.giver] += 100 * line.hidden * width
                lines.append(line)
        givers = {giver: round(percent) for giver, percent in hidden.items() if round(percent)}
        return Sight(round(sum(hidden.values())), givers, self._barriers(lines))

    def _strip(
        self, left: _VerticalLine, right: _VerticalLine, width: float
    ) -> Iterator[tuple[_VerticalLine, float]]:
        """Yields sample lines across a strip, each with its share of the silhouette's width."""
        middle = self._vertical_line((left.across + right.across) / 2)
        if (
            width > MIN_STRIP_WIDTH
            and abs(middle.hidden - (left.hidden + right.hidden) / 2) > SHADOW_TOLERANCE
        ):
            yield from self._strip(left, middle, width / 2)
            yield from self._strip(middle, right, width / 2)
        else:
            yield from ((left, width / 4), (middle, width / 2), (right, width / 4))

    def _barriers(self, lines: list[_VerticalLine]) -> tuple[Crossing, ...]:
        """Returns the barriers between the viewer and the visible part nearest the middle."""
        if not any(line.panes for line in lines):
            return ()
        lines = [self._vertical_line(0), *lines]
        panes = min(lines, key=lambda line: (line.hidden > 1 - EPSILON, abs(line.across))).panes
        # The joint of two panes is one barrier, as tough as the tougher.
        barriers = {round(m.fraction, 4): m for m in sorted(panes, key=lambda m: m.toughness)}
        return tuple(barriers[fraction] for fraction in sorted(barriers))

    def _on_figure(self, across: float) -> Point:
        return Point(self.middle.x - self.ahead.y * across, self.middle.y + self.ahead.x * across)

    def _crossings(self, a: Point, b: Point) -> list[Crossing]:
        """A curtain hides what is behind it. What stops neither sight nor a shot is left out."""
        found = self.board.crossings(a, b, self.walls, piercing, with_passable=True)
        return [met for met in found if not (met.wall.passable and met.wall.see_through)]

    def _edge(self, across: float) -> float:
        """Returns the silhouette's edge, clipped so that it does not pass through a wall."""
        for met in self._crossings(self.middle, self._on_figure(across)):
            if met.top > self.figure.feet:
                return across * max(met.fraction, 1e-9)
        return across

    def _edges(self) -> Iterator[float]:
        """Yields the position across the silhouette at which each obstacle's edge appears."""
        for wall in map(self.board.walls.__getitem__, self.walls):
            for part in wall.standing():
                for along in part:
                    yield from self._project(wall.point(along), 0)
        for thing in self.objects:
            for cell in thing.hexes:
                yield from self._project(cell.centre, thing.width / 2)
        for cell in self.hills:
            height = self.board.elevation(cell)
            lower = [self.board.elevation(other) < height for other in cell.neighbours()]
            for facing in range(6):
                if lower[facing] and lower[facing - 5]:
                    yield from self._project(corner(cell, facing), 0)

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
        """Returns the hexes near the line of sight whose ground could block it."""
        count = math.ceil(self.span)
        line = {Hex.containing(self.eye.toward(self.middle, n / count)) for n in range(count + 1)}
        lowest = min(self.eye_height, self.figure.feet)
        near = line.union(*(within(cell, math.ceil(self.half + 0.6)) for cell in line))
        return [
            cell
            for cell in near
            if self.board.elevation(cell) > lowest and self._aside(cell.centre) < self.half + 0.6
        ]

    def _aside(self, point: Point) -> float:
        return abs((point.y - self.eye.y) * self.ahead.x - (point.x - self.eye.x) * self.ahead.y)

    def _vertical_line(self, across: float) -> _VerticalLine:
        """Returns how much of one line is hidden, by what, and the panes in front of the rest."""
        board, eye, figure, foot = self.board, self.eye, self.figure, self._on_figure(across)
        walls = self._crossings(eye, foot)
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
        return _VerticalLine(across, (shadow - figure.feet) / figure.height, giver, panes)

    def _shadow(self, top: float, fraction: float) -> float:
        """Returns the height on the silhouette hidden by an edge this far along the line."""
        return self.eye_height + (top - self.eye_height) / max(fraction, 1e-9)
