"""Caches what each light reaches. A change to the map drops only the answers of lights near it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from hexfall_rules.board.board import Board, Figure
from hexfall_rules.board.features import Floor, MapObject, Thing, Wall
from hexfall_rules.board.geometry import distance_to_wall
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.light_sources import Source, fixed_sources
from hexfall_rules.board.lit_ground import Lighting, LitGround, lit_by, merged

MAX_CARRIED, MAX_ANSWERS = 256, 4096
# A character whose nearest hex is within the radius may have its middle this much further off.
MARGIN = 5

K = TypeVar("K", bound=Thing)


@dataclass
class _Reach:
    figures: dict[Figure, bool] = field(default_factory=dict)
    ground: LitGround | None = None


class LightCache:
    """The answers for one board. Get it with `LightCache.of`."""

    def __init__(self, board: Board, earlier: "LightCache | None") -> None:
        self._board = board
        self._reaches: dict[Source, _Reach] = {}
        self._answers: dict[Figure, bool] = {}
        self._with_carried: dict[tuple[Source, ...], Lighting] = {}
        self.fixed = tuple(fixed_sources(board))
        if earlier and earlier._board.ground is board.ground:
            self._inherit(earlier)

    @classmethod
    def of(cls, board: Board) -> "LightCache":
        return board.derived_from_earlier(cls)

    def _inherit(self, earlier: "LightCache") -> None:
        old, new = earlier._board, self._board
        things: list[Thing] = [*_changed(old.walls, new.walls), *_changed(old.objects, new.objects)]
        holes = [cell for key in old.floors | new.floors for cell in _changed_hexes(old, new, key)]
        stale = {each for each in {*self.fixed, *earlier._reaches} if _is_near(each, things, holes)}
        self._reaches = {key: each for key, each in earlier._reaches.items() if key not in stale}
        self._answers = dict(earlier._answers)
        for source in stale.intersection(self.fixed) | ({*earlier.fixed} ^ {*self.fixed}):
            for figure in [figure for figure in self._answers if source.is_near(figure)]:
                del self._answers[figure]

    def _reach(self, source: Source) -> _Reach:
        if source not in self._reaches:
            if len(self._reaches) > len(self.fixed) + MAX_CARRIED:
                self._reaches = {key: self._reaches.get(key) or _Reach() for key in self.fixed}
            self._reaches[source] = _Reach()
        return self._reaches[source]

    def lights(self, source: Source, figure: Figure) -> bool:
        if not source.is_near(figure):
            return False
        answers = self._reach(source).figures
        if figure not in answers:
            if len(answers) > MAX_ANSWERS:
                answers.clear()
            answers[figure] = source.lights(self._board, figure)
        return answers[figure]

    def is_lit(self, figure: Figure) -> bool:
        """Whether a lamp or an object lights a figure."""
        if (answer := self._answers.get(figure)) is None:
            if len(self._answers) > MAX_ANSWERS:
                self._answers.clear()
            answer = self._answers[figure] = any(self.lights(each, figure) for each in self.fixed)
        return answer

    def _ground_of(self, source: Source) -> LitGround:
        reach = self._reach(source)
        if reach.ground is None:
            reach.ground = lit_by(self._board, source)
        return reach.ground

    @cached_property
    def _fixed_ground(self) -> LitGround:
        return merged({}, *map(self._ground_of, self.fixed))

    def lighting(self, carried: tuple[Source, ...]) -> Lighting:
        """Returns what the map's own lights and these carried ones light."""
        if carried not in self._with_carried:
            if len(self._with_carried) > 16:
                self._with_carried.clear()
            masks = merged(self._fixed_ground, *map(self._ground_of, carried))
            self._with_carried[carried] = Lighting(self._board, masks)
        return self._with_carried[carried]


def _changed(old: Mapping[str, K], new: Mapping[str, K]) -> Iterator[K]:
    """Yields both versions of each thing that differs."""
    if old is not new:
        changed = [key for key, thing in new.items() if old.get(key) is not thing]
        yield from (each[key] for key in changed for each in (old, new) if key in each)
        if len(old) != len(new) - sum(key not in old for key in changed):
            yield from (old[key] for key in old.keys() - new.keys())


def _changed_hexes(old: Board, new: Board, key: str) -> Sequence[Hex]:
    was, now = old.floors.get(key), new.floors.get(key)
    if was is now:
        return ()
    if was and now and _shape(was) == _shape(now):
        return [*{*was.holes} ^ {*now.holes}]
    return [cell for floor in (was, now) if floor for cell in floor.hexes]


def _shape(floor: Floor) -> object:
    return floor.hexes, floor.elevation, floor.see_through


def _is_near(source: Source, things: Sequence[Thing], hexes: Sequence[Hex]) -> bool:
    reach = source.radius + MARGIN
    return any(source.at.steps_to(cell) <= reach for cell in hexes) or any(
        distance_to_wall(thing, source.at.centre) <= reach
        if isinstance(thing, Wall)
        else isinstance(thing, MapObject)
        and any(source.at.steps_to(cell) <= reach + thing.width / 2 for cell in thing.hexes)
        for thing in things
    )
