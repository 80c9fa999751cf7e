"""Reads a scene that Foundry VTT exported, in any of its versions."""

import math
from collections import Counter
from typing import Annotated, Any
from urllib.parse import unquote

from msgspec import Meta, Struct

from hexfall.importers.maps.plan import (
    Coordinate,
    Extent,
    Grid,
    Kind,
    Pair,
    Plan,
    Segment,
    count_text,
    file_name,
    require_wall_limit,
)
from hexfall_rules.board.features import DoorState
from hexfall_rules.board.hexes import ROW
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.parsing import read

DEFAULT_PADDING, DEFAULT_SIZE = 0.25, 100
ROWS, COLUMNS, EVEN = (2, 3), (4, 5), (3, 5)
"""Types of hex grid."""
LIMITED, BLOCKS, BY_DISTANCE = 10, 20, (30, 40)
CLEAR = (0, *BY_DISTANCE)
OLD_SIGHT: dict[int | None, int] = {0: 0, 2: LIMITED}
STATES: dict[int | None, DoorState] = {1: "open", 2: "locked"}
LEFT_OUT = ("token", "light", "tile", "drawing", "note", "sound", "template", "region")
APPROXIMATED = {
    "limited": "limited sight, which here is blocked",
    "by_distance": "sight that depends on distance, which here is clear",
    "one_way": "a one-way effect, which here works both ways",
}


class SceneGrid(Struct):
    size: Extent = DEFAULT_SIZE
    type: int = 1


class Background(Struct):
    src: str = ""
    offsetx: Coordinate | None = None
    offsety: Coordinate | None = None


class Level(Struct):
    _id: str = ""
    name: str = ""
    background: Background | None = None


class Scene(Struct):
    """A Foundry scene, with its keys in lower case."""

    width: Extent
    height: Extent
    name: str = ""
    padding: Annotated[float, Meta(ge=0, le=10)] | None = None
    grid: SceneGrid | Extent | None = None
    gridtype: int | None = None
    shiftx: Coordinate | None = None
    shifty: Coordinate | None = None
    img: str = ""
    background: Background | None = None
    levels: list[Level] | None = None
    walls: list[Any] | None = None
    flags: Any = None


class SceneWall(Struct):
    c: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    move: int | None = None
    sight: int | None = None
    sense: int | None = None
    door: int | None = None
    ds: int | None = None
    dir: int | None = None
    levels: list[str] | None = None


def is_scene(keys: set[str]) -> bool:
    return len(keys & {"width", "height", "walls", "grid"}) >= 2 and bool(keys & {"walls", "grid"})


def read_foundry(document: dict[str, Any], level: int | None) -> Plan:
    """Returns a scene's plan. `level` counts from 1, and None reads the walls of every level."""
    scene = read(document, Scene, "The Foundry scene")
    require_wall_limit(len(scene.walls or ()))
    grid = _grid(scene)
    plan = Plan("foundry", (scene.width / grid.size, scene.height / grid.size), scene.name)
    left, top = _lay_grid(plan, scene, grid)
    for key, usual in (("grid", f"{DEFAULT_SIZE} pixels"), ("padding", f"{DEFAULT_PADDING:.0%}")):
        if getattr(scene, key) is None:
            plan.notes.append(
                f"The scene gives no {key}, so it was read as {usual}. "
                "Check that its walls sit on the art."
            )
    chosen = _choose_level(plan, scene, level)

    approximated: Counter[str] = Counter()
    for wall in plan.readable(scene.walls, SceneWall, "wall"):
        if chosen and wall.levels and chosen._id not in wall.levels:
            continue
        start, end = (
            ((x - left) / grid.size, (y - top) / grid.size) for x, y in (wall.c[:2], wall.c[2:])
        )
        sight = OLD_SIGHT.get(wall.sense, BLOCKS) if wall.sight is None else wall.sight
        is_clear, passable = sight in CLEAR, wall.move == 0
        if wall.door in (1, 2):
            state, secret = STATES.get(wall.ds, "closed"), wall.door == 2
            plan.segments.append(Segment(start, end, "door", state, secret, is_clear, passable))
        elif is_clear and passable:
            plan.inert.append(Segment(start, end, "window"))
            continue
        else:
            kind: Kind = "window" if is_clear else "wall"
            plan.segments.append(Segment(start, end, kind, passable=passable))
        approximated.update(
            limited=sight == LIMITED, by_distance=sight in BY_DISTANCE, one_way=bool(wall.dir)
        )

    for key, number in (+approximated).items():
        plan.notes.append(f"In Foundry, {count_text(number, 'wall')} had {APPROXIMATED[key]}.")
    plan.leave_out("light-or-sound wall", plan.inert)
    for noun in LEFT_OUT:
        plan.leave_out(noun, document.get(f"{noun}s"))
    return plan


def _grid(scene: Scene) -> SceneGrid:
    if isinstance(scene.grid, SceneGrid):
        return scene.grid
    return SceneGrid(scene.grid or DEFAULT_SIZE, 1 if scene.gridtype is None else scene.gridtype)


def _has_old_hexes(scene: Scene) -> bool:
    """Whether the scene is from before version 10, when hexes were measured from point to point."""
    match scene.flags:
        case {"core": {"legacyHex": True}}:
            return True
    return not isinstance(scene.grid, SceneGrid)


def _lay_grid(plan: Plan, scene: Scene, grid: SceneGrid) -> Pair:
    """Sets the plan's grid, and returns the picture's top left in the walls' pixel coordinates."""
    padding = DEFAULT_PADDING if scene.padding is None else scene.padding
    is_hexed, is_flat, size = grid.type in ROWS + COLUMNS, grid.type in COLUMNS, grid.size
    is_old = is_hexed and _has_old_hexes(scene)
    step_x = size * ROW if grid.type in COLUMNS and not is_old else size
    step_y = size * ROW if grid.type in ROWS and not is_old else size
    # Foundry multiplies by the reciprocal, which can round up to one more square than dividing.
    columns = math.ceil((padding * scene.width) * (1 / step_x))
    rows = math.ceil((padding * scene.height) * (1 / step_y))
    left, top = columns * step_x, rows * step_y
    if is_hexed and not is_old:
        left += size / 2 if rows % 2 and not is_flat else 0
        top += size / 2 if columns % 2 and is_flat else 0
    background = scene.background or Background()
    left -= background.offsetx or scene.shiftx or 0
    top -= background.offsety or scene.shifty or 0
    if is_hexed:
        across = ROW if is_old else 1
        # The centre of the canvas's first hex, along its line of hexes and then across it.
        along = across / 2 if grid.type in EVEN else 0.0
        out = across / math.sqrt(3)
        x, y = (out, along) if is_flat else (along, out)
        plan.grid = Grid.regular(across, is_flat, (x - left / size, y - top / size))
        plan.has_hexes = True
        plan.notes.append("The scene has hexes of its own. Check that its walls sit on the art.")
    return left, top


def _choose_level(plan: Plan, scene: Scene, number: int | None) -> Level | None:
    levels = scene.levels or []
    if number and number > max(1, len(levels)):
        raise Refusal(f"The scene has no level {number}.")
    chosen = levels[number - 1] if number and levels else None
    backgrounds = (
        *(each.background for each in ([chosen] if chosen else levels)),
        scene.background,
    )
    named = next((each.src for each in backgrounds if each and each.src), scene.img)
    plan.picture_name = "" if named.startswith("data:") else file_name(unquote(named))
    if len(levels) > 1:
        plan.levels = [each.name[:100] or f"Level {n}" for n, each in enumerate(levels, 1)]
        plan.notes.append(
            f"The scene has {len(levels)} levels, and a map has one. "
            + ("The others were left out." if chosen else "The walls of all of them were read.")
        )
    return chosen
