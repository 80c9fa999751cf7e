"""Adds a storey like the one below it, and lifts the roof to make room."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import EPSILON, LEDGE, Floor, Wall
from hexfall_rules.board.heights import round_height
from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.editor.catalogue import material_fields
from hexfall_rules.engine.editor.commands import AddStorey, FloorPlan
from hexfall_rules.engine.editor.edit_session import EditSession, log_for_gm, within_bounds
from hexfall_rules.engine.editor.floors import lay_floor
from hexfall_rules.engine.editor.stairs import is_tread
from hexfall_rules.engine.editor.walls import default_name
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.relocation import as_if_at

CORNER_REACH = 1.35
"""The furthest that a room's corner can be from the centre of a hex inside it."""
BESIDE_A_WALL = 0.9


def add_storey(context: AnyContext, command: AddStorey) -> None:
    if command.elevation - command.below < LEDGE:
        raise Refusal("A storey is at least 1 hex above the one below it.")
    builder = _StoreyBuilder(context, command)
    builder.build_walls()
    builder.build_floors()
    builder.build_contents(command.furnished)
    builder.session.finish()
    builder.lift_tokens()
    log_for_gm(context, "adds a storey")


def _foot(board: Board, wall: Wall) -> float:
    return board.wall_top(wall, wall.point(wall.length / 2)) - wall.height


class _StoreyBuilder:
    """Lifts what is above a building's storey, and copies what is on it into the gap."""

    def __init__(self, context: AnyContext, command: AddStorey) -> None:
        self.context, self.board, self.session = context, context.board, EditSession(context)
        self.hexes, self.area = tuple(dict.fromkeys(command.hexes)), set(command.hexes)
        self.below, self.level = command.below, command.elevation

    def is_above(self, height: float) -> bool:
        return height > self.level - EPSILON

    def is_on(self, height: float) -> bool:
        return height > self.below - EPSILON and not self.is_above(height)

    def raised(self, height: float) -> float:
        within_bounds(Point(height := height + self.level - self.below, 0))
        return round_height(height)

    def borders(self, points: Iterable[Point]) -> bool:
        """Whether every point is in the building or at its edge."""

        def is_near(point: Point) -> bool:
            cell = Hex.containing(point)
            inside = self.area.intersection((cell, *cell.neighbours()))
            return any(math.dist(point, each.centre) <= CORNER_REACH for each in inside)

        return all(map(is_near, points))

    def leads_outside(self, door: Wall) -> bool:
        (x, y), scale = door.point(door.length / 2), BESIDE_A_WALL / door.length
        dx, dy = (door.start.y - door.end.y) * scale, (door.end.x - door.start.x) * scale
        sides = Point(x + dx, y + dy), Point(x - dx, y - dy)
        return not self.area.issuperset(map(Hex.containing, sides))

    def build_walls(self) -> None:
        for wall in self.board.walls.values():
            # A wall with no BODY belongs to a power.
            ends = wall.start, wall.point(wall.length / 2), wall.end
            if not (wall.body and self.borders(ends)):
                continue
            foot = _foot(self.board, wall)
            if self.is_above(foot):
                self.session.put_wall(replace(wall, base=self.raised(foot)))
            elif self.is_on(foot) and self.is_above(foot + wall.height - LEDGE):
                # It passes through the new storey already, and stays as high above it.
                self.session.put_wall(replace(wall, height=self.raised(wall.height)))
            elif self.is_on(foot):
                copy = replace(wall, id=self.session.new_id("wall"), base=self.raised(foot))
                self.session.put_wall(self._upstairs(replace(copy, worn=())))

    def _upstairs(self, wall: Wall) -> Wall:
        """Returns a wall's copy. An outside door would open on the air, so it is closed up."""
        if wall.kind != "door" or not self.leads_outside(wall):
            return replace(wall, name=wall.name or default_name(wall))
        wall = replace(wall, kind="wall" if wall.secret else "window", state="closed")
        if not wall.secret:
            wall = replace(wall, **material_fields("glass"))
        wall = replace(wall, secret=False, transparent=False)
        return replace(wall, name=default_name(wall))

    def build_floors(self) -> None:
        session, parts = self.session, list[Floor]()
        for floor in self.board.floors.values():
            part = floor.with_hexes(cell for cell in floor.hexes if cell in self.area)
            if part.hexes and self.is_above(floor.elevation):
                rest = floor.with_hexes(cell for cell in floor.hexes if cell not in self.area)
                session.floors[floor.id] = rest
                key = session.new_id("floor") if rest.hexes else floor.id
                session.floors[key] = replace(part, id=key, elevation=self.raised(floor.elevation))
            elif part.hexes:
                parts.append(part)
        on_it = [floor for floor in parts if self.is_on(floor.elevation)]
        stairwell = {cell for floor in on_it if is_tread(floor) for cell in floor.hexes}
        models = [floor for floor in on_it if not is_tread(floor)]
        # Where the storey below is on the ground, there is no floor to copy.
        bare = [cell for cell in self.hexes if self.is_on(self.board.elevation(cell))]
        if laid := tuple(cell for cell in bare if cell not in stairwell):
            lay_floor(session, FloorPlan(hexes=laid, elevation=self.level))
        if not stairwell:  # the stairs that lead up to the storey below are repeated
            lowest = 2 * self.below - self.level
            models += (f for f in parts if is_tread(f) and lowest < f.elevation < self.below)
        for floor in models:
            copy = floor.with_hexes(cell for cell in floor.hexes if cell not in stairwell)
            copy = replace(copy, id=session.new_id("floor"), name=floor.name or "floor", worn={})
            session.put_floor(replace(copy, elevation=self.raised(floor.elevation), room_below=""))

    def build_contents(self, is_furnished: bool) -> None:
        board, session = self.board, self.session
        for thing in board.objects.values():
            foot = board.base_of(thing, thing.at)
            if thing.at not in self.area:
                continue
            if self.is_above(foot):
                session.put_object(replace(thing, base=self.raised(foot)))
            elif is_furnished and self.is_on(foot):
                name = thing.name or thing.look.replace("_", " ") or "object"
                whole = replace(thing.with_body_left(thing.full_body), broken=False, name=name)
                session.put_object(
                    replace(whole, id=session.new_id("object"), base=self.raised(foot))
                )
        for lamp in board.lights.values():
            foot = board.elevation(lamp.at) if lamp.base is None else lamp.base
            if lamp.at in self.area and (self.is_above(foot) or self.is_on(foot)):
                key = lamp.id if self.is_above(foot) else session.new_id("light")
                session.put_light(replace(lamp, id=key, base=self.raised(foot)))
        for index, patch in enumerate(board.scenery):
            # The second point of a pool of light is its rim.
            if not self.borders(patch.points[:1] if patch.look == "light" else patch.points):
                continue
            foot = self._paint_height(patch.base, patch.points)
            if self.is_above(foot):
                session.scenery[index] = replace(patch, base=self.raised(foot))
            elif self.is_on(foot):
                session.scenery.append(replace(patch, base=self.raised(foot)))

    def _paint_height(self, base: float | None, points: tuple[Point, ...]) -> float:
        middle = Point(*(sum(axis) / len(points) for axis in zip(*points, strict=True)))
        return self.board.elevation_under(middle) if base is None else base

    def lift_tokens(self) -> None:
        for token in list(self.context.tokens.values()):
            if token.at in self.area and self.is_above(token.figure.feet(self.board)):
                self.context.put(as_if_at(token, token.at, self.raised(token.altitude)))
