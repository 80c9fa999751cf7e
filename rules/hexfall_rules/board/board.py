"""The map as one immutable value, and the one test of what blocks a step."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, TypedDict, TypeVar, Unpack

from msgspec import Meta
from msgspec.structs import replace

from hexfall_rules.board.decor import (
    FLAT_TOP_ROTATION,
    Drawing,
    Picture,
    StoreyPicture,
    rotate_point,
)
from hexfall_rules.board.features import (
    EPSILON,
    FLAT,
    LEDGE,
    Floor,
    Ground,
    MapObject,
    Scenery,
    Thing,
    Wall,
)
from hexfall_rules.board.geometry import (
    Intersection,
    crossing,
    distance_to_wall,
    is_collinear,
    joined_pieces,
)
from hexfall_rules.board.hexes import ROW, Hex, Point, touching
from hexfall_rules.board.lights import Daylight, Light
from hexfall_rules.board.spatial_index import SpatialIndex
from hexfall_rules.values import Value

Radius = Annotated[int, Meta(ge=0, le=500)]
Fog = Literal["off", "brush", "sight"]
HOLE_RADIUS = 0.5

V = TypeVar("V")


class Crossing(NamedTuple):
    """The point where a line meets a standing part of a wall."""

    fraction: float
    wall: Wall
    point: Point
    body: int
    top: float

    @property
    def toughness(self) -> int:
        return self.wall.defense + self.body

    @property
    def thing(self) -> Wall:
        return self.wall

    @property
    def base(self) -> float:
        """The height of its foot. Nothing passes under a wall that stands on the ground."""
        return -math.inf if self.wall.base is None else self.wall.base


class FloorSpot(NamedTuple):
    """One unbroken hex of a floor, perhaps where a line meets it."""

    floor: Floor
    cell: Hex
    body: int
    fraction: float = 0

    @property
    def toughness(self) -> int:
        return self.floor.defense + self.body

    @property
    def thing(self) -> Floor:
        return self.floor

    @property
    def point(self) -> Point:
        return self.cell.centre


Barrier = Crossing | FloorSpot
"""The part of a wall or a floor that loses BODY when it is hit."""


class DecorChanges(TypedDict, total=False):
    """The fields of `Board` that no index depends on, as the keywords of `with_decor`."""

    radius: int
    corners: tuple[Point, Point] | None
    scenery: tuple[Scenery, ...]
    drawings: dict[str, Drawing]
    picture: Picture | None
    storey_pictures: tuple[StoreyPicture, ...]
    flat_topped: bool
    fog: Fog
    light: Daylight
    lights: dict[str, Light]


class Board(Value, frozen=True, dict=True):
    radius: Radius = 50
    corners: tuple[Point, Point] | None = None
    walls: dict[str, Wall] = {}
    objects: dict[str, MapObject] = {}
    ground: dict[str, Ground] = {}
    scenery: tuple[Scenery, ...] = ()
    drawings: dict[str, Drawing] = {}
    picture: Picture | None = None
    flat_topped: bool = False
    """Whether the page rotates the map by 30° to show it."""
    fog: Fog = "off"
    floors: dict[str, Floor] = {}
    light: Daylight = "day"
    lights: dict[str, Light] = {}
    storey_pictures: tuple[StoreyPicture, ...] = ()

    @property
    def pictures(self) -> list[Picture]:
        """The ground's picture, if there is one, and then each upper storey's."""
        upper = [each.picture for each in self.storey_pictures]
        return [self.picture, *upper] if self.picture else upper

    def picture_by_id(self, key: str) -> tuple[float | None, Picture] | None:
        """Returns a picture with its storey's height, which is None for the ground's."""
        if self.picture and self.picture.id == key:
            return None, self.picture
        found = (each for each in self.storey_pictures if each.picture.id == key)
        return next(((each.base, each.picture) for each in found), None)

    @cached_property
    def wall_index(self) -> SpatialIndex:
        return SpatialIndex((wall.id, wall.start, wall.end) for wall in self.walls.values())

    @cached_property
    def object_index(self) -> SpatialIndex:
        """The spatial index of objects.

        It holds their centres, so searches must add `widest_object`.
        """
        return SpatialIndex(
            (thing.id, Point(x, y), Point(x + EPSILON, y))
            for thing in self.objects.values()
            for x, y in (cell.centre for cell in thing.hexes)
        )

    @cached_property
    def widest_object(self) -> float:
        return max((thing.width for thing in self.objects.values()), default=0)

    @cached_property
    def _objects_by_hex(self) -> dict[Hex, list[str]]:
        by_hex: dict[Hex, list[str]] = {}
        for thing in self.objects.values():
            for cell in () if thing.ladder else thing.hexes:
                by_hex.setdefault(cell, []).append(thing.id)
        return by_hex

    @cached_property
    def ladders(self) -> dict[Hex, list[str]]:
        """The ids of the ladders in each hex, broken or not."""
        by_hex: dict[Hex, list[str]] = {}
        for thing in self.objects.values():
            for cell in thing.hexes if thing.ladder else ():
                by_hex.setdefault(cell, []).append(thing.id)
        return by_hex

    @cached_property
    def floor_index(self) -> dict[Hex, dict[float, str]]:
        """The id of the floor at each elevation of each hex, lowest first, holes included.

        Of two floors in one place, such as a roof and its skylight, the later one counts.
        """
        by_hex: dict[Hex, dict[float, str]] = {}
        for floor in sorted(self.floors.values(), key=lambda floor: floor.elevation):
            own = {floor.level: floor.id}  # shared, since a copy in each hex takes much memory
            for cell in floor.hexes:
                by_hex[cell] = by_hex[cell] | own if cell in by_hex else own
        return by_hex

    @cached_property
    def floor_levels(self) -> list[float]:
        """Each elevation that has a floor, lowest first."""
        return sorted({floor.level for floor in self.floors.values()})

    @property
    def has_storeys(self) -> bool:
        """Whether a walker can be at more than one height in a hex."""
        return bool(self.floors or self.ladders)

    @cached_property
    def _ground_by_hex(self) -> dict[Hex, Ground]:
        return {Hex.from_key(key): ground for key, ground in self.ground.items()}

    @cached_property
    def is_level(self) -> bool:
        return not any(ground.elevation for ground in self.ground.values())

    @cached_property
    def uneven_hexes(self) -> frozenset[Hex]:
        """The hexes whose ground is raised or lowered."""
        return frozenset(cell for cell, ground in self._ground_by_hex.items() if ground.elevation)

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}

    def derived(self, make: Callable[["Board"], V]) -> V:
        """Returns `make(self)`, cached until the board changes."""
        if make not in self._derived:
            self._derived[make] = make(self)
        made: V = self._derived[make]
        return made

    def derived_from_earlier(self, make: Callable[["Board", V | None], V]) -> V:
        """Caches as `derived` does, and gives `make` its result for the previous board."""
        if make not in self._derived:
            earlier = vars(self).get("_earlier", {})
            self._derived[make] = make(self, earlier.get(make))
            vars(self)["_earlier"] = earlier | {make: self._derived[make]}
        made: V = self._derived[make]
        return made

    @property
    def bounds(self) -> tuple[Point, Point]:
        """The corners of a box that fully contains every hex."""
        x, y = self.radius, self.radius * ROW
        (left, top), (right, bottom) = self.corners or ((-x, -y), (x, y))
        if self.corners and self.flat_topped:  # the corners are in screen orientation
            shown = (Point(a, b) for a in (left, right) for b in (top, bottom))
            xs, ys = zip(*(rotate_point(each, -FLAT_TOP_ROTATION) for each in shown), strict=True)
            left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
        low, high = Point(max(left, -x), max(top, -y)), Point(min(right, x), min(bottom, y))
        return Point(low.x - 0.75, low.y - 0.75), Point(high.x + 0.75, high.y + 0.75)

    def __contains__(self, cell: Hex) -> bool:
        # Every step of every search asks this, so it makes no point and calls no method of `Hex`.
        (q, r), radius = cell, self.radius
        if self.corners:
            (left, top), (right, bottom) = self.corners
            x, y = q + r / 2, r * ROW
            if self.flat_topped:
                x, y = rotate_point(cell.centre, FLAT_TOP_ROTATION)
            if not (left <= x <= right and top <= y <= bottom):
                return False
        return -radius <= q <= radius and -radius <= r <= radius and -radius <= q + r <= radius

    def is_bare(self, cell: Hex) -> bool:
        """Whether a hex is plain ground at height 0, with no floor or object in it."""
        return not (
            cell in self._ground_by_hex or cell in self.floor_index or cell in self._objects_by_hex
        )

    def ground_at(self, cell: Hex) -> Ground:
        return self._ground_by_hex.get(cell, FLAT)

    def elevation(self, cell: Hex) -> float:
        return self._ground_by_hex.get(cell, FLAT).elevation

    def elevation_under(self, point: Point) -> float:
        """Returns the ground's height at a point.

        On the edge between two hexes, it is the higher one.
        """
        if self.is_level:
            return 0
        return max(map(self.elevation, touching(point, 1e-3)))

    def thing(self, thing_id: str) -> Thing | None:
        return self.walls.get(thing_id) or self.objects.get(thing_id) or self.floors.get(thing_id)

    def floor_at(self, cell: Hex, level: float) -> FloorSpot | None:
        """Returns a hex's unbroken floor at one of `floor_levels`, unless the ground buries it."""
        if (levels := self.floor_index.get(cell)) and (key := levels.get(level)):
            floor = self.floors[key]
            body = floor.body_at(cell)
            if body is not None and level > self.elevation(cell) + EPSILON:
                return FloorSpot(floor, cell, body)
        return None

    def level_above(self, cell: Hex, height: float, skip: Collection[str] = ()) -> float:
        """Returns the level of the lowest unbroken floor above a height, or else infinity."""
        if floors := self.floor_index.get(cell):
            for level, key in floors.items():
                if level > height + EPSILON and key not in skip and self.floor_at(cell, level):
                    return level
        return math.inf

    def base_of(self, thing: MapObject, cell: Hex) -> float:
        return self.elevation(cell) if thing.base is None else thing.base

    def top_of(self, thing: MapObject, cell: Hex) -> float:
        return round(self.base_of(thing, cell) + thing.height, 6)

    def wall_top(self, wall: Wall, point: Point) -> float:
        top = (self.elevation_under(point) if wall.base is None else wall.base) + wall.height
        # Feet on a floor at the wall's top are rounded, and must not end up below it.
        return min(top, round(top, 6)) if self.floors else top

    def objects_at(self, cell: Hex) -> list[MapObject]:
        """Returns the unbroken objects in a hex."""
        things = map(self.objects.__getitem__, self._objects_by_hex.get(cell, ()))
        return [thing for thing in things if not thing.broken]

    def object_at(self, cell: Hex, feet: float = -math.inf) -> MapObject | None:
        """Returns the unbroken object in a hex that is in the way of these feet, if any.

        By default the feet are on the ground.
        """
        if cell in self._objects_by_hex:
            for thing in self.objects_at(cell):
                is_overhead = self.base_of(thing, cell) - max(feet, self.elevation(cell)) >= LEDGE
                if feet < self.top_of(thing, cell) - EPSILON and not is_overhead:
                    return thing
        return None

    def crossings(
        self,
        a: Point,
        b: Point,
        among: Iterable[str],
        meeting: Callable[[Wall, Point, Point], Intersection | None] = crossing,
        with_passable: bool = False,
    ) -> list[Crossing]:
        """Returns where a line meets these walls, nearest first.

        Holes and open doors are skipped, and so are passable walls unless they are asked for.
        """
        found = []
        for wall_id in among:
            wall = self.walls[wall_id]
            if wall.passable and not with_passable:
                continue
            if (met := meeting(wall, a, b)) and not wall.is_open:
                fraction, along = met
                if (body := wall.body_at(along)) is not None:
                    point = a.toward(b, fraction)
                    found.append(Crossing(fraction, wall, point, body, self.wall_top(wall, point)))
        return sorted(found, key=lambda met: met.fraction) if len(found) > 1 else found

    def walls_across(self, start: Hex, end: Hex, feet: float) -> list[Crossing]:
        """Returns the walls that block one step at one height, for both walking and knockback."""
        nearby = self.wall_index.around(start)
        if nearby and self.floors:  # most of the walls nearby are on other storeys
            nearby = [key for key in nearby if _may_block(self.walls[key], feet)]
        if not nearby:
            return []
        a, b = start.centre, end.centre
        found = self.crossings(a, b, nearby)
        if not found:
            return found
        if any(is_collinear(met.wall, a, b) for met in found) and any(
            is_collinear(wall, a, b)
            and min(distance_to_wall(wall, a), distance_to_wall(wall, b)) <= EPSILON
            for wall in map(self.walls.__getitem__, nearby)
        ):
            # A short piece of a wall that runs through the centres is beside the step, too.
            found = [met for met in found if not is_collinear(met.wall, a, b)]
        return [met for met in found if feet < met.top - EPSILON and met.base - feet < LEDGE]

    def with_damage_at(self, met: Barrier, body: int) -> "Board":
        """Returns the board with at most `body` left in the hex-wide stretch of wall around a hit.

        A `body` of 0 makes a hole. A wall drawn in short pieces is still one wall, so the stretch
        continues into joined pieces of the same material. A floor is damaged in one hex.
        """
        if isinstance(met, FloorSpot):
            board = self.with_floor(self.floors[met.floor.id].with_body_left(body, met.cell))
            return board if body else board._with_objects_fallen(met)
        struck = met.wall
        nearby = self.wall_index.near(met.point, met.point, HOLE_RADIUS)
        alike = [
            wall
            for wall in (self.walls[wall_id] for wall_id in nearby)
            if wall.id != struck.id
            and struck.kind != "door"
            and (wall.passable, wall.base) == (struck.passable, struck.base)
            and (wall.kind, wall.defense, wall.body) == (struck.kind, struck.defense, struck.body)
        ]
        worn = []
        for piece in joined_pieces(self.walls[struck.id], lambda _: alike):
            along, off = piece.project(met.point)
            half = math.sqrt(max(0, HOLE_RADIUS**2 - off**2))
            if half > EPSILON and -half + EPSILON < along < piece.length + half - EPSILON:
                worn.append(piece.with_body_left(body, along - half, along + half))
        return self.with_walls(*worn)

    def _with_objects_fallen(self, hole: FloorSpot) -> "Board":
        """Returns the board with each object that only this hex held up on the next floor down."""
        board, level = self, hole.floor.level
        for thing in self.objects_at(hole.cell):
            if thing.base is not None and round(thing.base, 6) == level:
                levels = {up for cell in thing.hexes for up in self.floor_index.get(cell, ())}
                held = (up for up in levels for cell in thing.hexes if self.floor_at(cell, up))
                base = max((up for up in held if up <= level), default=None)
                board = board.with_object(replace(thing, base=base))
        return board

    def with_walls(self, *walls: Wall) -> "Board":
        """Returns the board with these walls updated. They must not have moved."""
        return self._keeping_indexes(replace(self, walls=self.walls | {w.id: w for w in walls}))

    def with_new_walls(self, walls: dict[str, Wall]) -> "Board":
        """Returns the board with a new set of walls, for when walls are added or removed."""
        return self._keeping_indexes(replace(self, walls=walls), "wall_index")

    def with_object(self, thing: MapObject) -> "Board":
        board = replace(self, objects=self.objects | {thing.id: thing})
        moved = thing.hexes != self.objects[thing.id].hexes
        stale = ("object_index", "_objects_by_hex", "ladders") if moved else ()
        return self._keeping_indexes(board, *stale)

    def with_floor(self, floor: Floor) -> "Board":
        """Returns the board with a floor's damage updated. It must not have moved."""
        return self._keeping_indexes(replace(self, floors=self.floors | {floor.id: floor}))

    def with_new_floors(self, floors: dict[str, Floor]) -> "Board":
        board = self._keeping_indexes(replace(self, floors=floors), "floor_index", "floor_levels")
        if "floor_index" in vars(self) and (index := self._grown_floor_index(floors)) is not None:
            vars(board)["floor_index"] = index
        return board

    def _grown_floor_index(self, floors: dict[str, Floor]) -> dict[Hex, dict[float, str]] | None:
        """Returns the index for floors that have only gained hexes, as a seat's do at each step."""
        if [key for key in floors if key in self.floors] != list(self.floors):
            return None
        index = dict(self.floor_index)
        for key, floor in floors.items():
            old, level = self.floors.get(key), floor.level
            kept = old.hexes if old else ()
            if old and (old.elevation != floor.elevation or floor.hexes[: len(kept)] != kept):
                return None
            for cell in floor.hexes[len(kept) :]:
                if level in (levels := index.get(cell, {})):
                    return None
                index[cell] = dict(sorted({**levels, level: key}.items()))
        return index

    def with_ground(self, changes: Mapping[Hex, Ground]) -> "Board":
        ground = self.ground | {cell.key: new for cell, new in changes.items()}
        board = replace(self, ground={key: new for key, new in ground.items() if new != FLAT})
        return self._keeping_indexes(board, "_ground_by_hex", "is_level", "uneven_hexes")

    def with_decor(self, **changes: Unpack[DecorChanges]) -> "Board":
        """Returns the board with changes to anything but its walls, objects, floors and ground."""
        return self._keeping_indexes(replace(self, **changes))

    def _keeping_indexes(self, board: "Board", *stale: str) -> "Board":
        # Indexing 2,000 walls costs more than a whole attack, so making a hole must keep the index.
        stale += ("_derived",)
        vars(board).update((name, made) for name, made in vars(self).items() if name not in stale)
        return board


def _may_block(wall: Wall, feet: float) -> bool:
    return wall.base is None or -wall.height < wall.base - feet < LEDGE
