"""The parts of a map that a seat learns of: what one viewer sees, or what the GM has painted."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from hexfall_rules.board.board import Board, Figure
from hexfall_rules.board.cell_mask import CellGrid, CellMask, Flags, Level, Numbers, cell_indexes
from hexfall_rules.board.features import EPSILON, LEDGE
from hexfall_rules.board.geometry import nudge
from hexfall_rules.board.lit_ground import Lighting
from hexfall_rules.board.rays import Eye
from hexfall_rules.board.sight import FieldOfView, Screen
from hexfall_rules.board.storey_cells import by_level, storeys_of, terraces_of


class Region(Protocol):
    @property
    def ground(self) -> CellGrid:
        """The cells of the ground that it has."""

    def spans(self, height: float) -> bool:
        """Whether it may have anything at this height."""

    def holds(self, xs: Numbers, ys: Numbers, lows: Numbers, highs: Numbers, among: Flags) -> Flags:
        """Returns which of the chosen things it has. Each is upright between two heights."""


def held_by_any(
    views: Sequence[Region],
    xs: Numbers,
    ys: Numbers,
    lows: Numbers,
    highs: Numbers,
    among: Flags | np.bool_ = np.True_,
) -> Flags:
    held = np.zeros(len(xs), bool)
    for view in views:
        held |= view.holds(xs, ys, lows, highs, among & ~held)
    return held


class Viewpoint(NamedTuple):
    """All that decides what a viewer sees of a board."""

    figure: Figure
    screens: tuple[Screen, ...] = ()
    lighting: Lighting | None = None
    """None if the viewer needs no light."""

    def eye(self, board: Board) -> Eye:
        return Eye(nudge(self.figure.at.centre), self.figure.eye_height(board))


class Outlook:
    """What is seen from one viewpoint.

    On the viewer's own storey, only what is as tall as the viewer hides anything. What lies on
    another storey also needs a clear line from the eye.
    """

    def __init__(self, board: Board, viewpoint: Viewpoint) -> None:
        figure, screens, self._lighting = viewpoint
        self._board, self._eye = board, viewpoint.eye(board)
        self._head = figure.feet(board) + figure.size - EPSILON
        self._field = FieldOfView.of(board, figure, screens)
        self._patch = self._field.patch(board)
        self._floor, self._ceiling = -math.inf, math.inf
        for level, storey in board.derived(storeys_of).items():
            if level < self._ceiling and storey.opaque.covers(self._patch):
                if level < self._eye.height:
                    self._floor = level
                else:
                    self._ceiling = level

    @cached_property
    def area(self) -> CellMask:
        """The cells in sight, on every level."""
        area = self.ground.area()
        for level, storey in self._board.derived(storeys_of).items():
            if self._floor - LEDGE < level < self._eye.height:
                there = self._patch.only(storey.extent.over(self._patch))
                if there.cells.any():
                    area |= self._seen_at(level, there).area(level)
        return area

    @cached_property
    def ground(self) -> CellGrid:
        if not (self._board.floors or self._lighting):
            return self._patch
        seen = np.zeros_like(self._patch.cells)
        for height, there in self._terraces():
            if height > self._floor - LEDGE:
                seen |= self._seen_at(height, self._patch.only(there)).cells
        return self._patch._replace(cells=seen)

    def _terraces(self) -> Iterator[tuple[float, Flags]]:
        rest = self._patch.cells
        for height, terrace in self._board.derived(terraces_of).items():
            if (there := terrace.over(self._patch)).any():
                rest = rest & ~there
                yield height, there
        yield 0, rest

    def _seen_at(self, height: float, patch: CellGrid) -> CellGrid:
        """Returns the cells of a level surface that are in view and lit."""
        eye, storeys = self._eye, self._board.derived(storeys_of)
        if self._lighting:
            patch = patch.only(self._lighting.over(patch, height))
        # Like a low wall, a floor with no room under it hides nothing.
        above = [level for level in storeys if height + LEDGE <= level < self._head]
        if above and height < eye.height - EPSILON and patch.cells.any():
            xs, ys = patch.centres()
            for level in (level for level in above if level < eye.height):
                share = (eye.height - level) / (eye.height - height)
                (x, y), opaque = eye.point, storeys[level].opaque
                crossed = cell_indexes(x + (xs[0] - x) * share, y + (ys[:, 0] - y) * share)
                patch = patch.only(~opaque.at(*crossed))
            patch = self._field.without_shadows(self._board, patch, eye.height, height)
        return patch

    def spans(self, height: float) -> bool:
        return self._floor - 1e-6 < height < self._ceiling + 1e-6

    def holds(self, xs: Numbers, ys: Numbers, lows: Numbers, highs: Numbers, among: Flags) -> Flags:
        """A thing is seen by its point nearest the eye's level."""
        if self._board.floors:
            among = among & (highs > self._floor - 1e-6) & (lows < self._ceiling + 1e-6)
        held = self._field.holds(xs, ys, among)
        # Light is quicker to test than a line through the storeys, and leaves few lines to test.
        if self._lighting and len(rows := held.nonzero()[0]):
            spots = xs[rows], ys[rows]
            held[rows] = self._lighting.holds(
                *spots, self._lit_from(*spots, lows[rows], highs[rows])
            )
        if self._board.floors and len(rows := held.nonzero()[0]):
            eye, levels = self._eye, np.array(self._board.floor_levels)
            heights = np.minimum(np.maximum(eye.height, lows[rows]), highs[rows])
            first = levels.searchsorted(np.minimum(heights, eye.height) + EPSILON)
            beyond = levels.searchsorted(np.maximum(heights, self._head) - EPSILON) > first
            if len(rows := rows[beyond]):
                held[rows] = eye.sees(self._board, xs[rows], ys[rows], heights[beyond])
        return held

    def _lit_from(self, xs: Numbers, ys: Numbers, lows: Numbers, highs: Numbers) -> Numbers:
        """Returns the height of the surface whose light shows each thing.

        A ceiling is lit by the room under it, and not by the one that it is the floor of.
        """
        heights = lows.astype(float)
        if len(rows := np.flatnonzero((lows == highs) & (lows > self._eye.height))):
            for level, is_over in by_level(self._board, xs[rows], ys[rows], lows[rows] - LEDGE):
                heights[rows[is_over]] = level or 0
        return heights


class Painted:
    """The cells of a mask, with whatever stands on them."""

    def __init__(self, board: Board, area: CellMask) -> None:
        self._board, self._area, self._grids = board, area, dict[Level, CellGrid]()

    def on(self, level: Level) -> CellGrid:
        if level not in self._grids:
            self._grids[level] = CellGrid.of(self._area, level)
        return self._grids[level]

    @property
    def ground(self) -> CellGrid:
        return self.on(None)

    def spans(self, height: float) -> bool:
        return True

    def holds(self, xs: Numbers, ys: Numbers, lows: Numbers, highs: Numbers, among: Flags) -> Flags:
        held = np.zeros(len(xs), bool)
        for level, on_it in by_level(self._board, xs, ys, lows):
            held |= on_it & self.on(level).holds(xs, ys)
        return held & among


class Unpainted(Painted):
    """All that a mask leaves out. A ceiling is in the mask if the surface under it is."""

    @property
    def ground(self) -> CellGrid:
        return CellGrid.of({})

    def holds(self, xs: Numbers, ys: Numbers, lows: Numbers, highs: Numbers, among: Flags) -> Flags:
        under = np.where(lows == highs, lows - LEDGE, lows)
        painted = (super(Unpainted, self).holds(xs, ys, at, at, among) for at in (lows, under))
        return among & ~np.logical_or(*painted)
