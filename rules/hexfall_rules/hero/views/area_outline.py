"""The hexes of an area attack that is waiting, which every seat is shown after every answer."""

from functools import cached_property, lru_cache

from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.visibility.knowledge import Knowledge
from hexfall_rules.hero.attacks import areas
from hexfall_rules.hero.attacks.declare import prepare_attacks
from hexfall_rules.hero.fight import AttackTask, HeroContext


class _Outline:
    """An area as a cache key. Boards are compared by identity, since they never change."""

    def __init__(self, area: areas.PlacedArea) -> None:
        self.area = area
        self._key = (id(area.board), *area._replace(board=None, walls=None))  # type: ignore[arg-type]
        self._watched: dict[str | None, tuple[object, tuple[Hex, ...]]] = {}

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Outline) and self._key == other._key

    @cached_property
    def hexes(self) -> tuple[Hex, ...]:
        return tuple(self.area.hexes())

    def watched_by(self, knowledge: Knowledge) -> tuple[Hex, ...]:
        if not knowledge.memory:
            return self.hexes
        memory, cells = self._watched.get(knowledge.seat, (None, ()))
        if memory is not knowledge.memory:
            cells = tuple(filter(knowledge.watches, self.hexes))
            self._watched[knowledge.seat] = knowledge.memory, cells
        return cells


@lru_cache(maxsize=16)
def _first_equal(outline: _Outline) -> _Outline:
    return outline


def waiting_area(context: HeroContext, attacker: str) -> tuple[Hex, ...]:
    """Returns the hexes of the waiting area that a seat can see.

    A hidden attacker's cone would reveal them, so has none.
    """
    if not context.knowledge.sees(attacker):
        return ()
    strike = next(each for each in context.fight.agenda if isinstance(each, AttackTask))
    context = context.scratch()
    context.forced = strike.forced
    try:
        prepared = prepare_attacks(context, strike.attack)[0]
    except Refusal:  # the GM has changed things since
        return ()
    area = areas.place_area(context, prepared, areas.aimed_at(prepared))
    return _first_equal(_Outline(area)).watched_by(context.knowledge)
