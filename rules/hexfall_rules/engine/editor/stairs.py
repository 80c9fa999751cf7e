"""Lays stairs and ladders, and cuts the openings that they need in the floor above."""

import math
from collections.abc import Sequence
from itertools import pairwise

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import LEDGE, Floor, display_name
from hexfall_rules.board.heights import round_height
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.surfaces import levels_in
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.editor.commands import FloorPlan, LayLadder, LayStairs, ObjectPlan
from hexfall_rules.engine.editor.edit_session import EditSession, log_for_gm
from hexfall_rules.engine.editor.floors import cut_floors, lay_floor
from hexfall_rules.engine.editor.walls import WallBuilder
from hexfall_rules.engine.events import Refusal

TREAD_LOOK = "stairs"
USUAL_RISE = 2
"""How far stairs or a ladder rise when nothing is above them yet: the height of a usual wall."""


def is_tread(floor: Floor) -> bool:
    return floor.look == TREAD_LOOK


def _next_level(board: Board, cell: Hex, foot: float) -> float:
    """Returns the height of the first storey above a foot, in a hex or beside it."""
    above = (
        level
        for near in (cell, *cell.neighbours())
        for level in levels_in(board, near)
        if level - foot >= LEDGE
        and not ((spot := board.floor_at(near, level)) and is_tread(spot.floor))
    )
    return min(above, default=foot + USUAL_RISE)


def _foot(context: AnyContext, cell: Hex, base: float | None) -> float:
    ground = context.board.elevation(context.on_map(cell))
    return ground if base is None else max(base, ground)


def _require_clear(context: AnyContext, hexes: Sequence[Hex], heights: Sequence[float]) -> None:
    board = context.board
    if len(set(hexes)) < len(hexes) or any(a.steps_to(b) != 1 for a, b in pairwise(hexes)):
        raise Refusal("Each hex of a flight of stairs is beside the last, and is used once.")
    for cell, height in zip(hexes, heights, strict=True):
        if board.elevation(context.on_map(cell)) >= height:
            raise Refusal("The stairs would run into the ground.")
        if thing := board.object_at(cell, height):
            raise Refusal(f"The {display_name(thing)} is in the way.")
    for (a, b), height in zip(pairwise(hexes), heights, strict=False):
        if crossings := board.walls_across(a, b, height):
            raise Refusal(f"The {display_name(crossings[0].wall)} is in the way.")


def lay_stairs(context: AnyContext, command: LayStairs) -> None:
    hexes, session = command.hexes, EditSession(context)
    foot = _foot(context, hexes[0], command.base)
    top = _next_level(context.board, hexes[-1], foot)
    # Each step must be less than 1, and there is one step more than there are treads.
    if len(hexes) < (least := math.floor((top - foot) / LEDGE)):
        raise Refusal(f"Stairs to that storey are at least {least} hexes long.")
    step = (top - foot) / (len(hexes) + 1)
    heights = [round_height(foot + step * number) for number in range(1, len(hexes) + 1)]
    _require_clear(context, hexes, heights)
    cut_floors(session, hexes, above=foot, up_to=top)
    plans = (
        FloorPlan(
            hexes=(cell,),
            elevation=height,
            material=command.material,
            name="stairs",
            look=TREAD_LOOK,
        )
        for cell, height in zip(hexes, heights, strict=True)
    )
    context.result["ids"] = [lay_floor(session, plan).id for plan in plans]
    session.finish()
    log_for_gm(context, "adds stairs")


def lay_ladder(context: AnyContext, command: LayLadder) -> None:
    board, cell, builder = context.board, command.at, WallBuilder(context)
    foot = _foot(context, cell, command.base)
    top = _next_level(board, cell, foot)
    ladders = map(board.objects.__getitem__, board.ladders.get(cell, ()))
    if any(board.base_of(each, cell) <= foot < board.top_of(each, cell) for each in ladders):
        raise Refusal("There is a ladder there already.")
    plan = ObjectPlan(look="ladder", at=cell, base=command.base, height=round_height(top - foot))
    context.result["ids"] = [builder.stamp(plan).id]
    cut_floors(builder, [cell], above=foot, up_to=top)
    builder.finish()
    log_for_gm(context, "adds a ladder")
