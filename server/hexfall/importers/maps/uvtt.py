"""Reads Universal VTT: .dd2vtt, .df2vtt and .uvtt."""

from itertools import pairwise
from typing import Any

from msgspec import Struct

from hexfall.images import map_tiles
from hexfall.importers.maps import lighting
from hexfall.importers.maps.plan import (
    Coordinate,
    Extent,
    Kind,
    Lamp,
    Pair,
    Plan,
    Segment,
    count_text,
    decode_embedded_picture,
    dig,
    file_name,
    listed,
    require_wall_limit,
)
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.parsing import read

KEYS = {"resolution", "line_of_sight", "objects_line_of_sight"}
VERSIONS = (0.2, 0.3, 1.0)
MAX_PATH_LENGTH = 1000


class Spot(Struct, frozen=True):
    x: Coordinate
    y: Coordinate


class Size(Struct):
    x: Extent
    y: Extent


class Resolution(Struct, frozen=True):
    map_origin: Spot | None = None
    map_size: Size | None = None
    pixels_per_grid: Coordinate | None = None


class Portal(Struct):
    bounds: tuple[Spot, Spot]
    closed: bool = True


class Light(Struct):
    position: Spot
    range: Extent
    color: Any = None


class Document(Struct):
    format: Any = None
    resolution: Resolution = Resolution()
    line_of_sight: list[Any] | None = None
    objects_line_of_sight: list[Any] | None = None
    portals: list[Any] | None = None
    lights: Any = None
    environment: Any = None
    image: str = ""


def read_uvtt(document: dict[str, Any]) -> Plan:
    file = read(document, Document, "The Universal VTT file")
    lines = [*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())]
    joins = sum(max(1, len(line) - 1) if isinstance(line, list) else 1 for line in lines)
    require_wall_limit(joins + len(file.portals or ()))

    plan = Plan("uvtt", (1, 1))
    version = _version(plan, file.format)
    _read_picture(plan, file.image)
    plan.size = _size(plan, file.resolution)
    origin = file.resolution.map_origin or Spot(0, 0)

    def moved(spot: Spot) -> Pair:
        return spot.x - origin.x, spot.y - origin.y

    # Arkenforge may list every wall as an object.
    of_objects: Kind = "object" if file.line_of_sight else "wall"
    outlines: tuple[tuple[list[Any] | None, Kind], ...] = (
        (file.line_of_sight, "wall"),
        (file.objects_line_of_sight, of_objects),
    )
    for written, kind in outlines:
        for line in plan.readable(written, list[Spot], f"{kind} outline"):
            plan.segments += (Segment(a, b, kind) for a, b in pairwise(map(moved, line)))
    for portal in plan.readable(file.portals, Portal, "portal"):
        start, end = map(moved, portal.bounds)
        plan.segments.append(Segment(start, end, "door" if portal.closed else "window"))

    if version == 1 and (windows := sum(each.kind == "window" for each in plan.segments)):
        plan.notes.append(
            f"This version may write an open door as a window. "
            f"Check {count_text(windows, 'window')}."
        )
    plan.origin = origin.x, origin.y
    for light in plan.readable(listed(file.lights), Light, "light"):
        plan.lamps.append(Lamp(moved(light.position), light.range, lighting.colour_of(light.color)))
    plan.light = lighting.daylight(lighting.darkness_of(dig(file.environment, "ambient_light")))
    return plan


def _version(plan: Plan, written: Any) -> float | None:
    try:
        if (version := float(written)) in VERSIONS:
            return version
    except (TypeError, ValueError, OverflowError):
        pass
    named = "not given" if written is None else f"{str(written)[:20]}, which is unknown"
    plan.notes.append(f"The file's version is {named}. It was read like 0.3.")
    return None


def _read_picture(plan: Plan, image: str) -> None:
    if data := decode_embedded_picture(image):
        try:
            plan.art = map_tiles.decode_image(data)
        except map_tiles.DamagedImage as damage:
            plan.notes.append(f"{damage} It was left out.")
    elif len(image) > MAX_PATH_LENGTH:
        plan.notes.append("The picture is not a whole PNG, JPEG or WebP. It was left out.")
    else:
        plan.picture_name = file_name(image)


def _size(plan: Plan, resolution: Resolution) -> Pair:
    if size := resolution.map_size:
        return size.x, size.y
    if not plan.art or (square := resolution.pixels_per_grid or 0) < 1:
        raise Refusal('The map does not say how big it is: it has no "resolution.map_size".')
    plan.notes.append("The file does not give the map's size, so it was taken from the picture.")
    return plan.art.pixels[0] / square, plan.art.pixels[1] / square
