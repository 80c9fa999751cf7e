"""A map with work under way on it. Every edit ends here, where the limits are kept."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from hexfall_rules.board.hexes import Point
from hexfall_rules.board.things import MapObject, Scenery, Wall, called
from hexfall_rules.play.building.commands import OnSelection
from hexfall_rules.play.events import GM_ONLY, Refusal, Secret
from hexfall_rules.play.fight import Token
from hexfall_rules.play.scene import AnyScene
from hexfall_rules.values import LARGEST

MOST_THINGS = 50_000
"""Each of walls, objects and scenery, on a map and in a file."""


class Selection(NamedTuple):
    walls: list[Wall]
    objects: list[MapObject]
    tokens: list[Token]
    scenery: dict[int, Scenery]

    @classmethod
    def of(cls, scene: AnyScene, command: OnSelection) -> "Selection":
        board, chosen = scene.board, cls([], [], [], {})
        for target in dict.fromkeys(command.targets):
            if target in board.walls:
                chosen.walls.append(board.walls[target])
            elif target in board.objects:
                chosen.objects.append(board.objects[target])
            elif target in scene.tokens:
                chosen.tokens.append(scene.tokens[target])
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
        things: list[Wall | MapObject] = [*self.walls, *self.objects]
        if len(things) == 1 and not (self.tokens or self.scenery):
            return f"the {called(things[0])}"
        return tally([*self.tokens, *things, *self.scenery.values()])


def tally(things: Iterable[Wall | MapObject | Token | Scenery]) -> str:
    """
    >>> tally(Scenery(look, (Point(0, 0),)) for look in ("tiles", "light", "grass"))
    '2 floors and a light'
    """
    match things := list(things):
        case [Wall() | MapObject() as thing] if thing.name:
            return _one("secret door" if isinstance(thing, Wall) and thing.secret else thing.name)
    counts = Counter(map(_noun, things))
    *first, last = [f"{n} {noun}s" if n > 1 else _one(noun) for noun, n in counts.items()]
    return f"{', '.join(first)} and {last}" if first else last


def _one(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _noun(thing: Wall | MapObject | Token | Scenery) -> str:
    if isinstance(thing, Scenery):
        return "light" if thing.look == "light" else "floor"
    if isinstance(thing, Wall):
        return thing.kind
    return "object" if isinstance(thing, MapObject) else "token"


def tell_gm(scene: AnyScene, deed: str) -> None:
    """Players are not told, since it may be a secret door, or ground that they have not seen."""
    scene.tell(Secret(GM_ONLY, f"The GM {deed}."), tone="gm")


def within_bounds(*points: Point) -> None:
    if any(abs(value) > LARGEST for point in points for value in point):
        raise Refusal(f"Nothing can be further than {LARGEST} hexes from the middle of the map.")


class Site:
    def __init__(self, scene: AnyScene) -> None:
        self.scene, board = scene, scene.board
        self.walls, self.objects = dict(board.walls), dict(board.objects)
        self.scenery = list(board.scenery)

    def fresh_id(self, stem: str) -> str:
        """By chance, so that the ids that players see do not count those that they do not."""
        scene = self.scene
        names = (f"{stem}-{number:06}" for number in count(scene.dice.chance(10**6)))
        taken = (self.walls, self.objects, scene.board.walls, scene.tokens)
        return next(name for name in names if not any(name in ids for ids in taken))

    def put_wall(self, wall: Wall) -> None:
        within_bounds(wall.start, wall.end)
        self.walls[wall.id] = wall

    def put_object(self, thing: MapObject) -> None:
        for cell in thing.hexes:
            self.scene.on_map(cell)
        self.objects[thing.id] = thing

    def finish(self) -> None:
        scene, board = self.scene, self.scene.board
        for noun, things in (("walls", self.walls), ("objects", self.objects)):
            if len(things) > MOST_THINGS:
                raise Refusal(f"A map holds at most {MOST_THINGS:,} {noun}.")
        if len(self.scenery) > MOST_THINGS:
            raise Refusal(f"A map holds at most {MOST_THINGS:,} pieces of scenery.")
        self._spare_what_is_awaited()
        parts = {"walls": self.walls, "objects": self.objects, "scenery": tuple(self.scenery)}
        changed = {name: part for name, part in parts.items() if part != getattr(board, name)}
        if changed:
            # A plain copy has no indexes, so none can be left holding what has moved or gone.
            scene.update(board=replace(board, **changed))

    def _spare_what_is_awaited(self) -> None:
        """A waiting attack or knockback must find its wall or object as it was aimed at."""
        for name in _names(msgspec.to_builtins(self.scene.fight.agenda)):
            before = self.scene.thing(name)
            after = self.walls.get(name) or self.objects.get(name)
            if before and (not after or _place(after) != _place(before)):
                raise Refusal(f"An action on the {called(before)} is waiting; that comes first.")


def _place(thing: Wall | MapObject) -> object:
    return (thing.start, thing.end, thing.is_open) if isinstance(thing, Wall) else thing.hexes


def _names(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _names(part)
