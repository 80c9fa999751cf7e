"""Builds, alters, reshapes and moves floors."""

from collections.abc import Iterable
from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict, replace

from hexfall_rules.board.features import EPSILON, MAX_FLOOR_HEXES, Floor, display_name
from hexfall_rules.board.heights import round_height
from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.editor.catalogue import material_fields
from hexfall_rules.engine.editor.commands import (
    Alter,
    EraseFloor,
    FloorFields,
    FloorPlan,
    LayFloor,
    ReshapeFloor,
)
from hexfall_rules.engine.editor.edit_session import EditSession, count_in_words, log_for_gm
from hexfall_rules.engine.events import Refusal

DEFAULT_MATERIAL = "wood"


def _changes(command: FloorPlan | Alter) -> dict[str, Any]:
    names = (*FloorFields.__struct_fields__, "elevation")
    given = {name: value for name in names if (value := getattr(command, name)) is not UNSET}
    return (material_fields(given.pop("material")) if "material" in given else {}) | given


def lay_floor(session: EditSession, plan: FloorPlan) -> Floor:
    fields: dict[str, Any] = material_fields(DEFAULT_MATERIAL) | {"name": "floor"} | _changes(plan)
    floor = Floor(session.new_id("floor"), tuple(dict.fromkeys(plan.hexes)), **fields)
    session.put_floor(floor)
    return floor


def alter_floor(session: EditSession, before: Floor, command: Alter) -> None:
    floor: Floor = replace(session.floors[before.id], **_changes(command))
    if floor.body != before.body:  # holes stay, but partial damage was in the old BODY
        floor = replace(floor, worn={key: 0 for key, left in floor.worn.items() if not left})
    session.put_floor(floor)


def moved_floor(floor: Floor, by: Hex, rise: float) -> Floor:
    return replace(
        floor,
        hexes=tuple(cell.plus(by) for cell in floor.hexes),
        elevation=round_height(floor.elevation + rise),
        worn={Hex.from_key(key).plus(by).key: left for key, left in floor.worn.items()},
    )


def reshape_floor(context: AnyContext, command: ReshapeFloor) -> None:
    if not (floor := context.board.floors.get(command.target)):
        raise Refusal(f'There is no floor "{command.target}".')
    # A hex that is added again is laid anew, which mends it.
    gone, session = {*command.add, *command.remove}, EditSession(context)
    kept = floor.with_hexes(cell for cell in floor.hexes if cell not in gone)
    reshaped = kept.with_hexes((*kept.hexes, *command.add))
    if len(reshaped.hexes) > MAX_FLOOR_HEXES:
        raise Refusal(f"A floor covers at most {MAX_FLOOR_HEXES:,} hexes.")
    session.put_floor(reshaped)
    session.finish()
    log_for_gm(context, f"{'reshapes' if reshaped.hexes else 'deletes'} the {display_name(floor)}")


def _kind(floor: Floor) -> object:
    return floor.elevation, floor.material, floor.defense, floor.body, floor.look


def lay_and_join(context: AnyContext, command: LayFloor) -> None:
    board, session = context.board, EditSession(context)
    hexes = tuple(cell for cell in command.hexes if board.elevation(cell) < command.elevation)
    if not hexes:
        raise Refusal("A floor must be higher than the ground.")
    floor = lay_floor(session, replace(FloorPlan(**asdict(command)), hexes=hexes))
    touched = {near for cell in hexes for near in (cell, *cell.neighbours())}
    for before in board.floors.values():
        kept = session.floors[before.id]
        fits = len(kept.hexes) + len(floor.hexes) <= MAX_FLOOR_HEXES
        if _kind(before) == _kind(floor) and fits and not touched.isdisjoint(before.hexes):
            session.put_floor(floor := kept.with_hexes((*kept.hexes, *floor.hexes)))
            break
    session.finish()
    context.result["ids"] = [floor.id]
    log_for_gm(context, f"lays {count_in_words([floor])}")


def cut_floors(session: EditSession, hexes: Iterable[Hex], above: float, up_to: float) -> bool:
    """Takes hexes from the floors between two heights. Returns whether there were any."""
    cells = set(hexes)
    met = [
        floor
        for floor in session.floors.values()
        if above + EPSILON < floor.elevation < up_to + EPSILON and not cells.isdisjoint(floor.hexes)
    ]
    for floor in met:
        session.floors[floor.id] = floor.with_hexes(c for c in floor.hexes if c not in cells)
    return bool(met)


def erase_floor(context: AnyContext, command: EraseFloor) -> None:
    session = EditSession(context)
    up_to = command.elevation if command.up_to is None else command.up_to
    if not cut_floors(session, command.hexes, command.elevation - 2 * EPSILON, up_to):
        raise Refusal("There is no floor there.")
    session.finish()
    log_for_gm(context, "erases some floor")
