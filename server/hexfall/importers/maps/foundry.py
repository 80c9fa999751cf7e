"""Reads a scene that Foundry VTT exported, in any of its versions."""

import math
from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta, Struct

from hexfall.importers.maps import lighting
from hexfall.importers.maps.foundry_levels import (
    SLACK,
    Level,
    SceneHeights,
    Span,
    first_number,
    picture_named,
)
from hexfall.importers.maps.plan import (
    STOREY_HEIGHT,
    Coordinate,
    Extent,
    Grid,
    Kind,
    Lamp,
    Pair,
    Plan,
    Segment,
    Storey,
    count_text,
    dig,
    listed,
    require_wall_limit,
)
from hexfall_rules.board.features import DoorState
from hexfall_rules.board.hexes import ROW
from hexfall_rules.board.lights import Daylight
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.parsing import read

DEFAULT_PADDING, DEFAULT_SIZE = 0.25, 100
ROWS, COLUMNS, EVEN = (2, 3), (4, 5), (3, 5)
"""Types of hex grid."""
LIMITED, BLOCKS, BY_DISTANCE = 10, 20, (30, 40)
CLEAR = (0, *BY_DISTANCE)
OLD_SIGHT: dict[int | None, int] = {0: 0, 2: LIMITED}
STATES: dict[int | None, DoorState] = {1: "open", 2: "locked"}
LEFT_OUT = ("token", "drawing", "note", "sound", "template", "region")
APPROXIMATED = {
    "limited": "limited sight, which here is blocked",
    "by_distance": "sight that depends on distance, which here is clear",
    "one_way": "a one-way effect, which here works both ways",
    "on_no_level": "heights that are on no level, and so no place here",
}


class SceneGrid(Struct):
    size: Extent = DEFAULT_SIZE
    type: int = 1


class Background(Struct):
    src: str = ""
    offsetx: Coordinate | None = None
    offsety: Coordinate | None = None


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
    flags: Any = None


def is_scene(keys: set[str]) -> bool:
    return len(keys & {"width", "height", "walls", "grid"}) >= 2 and bool(keys & {"walls", "grid"})


def read_foundry(document: dict[str, Any], level: int | None) -> Plan:
    """Returns a scene's plan. `level` counts from 1, and with None each level is a storey."""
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
    heights = SceneHeights(document)
    levels = heights.levels()
    if level and level > len(levels):
        raise Refusal(f"The scene has no level {level}.")
    parts = [Plan("foundry", plan.size, picture_name=each.picture_name) for each in levels]

    def in_squares(x: float, y: float) -> Pair:
        return (x - left) / grid.size, (y - top) / grid.size

    approximated: Counter[str] = Counter()
    for wall in plan.readable(scene.walls, SceneWall, "wall"):
        start, end = in_squares(*wall.c[:2]), in_squares(*wall.c[2:])
        sight = OLD_SIGHT.get(wall.sense, BLOCKS) if wall.sight is None else wall.sight
        is_clear, passable = sight in CLEAR, wall.move == 0
        if wall.door in (1, 2):
            state, secret = STATES.get(wall.ds, "closed"), wall.door == 2
            segment = Segment(start, end, "door", state, secret, is_clear, passable)
        elif is_clear and passable:
            plan.inert.append(Segment(start, end, "window"))
            continue
        else:
            kind: Kind = "window" if is_clear else "wall"
            segment = Segment(start, end, kind, passable=passable)
        plan.segments.append(segment)
        span = heights.of_wall(wall.flags)
        spans = [each.part_of(span, wall.levels) for each in levels]
        for part, on_it in zip(parts, spans, strict=True):
            if on_it:
                part.segments.append(_between(segment, on_it))
        approximated.update(on_no_level=not any(spans))
        approximated.update(
            limited=sight == LIMITED, by_distance=sight in BY_DISTANCE, one_way=bool(wall.dir)
        )

    for key, number in (+approximated).items():
        plan.notes.append(f"In Foundry, {count_text(number, 'wall')} had {APPROXIMATED[key]}.")
    plan.leave_out("light-or-sound wall", plan.inert)
    for noun in LEFT_OUT:
        plan.leave_out(noun, document.get(f"{noun}s"))
    plan.light = _daylight(document)
    lights = list(listed(document.get("lights")))
    for written in lights:
        if lamp := _lamp(written, heights.units_per_square, in_squares):
            for index in heights.levels_holding(levels, written):
                parts[index].lamps.append(lamp)
    if unlit := sum(not _lamp(each, 1, in_squares) for each in lights):
        plan.notes.append(f"Not shining, and so left out: {count_text(unlit, 'light')}.")

    ground = max((n for n, each in enumerate(levels) if each.bottom <= SLACK), default=0)
    own = picture_named((scene.background and scene.background.src) or scene.img)
    parts[ground].picture_name = parts[ground].picture_name or own
    tiles = list(listed(document.get("tiles")))
    for index, part in enumerate(parts if len(parts) > 1 else ()):
        its_tiles = [each for each in tiles if index in heights.levels_holding(levels, each)]
        if not part.picture_name and (tile := _floor_tile(part, its_tiles, in_squares)):
            tiles.remove(tile)
    plan.leave_out("tile", tiles)
    _keep_levels(plan, levels, parts, ground, level)
    return plan


def _between(segment: Segment, span: Span) -> Segment:
    foot, top = span
    height = STOREY_HEIGHT if top == math.inf else top - foot
    return segment._replace(foot=round(foot, 3), height=round(height, 3))


def _daylight(document: dict[str, Any]) -> Daylight:
    """From version 12 the darkness and the global light are in `environment`."""
    surroundings = document.get("environment")
    darkness = first_number(dig(surroundings, "darknesslevel"), document.get("darkness")) or 0
    everywhere = dig(surroundings, "globallight")
    is_on = dig(everywhere, "enabled") or document.get("globallight") is True
    most = first_number(dig(everywhere, "darkness", "max"), document.get("globallightthreshold"))
    is_lit = is_on and (most is None or darkness <= most)
    return lighting.daylight(min(darkness, lighting.DIM) if is_lit else darkness)


def _lamp(written: Any, units: float, in_squares: Callable[[float, float], Pair]) -> Lamp | None:
    """Before version 9 a light's radii and colour are not in a `config`."""
    config = dig(written, "config") or written
    x, y = (first_number(dig(written, axis)) for axis in "xy")
    radius = max(first_number(dig(config, key)) or 0 for key in ("dim", "bright"))
    if x is None or y is None or radius <= 0 or dig(written, "hidden") or dig(config, "negative"):
        return None
    colour = lighting.colour_of(dig(config, "color") or dig(config, "tintcolor"))
    return Lamp(in_squares(x, y), radius / units, colour)


def _floor_tile(part: Plan, tiles: list[Any], in_squares: Callable[[float, float], Pair]) -> Any:
    """Makes a level's largest upright tile its picture, and returns that tile."""
    best, most = None, 0.0
    for tile in tiles:
        x, y, w, h = (first_number(dig(tile, key)) or 0 for key in ("x", "y", "width", "height"))
        name = picture_named(dig(tile, "texture", "src") or dig(tile, "img"))
        (left, top), (right, bottom) = in_squares(x, y), in_squares(x + w, y + h)
        is_usable = name and min(right - left, bottom - top) >= 1 and not dig(tile, "rotation")
        if is_usable and w * h > most:
            best, most = tile, w * h
            part.picture_name, part.picture_box = name, ((left, top), (right - left, bottom - top))
    return best


def _keep_levels(
    plan: Plan, levels: list[Level], parts: list[Plan], ground: int, number: int | None
) -> None:
    """Gives the plan its storeys, or else the contents of its only level or of the chosen one."""
    if len(levels) > 1:
        plan.levels = [each.name[:100] or f"Level {n}" for n, each in enumerate(levels, 1)]
    if len(levels) > 1 and not number:
        plan.storeys = [
            Storey(name, part, round(each.bottom - levels[0].bottom, 3), is_whole=n <= ground)
            for n, (name, part, each) in enumerate(zip(plan.levels, parts, levels, strict=True))
        ]
        return
    part = parts[(number or 1) - 1]
    plan.segments, plan.lamps = part.segments, part.lamps
    plan.picture_name, plan.picture_box = part.picture_name, part.picture_box
    if len(levels) > 1:
        plan.notes.append(f"The scene has {len(levels)} levels. The others were left out.")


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
