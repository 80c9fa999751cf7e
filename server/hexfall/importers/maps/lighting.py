"""Reads a map file's lamps and darkness, and lays the lamps on hexes."""

import math
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import shapely

from hexfall.importers.maps.plan import Lamp, Pair
from hexfall.scenarios.scenario_reader import JsonObject
from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.board.lights import Daylight

DIM, DARK = 0.4, 0.75
MAX_RADIUS = 60


def daylight(darkness: float) -> Daylight:
    """
    >>> [daylight(each) for each in (0, 0.5, 1)]
    ['day', 'dim', 'dark']
    """
    return "dark" if darkness >= DARK else "dim" if darkness >= DIM else "day"


def colour_of(written: Any) -> str | None:
    """Reads a colour as #RRGGBB or AARRGGBB.

    >>> colour_of("ffEECC88"), colour_of("#102030"), colour_of("red")
    ('#eecc88', '#102030', None)
    """
    found = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", str(written).strip().lower())
    return f"#{found[1]}" if found and isinstance(written, str) else None


def darkness_of(ambient: Any) -> float:
    """Returns how dark an ambient colour is, from 0 to 1."""
    colour = colour_of(ambient)
    return 1 - max(bytes.fromhex(colour[1:])) / 255 if colour else 0


def place_lamps(
    lamps: list[Lamp], walls: list[JsonObject], transform: Callable[[Pair], Point]
) -> Iterator[JsonObject]:
    """Yields each lamp in the nearest hex on its own side of the walls, on which many hang."""
    ends = np.array([(wall["from"], wall["to"]) for wall in walls]).reshape(-1, 2, 2)
    tree = shapely.STRtree(np.asarray(shapely.linestrings(ends))) if lamps and walls else None
    for (x, y), radius, colour in lamps:
        spot = transform((x, y))
        own = Hex.containing(spot)
        near = sorted((own, *own.neighbours()), key=lambda cell: math.dist(cell.centre, spot))
        clear = (
            cell
            for cell in near
            if not tree or not len(tree.query(shapely.LineString([spot, cell.centre]), "crosses"))
        )
        steps = round(math.dist(spot, transform((x + radius, y))))
        at = list(next(clear, own))
        yield {"at": at, "radius": max(1, min(MAX_RADIUS, steps)), "colour": colour}
