"""Computes a knockback's trajectory: where it goes and what it hits. The game rolls the damage."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Literal, NamedTuple

from hexfall_rules.board.board import Barrier, Board, Crossing, FloorSpot
from hexfall_rules.board.features import EPSILON, LEDGE, MapObject
from hexfall_rules.board.figures import Crowd, Figure
from hexfall_rules.board.geometry import are_joined
from hexfall_rules.board.heights import altitude_over, round_height
from hexfall_rules.board.hexes import ORIGIN, Hex, Point, ray
from hexfall_rules.board.movement.paths import Place
from hexfall_rules.board.movement.storey_paths import StoreyFlyer, StoreyMover
from hexfall_rules.board.surfaces import (
    floor_underfoot,
    has_headroom,
    is_floor_between,
    level_beside,
    obstacle_over,
    support_under,
)

Direction = Hex | Literal["up", "down"]


class Collision(NamedTuple):
    kind: Literal["wall", "object", "floor", "character", "cliff", "ground"]
    id: str
    point: Point
    after: int
    """How many steps of the flight came before it."""
    strength: int
    toughness: int | None
    through: bool
    barriers: tuple[Barrier, ...] = ()
    """The pieces of wall, or the hex of floor."""
    height: float = 0
    """The height of the body's feet."""


class Trajectory(NamedTuple):
    path: tuple[Hex, ...]
    collisions: tuple[Collision, ...]
    altitude: float
    fall: float
    board: Board
    """The map after breaking everything that the trajectory went through."""
    onto: str | None = None
    """The floor or the object on which it ends. `fall` is the drop to that."""

    @property
    def landing(self) -> Hex:
        return self.path[-1]

    @property
    def airborne(self) -> bool:
        return bool(self.altitude) and not self.onto

    @property
    def feet(self) -> float:
        """The height at which it ends."""
        return round_height(self.board.elevation(self.landing) + self.altitude)

    def collision_below(self, impact: int, ruled: Mapping[str, int]) -> Collision | None:
        """Returns the collision with the floor or the object on which a fall ends, if any.

        `ruled` has the toughnesses that the GM has changed.
        """
        if not self.onto:
            return None
        met = self.board.objects.get(self.onto) or floor_underfoot(
            self.board, self.landing, self.feet
        )
        assert met
        hit = _collision(met, self.landing, impact, ruled)
        return hit._replace(after=len(self.path) - 1, height=self.feet)


class Outcome(NamedTuple):
    """One way in which a flight and its fall can end."""

    chance: float
    collisions: tuple[Collision, ...]
    rest: Trajectory

    def after(self, earlier: tuple[Collision, ...], chance: float = 1) -> "Outcome":
        return Outcome(self.chance * chance, earlier + self.collisions, self.rest)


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
    fall_impact: Callable[[float], int] = int
    """Returns the impact of a fall from a height, by the game's rules."""
    chance_to_give_way: Callable[[Collision], float] = lambda _: 0
    """Returns the chance that a floor which holds then loses its last BODY to the damage roll."""

    # The landing odds fly one launch at every length. Those trajectories all start alike, and break
    # the same things in the same order, so each caches its results here for the next.
    run_in: list[Hex] = field(default_factory=list, init=False)
    boards_after: dict[int, Board] = field(default_factory=dict, init=False)

    def fly(self, hexes: int) -> Trajectory:
        if not (hexes or self.extra):
            return self.ending((self.body.at,), (), self.body.feet(self.board), self.board)
        if isinstance(self.direction, str):
            flight = self._rise(hexes) if self.direction == "up" else self._descent(hexes)
        else:
            flight = _LevelTrajectory(self, self.direction, hexes).fly()
        # With no impact, an obstacle stops the flight and nothing is hurt.
        return flight if hexes else flight._replace(collisions=())

    def _rise(self, impact: int) -> Trajectory:
        at, board, feet = self.body.at, self.board, self.body.feet(self.board)
        highest, hit = feet + impact + self.extra, tuple[Collision, ...]()
        while True:
            above = obstacle_over(board, at, feet, self.skip)
            if not above.on or above.height > highest + LEDGE:
                return self.ending((at,), hit, highest, board)
            feet = max(feet, above.height - 1)
            hit += (_collision(above.on, at, impact, self.toughness)._replace(height=feet),)
            if not hit[-1].through:
                return self.ending((at,), hit, feet, board)
            board, impact = _broken(board, above.on), impact - hit[-1].strength
            highest = min(highest, feet + impact + self.extra)

    def _descent(self, impact: int) -> Trajectory:
        at, board, feet = self.body.at, self.board, self.body.feet(self.board)
        lowest, hit = feet - impact - self.extra, tuple[Collision, ...]()
        while True:
            below = support_under(board, at, feet, self.skip)
            # A flight that only just reaches an object's top comes to rest on it.
            margin = -EPSILON if isinstance(below.on, MapObject) else EPSILON
            if lowest > below.height + margin:
                return self.ending((at,), hit, lowest, board)
            feet = below.height
            if not below.on:
                slam = Collision("ground", "ground", at.centre, 0, impact, None, False, height=feet)
                return self.ending((at,), (*hit, slam), feet, board)
            hit += (_collision(below.on, at, impact, self.toughness)._replace(height=feet),)
            if not hit[-1].through:
                return self.ending((at,), hit, feet, board)
            board, impact = _broken(board, below.on), impact - hit[-1].strength
            lowest = max(lowest, feet - impact - self.extra)

    def ending(
        self, path: tuple[Hex, ...], hit: tuple[Collision, ...], feet: float, board: Board
    ) -> Trajectory:
        """Returns a trajectory that ends at a height, or falls from it to what is below."""
        at, feet = path[-1], round_height(feet)
        below = support_under(board, at, feet, self.skip, with_objects=not self.flying)
        rests_at = max(feet, below.height) if self.flying else below.height
        if board.has_storeys and (aside := self._way_aside(board, at, rests_at, feet)):
            path, at = (*path, *aside), aside[-1]
            below = support_under(board, at, rests_at, self.skip)
        fall = round_height(feet - rests_at)
        onto = below.id if rests_at - below.height < EPSILON else None
        altitude = altitude_over(board, at, rests_at)
        return Trajectory(path, hit, altitude, fall if fall >= 1 else 0, board, onto)

    def _way_aside(self, board: Board, at: Hex, feet: float, falls_from: float) -> tuple[Hex, ...]:
        """Returns the steps to a free place, if somebody is where the body would come to rest.

        It prefers a place that it could have fallen straight to.
        """
        if at == self.body.at and abs(feet - self.body.feet(board)) < LEDGE:
            return ()
        altitude = feet - board.elevation(at)
        body = self.body._replace(at=at, altitude=altitude)
        mover = (StoreyFlyer if self.flying else StoreyMover)(board, self.crowd, body)
        if not mover.is_taken(Place(at, feet), body):
            return ()
        sizes = (other.size for cell in body.hexes for other in self.crowd(cell))
        most = body.size // 2 + max(sizes) // 2 + 1
        height, through_anybody = mover.start.height, replace(mover, crowd=lambda _: [])
        ways, queue = {at: tuple[Hex, ...]()}, [at]
        for last in queue:
            for cell in last.neighbours() if len(ways[last]) < most else ():
                steps = through_anybody.steps_into(Place(last, height), cell)
                if cell not in ways and height in dict(steps):
                    ways[cell] = (*ways[last], cell)
                    queue.append(cell)
        free = (cell for cell in queue[1:] if mover.can_rest_at(Place(cell, height)))
        best = min(
            free, key=lambda cell: is_floor_between(board, cell, height, falls_from), default=at
        )
        return ways[best]

    def fall_through(self, flight: Trajectory, board: Board) -> Trajectory:
        """Returns the further fall once the floor or the object that a flight ended on breaks."""
        at = flight.landing
        below = support_under(board, at, flight.feet, self.skip)
        if below.on and below.id == flight.onto:
            board = _broken(board, below.on)
        return replace(self, flying=False).ending((at,), (), flight.feet, board)

    def falls_after(self, flight: Trajectory) -> tuple[tuple[Collision, ...], Trajectory]:
        """Returns the floors that a flight's fall meets, and its end if no roll breaks one."""
        holding = next(self._falls(flight, self.fall_impact(flight.fall)))
        return holding.collisions, holding.rest

    def outcomes(self, flight: Trajectory) -> Iterator[Outcome]:
        """Yields each way in which a flight can end, as the floors under it hold or give way."""
        hits = flight.collisions
        if not flight.fall and hits and hits[-1].kind == "floor" and hits[-1].id == flight.onto:
            hits, ends = hits[:-1], self._after_meeting(hits[-1], flight, hits[-1].strength)
        else:
            ends = self._falls(flight, self.fall_impact(flight.fall))
        return (end.after(hits) for end in ends if end.chance)

    def _falls(self, flight: Trajectory, impact: int) -> Iterator[Outcome]:
        hit = flight.collision_below(impact, self.toughness) if impact else None
        if hit and hit.kind == "floor":
            yield from self._after_meeting(hit, flight, impact)
        else:
            yield Outcome(1, (), flight)

    def _after_meeting(self, hit: Collision, flight: Trajectory, impact: int) -> Iterator[Outcome]:
        """Yields the outcomes of coming down on a floor. The one in which it holds is first."""
        breaks = 1.0
        if not hit.through:
            breaks = 0 if hit.id in self.toughness else self.chance_to_give_way(hit)
            yield Outcome(1 - breaks, (hit,), flight)
        if breaks:
            further = self.fall_through(flight, flight.board)
            impact = max(impact - hit.strength, self.fall_impact(further.fall))
            for end in self._falls(further, impact):
                yield end.after((hit._replace(through=True),), breaks)


def _collision(
    met: FloorSpot | MapObject, at: Hex, impact: int, ruled: Mapping[str, int]
) -> Collision:
    """Returns a collision straight up or down, at the toughness that the GM may have ruled."""
    thing = met.floor if isinstance(met, FloorSpot) else met
    toughness = ruled.get(thing.id, thing.defense + met.body)
    strength, through = min(impact, toughness), impact > toughness
    if isinstance(met, FloorSpot):
        return Collision("floor", thing.id, at.centre, 0, strength, toughness, through, (met,))
    return Collision("object", thing.id, at.centre, 0, strength, toughness, through)


def _broken(board: Board, met: FloorSpot | MapObject) -> Board:
    if isinstance(met, FloorSpot):
        return board.with_damage_at(met, 0)
    return board.with_object(met.with_body_left(0))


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
        # A floor that is less than 1 above the feet is open ground.
        feet = self.feet
        if steps:
            feet = max(feet, level_beside(self.board, self.path[-1], feet))
        return self.launch.ending(tuple(self.path), hit, feet, self.board)

    def _steps(self, ahead: Hex) -> list[tuple[Hex, Hex]]:
        """Returns the step that each hex of the thrown figure or object takes."""
        if len(self.parts) == 1:
            return [(self.path[-1], ahead)]
        return [(self.path[-1].plus(part), ahead.plus(part)) for part in self.parts]

    def _crowding(self, ahead: Hex) -> tuple[bool, bool]:
        """Returns a sort key by which the less obstructed of two hexes comes first."""
        blocked = any(
            cell not in self.board
            or self._is_cliff(cell)
            or bool(self._walls(start, cell) or self._object(cell) or self._character(cell))
            for start, cell in self._steps(ahead)
        )
        return blocked, self._is_taken(ahead)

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
            Collision(kind, obstacle, point, steps, strength, toughness, through, walls, self.feet)
        )
        self.impact -= strength
        return through

    def _slow(self, past: int) -> None:
        """Limits the flight to the impact that is left, counted from a step of the path."""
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

    def _resting_height(self, cell: Hex) -> float:
        level = level_beside(self.board, cell, self.feet)
        if not self.launch.flying:
            return level
        return max(self.feet, level) if self.board.floors else self.feet

    def _is_taken(self, cell: Hex) -> bool:
        size = self.launch.body.size
        others = self._others(cell)
        return any(other.crowds(self.board, self._resting_height(cell), size) for other in others)

    def _character(self, cell: Hex) -> Figure | None:
        for other in self._others(cell):
            if other.stands_in_way(self.board, self.feet) and other.id not in self.launch.skip:
                return other
        return None

    def _can_land(self, at: Hex) -> bool:
        board, cells = self.board, {at.plus(part) for part in self.parts}
        is_character = self.launch.body.id not in board.objects
        if board.has_storeys and is_character and len(cells) == 1:
            feet = self._resting_height(at)
            if self.feet - feet >= LEDGE:  # it falls onto an object below, or beside a character
                return True
        for cell in cells:
            feet = self._resting_height(cell)
            if (
                self._is_taken(cell)
                or board.object_at(cell, feet)
                or not has_headroom(board, cell, feet)
            ):
                return False
            # A long object cannot lie across a wall.
            if any(board.walls_across(cell, n, feet) for n in cell.neighbours() if n in cells):
                return False
        return True
