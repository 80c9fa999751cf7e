"""Lays a plan out on hexes, and returns it as a scenario."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, repeat
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from hexfall.importers.maps import footprints, lighting, wall_cleanup
from hexfall.importers.maps.files import clip_walls
from hexfall.importers.maps.plan import (
    MAX_STOREYS,
    STOREY_HEIGHT,
    Grid,
    Pair,
    Plan,
    Segment,
    Storey,
    count_text,
    require_wall_limit,
)
from hexfall.scenarios.scenario_reader import JsonObject, scenario_from
from hexfall_rules.board.board import Board
from hexfall_rules.board.decor import FLAT_TOP_ROTATION, rotate_point
from hexfall_rules.board.features import MATERIALS, MAX_FLOOR_HEXES, Wall
from hexfall_rules.board.hexes import ORIGIN, ROW, Hex, Point
from hexfall_rules.board.lights import MAX_LIGHTS
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.values import Label, Value

MAX_HEXES_ACROSS = 500
MIN_WALL_LENGTH = 0.0011
PICTURE = "art"
"""The id of a laid-out map's picture, until it is stored."""


class ImportOptions(Value, frozen=True):
    """The GM's options for an import. Lengths are in the plan's units."""

    title: Label = ""
    scale: Annotated[float, Meta(ge=0.01, le=100)] = 1
    """The number of hexes for each hex of the default grid."""
    grid: Grid | None = None
    """An explicit grid, which overrides `scale`."""
    printed: bool | None = None
    """Whether the picture shows this grid itself, so that none is drawn over it."""
    shift: Pair = (0, 0)
    """Moves the walls on the picture."""
    level: Annotated[int, Meta(ge=1)] | None = None
    offsets: Annotated[tuple[Pair, ...], Meta(max_length=MAX_STOREYS)] = ()
    """Moves each storey, from the lowest, with its walls and picture."""
    floors: Label = "wood"
    walls: Label = "brick"
    doors: Label = "outside_door"
    windows: Literal["window", "open_door"] = "window"
    ruleset: Label = "hero5"


class MapLayout(NamedTuple):
    scenario: JsonObject
    found: str
    notes: list[str]


class PlanTransform:
    """Converts a plan's points to board coordinates, with the picture's centre in hex [0, 0]."""

    def __init__(self, grid: Grid, size: Pair) -> None:
        self._grid, self._middle = grid, ORIGIN.centre
        self._area = grid.q[0] * grid.r[1] - grid.q[1] * grid.r[0]
        if self._area < 1e-12:
            raise Refusal("Those marks make no grid: they are in a line, or the wrong way round.")
        self._middle = Hex.containing(self((size[0] / 2, size[1] / 2))).centre

    def __call__(self, point: Pair) -> Point:
        (origin_x, origin_y), (qx, qy), (rx, ry) = self._grid.origin, self._grid.q, self._grid.r
        x, y = point[0] - origin_x, point[1] - origin_y
        q, r = (x * ry - y * rx) / self._area, (y * qx - x * qy) / self._area
        return Point(round(q + r / 2 - self._middle.x, 6), round(r * ROW - self._middle.y, 6))


def default_grid(plan: Plan, scale: float = 1) -> Grid:
    grid = plan.grid
    origin, q, r = ((x / scale, y / scale) for x, y in (grid.origin, grid.q, grid.r))
    return Grid(origin, q, r, grid.flat_topped)


def fitting_scale(plan: Plan) -> float:
    """Returns a scale of 1, or less if the map would otherwise be too big."""
    across = max(plan.size) / math.hypot(*plan.grid.q)
    return 1 if across <= MAX_HEXES_ACROSS else 1 / math.ceil(across / MAX_HEXES_ACROSS)


def lay_out(plan: Plan, choices: ImportOptions) -> MapLayout:
    notes = list(plan.notes)
    scale = choices.scale
    if not choices.grid and scale == 1 and (scale := fitting_scale(plan)) < 1:
        notes.append(f"The map is very large, so each hex covers {round(1 / scale)} squares.")
    grid = choices.grid or default_grid(plan, scale)
    transform, (width, height) = PlanTransform(grid, plan.size), plan.size
    corners = [transform(corner) for corner in ((0, 0), (width, 0), (0, height), (width, height))]
    rotation = FLAT_TOP_ROTATION if grid.flat_topped else 0
    shown = [rotate_point(corner, rotation) for corner in corners]
    low, high = ([round(end(axis), 4) for axis in zip(*shown, strict=True)] for end in (min, max))
    across, down = high[0] - low[0], high[1] - low[1]
    if max(across, down) > MAX_HEXES_ACROSS + 0.01 or min(across, down) < 0.99:
        raise Refusal(
            f"A map is from 1 to {MAX_HEXES_ACROSS} hexes each way. At that scale, this one "
            f"would be {across:,.1f} by {down:,.1f}."
        )

    board: JsonObject = {
        "radius": math.ceil(max(math.hypot(*corner) for corner in corners) / ROW) + 1,
        "corners": [low, high],
        "flat_topped": grid.flat_topped,
        "light": plan.light,
        **{key: [] for key in ("walls", "lights", "floors", "storey_pictures")},
    }
    is_printed = plan.has_hexes and plan.source == "picture" and scale == 1
    is_printed = is_printed if choices.printed is None else choices.printed
    for storey, (x, y) in zip(plan.layers, chain(choices.offsets, repeat((0, 0))), strict=False):
        moved = replace(storey, offset=(storey.offset[0] + x, storey.offset[1] + y))
        found = _add_storey(board, moved, choices, transform, is_printed)
        notes += (f"{storey.name}: {note}" if plan.storeys else note for note in found)
    require_wall_limit(len(board["walls"]))
    _keep_lamps_on_the_map(board, notes)
    for key, stem in (("walls", "wall"), ("lights", "light"), ("floors", "floor")):
        board[key] = [{"id": f"{stem}_{n}"} | each for n, each in enumerate(board[key], 1)]
    if plan.storeys:
        notes.append("Nothing joins the storeys yet. Add stairs, and any roof, with the editor.")
    title = choices.title or plan.title
    written = {"title": title, "ruleset": choices.ruleset, "map": board, "tokens": []}
    checked = scenario_from(written).table.fight.board
    if narrow := sum(not _is_passable(checked, door) for door in _doors(checked)):
        notes.append(
            f"At this scale no step leads through {count_text(narrow, 'door')}. Choose more hexes "
            "to a square, or move the walls there with the editor."
        )
    return MapLayout(written, f"{across:.0f} by {down:.0f} hexes, with {contents(checked)}.", notes)


def contents(board: Board) -> str:
    kinds = Counter(wall.kind for wall in board.walls.values())
    found = [count_text(kinds[kind], kind) for kind in ("wall", "door", "window")]
    *first, last = (found if kinds else ["no walls"]) + [
        count_text(len(things), noun)
        for noun, things in (("lamp", board.lights), ("floor", board.floors))
        if things
    ]
    return f"{', '.join(first)} and {last}" if first else last


def _add_storey(
    board: JsonObject,
    storey: Storey,
    choices: ImportOptions,
    transform: PlanTransform,
    is_printed: bool,
) -> list[str]:
    """Adds a storey's walls, lamps, picture and floor to a map. Returns the notes on it."""
    plan, notes = storey.plan, list[str]()

    def placed(point: Pair) -> Point:
        return transform((point[0] + storey.offset[0], point[1] + storey.offset[1]))

    walls = _walls(storey, choices, placed, notes)
    board["walls"] += walls
    dx, dy = choices.shift
    lamps = [lamp._replace(at=(lamp.at[0] + dx, lamp.at[1] + dy)) for lamp in plan.lamps]
    base = {"base": storey.base} if storey.base else {}
    board["lights"] += (each | base for each in lighting.place_lamps(lamps, walls, placed))

    (x, y), (width, height) = storey.picture_box
    corners = [transform(corner) for corner in ((x, y), (x + width, y), (x, y + height))]
    if plan.art:
        picture = {
            "id": PICTURE,
            "width": plan.art.image.width,
            "height": plan.art.image.height,
            "printed_grid": is_printed,
            **dict(zip(("top_left", "top_right", "bottom_left"), map(list, corners), strict=True)),
        }
        if storey.base:
            board["storey_pictures"].append(base | {"picture": picture})
        else:
            board["picture"] = picture
    if storey.base:
        board["floors"] += _floors(storey, corners, walls, choices, notes)
    return notes


def _floors(
    storey: Storey,
    corners: list[Point],
    walls: list[JsonObject],
    choices: ImportOptions,
    notes: list[str],
) -> Iterator[JsonObject]:
    """Yields an upper storey's floor: its picture's opaque part, or what its walls enclose."""
    art = storey.plan.art
    is_cut_out = bool(art) and footprints.is_cut_out(art and art.opacity)
    hexes = footprints.hexes_under(corners, art.opacity if art and is_cut_out else None)
    if not (is_cut_out or storey.is_whole):
        if inside := footprints.enclosed(hexes, walls):
            hexes = inside
        else:
            notes.append("No walls enclose it, so its floor covers all of it. Erase any excess.")
    for first in range(0, len(hexes), MAX_FLOOR_HEXES):
        yield {
            "name": "floor",
            "elevation": storey.base,
            "material": choices.floors,
            "hexes": hexes[first : first + MAX_FLOOR_HEXES],
        }


def _keep_lamps_on_the_map(board: JsonObject, notes: list[str]) -> None:
    low, high = (Point(*corner) for corner in board["corners"])
    area = Board(radius=board["radius"], corners=(low, high), flat_topped=board["flat_topped"])
    kept = [lamp for lamp in board["lights"] if Hex(*lamp["at"]) in area]
    if off := len(board["lights"]) - len(kept):
        notes.append(f"Off the picture, and so left out: {count_text(off, 'light')}.")
    if len(kept) > MAX_LIGHTS:
        notes.append(f"A map holds {MAX_LIGHTS:,} lamps, so the smallest were left out.")
        kept.sort(key=lambda lamp: -lamp["radius"])
    board["lights"] = kept[:MAX_LIGHTS]


def _walls(
    storey: Storey, choices: ImportOptions, transform: Callable[[Pair], Point], notes: list[str]
) -> list[JsonObject]:
    clipped, dropped = clip_walls(storey.plan, choices.shift)
    # A wall above another, as over a door, is neither a copy of it nor drawn through it.
    feet = sorted({each.foot for each in clipped})
    joined = [wall_cleanup.join_walls([s for s in clipped if s.foot == foot]) for foot in feet]
    segments = [segment for each in joined for segment in each.segments]
    require_wall_limit(len(segments))
    notes += dropped
    if closed := sum(each.joints for each in joined):
        notes.append(f"Welded, so that sight cannot slip through: {count_text(closed, 'joint')}.")
    if doorways := sum(each.doorways for each in joined):
        notes.append(f"Cleared of a wall drawn through it: {count_text(doorways, 'doorway')}.")
    for material in (choices.walls, choices.doors, choices.floors):
        if normalise_keyword(material) not in MATERIALS:
            raise Refusal(f'"{material}" is not a material. These are: {", ".join(MATERIALS)}.')
    # Sort by position, so that ids do not reveal which walls are secret doors.
    ends = sorted((transform(each.start), transform(each.end), each) for each in segments)
    long_enough = (each for each in ends if math.dist(*each[:2]) >= MIN_WALL_LENGTH)
    return [
        {"from": list(start), "to": list(end), **_build(segment, choices)}
        | ({"base": storey.base + segment.foot} if storey.base + segment.foot else {})
        | ({"height": segment.height} if segment.height != STOREY_HEIGHT else {})
        for start, end, segment in long_enough
    ]


def _build(segment: Segment, choices: ImportOptions) -> JsonObject:
    if segment.kind == "window" and choices.windows == "open_door":
        segment = segment._replace(kind="door", state="open")
    kind, name, material = {
        "wall": ("wall", "wall", choices.walls),
        "object": ("wall", "furniture", "furniture"),
        "window": ("window", "window", "glass"),
        "door": ("door", "door", choices.walls if segment.secret else choices.doors),
    }[segment.kind]
    if segment.passable:
        name = name if kind == "door" else "curtain"
        material = "cloth"
    defense, body = MATERIALS[material := normalise_keyword(material)]
    built = {"kind": kind, "name": name, "material": material, "def": defense, "body": body}
    if kind == "door":
        built |= {"state": segment.state, "secret": segment.secret}
    return built | {key: True for key in ("transparent", "passable") if getattr(segment, key)}


def _doors(board: Board) -> list[Wall]:
    doors = (wall for wall in board.walls.values() if wall.kind == "door")
    return [door for door in doors if not (door.is_open or door.passable)]


def _is_passable(board: Board, door: Wall) -> bool:
    middle = Hex.containing(door.point(door.length / 2))
    steps = ((a, b) for a in (middle, *middle.neighbours()) for b in a.neighbours())
    crossed = ([met.wall for met in board.walls_across(a, b, door.base or 0)] for a, b in steps)
    return any(door in walls and all(wall.kind == "door" for wall in walls) for walls in crossed)
