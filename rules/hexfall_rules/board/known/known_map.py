"""A player's own copy of the map, which has each thing as it was when they last saw it."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, compress, pairwise
from operator import attrgetter, eq
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hexfall_rules.board.board import Board, DecorChanges
from hexfall_rules.board.decor import Drawing
from hexfall_rules.board.features import FLAT, Ground, MapObject, Scenery, Stretch, Wall
from hexfall_rules.board.geometry import distance_to_wall
from hexfall_rules.board.hexes import DIRECTIONS, Hex, Point
from hexfall_rules.board.known.known_floors import (
    floor_spots,
    outdated_floors,
    unknown_hexes,
    update_known_floors,
)
from hexfall_rules.board.lights import Light
from hexfall_rules.board.sight.cell_mask import CellGrid, CellMask, Flags, Numbers, layer
from hexfall_rules.board.sight.regions import Painted, Region, held_by_any
from hexfall_rules.board.sight.spots import Spots
from hexfall_rules.board.sight.storey_cells import storeys_of

PIECE_LENGTH = 0.5
MAX_PIECES = 200_000
# Sight goes a little way into a wall, which must not show the next room's floor.
INSET = 0.35
# A wall's or an object's very top and foot are left out, since they touch the next storey's floor.
RIM = 0.05
_AROUND = np.array([(0, 0), *(direction.centre for direction in DIRECTIONS)])


def blank_map(board: Board) -> Board:
    """Returns an empty board with the same size and picture placement."""
    return replace(
        board,
        walls={},
        objects={},
        ground={},
        floors={},
        lights={},
        scenery=(),
        drawings={},
        storey_pictures=(),
    )


def _nearly_contains(patch: CellGrid, points: Sequence[Point], margins: Sequence[float]) -> Flags:
    """Returns whether the grid contains each point, or a spot within its margin to one side."""
    offsets = _AROUND * np.array(margins, float).reshape(-1, 1, 1)
    spots = np.array(points, float).reshape(-1, 1, 2) + offsets
    return np.asarray(patch.holds(spots[..., 0], spots[..., 1]).any(axis=1))


def outdated(known_map: Board, board: Board) -> tuple[str, ...]:
    """Returns the ids of remembered walls and floors that have since been moved or removed."""
    walls = (old.id for old in known_map.walls.values() if not _is_unchanged(old, board))
    return (*walls, *outdated_floors(known_map, board))


def update_known_map(
    known_map: Board, board: Board, views: Sequence[Region], gone: Collection[str] = ()
) -> Board:
    """Returns the known map with everything in view updated. `gone` is from `outdated`."""
    gone_walls = [known_map.walls[key] for key in gone if key in known_map.walls]
    lost = {
        wall.id
        for wall in _walls_in_view(board, gone_walls, views)
        if not _is_unchanged(wall, board)
    }
    landmarks = board.derived(_Landmarks)
    seen_pieces, seen_lights, *seen_floors = landmarks.unknown_in_view(known_map, views)
    found = {
        wall.id: part
        for wall, low, high in landmarks.pieces.parts(seen_pieces)
        if (part := _known_part(wall, low, high, known_map.walls.get(wall.id)))
        != known_map.walls.get(wall.id)
    }
    if lost or found:
        kept = {key: wall for key, wall in known_map.walls.items() if key not in lost}
        known_map = known_map.with_new_walls(kept | found)
    if (objects := _objects(known_map, board, views)) != known_map.objects:
        known_map = replace(known_map, objects=objects)
    if ground := _ground(known_map, board, views):
        known_map = known_map.with_ground(ground)
    if (
        known_map.lights != board.lights
        and (lights := _lights(known_map, board, views, seen_lights)) != known_map.lights
    ):
        known_map = replace(known_map, lights=lights)
    if board.floors or known_map.floors:
        known_map = update_known_floors(known_map, board, views, gone, seen_floors)
    return known_map


def _spans(bases_and_heights: Sequence[tuple[float, float]]) -> tuple[Numbers, Numbers]:
    bases, heights = np.array(bases_and_heights, float).reshape(-1, 2).T
    rims = np.minimum(RIM, heights / 2)
    return bases + rims, bases + heights - rims


def has_unseen_decor(known_map: Board, board: Board) -> bool:
    """Whether exploring more could add to what `update_decor` gave."""
    decor = attrgetter("scenery", "drawings", "storey_pictures")
    return bool(decor(known_map) != decor(board))


def update_decor(known_map: Board, board: Board, area: CellMask) -> Board:
    """Returns the known map with current scenery and drawings, even those out of sight."""
    explored = Painted(board, area)
    scenery = tuple(each for each in board.scenery if _is_explored(each, board, explored))
    drawings = {
        key: drawing
        for key, drawing in board.drawings.items()
        if drawing.owner or _is_drawing_explored(drawing, explored)
    }
    decor: DecorChanges = {
        "scenery": scenery,
        "drawings": drawings,
        "radius": board.radius,
        "corners": board.corners,
        "picture": board.picture,
        "storey_pictures": tuple(each for each in board.storey_pictures if layer(area, each.base)),
        "flat_topped": board.flat_topped,
        "fog": board.fog,
        "light": board.light,
    }
    changed = known_map.with_decor(**decor)
    return known_map if changed == known_map else changed


class _Pieces(NamedTuple):
    """Walls cut into short pieces. A piece counts as seen if its midpoint is in view."""

    walls: list[Wall]
    counts: NDArray[np.int_]
    wall: NDArray[np.int_]
    place: NDArray[np.int_]
    spots: Spots

    @classmethod
    def of(cls, board: Board, walls: list[Wall]) -> "_Pieces":
        x1, y1, x2, y2 = np.array([(*w.start, *w.end) for w in walls], float).reshape(-1, 4).T
        lengths = np.hypot(x2 - x1, y2 - y1)
        counts = np.ceil(lengths / max(PIECE_LENGTH, lengths.sum() / MAX_PIECES)).astype(int)
        wall = np.repeat(np.arange(len(walls)), counts)
        place = np.arange(len(wall)) - (np.cumsum(counts) - counts)[wall]
        share = (place + 0.5) / counts[wall]
        xs, ys = x1[wall] + (x2 - x1)[wall] * share, y1[wall] + (y2 - y1)[wall] * share
        lows, highs = _spans([(_base_of(board, each), each.height) for each in walls])
        return cls(walls, counts, wall, place, Spots(xs, ys, lows[wall], highs[wall]))

    def parts(self, held: Flags) -> Iterator[tuple[Wall, float, float]]:
        """Yields each wall with a seen piece, and the seen part's start and end as fractions."""
        rows = list(zip(self.wall[held].tolist(), self.place[held].tolist(), strict=True))
        firsts = dict(reversed(rows))
        for index, last in dict(rows).items():
            count = int(self.counts[index])
            yield self.walls[index], firsts[index] / count, (last + 1) / count


def _walls_in_view(board: Board, walls: list[Wall], views: Sequence[Region]) -> list[Wall]:
    if not walls:
        return []
    pieces = _Pieces.of(board, walls)
    return [wall for wall, _, _ in pieces.parts(held_by_any(views, pieces.spots))]


class _Landmarks:
    """A board's pieces of wall, lights and hexes of floor, so that a view tests all at once."""

    def __init__(self, board: Board) -> None:
        self._board, self.pieces = board, _Pieces.of(board, list(board.walls.values()))
        groups = [
            self.pieces.spots,
            _light_spots(board, board.lights.values()),
            *floor_spots(board),
        ]
        self._spots = Spots.joined(*groups)
        self._groups = [slice(*ends) for ends in pairwise(accumulate(map(len, groups), initial=0))]

    def unknown_in_view(self, known_map: Board, views: Sequence[Region]) -> list[Flags]:
        """Returns which are seen, and may be news: of the pieces, the lights and each floor."""
        unknown = np.ones(len(self._spots), bool)
        # Among walls alone, finding what is known takes longer than looking at it again.
        if self._board.floors or self._board.lights:
            cache = known_map.derived(_unknown_landmarks)
            if self not in cache:
                cache[self] = self._unknown(known_map)
            unknown = cache[self]
        held = held_by_any(views, self._spots, unknown)
        return [held[group] for group in self._groups]

    def _unknown(self, known_map: Board) -> Flags:
        board, known = self._board, known_map.walls
        whole = compress(known, map(eq, known.values(), map(board.walls.get, known)))
        walls = np.ones(len(board.walls), bool)
        walls[list(map(self._wall_rows.__getitem__, whole))] = False
        lights = [known_map.lights.get(key) != each for key, each in board.lights.items()]
        floors = unknown_hexes(known_map, board)
        return np.concatenate([walls.repeat(self.pieces.counts), np.array(lights, bool), *floors])

    @cached_property
    def _wall_rows(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self._board.walls)}


def _unknown_landmarks(_: Board) -> WeakKeyDictionary[_Landmarks, Flags]:
    return WeakKeyDictionary()


def _base_of(board: Board, wall: Wall) -> float:
    if wall.base is None and not board.is_level:
        return board.elevation_under(wall.start.toward(wall.end, 0.5))
    return wall.base or 0


def _is_unchanged(old: Wall, board: Board) -> bool:
    return old.id in board.walls and _lies_on(old, board.walls[old.id])


def _lies_on(part: Wall, whole: Wall) -> bool:
    return part == whole or (
        part.base == whole.base
        and max(distance_to_wall(whole, part.start), distance_to_wall(whole, part.end)) < 1e-3
    )


def _known_part(wall: Wall, low: float, high: float, old: Wall | None) -> Wall:
    """Returns only the seen part of a wall, so that it does not reveal a building's size."""
    if wall.kind == "door" or old == wall or (low, high) == (0, 1):
        return wall
    length = wall.length
    low, high = low * length, high * length
    if old:
        ends = [wall.project(end) for end in (old.start, old.end)]
        if all(abs(off) < 1e-3 for _, off in ends):
            alongs = [along for along, _ in ends]
            low, high = max(0, min(low, *alongs)), min(length, max(high, *alongs))
    worn = tuple(
        Stretch(round(max(start, low) - low, 6), round(min(end, high) - low, 6), body)
        for start, end, body in wall.worn
        if start < high and end > low
    )
    start = wall.start if low < 1e-3 else _rounded(wall.point(low))
    end = wall.end if high > length - 1e-3 else _rounded(wall.point(high))
    return replace(wall, start=start, end=end, worn=worn)


def _rounded(point: Point) -> Point:
    """Rounds a point, so that computing the same part again gives an equal value."""
    return Point(round(point.x, 8), round(point.y, 8))


def _objects(known_map: Board, board: Board, views: Sequence[Region]) -> dict[str, MapObject]:
    news = [thing for key, thing in board.objects.items() if known_map.objects.get(key) != thing]
    olds = [thing for key, thing in known_map.objects.items() if board.objects.get(key) != thing]
    lost = {thing.id for thing in _in_view(board, olds, views)}
    kept = {key: thing for key, thing in known_map.objects.items() if key not in lost}
    return kept | {thing.id: thing for thing in _in_view(board, news, views)}


def _in_view(board: Board, things: list[MapObject], views: Sequence[Region]) -> list[MapObject]:
    places = [(thing, cell) for thing in things for cell in thing.hexes]
    if not places:
        return []
    xs, ys = np.array([cell.centre for _, cell in places]).T
    spans = _spans([(board.base_of(thing, cell), thing.height) for thing, cell in places])
    held = held_by_any(views, Spots(xs, ys, *spans))
    return [thing for (thing, _), is_held in zip(places, held, strict=True) if is_held]


def _light_spots(board: Board, lights: Collection[Light]) -> Spots:
    xs, ys = np.array([light.at.centre for light in lights], float).reshape(-1, 2).T
    bases = (board.elevation(each.at) if each.base is None else each.base for each in lights)
    return Spots(xs, ys, *_spans([(base, 1) for base in bases]))


def _lights(
    known_map: Board, board: Board, views: Sequence[Region], seen: Flags
) -> dict[str, Light]:
    kept = dict(known_map.lights)
    if olds := [light for key, light in kept.items() if board.lights.get(key) != light]:
        for light in compress(olds, held_by_any(views, _light_spots(board, olds))):
            del kept[light.id]
    return kept | dict(compress(board.lights.items(), seen.tolist()))


def _ground(known_map: Board, board: Board, views: Sequence[Region]) -> dict[Hex, Ground]:
    """Returns the ground in view that differs from the known map. A cliff is seen by its face."""
    news = {key: new for key, new in board.ground.items() if known_map.ground.get(key) != new}
    news |= dict.fromkeys(known_map.ground.keys() - board.ground.keys(), FLAT)
    if not news:
        return {}
    cells = [Hex.from_key(key) for key in news]
    margins = [0.5 if ground.elevation > 0 else 0 for ground in news.values()]
    centres, held = [cell.centre for cell in cells], np.zeros(len(cells), bool)
    for view in views:
        held |= _nearly_contains(view.ground, centres, margins)
    return {cell: news[cell.key] for cell, is_held in zip(cells, held, strict=True) if is_held}


def _is_explored(scenery: Scenery, board: Board, explored: Painted) -> bool:
    """A light is where its first point is. Its second gives its reach, which walls may stop."""
    box = (scenery.points[0],) * 2 if scenery.look == "light" else _box(scenery)
    level = None
    if scenery.base is not None:
        for height, storey in board.derived(storeys_of).items():
            if height < scenery.base + RIM and storey.extent.touches(*box):
                level = height
    return explored.on(level).touches(*box)


def _is_drawing_explored(drawing: Drawing, explored: Painted) -> bool:
    xs, ys = np.array(drawing.points, float).T
    heights = np.full(len(xs), drawing.height, float)
    return bool(explored.has_surfaces(xs, ys, heights).any())


def _box(scenery: Scenery) -> tuple[Point, Point]:
    xs, ys = zip(*scenery.points, strict=True)
    x, y = min(INSET, (max(xs) - min(xs)) / 2), min(INSET, (max(ys) - min(ys)) / 2)
    return Point(min(xs) + x, min(ys) + y), Point(max(xs) - x, max(ys) - y)
