"""Computes a knockback's trajectory: where it goes and what it hits. The game rolls the damage."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Literal, NamedTuple

from hexfall_rules.board.board import Board, Crossing, Crowd, Figure
from hexfall_rules.board.features import EPSILON, LEDGE, MapObject
from hexfall_rules.board.geometry import are_joined
from hexfall_rules.board.heights import round_height
from hexfall_rules.board.hexes import ORIGIN, Hex, Point, ray

Direction = Hex | Literal["up", "down"]


class Collision(NamedTuple):
    kind: Literal["wall", "object", "character", "cliff", "ground"]
    id: str
    point: Point
    after: int
    """How many steps of the flight came before it."""
    strength: int
    toughness: int | None
    through: bool
    walls: tuple[Crossing, ...] = ()


class Trajectory(NamedTuple):
    path: tuple[Hex, ...]
    collisions: tuple[Collision, ...]
    altitude: float
    fall: float
    board: Board
    """The map after breaking everything that the trajectory went through."""
    onto: str | None = None
    """The object on whose top it ends. `fall` is the drop to that top."""

    @property
    def landing(self) -> Hex:
        return self.path[-1]

    @property
    def airborne(self) -> bool:
        return bool(self.altitude) and not self.onto

    def collision_below(self, impact: int) -> Collision | None:
        """Returns the collision with the object on which a fall ends, if there is one."""
        if not self.onto:
            return None
        thing = self.board.objects[self.onto]
        toughness = thing.defense + thing.body
        point, steps = self.landing.centre, len(self.path) - 1
        strength = min(impact, toughness)
        return Collision("object", thing.id, point, steps, strength, toughness, impact > toughness)


@dataclass(frozen=True)
class Launch:
    """Everything that decides a trajectory, except its length."""

    board: Board
    crowd: Crowd
    body: Figure
    direction: Direction
    flying: bool
    sturdiness: Callable[[str], int | None]
    """Returns the maximum strength of a collision with a character, by the game's rules."""
    extra: int = 0
    """Hexes added to the distance, but not to the impact."""
    footprint: tuple[Hex, ...] = ()
    """The other hexes of a thrown object, as offsets from its first."""
    skip: Collection[str] = ()
    toughness: Mapping[str, int] = field(default_factory=dict)

    # The landing odds fly one launch at every length. Those trajectories all start alike, and break
    # the same things in the same order, so each caches its results here for the next.
    run_in: list[Hex] = field(default_factory=list, init=False)
    boards_after: dict[int, Board] = field(default_factory=dict, init=False)

    def fly(self, hexes: int) -> Trajectory:
        if not (hexes or self.extra):
            return self.ending((self.body.at,), (), self.body.altitude, self.board)
        if isinstance(self.direction, str):
            flight = self._vertical(hexes)
        else:
            flight = _LevelTrajectory(self, self.direction, hexes).fly()
        # With no impact, an obstacle stops the flight and nothing is hurt.
        return flight if hexes else flight._replace(collisions=())

    def _vertical(self, hexes: int) -> Trajectory:
        at, altitude, board = self.body.at, self.body.altitude, self.board
        far = hexes + self.extra
        if self.direction == "up":
            return self.ending((at,), (), altitude + far, board)
        hit: tuple[Collision, ...] = ()
        lowest = altitude - far
        below = (thing for thing in board.objects_at(at) if thing.id not in self.skip)
        for thing in sorted(below, key=lambda thing: -thing.height):
            if not lowest < thing.height <= altitude:
                continue
            toughness = self.toughness.get(thing.id, thing.defense + thing.body)
            strength, through = min(hexes, toughness), hexes > toughness
            hit += (Collision("object", thing.id, at.centre, 0, strength, toughness, through),)
            if not through:
                return self.ending((at,), hit, thing.height, board)
            board, hexes = board.with_object(thing.with_body_left(0)), hexes - strength
            lowest = max(lowest, thing.height - hexes - self.extra)
        if lowest > 0:
            return self.ending((at,), hit, lowest, board)
        slam = Collision("ground", "ground", at.centre, 0, hexes, None, through=False)
        return Trajectory((at,), (*hit, slam), 0, 0, board)

    def ending(
        self, path: tuple[Hex, ...], hit: tuple[Collision, ...], altitude: float, board: Board
    ) -> Trajectory:
        altitude = round_height(altitude)
        if self.flying:
            return Trajectory(path, hit, max(altitude, 0.0), 0, board)
        things = (thing for thing in board.objects_at(path[-1]) if thing.id not in self.skip)
        below = (thing for thing in things if 0 < thing.height < altitude + EPSILON)
        onto = max(below, key=lambda thing: thing.height, default=None)
        top = onto.height if onto else 0.0
        fall = round_height(altitude - top)
        return Trajectory(
            path, hit, top, fall if fall >= 1 else 0, board, onto.id if onto else None
        )


def _edge(start: Hex, end: Hex) -> Point:
    return start.centre.toward(end.centre, 0.5)


class _LevelTrajectory:
    """Computes one horizontal trajectory, a step at a time."""

    def __init__(self, launch: Launch, direction: Hex, hexes: int) -> None:
        self.launch, self.direction, self.board = launch, direction, launch.board
        self.feet = launch.body.feet(launch.board)
        self.impact = hexes
        self.limit = hexes + launch.extra
        self.path = [launch.body.at, *launch.run_in[: self.limit]]
        self.collisions: list[Collision] = []
        # The front of a long object meets an obstacle first.
        self.parts = sorted((ORIGIN, *launch.footprint), key=lambda part: -part.dot(direction))

    def fly(self) -> Trajectory:
        for choices in ray(self.launch.body.at, self.direction, after=len(self.path) - 1):
            if len(self.path) > self.limit:
                break
            ahead = min(choices, key=self._crowding) if len(choices) > 1 else choices[0]
            if not all(self._enter(start, cell) for start, cell in self._steps(ahead)):
                break
            self.path.append(ahead)
            if not self.collisions:
                self.launch.run_in.append(ahead)
        while len(self.path) > 1 and not self._can_land(self.path[-1]):
            self.path.pop()
        steps = len(self.path) - 1
        hit = tuple(each._replace(after=min(each.after, steps)) for each in self.collisions)
        altitude = self.feet - self.board.elevation(self.path[-1])
        return self.launch.ending(tuple(self.path), hit, altitude, self.board)

    def _steps(self, ahead: Hex) -> list[tuple[Hex, Hex]]:
        """Returns the step that each hex of the thrown figure or object takes."""
        if len(self.parts) == 1:
            return [(self.path[-1], ahead)]
        return [(self.path[-1].plus(part), ahead.plus(part)) for part in self.parts]

    def _crowding(self, ahead: Hex) -> tuple[bool, bool]:
        """Returns a sort key for choosing between two hexes.

        The less obstructed one sorts first.
        """
        blocked = any(
            cell not in self.board
            or self._is_cliff(cell)
            or bool(self._walls(start, cell) or self._object(cell) or self._character(cell))
            for start, cell in self._steps(ahead)
        )
        return blocked, bool(self._others(ahead))

    def _enter(self, start: Hex, cell: Hex) -> bool:
        """Collides with whatever blocks one step, and returns whether the trajectory continues."""
        while walls := self._walls(start, cell):
            if not self._hit_wall(walls):
                return False
        if cell not in self.board:
            return False
        if self._is_cliff(cell):
            return self._collide("cliff", "cliff", _edge(start, cell), None, breakable=False)
        while thing := self._object(cell):
            if not self._hit_object(thing, cell, part=start.minus(self.path[-1])):
                return False
        if other := self._character(cell):
            limit = self.launch.sturdiness(other.id)
            return self._collide("character", other.id, _edge(start, cell), limit, breakable=False)
        return True

    def _hit_wall(self, walls: list[Crossing]) -> bool:
        group = [walls[0]]
        for met in walls[1:]:
            same_spot = met.fraction - walls[0].fraction < 1e-6
            if same_spot or any(are_joined(met.wall, other.wall) for other in group):
                group.append(met)
        toughest = max(group, key=lambda met: met.toughness)
        wall_id, point = toughest.wall.id, walls[0].point
        if not self._collide("wall", wall_id, point, toughest.toughness, walls=tuple(group)):
            return False
        known, count = self.launch.boards_after, len(self.collisions)
        if count not in known:
            known[count] = reduce(
                lambda board, met: board.with_damage_at(met, 0), group, self.board
            )
        self.board = known[count]
        self._slow(past=len(self.path) - 1)
        return True

    def _hit_object(self, thing: MapObject, cell: Hex, part: Hex) -> bool:
        if not self._collide("object", thing.id, cell.centre, thing.defense + thing.body):
            return False
        self.board = self.board.with_object(thing.with_body_left(0))
        last = len(self.path)
        for step, choices in enumerate(ray(self.path[0].plus(part), self.direction), start=1):
            if step > last:
                if not any(choice in thing.hexes for choice in choices):
                    break
                last = step
        self._slow(past=last)
        return True

    def _collide(
        self,
        kind: Literal["wall", "object", "character", "cliff"],
        obstacle: str,
        point: Point,
        toughness: int | None,
        breakable: bool = True,
        walls: tuple[Crossing, ...] = (),
    ) -> bool:
        toughness = self.launch.toughness.get(obstacle, toughness)
        strength = self.impact if toughness is None else min(self.impact, toughness)
        through = breakable and self.impact > strength
        steps = len(self.path) - 1
        self.collisions.append(
            Collision(kind, obstacle, point, steps, strength, toughness, through, walls)
        )
        self.impact -= strength
        return through

    def _slow(self, past: int) -> None:
        self.limit = min(self.limit, past + self.impact + self.launch.extra)

    def _walls(self, start: Hex, cell: Hex) -> list[Crossing]:
        walls = self.board.walls_across(start, cell, self.feet)
        if walls and self._is_cliff(cell):
            # A parapet stands on top of its cliff, out of reach from below.
            walls = [met for met in walls if met.top - met.wall.height - self.feet < LEDGE]
        return [met for met in walls if met.wall.id not in self.launch.skip]

    def _is_cliff(self, cell: Hex) -> bool:
        return self.board.elevation(cell) - self.feet >= LEDGE and "cliff" not in self.launch.skip

    def _object(self, cell: Hex) -> MapObject | None:
        thing = self.board.object_at(cell, self.feet)
        return thing if thing and thing.id not in self.launch.skip else None

    def _others(self, cell: Hex) -> list[Figure]:
        return [body for body in self.launch.crowd(cell) if body.id != self.launch.body.id]

    def _character(self, cell: Hex) -> Figure | None:
        for other in self._others(cell):
            if other.stands_in_way(self.board, self.feet) and other.id not in self.launch.skip:
                return other
        return None

    def _can_land(self, at: Hex) -> bool:
        board, cells = self.board, {at.plus(part) for part in self.parts}
        for cell in cells:
            feet = self.feet if self.launch.flying else board.elevation(cell)
            if self._others(cell) or board.object_at(cell, feet):
                return False
            # A long object cannot lie across a wall.
            if any(board.walls_across(cell, n, feet) for n in cell.neighbours() if n in cells):
                return False
        return True
