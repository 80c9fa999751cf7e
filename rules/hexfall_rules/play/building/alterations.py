"""Changing, moving, copying and clearing away what is on the map already."""

import math
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.board.things import MapObject, Stretch, Wall
from hexfall_rules.play.building.catalogue import USUAL_MATERIAL, material_fields
from hexfall_rules.play.building.commands import Alter, Demolish, MoveEnd, Slide
from hexfall_rules.play.building.masonry import (
    SLACK,
    Mason,
    require_length,
    stuff_fields,
    turned,
    usual_name,
)
from hexfall_rules.play.building.site import Selection, Site, tally, tell_gm, within_bounds
from hexfall_rules.play.commands import Place, Remove, given
from hexfall_rules.play.edits import place, remove
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.reading import word
from hexfall_rules.play.scene import AnyScene

MOST_COPIED = 1000


def alter(scene: AnyScene, command: Alter) -> None:
    chosen, site = Selection.of(scene, command), Site(scene)
    if chosen.tokens:
        raise Refusal('A token is changed with "set".')
    stuff, fields = stuff_fields(command), given(command)
    for_walls = stuff | _among(fields, "kind", "state", "secret", "transparent", "passable")
    for wall in chosen.walls:
        site.put_wall(_altered_wall(wall, for_walls))
    for thing in chosen.objects:
        changes = stuff | _among(fields, "width", "sharp", "colour")
        whole = {"lost": 0, "broken": False} if "body" in stuff else {}
        altered: MapObject = replace(thing, **changes, **whole)
        site.put_object(turned(altered, command.turn))
    if command.look is not UNSET:
        for index, patch in chosen.scenery.items():
            site.scenery[index] = replace(patch, look=word(command.look), colour=None)
    before = scene.fight
    site.finish()
    if scene.fight is not before:
        tell_gm(scene, f"changes {chosen.words}")


def _among(fields: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: fields[name] for name in names if name in fields}


def _altered_wall(before: Wall, changes: dict[str, Any]) -> Wall:
    kind = changes.get("kind", before.kind)
    is_new_kind = kind != before.kind
    if is_new_kind:
        # A wall that becomes a secret door must go on looking as it did.
        keeps_stuff = kind == "door" and changes.get("secret") and before.kind == "wall"
        keeps_stuff = keeps_stuff or (kind == "wall" and before.secret)
        usual = material_fields(USUAL_MATERIAL[kind]) | {"passable": False}
        changes = ({} if keeps_stuff else usual) | changes
    if changes.get("secret") and before.is_open:
        changes = {"state": "closed"} | changes  # an open door is no secret
    wall = replace(before, **changes)
    if kind != "door":
        wall = replace(wall, state="closed", secret=False, transparent=False)
    # Holes stay in a wall of new stuff. Its cracks were counted in the old BODY, and go.
    if is_new_kind or wall.body != before.body:
        wall = replace(wall, worn=tuple(s for s in wall.worn if not (s.body or is_new_kind)))
    was_usual = before.name == usual_name(before) or (is_new_kind and not wall.secret)
    if ("name" not in changes and was_usual) or changes.get("name") == "":
        wall = replace(wall, name=usual_name(wall))
    return wall


def slide(scene: AnyScene, command: Slide) -> None:
    chosen, mason = Selection.of(scene, command), Mason(scene)
    if command.copy and chosen.tokens:
        raise Refusal('A token is copied with "deploy".')
    if command.copy and len(chosen.walls) > MOST_COPIED:
        raise Refusal(f"At most {MOST_COPIED:,} walls can be copied at once.")
    steps = Hex.containing(command.by)
    # A room and its furniture stay together.
    by = steps.centre if chosen.objects or chosen.tokens else command.by

    def moved(point: Point) -> Point:
        within_bounds(point := Point(point.x + by.x, point.y + by.y))
        return point

    ids, patches = [], []
    for wall in chosen.walls:
        wall = replace(wall, start=moved(wall.start), end=moved(wall.end))
        if command.copy:
            copies = mason.lay(replace(wall, name=wall.name or usual_name(wall), worn=()))
            ids += [copy.id for copy in copies]
        else:
            mason.put_wall(wall)
    for thing in chosen.objects:
        thing = thing.moved_to(thing.at.plus(steps))
        if command.copy:
            name = thing.name or thing.look.replace("_", " ") or "object"
            whole = thing.worn_to(thing.full_body)
            thing = replace(whole, id=mason.fresh_id("object"), name=name, broken=False)
            ids.append(thing.id)
        mason.put_object(thing)
    for index, patch in chosen.scenery.items():
        patch = replace(patch, points=tuple(map(moved, patch.points)))
        if command.copy:
            patches.append(len(mason.scenery))
            mason.scenery.append(patch)
        else:
            mason.scenery[index] = patch
    mason.finish()
    _quietly_place(scene, {token.id: token.at.plus(steps) for token in chosen.tokens})
    if command.copy:
        scene.result.update(ids=ids, scenery=patches)
    tell_gm(scene, f"{'copies' if command.copy else 'moves'} {chosen.words}")


def _quietly_place(scene: AnyScene, places: dict[str, Hex]) -> None:
    """A line for each of fifty tokens would bury the log."""
    told = len(scene.events)
    for token_id, to in places.items():
        place(scene, Place(token_id, to))
    del scene.events[told:]


def demolish(scene: AnyScene, command: Demolish) -> None:
    chosen, site = Selection.of(scene, command), Site(scene)
    for wall in chosen.walls:
        del site.walls[wall.id]
    for thing in chosen.objects:
        del site.objects[thing.id]
    site.scenery = [each for n, each in enumerate(site.scenery) if n not in chosen.scenery]
    site.finish()
    for token in chosen.tokens:
        remove(scene, Remove(token.id))
    if any(rest := chosen._replace(tokens=[])):
        tell_gm(scene, f"deletes {rest.words}")


def move_end(scene: AnyScene, command: MoveEnd) -> None:
    board, site = scene.board, Site(scene)

    def moved(point: Point) -> Point:
        return command.end if math.dist(point, command.start) <= SLACK else point

    nearby = board.wall_index.near(command.start, command.start, SLACK)
    joined = [
        wall
        for wall in map(board.walls.__getitem__, nearby)
        if min(math.dist(command.start, end) for end in (wall.start, wall.end)) <= SLACK
    ]
    walls = [wall for wall in joined if not command.targets or wall.id in command.targets]
    if not walls:
        raise Refusal("No wall ends there.")
    for wall in walls:
        start, end = moved(wall.start), moved(wall.end)
        require_length(start, end)
        scale = math.dist(start, end) / wall.length
        worn = tuple(Stretch(a * scale, b * scale, body) for a, b, body in wall.worn)
        site.put_wall(replace(wall, start=start, end=end, worn=worn))
    if walls == joined:
        # A room's floor follows its corner. Two points are a rectangle, and have no such corner.
        site.scenery = [
            replace(patch, points=tuple(map(moved, patch.points)))
            if len(patch.points) > 2
            else patch
            for patch in site.scenery
        ]
    site.finish()
    tell_gm(scene, f"moves the end of {tally(walls)}")
