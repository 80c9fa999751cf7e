"""The parts of a map that a seat learns of: what one viewer sees, or what the GM has painted."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import EPSILON, LEDGE
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.geometry import nudge
from hexfall_rules.board.light.lit_cells import Lighting, LitCells
from hexfall_rules.board.sight.cell_mask import (
    CellGrid,
    CellMask,
    Flags,
    Level,
    Numbers,
    cell_indexes,
    in_order,
    union,
)
from hexfall_rules.board.sight.field_of_view import Screen
from hexfall_rules.board.sight.rays import Eye
from hexfall_rules.board.sight.sightlines import Sightlines, recent_sightlines
from hexfall_rules.board.sight.spots import Spots
from hexfall_rules.board.sight.storey_cells import by_level, storeys_of, terraces_of


class Region(Protocol):
    @property
    def ground(self) -> CellGrid:
        """The cells of the ground that it has."""

    def holds(self, spots: Spots, among: Flags) -> Flags:
        """Returns which of the chosen spots it has."""


def held_by_any(views: Sequence[Region], spots: Spots, among: Flags | np.bool_ = np.True_) -> Flags:
    held = np.zeros(len(spots), bool)
    for view in views:
        held |= view.holds(spots, among & ~held)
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
        self._head = figure.top(board) - EPSILON
        if self._lighting:
            self._lines = board.derived(recent_sightlines)(figure, screens)
        else:
            self._lines = Sightlines(board, figure, screens)
        self._field, self._patch = self._lines.field, self._lines.patch()
        self._floor, self._ceiling = self._lines.floor, self._lines.ceiling

    @cached_property
    def area(self) -> CellMask:
        """The cells in sight, on every level."""
        if not self._lighting:
            area = self.ground.area()
            return area | self._floors_in(self._patch, None) if self._board.floors else area
        return in_order(union({}, *map(self._area_lit_by, self._lighting.parts)))

    def _area_lit_by(self, light: LitCells) -> CellMask:
        if (area := self._lines.lit_areas.get(light)) is None:
            area, patch, lighting = {}, self._patch.within(*light.box), Lighting(light)
            if patch.cells.any():
                ground = self._ground_in(patch, lighting)
                area = ground.area() if ground.cells.any() else {}
                area |= self._floors_in(patch, lighting)
            self._lines.lit_areas[light] = area
        return area

    def _floors_in(self, patch: CellGrid, lighting: Lighting | None) -> CellMask:
        area: CellMask = {}
        for level, storey in self._board.derived(storeys_of).items():
            if level < self._eye.height and self._may_show(level, lighting):
                there = patch.cropped(*storey.extent.rectangle)
                there = there.only(storey.extent.over(there))
                if (seen := self._seen_at(level, there, lighting)).cells.any():
                    area |= seen.area(level)
        return area

    @cached_property
    def ground(self) -> CellGrid:
        if not (self._board.floors or self._lighting):
            return self._patch
        return self._ground_in(self._patch, self._lighting)

    def _ground_in(self, patch: CellGrid, lighting: Lighting | None) -> CellGrid:
        seen = np.zeros_like(patch.cells)
        for height, there in self._terraces(patch):
            if self._may_show(height, lighting):
                seen |= self._seen_at(height, there, lighting).cells
        return patch._replace(cells=seen)

    def _may_show(self, height: float, lighting: Lighting | None) -> bool:
        return height > self._floor - LEDGE and (not lighting or lighting.reaches(height))

    def _terraces(self, patch: CellGrid) -> Iterator[tuple[float, CellGrid]]:
        rest = patch
        for height, terrace in self._board.derived(terraces_of).items():
            if (there := terrace.over(patch)).any():
                rest = rest.only(~there)
                yield height, patch.only(there)
        yield 0, rest

    def _seen_at(self, height: float, patch: CellGrid, lighting: Lighting | None) -> CellGrid:
        """Returns the cells of a level surface that are in view and lit."""
        eye, storeys = self._eye, self._board.derived(storeys_of)
        if lighting:
            patch = patch.only(lighting.over(patch, height))
        # Like a low wall, a floor with no room under it hides nothing.
        above = [level for level in storeys if height + LEDGE <= level < self._head]
        if above and height < eye.height - EPSILON and patch.cells.any():
            xs, ys = patch.centres()
            for level in (level for level in above if level < eye.height):
                share = (eye.height - level) / (eye.height - height)
                (x, y), opaque = eye.point, storeys[level].opaque
                crossed = cell_indexes(x + (xs[0] - x) * share, y + (ys[:, 0] - y) * share)
                patch = patch.only(~opaque.at(*crossed))
                if not patch.cells.any():
                    break
            patch = self._field.without_shadows(self._board, patch, eye.height, height)
        return patch

    def holds(self, spots: Spots, among: Flags) -> Flags:
        """A thing is seen by its point nearest the eye's level."""
        xs, ys, lows, highs = spots.xs, spots.ys, spots.lows, spots.highs
        if self._lighting:
            among = among & self._lighting.holds(spots, self._eye.height)
        if self._floor > -math.inf:
            among = among & (highs > self._floor - 1e-6)
        if self._ceiling < math.inf:
            among = among & (lows < self._ceiling + 1e-6)
        held = self._field.holds(xs, ys, among)
        if self._board.floors and len(rows := held.nonzero()[0]):
            eye, levels = self._eye, np.array(self._board.floor_levels)
            heights = np.minimum(np.maximum(eye.height, lows[rows]), highs[rows])
            first = levels.searchsorted(np.minimum(heights, eye.height) + EPSILON)
            beyond = levels.searchsorted(np.maximum(heights, self._head) - EPSILON) > first
            if len(rows := rows[beyond]):
                held[rows] = eye.sees(self._board, xs[rows], ys[rows], heights[beyond])
        return held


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

    def holds(self, spots: Spots, among: Flags) -> Flags:
        return self.has_surfaces(spots.xs, spots.ys, spots.lows) & among

    def has_surfaces(self, xs: Numbers, ys: Numbers, heights: Numbers) -> Flags:
        """Returns whether the mask has the highest surface at or under each of many points."""
        held = np.zeros(len(xs), bool)
        for level, on_it in by_level(self._board, xs, ys, heights):
            held |= on_it & self.on(level).holds(xs, ys)
        return held


class Unpainted(Painted):
    """All that a mask leaves out. A ceiling is in the mask if the surface under it is."""

    @property
    def ground(self) -> CellGrid:
        return CellGrid.of({})

    def holds(self, spots: Spots, among: Flags) -> Flags:
        under = np.where(spots.lows == spots.highs, spots.lows - LEDGE, spots.lows)
        painted = (self.has_surfaces(spots.xs, spots.ys, at) for at in (spots.lows, under))
        return among & ~np.logical_or(*painted)
