"""Lays a plan out on hexes, and returns it as a scenario."""

import math
from collections import Counter
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from hexfall.importers.maps import wall_cleanup
from hexfall.importers.maps.files import clip_walls
from hexfall.importers.maps.plan import Grid, Pair, Plan, Segment, count_text, require_wall_limit
from hexfall.scenarios.scenario_reader import JsonObject, scenario_from
from hexfall_rules.board.board import Board
from hexfall_rules.board.decor import FLAT_TOP_ROTATION, rotate_point
from hexfall_rules.board.features import MATERIALS, Wall
from hexfall_rules.board.hexes import ORIGIN, ROW, Hex, Point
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
    shown = [rotate_point(corner, FLAT_TOP_ROTATION * grid.flat_topped) for corner in corners]
    low, high = ([round(end(axis), 4) for axis in zip(*shown, strict=True)] for end in (min, max))
    across, down = high[0] - low[0], high[1] - low[1]
    if max(across, down) > MAX_HEXES_ACROSS + 0.01 or min(across, down) < 0.99:
        raise Refusal(
            f"A map is from 1 to {MAX_HEXES_ACROSS} hexes each way. At that scale, this one "
            f"would be {across:,.1f} by {down:,.1f}."
        )

    walls = _walls(plan, choices, transform, notes)
    board: JsonObject = {
        "radius": math.ceil(max(math.hypot(*corner) for corner in corners) / ROW) + 1,
        "corners": [low, high],
        "flat_topped": grid.flat_topped,
        "walls": walls,
    }
    if plan.art:
        is_printed = plan.has_hexes and plan.source == "picture" and scale == 1
        board["picture"] = {
            "id": PICTURE,
            "width": plan.art.image.width,
            "height": plan.art.image.height,
            "printed_grid": is_printed if choices.printed is None else choices.printed,
            **dict(zip(("top_left", "top_right", "bottom_left"), map(list, corners), strict=False)),
        }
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
    walls, doors, windows = (count_text(kinds[kind], kind) for kind in ("wall", "door", "window"))
    return f"{walls}, {doors} and {windows}" if kinds else "no walls"


def _walls(
    plan: Plan, choices: ImportOptions, transform: PlanTransform, notes: list[str]
) -> list[JsonObject]:
    segments, dropped = clip_walls(plan, choices.shift)
    segments, closed, doorways = wall_cleanup.join_walls(segments)
    require_wall_limit(len(segments))
    notes += dropped
    if closed:
        notes.append(f"Welded, so that sight cannot slip through: {count_text(closed, 'joint')}.")
    if doorways:
        notes.append(f"Cleared of a wall drawn through it: {count_text(doorways, 'doorway')}.")
    for material in (choices.walls, choices.doors):
        if normalise_keyword(material) not in MATERIALS:
            raise Refusal(f'"{material}" is not a material. These are: {", ".join(MATERIALS)}.')
    # Sort by position, so that ids do not reveal which walls are secret doors.
    ends = sorted((transform(each.start), transform(each.end), each) for each in segments)
    long_enough = (each for each in ends if math.dist(*each[:2]) >= MIN_WALL_LENGTH)
    return [
        {"id": f"wall_{number}", "from": list(start), "to": list(end), **_build(segment, choices)}
        for number, (start, end, segment) in enumerate(long_enough, 1)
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
        name, material = name if kind == "door" else "curtain", "cloth"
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
    crossed = ([met.wall for met in board.walls_across(a, b, 0)] for a, b in steps)
    return any(door in walls and all(wall.kind == "door" for wall in walls) for walls in crossed)
