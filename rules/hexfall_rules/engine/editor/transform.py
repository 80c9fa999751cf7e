"""Alters, moves, copies and deletes the things that are already on the map."""

import math
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from hexfall_rules.board.features import MapObject, Stretch, Wall
from hexfall_rules.board.heights import round_height
from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.commands import PlaceToken, RemoveToken, provided_fields
from hexfall_rules.engine.editor.catalogue import DEFAULT_MATERIAL, material_fields
from hexfall_rules.engine.editor.commands import Alter, DeleteSelection, MoveEnd, MoveSelection
from hexfall_rules.engine.editor.edit_session import (
    EditSession,
    Selection,
    count_in_words,
    log_for_gm,
    within_bounds,
)
from hexfall_rules.engine.editor.floors import alter_floor, moved_floor
from hexfall_rules.engine.editor.lamps import altered_lamp
from hexfall_rules.engine.editor.walls import (
    OVERLAP_TOLERANCE,
    WallBuilder,
    default_name,
    require_length,
    resolve_material,
    rotate_object,
)
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.gm_edits import place, remove
from hexfall_rules.engine.parsing import normalise_keyword

MAX_COPIED = 1000


def alter(context: AnyContext, command: Alter) -> None:
    chosen, session = Selection.of(context, command), EditSession(context)
    if chosen.tokens:
        raise Refusal('A token is changed with "set".')
    stuff, fields = resolve_material(command), provided_fields(command)
    for_walls = stuff | _among(fields, "kind", "state", "secret", "transparent", "passable")
    for wall in chosen.walls:
        session.put_wall(_altered_wall(wall, for_walls))
    for thing in chosen.objects:
        changes = stuff | _among(fields, "width", "mass", "sharp", "colour", "ladder", "light")
        whole = {"lost": 0, "broken": False} if "body" in stuff else {}
        altered: MapObject = replace(thing, **changes, **whole)
        session.put_object(rotate_object(altered, command.turn))
    for floor in chosen.floors:
        alter_floor(session, floor, command)
    for lamp in chosen.lights:
        session.put_light(altered_lamp(lamp, command))
    if command.look is not UNSET:
        for index, patch in chosen.scenery.items():
            session.scenery[index] = replace(
                patch, look=normalise_keyword(command.look), colour=None
            )
    before = context.fight
    session.finish()
    if context.fight is not before:
        log_for_gm(context, f"changes {chosen.words}")


def _among(fields: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: fields[name] for name in names if name in fields}


def _altered_wall(before: Wall, changes: dict[str, Any]) -> Wall:
    kind = changes.get("kind", before.kind)
    is_new_kind = kind != before.kind
    if is_new_kind:
        # A wall that becomes a secret door must go on looking as it did.
        keeps_stuff = kind == "door" and changes.get("secret") and before.kind == "wall"
        keeps_stuff = keeps_stuff or (kind == "wall" and before.secret)
        usual = material_fields(DEFAULT_MATERIAL[kind]) | {"passable": False}
        changes = ({} if keeps_stuff else usual) | changes
    if changes.get("secret") and before.is_open:
        changes = {"state": "closed"} | changes  # an open door is no secret
    wall = replace(before, **changes)
    if kind != "door":
        wall = replace(wall, state="closed", secret=False, transparent=False)
    # Changing the material keeps holes, but clears partial damage, which was in the old BODY.
    if is_new_kind or wall.body != before.body:
        wall = replace(wall, worn=tuple(s for s in wall.worn if not (s.body or is_new_kind)))
    was_usual = before.name == default_name(before) or (is_new_kind and not wall.secret)
    if ("name" not in changes and was_usual) or changes.get("name") == "":
        wall = replace(wall, name=default_name(wall))
    return wall


def move_selection(context: AnyContext, command: MoveSelection) -> None:
    chosen, builder = Selection.of(context, command), WallBuilder(context)
    if command.copy and chosen.tokens:
        raise Refusal('A token is copied with "deploy".')
    if command.copy and len(chosen.walls) > MAX_COPIED:
        raise Refusal(f"At most {MAX_COPIED:,} walls can be copied at once.")
    steps = Hex.containing(command.by)
    # A room and its furniture stay together.
    is_on_hexes = chosen.objects or chosen.tokens or chosen.floors or chosen.lights
    by = steps.centre if is_on_hexes else command.by

    def moved(point: Point) -> Point:
        within_bounds(point := Point(point.x + by.x, point.y + by.y))
        return point

    def raised(base: float | None, under: Point) -> float | None:
        if not command.rise:
            return base
        base = context.board.elevation_under(under) if base is None else base
        within_bounds(Point(base + command.rise, 0))
        return round_height(base + command.rise)

    ids, patches = [], []
    for wall in chosen.walls:
        wall = replace(
            wall, start=moved(wall.start), end=moved(wall.end), base=raised(wall.base, wall.start)
        )
        if command.copy:
            copies = builder.lay(replace(wall, name=wall.name or default_name(wall), worn=()))
            ids += [copy.id for copy in copies]
        else:
            builder.put_wall(wall)
    for thing in chosen.objects:
        thing = replace(
            thing.moved_to(thing.at.plus(steps)), base=raised(thing.base, thing.at.centre)
        )
        if command.copy:
            name = thing.name or thing.look.replace("_", " ") or "object"
            whole = thing.with_body_left(thing.full_body)
            thing = replace(whole, id=builder.new_id("object"), name=name, broken=False)
            ids.append(thing.id)
        builder.put_object(thing)
    for lamp in chosen.lights:
        lamp = lamp.moved_to(lamp.at.plus(steps), raised(lamp.base, lamp.at.centre))
        if command.copy:
            lamp = replace(lamp, id=builder.new_id("light"))
            ids.append(lamp.id)
        builder.put_light(lamp)
    for floor in () if command.copy else chosen.floors:  # so that they do not replace each other
        builder.floors[floor.id] = floor.with_hexes(())
    for floor in chosen.floors:
        floor = moved_floor(floor, steps, command.rise)
        if command.copy:
            floor = replace(floor, id=builder.new_id("floor"), name=floor.name or "floor", worn={})
            ids.append(floor.id)
        builder.put_floor(floor)
    for index, patch in chosen.scenery.items():
        base = raised(patch.base, patch.points[0])
        if command.rise and base == context.board.elevation_under(patch.points[0]):
            base = None
        patch = replace(patch, points=tuple(map(moved, patch.points)), base=base)
        if command.copy:
            patches.append(len(builder.scenery))
            builder.scenery.append(patch)
        else:
            builder.scenery[index] = patch
    builder.finish()
    _place_without_logging(context, {token.id: token.at.plus(steps) for token in chosen.tokens})
    if command.copy:
        context.result.update({"ids": ids, "scenery": patches})
    log_for_gm(context, f"{'copies' if command.copy else 'moves'} {chosen.words}")


def _place_without_logging(context: AnyContext, destinations: dict[str, Hex]) -> None:
    """Moves tokens without logging each move, since fifty lines would bury the log."""
    logged_before = len(context.events)
    for token_id, to in destinations.items():
        place(context, PlaceToken(token_id, to))
    del context.events[logged_before:]


def delete_selection(context: AnyContext, command: DeleteSelection) -> None:
    chosen, session = Selection.of(context, command), EditSession(context)
    for wall in chosen.walls:
        del session.walls[wall.id]
    for thing in chosen.objects:
        del session.objects[thing.id]
    for floor in chosen.floors:
        del session.floors[floor.id]
    for lamp in chosen.lights:
        del session.lights[lamp.id]
    session.scenery = [each for n, each in enumerate(session.scenery) if n not in chosen.scenery]
    session.finish()
    for token in chosen.tokens:
        remove(context, RemoveToken(token.id))
    if any(rest := chosen._replace(tokens=[])):
        log_for_gm(context, f"deletes {rest.words}")


def move_end(context: AnyContext, command: MoveEnd) -> None:
    board, session = context.board, EditSession(context)

    def moved(point: Point) -> Point:
        return command.end if math.dist(point, command.start) <= OVERLAP_TOLERANCE else point

    nearby = board.wall_index.near(command.start, command.start, OVERLAP_TOLERANCE)
    joined = [
        wall
        for wall in map(board.walls.__getitem__, nearby)
        if min(math.dist(command.start, end) for end in (wall.start, wall.end)) <= OVERLAP_TOLERANCE
    ]
    walls = [wall for wall in joined if not command.targets or wall.id in command.targets]
    if not walls:
        raise Refusal("No wall ends there.")
    for wall in walls:
        start, end = moved(wall.start), moved(wall.end)
        require_length(start, end)
        scale = math.dist(start, end) / wall.length
        worn = tuple(Stretch(a * scale, b * scale, body) for a, b, body in wall.worn)
        session.put_wall(replace(wall, start=start, end=end, worn=worn))
    # The paint's corner moves too, on each storey whose walls all moved. Paint of two points is a
    # rectangle, and has no such corner.
    bases = {wall.base for wall in walls} - {wall.base for wall in joined if wall not in walls}
    session.scenery = [
        replace(patch, points=tuple(map(moved, patch.points)))
        if len(patch.points) > 2 and patch.base in bases
        else patch
        for patch in session.scenery
    ]
    session.finish()
    log_for_gm(context, f"moves the end of {count_in_words(walls)}")
