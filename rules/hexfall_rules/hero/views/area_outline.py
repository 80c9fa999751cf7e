"""The hexes of an area attack that is waiting, which every seat is shown after every answer."""

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.sight.storey_cells import level_at
from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.attacks import areas
from hexfall_rules.hero.attacks.declare import prepare_attacks
from hexfall_rules.hero.fight import AttackTask, HeroContext
from hexfall_rules.identity_cache import IdentityCache

_whole = IdentityCache[tuple[Hex, ...]](8)
_watched = IdentityCache[tuple[Hex, ...]](32)


def waiting_area(context: HeroContext, attacker: str) -> tuple[Hex, ...]:
    """Returns the hexes of the waiting area that a seat can see.

    A hidden attacker's cone would reveal them, so has none.
    """
    fight, knowledge = context.fight, context.knowledge
    if not knowledge.sees(attacker):
        return ()
    strike = next(each for each in fight.agenda if isinstance(each, AttackTask))
    inputs = (
        strike.attack,
        fight.tokens,
        fight.board,
        fight.zones,
        fight.options,
        knowledge.memory and knowledge.in_sight,
    )
    return _watched.get(inputs, lambda: _outline(context.scratch(), strike), knowledge.unseen)


def _outline(context: HeroContext, strike: AttackTask) -> tuple[Hex, ...]:
    context.forced = strike.forced
    try:
        prepared = prepare_attacks(context, strike.attack)[0]
    except Refusal:  # the GM has changed things since
        return ()
    area = areas.place_area(context, prepared, areas.aimed_at(prepared))
    hexes = _whole.get((area.board,), lambda: tuple(area.hexes()), area.placement)
    if not context.knowledge.memory:
        return hexes
    watches, board = context.knowledge.watches, context.board
    return tuple(cell for cell in hexes if watches(cell, level_at(board, cell, area.height)))
