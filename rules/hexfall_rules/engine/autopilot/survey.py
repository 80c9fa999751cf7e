"""Remembers a map's steps and lines of fire, which are most of what planning would cost.

A fight only opens doors and breaks things. So the survey of a later board reuses whatever the
first one has found away from those changes, and a few hundred fights share one survey.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace as with_fields
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import Floor, MapObject, Thing, Wall
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.hexes import Hex, within
from hexfall_rules.board.movement.paths import Mover, Place
from hexfall_rules.board.movement.storey_paths import StoreyMover
from hexfall_rules.engine.fight import Token
from hexfall_rules.engine.targets import line_of_fire

MAX_LATER_SURVEYS = 300
MAX_LINES = 200_000
MAX_DEAD_ENDS = 2000

V = TypeVar("V")

Steps = list[tuple[Place, int]]
Graph = Callable[[Place], Steps]
"""Gives each place that is one step from a place, with the step's cost."""


class Line(NamedTuple):
    """What the planner keeps of a line of fire."""

    range: int
    cover: int
    walled_off: bool
    has_barrier: bool
    things: tuple[str, ...]
    """What gives cover or is a barrier, with the most cover first."""


class Survey:
    def __init__(
        self, board: Board, first: "Survey | None" = None, changed: tuple[str, ...] = ()
    ) -> None:
        self.board, self._first, self._changed = board, first, frozenset(changed)
        self._lines: dict[tuple[Figure, Figure], Line] = {}
        self._graphs: dict[object, Graph] = {}
        self._later: dict[Hashable, Survey] = {}
        self._latest = board, self
        self._dead_ends: dict[Hashable, Any] = {}

    def of(self, board: Board) -> "Survey":
        """Returns the survey of what this board has become."""
        if board is not self._latest[0]:
            self._latest = board, self._survey_of(board)
        return self._latest[1]

    def _survey_of(self, board: Board) -> "Survey":
        first = self.board
        if board.walls.keys() != first.walls.keys():
            return Survey(board)
        changes = tuple(
            (key, shape)
            for old, new in (
                (first.walls, board.walls),
                (first.objects, board.objects),
                (first.floors, board.floors),
            )
            if old is not new
            for key, thing in new.items()
            if thing is not old[key] and (shape := _shape(thing)) != _shape(old[key])
        )
        if not changes:
            return self
        if changes not in self._later:
            if len(self._later) >= MAX_LATER_SURVEYS:
                self._later.clear()
            self._later[changes] = Survey(board, self, tuple(key for key, _ in changes))
        return self._later[changes]

    def searched(self, key: Hashable, search: Callable[[], tuple[V, bool]]) -> tuple[V, bool]:
        """Runs a search, unless it has failed before. One that fails has tried the whole map."""
        if key in self._dead_ends:
            return self._dead_ends[key], False
        found, succeeds = search()
        if not succeeds:
            if len(self._dead_ends) >= MAX_DEAD_ENDS:
                self._dead_ends.clear()
            self._dead_ends[key] = found
        return found, succeeds

    def line(self, viewer: Token, target: Token) -> Line:
        return self._line((_outline(viewer), _outline(target)), viewer, target)

    def _line(self, key: tuple[Figure, Figure], viewer: Token, target: Token) -> Line:
        if found := self._lines.get(key):
            return found
        if self._first:
            found = self._first._line(key, viewer, target)
            if not found.walled_off and self._changed.isdisjoint(found.things):
                return found
        if len(self._lines) >= MAX_LINES:
            self._lines.clear()
        line = line_of_fire(self.board, viewer, target)
        _, givers, barriers = line.sight
        things = (*sorted(givers, key=lambda key: -givers[key]), *(b.thing.id for b in barriers))
        found = Line(line.range, line.sight.cover, line.walled_off, bool(barriers), things)
        self._lines[key] = found
        return found

    def graph(self, mover: Mover, knows_secrets: bool) -> Graph:
        """Returns a mover's steps, as if every door that it can open were open and nobody near."""
        ends_at = mover.ends_at if isinstance(mover, StoreyMover) else None
        key = type(mover), mover.flying_at, ends_at, mover.will_drop, mover.body.changed_height
        knows_secrets = knows_secrets and self._has_secret_doors
        if (key, knows_secrets) not in self._graphs:
            self._graphs[key, knows_secrets] = self._new_graph(mover, knows_secrets)
        return self._graphs[key, knows_secrets]

    def _new_graph(self, mover: Mover, knows_secrets: bool) -> Graph:
        board = self._with_all_doors_open if knows_secrets else self._with_plain_doors_open
        alone = with_fields(mover, board=board, crowd=lambda _: [])
        known: dict[Place, Steps] = {}
        before = self._first and self._first.graph(mover, knows_secrets)
        changed = self._changed_hexes

        def steps(place: Place) -> Steps:
            if before and place.cell not in changed:
                return before(place)
            if (found := known.get(place)) is None:
                found = known[place] = list(_steps_from(alone, place))
            return found

        return steps

    @cached_property
    def doors(self) -> set[str]:
        """The closed doors that are not locked, secret or not."""
        walls = self.board.walls.values()
        return {wall.id for wall in walls if wall.kind == "door" and wall.state == "closed"}

    @cached_property
    def _has_secret_doors(self) -> bool:
        return any(self.board.walls[key].secret for key in self.doors)

    @cached_property
    def hexes_by_doors(self) -> set[Hex]:
        return {cell for key in self.doors for cell in _hexes_near(self.board.walls[key])}

    @cached_property
    def _with_all_doors_open(self) -> Board:
        return self._with_doors_open(secret_too=True)

    @cached_property
    def _with_plain_doors_open(self) -> Board:
        return self._with_doors_open(secret_too=False)

    def _with_doors_open(self, secret_too: bool) -> Board:
        doors = (self.board.walls[key] for key in sorted(self.doors))
        opened = [replace(door, state="open") for door in doors if secret_too or not door.secret]
        return self.board.with_walls(*opened) if opened else self.board

    @cached_property
    def _changed_hexes(self) -> set[Hex]:
        boards = (self.board, self._first.board) if self._first else ()
        things = (board.thing(key) for board in boards for key in self._changed)
        return {cell for thing in things if thing for cell in _hexes_near(thing)}


def _outline(token: Token) -> Figure:
    _, at, altitude, prone, _, size, height = token.figure
    return Figure("", at, altitude, prone, "", size, height)


def _shape(thing: Thing) -> Hashable:
    """Returns what decides where a thing blocks steps and sight."""
    if isinstance(thing, Wall):
        return thing.state, tuple(thing.standing())
    if isinstance(thing, MapObject):
        return thing.broken or (thing.at, thing.base)
    return tuple(thing.holes)


def _hexes_near(thing: Thing) -> Iterator[Hex]:
    """Yields the hexes whose steps may change when a thing opens or breaks."""
    if isinstance(thing, Wall):
        holes = [(start, end) for start, end, left in thing.worn if not left]
        spans = [(0.0, thing.length)] if thing.kind == "door" else holes
        spots = (start + n for start, end in spans for n in range(int(end - start) + 2))
        cells, steps = [Hex.containing(thing.point(along)) for along in spots], 2
    else:
        cells, steps = thing.holes if isinstance(thing, Floor) else list(thing.hexes), 1
    for cell in cells:
        yield from within(cell, steps)


def _steps_from(mover: Mover, place: Place) -> Iterator[tuple[Place, int]]:
    if isinstance(mover, StoreyMover):
        for cell in place.cell.neighbours():
            yield from ((Place(cell, end), cost) for end, cost in mover.steps_into(place, cell))
        yield from ((Place(place.cell, end), cost) for end, cost in mover.climbs_from(place))
        return
    for cell in place.cell.neighbours():
        if price := mover.step_cost(place.cell, cell):
            height = mover.board.elevation(cell) if mover.flying_at is None else mover.flying_at
            yield Place(cell, height), price
