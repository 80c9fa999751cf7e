"""Detects the format of a map file, and reads it."""

import math
import re
from typing import Any

from hexfall.decoding import decode_text, looks_like_json, parse_json
from hexfall.images import map_tiles
from hexfall.importers.maps import foundry, grid_detection, uvtt, wall_cleanup
from hexfall.importers.maps.plan import Grid, Plan, Segment, count_text
from hexfall.scenarios import scenario_reader
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.parsing import normalise_keys

MAX_BYTES = scenario_reader.MAX_BYTES
MAX_WALL_LENGTH = 250_000
"""Limits the walls' total length, since long walls that all cross are very slow to join."""
DEFAULT_HEXES_ACROSS = 30
MIN_SQUARE_PIXELS = 10
"""In pixels. A name such as "cave 800x600" counts pixels, and not squares."""
KINDS = "a Universal VTT file, a Foundry scene, a scenario, or a PNG, JPEG or WebP picture"

_SQUARES_IN_NAME = re.compile(r"(?<!\d)(\d{1,3}) ?[x×] ?(\d{1,3})(?!\d)", re.IGNORECASE)


def read_map(
    data: bytes,
    name: str = "",
    picture: bytes = b"",
    level: int | None = None,
    *,
    is_lined_up: bool = False,
) -> Plan | scenario_reader.JsonObject:
    """Returns a battle map's plan, or a scenario's document. `picture` is for a battle map."""
    if len(data) + len(picture) > MAX_BYTES:
        raise Refusal(f"A map file is at most {MAX_BYTES // 10**6} MB.")
    if isinstance(plan := read_file(data, name, level, is_lined_up=is_lined_up), Plan):
        if picture:
            ground = [each for each in plan.layers if each.is_whole][-1]
            ground.plan.art = map_tiles.decode_image(picture)
        plan.notes[:0] = about_the_pictures(plan)
    return plan


def read_file(
    data: bytes, name: str, level: int | None = None, *, is_lined_up: bool = False
) -> Plan | scenario_reader.JsonObject:
    """Reads one file, without any picture that belongs with it."""
    if map_tiles.is_picture(data):
        plan = _plain(map_tiles.decode_image(data), name, is_lined_up)
    else:
        document = normalise_keys(_document(data))
        keys = set(document)
        if keys & uvtt.KEYS:
            plan = uvtt.read_uvtt(document)
        elif foundry.is_scene(keys):
            plan = foundry.read_foundry(document, level)
        elif "tokens" in keys or "map" in keys:
            scenario_reader.require_small_enough(document)
            return document
        else:
            raise Refusal(_what_it_is_instead(keys))
    plan.title = _one_line(plan.title) or _one_line(_title_from(name)) or "Imported map"
    return plan


def _document(data: bytes) -> scenario_reader.JsonObject:
    not_a_map = f"This is not a map: it is not {KINDS}."
    text = decode_text(data, not_a_map)
    document = parse_json(text, scenario_reader.MAX_VALUES) if looks_like_json(text) else None
    if not isinstance(document, dict):
        raise Refusal(not_a_map)
    return document


def _what_it_is_instead(keys: set[str]) -> str:
    if {"header", "world"} <= keys:
        return "This is Dungeondraft's own file. Export it from there as Universal VTT."
    if "hexfall_character" in keys:
        return "This is not a map: it is a character."
    return "This is not a map: it is JSON, but not Universal VTT, a Foundry scene or a scenario."


def _one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+", " ", text[:100]).strip()


def _title_from(name: str) -> str:
    title = re.sub(r"[\s_-]+", " ", name.rpartition(".")[0] or name).strip()
    return title[:1].upper() + title[1:]


def _plain(picture: map_tiles.DecodedImage, name: str, is_lined_up: bool) -> Plan:
    width, height = picture.pixels
    plan = Plan("picture", picture.pixels, art=picture)
    named = [tuple(map(int, found)) for found in _SQUARES_IN_NAME.findall(name)]
    fitting = [
        x
        for x, y in named
        if 4 < x <= width / MIN_SQUARE_PIXELS and math.isclose(x * height, y * width, rel_tol=0.01)
    ]
    if not is_lined_up and (grid := grid_detection.detect_grid(picture)):
        plan.grid, plan.has_hexes = grid, True
        top = "flat" if grid.flat_topped else "pointy"
        plan.notes.append(f"A printed grid of {top}-topped hexes was found.")
    elif fitting:
        plan.grid = Grid.regular(width / fitting[0])
    else:
        plan.grid = Grid.regular(max(width, height) / DEFAULT_HEXES_ACROSS)
    plan.notes.append("A picture has no walls. Draw them over it with the editor.")
    return plan


def about_the_pictures(plan: Plan) -> list[str]:
    if not plan.storeys:
        return _about_the_picture(plan)
    return [
        f"{each.name}: {note}" for each in plan.storeys for note in _about_the_picture(each.plan)
    ]


def _about_the_picture(plan: Plan) -> list[str]:
    if not plan.art:
        named = f', "{plan.picture_name}",' if plan.picture_name else ""
        return [f"The picture{named} is not in the file, so the walls are on plain ground."]
    notes = []
    (width, height), kept = plan.art.pixels, plan.art.image.size
    if kept != plan.art.pixels:
        notes.append(
            f"The picture was scaled down from {width} by {height} pixels to {kept[0]} by "
            f"{kept[1]}. The walls and the grid keep their places on it."
        )
    across, down = plan.picture_box[1] if plan.picture_box else plan.size
    if not math.isclose(width * down, height * across, rel_tol=0.02):
        notes.append("The picture has another shape than the map, and was stretched to fit.")
    return notes


def clip_walls(plan: Plan, shift: tuple[float, float] = (0, 0)) -> tuple[list[Segment], list[str]]:
    """Returns the walls moved by `shift` and clipped to the picture, and notes on any dropped."""
    dx, dy = shift
    moved = [
        each._replace(start=(x + dx, y + dy), end=(end_x + dx, end_y + dy))
        for each in plan.segments
        for (x, y), (end_x, end_y) in [each[:2]]
    ]
    notes, kept = [], []
    for noun, kinds in (
        ("wall segment", ("wall", "object")),
        ("door", ("door",)),
        ("window", ("window",)),
    ):
        drawn = [each for each in moved if each.kind in kinds]
        inside = [part for each in drawn if (part := wall_cleanup.clip_segment(each, plan.size))]
        real = [each for each in inside if wall_cleanup.length(each) > wall_cleanup.EPSILON]
        kept += real
        if off := len(drawn) - len(inside):
            notes.append(
                f"Off the picture, and so left out: {off:,} of {count_text(len(drawn), noun)}."
            )
        if dots := len(inside) - len(real):
            notes.append(f"Of no length, and so left out: {count_text(dots, noun)}.")
    if sum(map(wall_cleanup.length, kept)) > MAX_WALL_LENGTH:
        raise Refusal(f"A map's walls are at most {MAX_WALL_LENGTH:,} squares long in all.")
    return kept, notes


def facts_of(plan: Plan) -> dict[str, Any]:
    """Returns the file's own measurements, before walls are joined or scaled."""
    segments, _ = clip_walls(plan)
    segments += (each for each in plan.inert if wall_cleanup.clip_segment(each, plan.size))
    squares = [int(side) if side == int(side) else round(side, 4) for side in plan.size]
    solid = (each for each in segments if not wall_cleanup.is_opening(each))
    return {
        "name": plan.title,
        "squares": None if plan.source == "picture" else squares,
        "pixels": plan.art and list(plan.art.pixels),
        "wall_length": round(sum(map(wall_cleanup.length, solid)), 2),
        "doors": sum(each.kind == "door" for each in segments),
        "windows": sum(each.kind == "window" for each in segments),
    }
