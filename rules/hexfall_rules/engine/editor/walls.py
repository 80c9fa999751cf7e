"""Builds new walls, doors and objects, and keeps walls from overlapping."""

import math
from collections.abc import Iterator
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from hexfall_rules.board.features import MapObject, Stretch, Thing, Wall, display_name
from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.editor.catalogue import DEFAULT_MATERIAL, STAMPS, material_fields
from hexfall_rules.engine.editor.commands import Alter, Build, MaterialSpec, ObjectPlan, WallPlan
from hexfall_rules.engine.editor.edit_session import EditSession, count_in_words, log_for_gm
from hexfall_rules.engine.editor.floors import lay_floor
from hexfall_rules.engine.editor.lamps import place_lamp
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.parsing import normalise_keyword

OVERLAP_TOLERANCE = 0.02
"""Walls this close to one line count as overlapping. It is also the shortest piece kept."""


def build(context: AnyContext, command: Build) -> None:
    builder = WallBuilder(context)
    things: list[Thing] = [wall for plan in command.walls for wall in builder.draw(plan)]
    things += map(builder.stamp, command.objects)
    things += (lay_floor(builder, plan) for plan in command.floors)
    lamps = [place_lamp(builder, plan) for plan in command.lights]
    builder.scenery += [
        replace(patch, look=normalise_keyword(patch.look)) for patch in command.scenery
    ]
    if not (things or lamps or command.scenery):
        raise Refusal("There is a wall there already." if command.walls else "Nothing was drawn.")
    builder.finish()
    context.result["ids"] = [each.id for kind in (things, lamps) for each in kind]
    log_for_gm(context, f"adds {count_in_words([*things, *lamps, *command.scenery])}")


def resolve_material(material_spec: MaterialSpec | Alter) -> dict[str, Any]:
    given = {
        name: getattr(material_spec, name)
        for name in MaterialSpec.__struct_fields__
        if name != "material"
    }
    usual = {} if material_spec.material is UNSET else material_fields(material_spec.material)
    return usual | {name: value for name, value in given.items() if value is not UNSET}


def default_name(wall: Wall) -> str:
    """Returns a wall's default name. A secret door is named like a wall of the same material."""
    material = wall.material.replace("_", " ")
    kind = "wall" if wall.secret else wall.kind
    if kind == "wall" and wall.passable:
        return "curtain"
    if material.endswith(kind):
        return material
    is_plain = not material or kind == "window" or material.endswith(("door", "wall"))
    return kind if is_plain else f"{'wooden' if material == 'wood' else material} {kind}"


def rotate_object(thing: MapObject, sixths: int) -> MapObject:
    offsets = [cell.minus(thing.at) for cell in thing.also]
    for _ in range(sixths % 6):
        offsets = [Hex(-r, q + r) for q, r in offsets]
    return replace(
        thing, also=tuple(map(thing.at.plus, offsets)), facing=(thing.facing + sixths) % 6
    )


def require_length(start: Point, end: Point) -> None:
    if math.dist(start, end) < OVERLAP_TOLERANCE:
        raise Refusal("A wall needs two different ends.")


class WallBuilder(EditSession):
    def __init__(self, context: AnyContext) -> None:
        super().__init__(context)
        self._unindexed: list[str] = []
        self._stamped: dict[tuple[Hex, float | None], MapObject] = {}

    def stamp(self, plan: ObjectPlan) -> MapObject:
        if not (stamp := STAMPS.get(normalise_keyword(plan.look))):
            raise Refusal(f'There is no object "{plan.look}". These are: {", ".join(STAMPS)}.')
        model = rotate_object(stamp.model, plan.facing).moved_to(plan.at)
        thing = replace(model, id=self.new_id("object"), **resolve_material(plan))
        board = self.context.board
        for cell in thing.hexes:
            there = self._stamped.get((cell, thing.base))
            if there := there or board.object_at(cell, board.base_of(thing, cell)):
                raise Refusal(f"The {display_name(there)} is in the way.")
        self._stamped |= {(cell, thing.base): thing for cell in thing.hexes}
        self.put_object(thing)
        return thing

    def draw(self, plan: WallPlan) -> list[Wall]:
        require_length(plan.start, plan.end)
        is_door = plan.kind == "door"
        secret = is_door and plan.secret
        material = "cloth" if plan.passable else DEFAULT_MATERIAL["wall" if secret else plan.kind]
        wall = Wall(
            "new",
            plan.start,
            plan.end,
            kind=plan.kind,
            state=plan.state if is_door else "closed",
            secret=secret,
            transparent=is_door and plan.transparent,
            passable=plan.passable,
            base=None if plan.base is UNSET else plan.base,
            **material_fields(material),
        )
        host = next((other for other, _, _ in self._along(wall) if other.kind == "wall"), None)
        if host and plan.kind != "wall":
            material_spec = ("material", "defense", "body", "name", "passable")
            inherited = ("height", *(material_spec if secret else ()))
            wall = replace(wall, **{name: getattr(host, name) for name in inherited})
        wall = replace(wall, **resolve_material(plan))
        laid = self.lay(replace(wall, name=wall.name or default_name(wall)))
        self._unindexed += [piece.id for piece in laid]
        return laid

    def lay(self, wall: Wall) -> list[Wall]:
        """Adds a wall.

        A door or window replaces what it overlaps, and a plain wall only fills gaps.
        """
        pieces = [wall]
        for other, start, end in self._along(wall):
            if wall.kind == "wall":
                pieces = [
                    rest
                    for piece in pieces
                    for rest in _without_stretch(piece, other.start, other.end)
                ]
                continue
            self._cut(other, wall)
            # Extend the door over any stub too short to keep, so that no gap is left beside it.
            for tip in (other.start, other.end):
                if start < OVERLAP_TOLERANCE and math.dist(tip, wall.start) < 2 * OVERLAP_TOLERANCE:
                    pieces = [replace(pieces[0], start=tip)]
                elif (
                    end > wall.length - OVERLAP_TOLERANCE
                    and math.dist(tip, wall.end) < 2 * OVERLAP_TOLERANCE
                ):
                    pieces = [replace(pieces[0], end=tip)]
        return [self._add(piece) for piece in pieces]

    def _cut(self, wall: Wall, opening: Wall) -> None:
        """Cuts an opening in a wall.

        One piece keeps the id, so that players cannot spot a secret door.
        """
        rest = list(_without_stretch(wall, opening.start, opening.end))
        if rest:
            self.put_wall(rest[0])
        else:
            del self.walls[wall.id]
        for piece in rest[1:]:
            named = replace(piece, name=piece.name or default_name(piece))
            self._unindexed.append(self._add(named).id)

    def _add(self, wall: Wall) -> Wall:
        wall = replace(wall, id=self.new_id("wall"))
        self.put_wall(wall)
        return wall

    def _along(self, wall: Wall) -> list[tuple[Wall, float, float]]:
        """Returns the walls that overlap this one, with each overlap's start and end."""
        nearby = self.context.board.wall_index.near(wall.start, wall.end, OVERLAP_TOLERANCE)
        found = []
        for other in filter(None, map(self.walls.get, (*nearby, *self._unindexed))):
            # A wall with no BODY belongs to a power, and is removed when the power is turned off.
            if (
                other.body
                and self._is_level(wall, other)
                and (shared := _overlap(wall, other.start, other.end))
            ):
                found.append((other, *shared))
        return found

    def _is_level(self, wall: Wall, other: Wall) -> bool:
        """Whether two walls are on the same storey."""
        if wall.base == other.base:
            return True
        one, two = (self.context.board.wall_top(w, wall.start) - w.height for w in (wall, other))
        return abs(one - two) < OVERLAP_TOLERANCE


def _overlap(wall: Wall, a: Point, b: Point) -> tuple[float, float] | None:
    (start, start_off), (end, end_off) = sorted((wall.project(a), wall.project(b)))
    low, high = max(start, 0), min(end, wall.length)
    if high - low < OVERLAP_TOLERANCE / 2:
        return None
    slope = (end_off - start_off) / (end - start)
    is_along = abs(slope) < 0.1 and all(
        abs(start_off + slope * (along - start)) <= OVERLAP_TOLERANCE for along in (low, high)
    )
    return (low, high) if is_along else None


def _without_stretch(wall: Wall, a: Point, b: Point) -> Iterator[Wall]:
    """Yields the pieces of a wall that remain when the stretch between two points is removed."""
    if not (shared := _overlap(wall, a, b)):
        yield wall
        return
    (low, high), (first, last) = shared, sorted((a, b), key=wall.project)
    if low >= OVERLAP_TOLERANCE:
        yield _part(wall, 0, low, wall.start, first)
    if high <= wall.length - OVERLAP_TOLERANCE:
        yield _part(wall, high, wall.length, last, wall.end)


def _part(wall: Wall, low: float, high: float, start: Point, end: Point) -> Wall:
    worn = tuple(
        Stretch(max(a, low) - low, min(b, high) - low, body)
        for a, b, body in wall.worn
        if min(b, high) > max(a, low)
    )
    return replace(wall, start=start, end=end, worn=worn)
