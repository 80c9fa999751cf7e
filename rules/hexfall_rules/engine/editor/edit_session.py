"""Collects one command's edits to a map, checks the limits, and applies them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from hexfall_rules.board.features import Floor, MapObject, Scenery, Thing, Wall, display_name
from hexfall_rules.board.hexes import Point
from hexfall_rules.board.lights import MAX_LIGHTS, Light
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.editor.commands import SelectionCommand
from hexfall_rules.engine.events import GM_ONLY, Refusal, Secret
from hexfall_rules.engine.fight import Token
from hexfall_rules.engine.gm_edits import random_id
from hexfall_rules.engine.wording import listed
from hexfall_rules.values import MAX_NUMBER

MAX_THINGS = 50_000
"""The limit on each of walls, objects and scenery, on a map and in a file."""
MAX_FLOORS, MAX_HEXES_OF_FLOOR, MAX_FLOOR_LEVELS = 5000, 200_000, 500


def require_few_enough_floors(floors: Collection[Floor]) -> None:
    if len(floors) > MAX_FLOORS:
        raise Refusal(f"A map holds at most {MAX_FLOORS:,} floors.")
    if sum(len(floor.hexes) for floor in floors) > MAX_HEXES_OF_FLOOR:
        raise Refusal(f"A map's floors cover at most {MAX_HEXES_OF_FLOOR:,} hexes in all.")
    if len({floor.elevation for floor in floors}) > MAX_FLOOR_LEVELS:
        raise Refusal(f"A map's floors are at no more than {MAX_FLOOR_LEVELS} elevations.")


class Selection(NamedTuple):
    walls: list[Wall]
    objects: list[MapObject]
    tokens: list[Token]
    scenery: dict[int, Scenery]
    floors: list[Floor]
    lights: list[Light]

    @classmethod
    def of(cls, context: AnyContext, command: SelectionCommand) -> "Selection":
        board, chosen = context.board, cls([], [], [], {}, [], [])
        for target in dict.fromkeys(command.targets):
            if target in board.walls:
                chosen.walls.append(board.walls[target])
            elif target in board.objects:
                chosen.objects.append(board.objects[target])
            elif target in board.floors:
                chosen.floors.append(board.floors[target])
            elif target in board.lights:
                chosen.lights.append(board.lights[target])
            elif target in context.tokens:
                chosen.tokens.append(context.tokens[target])
            else:
                raise Refusal(f'There is no wall, object or token "{target}".')
        for index in sorted(command.scenery):
            if index >= len(board.scenery):
                raise Refusal(f"There is no scenery number {index}.")
            chosen.scenery[index] = board.scenery[index]
        if not any(chosen):
            raise Refusal('Nothing is selected: give "targets" or "scenery".')
        return chosen

    @property
    def words(self) -> str:
        things: list[Thing] = [*self.walls, *self.objects, *self.floors]
        if len(things) == 1 and not (self.tokens or self.scenery or self.lights):
            return f"the {display_name(things[0])}"
        return count_in_words([*self.tokens, *things, *self.lights, *self.scenery.values()])


def count_in_words(things: Iterable[Thing | Token | Scenery | Light]) -> str:
    """
    >>> count_in_words(Scenery(look, (Point(0, 0),)) for look in ("tiles", "light", "grass"))
    '2 painted areas and a glow'
    """
    match things := list(things):
        case [Wall() | MapObject() | Floor() as thing] if thing.name:
            return _one("secret door" if isinstance(thing, Wall) and thing.secret else thing.name)
    counts = Counter(map(_noun, things))
    return listed(f"{n} {noun}s" if n > 1 else _one(noun) for noun, n in counts.items())


def _one(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _noun(thing: Thing | Token | Scenery | Light) -> str:
    if isinstance(thing, Light):
        return "lamp"
    if isinstance(thing, Scenery):
        return "glow" if thing.look == "light" else "painted area"
    if isinstance(thing, Floor):
        return "floor"
    if isinstance(thing, Wall):
        return thing.kind
    return "object" if isinstance(thing, MapObject) else "token"


def log_for_gm(context: AnyContext, action: str) -> None:
    """Logs an edit for the GM alone, since it may involve a secret door or unexplored ground."""
    context.log(Secret(GM_ONLY, f"The GM {action}."), tone="gm")


def within_bounds(*points: Point) -> None:
    if any(abs(value) > MAX_NUMBER for point in points for value in point):
        raise Refusal(f"Nothing can be further than {MAX_NUMBER} hexes from the middle of the map.")


class EditSession:
    def __init__(self, context: AnyContext) -> None:
        self.context, board = context, context.board
        self.walls, self.objects = dict(board.walls), dict(board.objects)
        self.scenery, self.floors = list(board.scenery), dict(board.floors)
        self.lights = dict(board.lights)

    def new_id(self, stem: str) -> str:
        walls, tokens = self.context.board.walls, self.context.tokens
        taken = (self.walls, self.objects, self.floors, self.lights, walls, tokens)
        return random_id(self.context, stem, lambda key: any(key in ids for ids in taken))

    def put_wall(self, wall: Wall) -> None:
        within_bounds(wall.start, wall.end)
        self.walls[wall.id] = wall

    def put_object(self, thing: MapObject) -> None:
        for cell in thing.hexes:
            self.context.on_map(cell)
        self.objects[thing.id] = thing

    def put_light(self, lamp: Light) -> None:
        self.context.on_map(lamp.at)
        self.lights[lamp.id] = lamp
        if len(self.lights) > MAX_LIGHTS:
            raise Refusal(f"A map holds at most {MAX_LIGHTS:,} lamps.")

    def put_floor(self, floor: Floor) -> None:
        """Adds or changes a floor. It replaces others in its hexes at the same elevation."""
        within_bounds(Point(floor.elevation, 0), *(Point(*cell) for cell in floor.hexes))
        cells = set(floor.hexes)
        for other in list(self.floors.values()):
            is_level = abs(other.elevation - floor.elevation) < 1e-6 and other.id != floor.id
            if is_level and not cells.isdisjoint(other.hexes):
                self.floors[other.id] = other.with_hexes(c for c in other.hexes if c not in cells)
        self.floors[floor.id] = floor

    def finish(self) -> None:
        context, board = self.context, self.context.board
        for noun, things in (("walls", self.walls), ("objects", self.objects)):
            if len(things) > MAX_THINGS:
                raise Refusal(f"A map holds at most {MAX_THINGS:,} {noun}.")
        if len(self.scenery) > MAX_THINGS:
            raise Refusal(f"A map holds at most {MAX_THINGS:,} pieces of scenery.")
        self.floors = {key: floor for key, floor in self.floors.items() if floor.hexes}
        require_few_enough_floors(self.floors.values())
        self._protect_pending_targets()
        parts = {
            "walls": self.walls,
            "objects": self.objects,
            "scenery": tuple(self.scenery),
            "floors": self.floors,
            "lights": self.lights,
        }
        changed = {name: part for name, part in parts.items() if part != getattr(board, name)}
        if changed:
            # A plain copy drops the spatial indexes, which would otherwise be stale.
            context.update(board=replace(board, **changed))

    def _protect_pending_targets(self) -> None:
        """Refuses to change a thing that a waiting attack or knockback is aimed at."""
        for name in _names(msgspec.to_builtins(self.context.fight.agenda)):
            before = self.context.thing(name)
            after = self.walls.get(name) or self.objects.get(name) or self.floors.get(name)
            if before and (not after or _place(after) != _place(before)):
                raise Refusal(
                    f"An action on the {display_name(before)} is waiting; that comes first."
                )


def _place(thing: Thing) -> object:
    if isinstance(thing, Floor):
        return thing.hexes, thing.elevation
    return (thing.start, thing.end, thing.is_open) if isinstance(thing, Wall) else thing.hexes


def _names(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _names(part)
