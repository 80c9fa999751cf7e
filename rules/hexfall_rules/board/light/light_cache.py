"""Caches what each light reaches. A change to the map drops only the answers that it may alter."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from operator import is_not
from typing import NamedTuple, Protocol, TypeVar

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import Floor, MapObject, Wall
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.geometry import distance_to_line
from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.board.light.light_sources import Source, fixed_sources
from hexfall_rules.board.light.lit_cells import Lighting, LitCells
from hexfall_rules.board.light.lit_ground import LitGround, lit_by, merged

MAX_CARRIED, MAX_ANSWERS, MAX_COMBINATIONS = 256, 4096, 64
MAX_CHANGES = 200
"""After more changes than this at once, it is quicker to start again."""
# The largest character whose edge is within a light's radius reaches this far beyond it.
LARGEST_REACH = 5

K = TypeVar("K", Wall, MapObject, Floor)


class HasFigure(Protocol):
    @property
    def figure(self) -> Figure: ...


class _Change(NamedTuple):
    """An upright cylinder around something that has changed."""

    centre: Point
    radius: float
    low: float
    high: float

    def is_near(self, source: Source) -> bool:
        away = math.dist(self.centre, source.at.centre)
        return away <= self.radius + source.radius + LARGEST_REACH

    def may_shade(self, board: Board, source: Source, figure: Figure) -> bool:
        feet = figure.feet(board)
        low, high = min(source.height, feet), max(source.height, feet + figure.height)
        if self.high < low or self.low > high:
            return False
        aside = distance_to_line(self.centre, source.at.centre, figure.at.centre)
        return aside <= self.radius + figure.size / 3


@dataclass
class _Reach:
    figures: dict[Figure, bool] = field(default_factory=dict)
    ground: LitGround | None = None
    cells: LitCells | None = None
    """Of a carried light. It belongs to one board, so it is not inherited."""


class LightCache:
    """The answers for one board. Get it with `LightCache.of`."""

    def __init__(self, board: Board, earlier: "LightCache | None") -> None:
        self._board = board
        self._reaches: dict[Source, _Reach] = {}
        self._lightings: dict[tuple[Source, ...], Lighting] = {}
        self._tested: tuple[Mapping[str, HasFigure], dict[str, Hex]] = {}, {}
        """The characters that `unlit_among` last tested, and where the unlit ones are."""
        self.last_unlit: tuple[object, frozenset[str]] = None, frozenset()
        """The characters last asked about, and those whom no light reaches, carried or not."""
        self._fixed = dict.fromkeys(fixed_sources(board))
        if earlier and earlier._board.ground is board.ground:
            self._inherit(earlier)

    @classmethod
    def of(cls, board: Board) -> "LightCache":
        return board.derived_from_earlier(cls)

    def _inherit(self, earlier: "LightCache") -> None:
        board = self._board
        if len(changes := list(_changes(earlier._board, board))) > MAX_CHANGES:
            return
        tested, dark = earlier._tested
        doubtful: set[str] = set()
        for source, reach in earlier._reaches.items():
            # A copy, since the earlier board may still be asked about other characters.
            figures, ground = dict(reach.figures), reach.ground
            for change in changes:
                if change.is_near(source):
                    ground = None
                    for figure in [
                        each for each in figures if change.may_shade(board, source, each)
                    ]:
                        del figures[figure]
                        doubtful.add(figure.id)
            self._reaches[source] = _Reach(figures, ground)
        for source in self._fixed.keys() ^ earlier._fixed.keys():
            doubtful.update(key for key, each in tested.items() if source.is_near(each.figure))
        tested, dark = dict(tested), dict(dark)
        for key in doubtful:
            tested.pop(key, None)
            dark.pop(key, None)
        self._tested = tested, dark

    def _reach(self, source: Source) -> _Reach:
        if source not in self._reaches:
            if len(self._reaches) > len(self._fixed) + MAX_CARRIED:
                self._reaches = {
                    key: each for key, each in self._reaches.items() if key in self._fixed
                }
            self._reaches[source] = _Reach()
        return self._reaches[source]

    def lights(self, source: Source, figure: Figure) -> bool:
        if not source.is_near(figure):
            return False
        answers = self._reach(source).figures
        if figure not in answers:
            if len(answers) > MAX_ANSWERS:
                # `_inherit` finds whom to test again by these answers.
                answers.clear()
                self._tested = {}, {}
            answers[figure] = source.lights(self._board, figure)
        return answers[figure]

    def is_lit(self, figure: Figure) -> bool:
        """Whether a lamp or an object lights a figure."""
        (q, r), edge = figure.at, figure.size // 2
        near = [
            each
            for each in self._fixed
            if abs(each.at.q - q) <= each.radius + edge and abs(each.at.r - r) <= each.radius + edge
        ]
        return any(self.lights(source, figure) for source in near)

    def unlit_among(self, characters: Mapping[str, HasFigure]) -> Mapping[str, Hex]:
        """Returns the hex of each character whom no lamp or object lights.

        Only those that have changed since the last call are tested.
        """
        tested, dark = self._tested
        if characters is tested:
            return dark
        dark = dict(dark)
        for key in dark.keys() - characters.keys():
            del dark[key]
        for key in [key for key, each in characters.items() if tested.get(key) is not each]:
            if self.is_lit(figure := characters[key].figure):
                dark.pop(key, None)
            else:
                dark[key] = figure.at
        self._tested = characters, dark
        return dark

    def _ground_of(self, source: Source) -> LitGround:
        reach = self._reach(source)
        if reach.ground is None:
            reach.ground = lit_by(self._board, source)
        return reach.ground

    def _cells_of(self, source: Source) -> LitCells:
        reach = self._reach(source)
        reach.cells = reach.cells or LitCells(self._board, self._ground_of(source))
        return reach.cells

    @cached_property
    def _fixed_lighting(self) -> Lighting:
        return Lighting(LitCells(self._board, merged({}, *map(self._ground_of, self._fixed))))

    def lighting(self, carried: tuple[Source, ...]) -> Lighting:
        """Returns what the map's own lights and these carried ones light."""
        if not carried:
            return self._fixed_lighting
        if not (lighting := self._lightings.pop(carried, None)):
            lighting = Lighting(*self._fixed_lighting.parts, *map(self._cells_of, carried))
            if len(self._lightings) > MAX_COMBINATIONS:
                del self._lightings[next(iter(self._lightings))]
        self._lightings[carried] = lighting  # the most recently used is last
        return lighting


def _changes(old: Board, new: Board) -> Iterator[_Change]:
    for wall in _differing(old.walls, new.walls):
        middle = wall.start.toward(wall.end, 0.5)
        yield _Change(middle, wall.length / 2, *_span(wall))
    for thing in _differing(old.objects, new.objects):
        yield from (_Change(cell.centre, thing.width / 2, *_span(thing)) for cell in thing.hexes)
    for key in {floor.id for floor in _differing(old.floors, new.floors)}:
        floors = [each[key] for each in (old.floors, new.floors) if key in each]
        low, high = (end(floor.elevation for floor in floors) for end in (min, max))
        yield from (_Change(cell.centre, 0.6, low, high) for cell in _changed_hexes(floors))


def _span(thing: Wall | MapObject) -> tuple[float, float]:
    return (-math.inf, math.inf) if thing.base is None else (thing.base, thing.base + thing.height)


def _differing(old: Mapping[str, K], new: Mapping[str, K]) -> list[K]:
    """Returns at least both versions of each thing that differs."""
    if old is new:
        return []
    if len(old) == len(new):  # nearly always damage or a door, which keeps the order
        pairs = zip(old.values(), new.values(), strict=True)
        differing = compress(pairs, map(is_not, old.values(), new.values()))
        return [thing for pair in differing for thing in pair]
    return [
        thing
        for one, other in ((old, new), (new, old))
        for key, thing in one.items()
        if other.get(key) is not thing
    ]


def _changed_hexes(versions: Sequence[Floor]) -> set[Hex]:
    match versions:
        case [was, now] if _shape(was) == _shape(now):
            return {*was.holes} ^ {*now.holes}
    return {cell for floor in versions for cell in floor.hexes}


def _shape(floor: Floor) -> object:
    return floor.hexes, floor.elevation, floor.see_through
