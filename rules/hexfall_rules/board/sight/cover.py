"""Measures cover: how much of a target the walls, objects, floors and ground hide from a viewer.

The target is cut into vertical strips, with a cut at each obstacle's edge. A strip is halved where
the hidden share does not change evenly across it. Where everything stands on the ground, only the
highest shadow in each strip matters.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hexfall_rules.board.board import Barrier, Board, Crossing
from hexfall_rules.board.features import EPSILON, MapObject, Wall
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.geometry import corner, nudge, piercing, through_circle, through_hex
from hexfall_rules.board.hexes import Hex, Point, around_line
from hexfall_rules.board.sight.floor_cover import FloorShadows, Shadow, divide_among, shadow_height
from hexfall_rules.board.surfaces import levels_between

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
    """The percentage hidden by each wall, object and floor, by id, and by `GROUND`."""
    barriers: tuple[Barrier, ...]
    """The see-through walls and floors that a shot must pass, nearest first."""


CLEAR = Sight(0, {}, ())


def silhouette_of(board: Board, body: Figure) -> Silhouette:
    height = body.stooped(board, body.height) * (0.25 if body.prone else 1)
    return Silhouette(body.at.centre, body.feet(board), height, body.size * WIDTH)


def measure_cover(board: Board, viewer: Figure, figure: Silhouette, ignoring: str = "") -> Sight:
    if math.dist(viewer.at.centre, figure.centre) < 1e-3:
        return _sight_in_one_hex(board, viewer, figure, ignoring) if board.floors else CLEAR
    return _CoverCalculator(board, viewer, figure, ignoring).sight()


def shows_at_all(board: Board, viewer: Figure, figure: Silhouette) -> bool:
    """Whether cover is under 100. It is quicker than measuring, if the target's middle shows."""
    if math.dist(viewer.at.centre, figure.centre) < 1e-3:
        return measure_cover(board, viewer, figure).cover < 100
    calculator = _CoverCalculator(board, viewer, figure, "")
    return calculator.middle_shows() or calculator.sight().cover < 100


def _sight_in_one_hex(board: Board, viewer: Figure, figure: Silhouette, ignoring: str) -> Sight:
    """Returns the cover of a target straight above or below, which only floors can give."""
    eye, head = viewer.eye_height(board), figure.feet + figure.height
    shadows, panes = [], []
    levels = levels_between(board, min(eye, figure.feet), max(eye, head))
    for level in sorted(levels, key=lambda level: abs(level - eye)):
        if (spot := board.floor_at(viewer.at, level)) and spot.floor.id != ignoring:
            low, high = (level, math.inf) if level > eye else (-math.inf, level)
            if spot.floor.see_through:
                panes.append((low, high, spot))
            else:
                shadows.append(Shadow(low, high, spot.floor.id))
    hidden, aim = divide_among(shadows, figure.feet, head)
    givers = {giver: round(100 * part / figure.height) for giver, part in hidden.items()}
    barriers = tuple(spot for low, high, spot in panes if low <= aim <= high)
    return Sight(round(100 * sum(hidden.values()) / figure.height), givers, barriers)


class _VerticalLine(NamedTuple):
    """One vertical line on the silhouette."""

    across: float
    hidden: float
    givers: dict[str, float]
    """The share of the line that each thing hides."""
    panes: Sequence[Barrier]


class _CoverCalculator:
    def __init__(self, board: Board, viewer: Figure, figure: Silhouette, ignoring: str) -> None:
        self.board, self.figure = board, figure
        self.eye = eye = nudge(viewer.at.centre)
        self.eye_height = viewer.eye_height(board)
        self.middle = middle = nudge(figure.centre)
        self.span = math.dist(eye, middle)
        self.ahead = Point((middle.x - eye.x) / self.span, (middle.y - eye.y) / self.span)
        self.half = half = figure.width / 2
        self.head = figure.feet + figure.height
        self.floors = FloorShadows(
            board, eye, self.eye_height, middle, (figure.feet, self.head), half, ignoring
        )
        walls = map(board.walls.__getitem__, board.wall_index.near(eye, middle, half))
        level_walls = [wall for wall in walls if wall.id != ignoring and self._is_level(wall)]
        self.walls = [wall.id for wall in level_walls]
        nearby = board.object_index.near(eye, middle, half + board.widest_object / 2)
        self.objects: list[MapObject] = [
            thing for thing in map(board.objects.__getitem__, nearby)
            if not (thing.broken or thing.ladder) and thing.id != ignoring and self._is_level(thing)
        ]  # fmt: skip
        self.is_all_grounded = not self.floors.spots and all(
            thing.base is None for things in (level_walls, self.objects) for thing in things
        )
        self.hills = [] if board.is_level else self._hills()

    def _is_level(self, thing: Wall | MapObject) -> bool:
        """Whether a thing may be at the height of some line of sight, and not on another storey."""
        return thing.base is None or (
            thing.base < max(self.eye_height, self.head)
            and thing.base + thing.height > min(self.eye_height, self.figure.feet)
        )

    def sight(self) -> Sight:
        if self.floors.hides_all:
            return Sight(100, {self.floors.hides_all: 100}, ())
        if not (self.walls or self.objects or self.hills or self.floors.spots):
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
                for giver, share in line.givers.items():
                    hidden[giver] += 100 * share * width
                lines.append(line)
        givers = {giver: round(percent) for giver, percent in hidden.items() if round(percent)}
        return Sight(round(sum(hidden.values())), givers, self._barriers(lines))

    def middle_shows(self) -> bool:
        """Whether most of a strip down the middle shows, which is a twentieth of the width."""
        lines = (self._vertical_line(side * self.half / 20) for side in (-1, 1))
        return not self.floors.hides_all and all(line.hidden < 0.5 for line in lines)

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

    def _barriers(self, lines: list[_VerticalLine]) -> tuple[Barrier, ...]:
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
        """Returns where a line meets the walls that stop sight or a shot, curtains included."""
        found = self.board.crossings(a, b, self.walls, piercing, with_passable=True)
        return [met for met in found if not (met.wall.passable and met.wall.see_through)]

    def _edge(self, across: float) -> float:
        """Returns the silhouette's edge, clipped so that it does not pass through a wall."""
        for met in self._crossings(self.middle, self._on_figure(across)):
            if met.top > self.figure.feet and met.base < self.head:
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
        for point in self.floors.corners():
            yield from self._project(point, 0)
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
        lowest = min(self.eye_height, self.figure.feet)
        near = around_line(self.eye, self.middle, math.ceil(self.half + 0.6))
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
        if not self.is_all_grounded:
            return self._line_among_storeys(across, foot, walls)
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
        head = self.head
        shadow, giver = max(shadows, key=lambda cast: min(cast[0], head))
        shadow = min(shadow, head)
        aim = (shadow + head) / 2
        panes = [m for m in walls if m.wall.see_through and self._shadow(m.top, m.fraction) > aim]
        hidden = (shadow - figure.feet) / figure.height
        return _VerticalLine(across, hidden, {giver: hidden}, panes)

    def _line_among_storeys(
        self, across: float, foot: Point, walls: list[Crossing]
    ) -> _VerticalLine:
        """Returns what hides one vertical line of the target, where sight can pass under things."""
        board, eye, figure = self.board, self.eye, self.figure
        shadows: list[Shadow] = []
        glass: list[tuple[Shadow, Barrier]] = []
        sheets: list[tuple[Shadow, Barrier]] = [*self.floors.on_line(foot)]
        sheets += ((self._cast(m.base, m.top, (m.fraction,), m.wall.id), m) for m in walls)
        for shadow, sheet in sheets:
            if sheet.thing.see_through:
                glass.append((shadow, sheet))
            else:
                shadows.append(shadow)
        for thing in self.objects:
            base = -math.inf if thing.base is None else thing.base
            for cell in thing.hexes:
                if through := through_circle(cell.centre, thing.width / 2, eye, foot):
                    shadows.append(self._cast(base, board.top_of(thing, cell), through, thing.id))
        for cell in self.hills:
            if through := through_hex(cell, eye, foot):
                shadows.append(self._cast(-math.inf, board.elevation(cell), through, GROUND))
        hidden, aim = divide_among(shadows, figure.feet, self.head)
        panes = [self._met_at(pane, aim) for (low, high, _), pane in glass if low <= aim <= high]
        givers = {giver: height / figure.height for giver, height in hidden.items()}
        return _VerticalLine(across, sum(givers.values()), givers, panes)

    def _met_at(self, pane: Barrier, aim: float) -> Barrier:
        """Returns a pane with the fraction of the way at which a shot at this height meets it."""
        if isinstance(pane, Crossing):
            return pane
        rise = (aim - self.eye_height) or 1e-12
        return pane._replace(fraction=(pane.floor.elevation - self.eye_height) / rise)

    def _cast(self, base: float, top: float, fractions: Sequence[float], giver: str) -> Shadow:
        low = min(self._shadow(base, fraction) for fraction in fractions)
        return Shadow(low, max(self._shadow(top, fraction) for fraction in fractions), giver)

    def _shadow(self, top: float, fraction: float) -> float:
        """Returns the height on the silhouette hidden by an edge this far along the line."""
        return shadow_height(self.eye_height, top, fraction)
