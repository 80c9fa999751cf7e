"""Lists the modes in which a character can move now, and the hexes that each reaches."""

from typing import get_args

from hexfall_rules.engine.reach import level_ranges, reach_of
from hexfall_rules.engine.view_helpers import MAX_SHADED_HEXES
from hexfall_rules.engine.views import Field, MovementRange
from hexfall_rules.hero import commands as do
from hexfall_rules.hero.clock.phase import full_move
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.movement import costs
from hexfall_rules.hero.movement.modes import AIR_MODES, default_mode, mover_for
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage.endurance import MAX_PUSH

PACE = (
    Field("noncombat", "Noncombat speed (OCV 0, half DCV)", False),
    Field("push", "Push (points)", 0, least=0),
)


def modes_of(character: Character) -> list[do.Mode]:
    modes = [mode for mode in get_args(do.Mode) if character.move_rate(mode)]
    if character.flying:
        on_a_wall = ("clinging",) if character.support == "object" else ()
        modes = [mode for mode in modes if mode in (*AIR_MODES, "teleportation", *on_a_wall)]
    return sorted(modes, key=lambda mode: mode != default_mode(character)) or ["running"]


def movement_ranges(
    context: HeroContext, character: Character, pace: do.Pace, is_shaded: bool
) -> tuple[MovementRange, ...]:
    pacing = costs.at_pace(
        character, pace.noncombat, min(pace.push, MAX_PUSH), context.fight.edition
    )
    has_water = any(ground.water for ground in context.board.ground.values())
    modes = (mode for mode in modes_of(character) if mode != "swimming" or has_water)
    return tuple(_movement_range(context, pacing, mode, is_shaded) for mode in modes)


def _movement_range(
    context: HeroContext, character: Character, mode: do.Mode, is_shaded: bool
) -> MovementRange:
    near, far = costs.inches_left(character, mode, context.fight.options) if is_shaded else (0, 0)
    mover = mover_for(context, character, mode, character.figure.feet(context.board))
    reach, places = reach_of(mover, min(far, MAX_SHADED_HEXES))
    if mode == "leaping":
        reach = {cell: cost for cell, cost in reach.items() if cost == character.at.steps_to(cell)}
        places = {p: cost for p, cost in places.items() if cost == character.at.steps_to(p.cell)}
    if mode == "gliding":
        feet, board = character.figure.feet(mover.board), mover.board
        drop = 0 if character.now.spent.moved.get(mode) else 1
        lower = (cell for cell in reach if board.elevation(cell) < feet)
        reach = {cell: reach[cell] + drop for cell in lower if reach[cell] + drop <= far}
        places = {place: reach[place.cell] for place in places if place.cell in reach}
    return MovementRange(
        mode,
        f"{mode.capitalize()} {context.fight.edition.distance(full_move(character, mode))}",
        airborne=mode in (*AIR_MODES, "clinging"),
        near=tuple(cell for cell, cost in reach.items() if cost <= near and far),
        far=tuple(cell for cell, cost in reach.items() if cost > near),
        legend=("half move", "full move"),
        levels=level_ranges(places, near) if far else (),
    )
