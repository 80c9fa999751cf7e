"""Finds the hexes that an imported storey's floor covers."""

import math

import numpy as np
import shapely
from PIL import Image

from hexfall.scenarios.scenario_reader import JsonObject
from hexfall_rules.board.hexes import ROW, Point

HALF_A_GAP = 0.75
"""Walls enclose an area even with gaps of twice this many hexes, such as open doorways."""
MIN_CLEAR = 0.02
"""The share of a picture that must be transparent for that to mark where there is no floor."""


def hexes_under(corners: list[Point], opacity: Image.Image | None = None) -> list[list[int]]:
    """Returns the hexes under a picture's opaque part, given its first three corners."""
    origin, right, down = np.array(corners[:3])
    all_four = np.array([origin, right, down, right + down - origin])
    (left, top), (far, bottom) = all_four.min(axis=0), all_four.max(axis=0)
    rows = np.arange(math.floor(top / ROW), math.ceil(bottom / ROW) + 1)
    columns, r = (
        each.ravel() for each in np.meshgrid(np.arange(math.floor(left) - 1, far + 1), rows)
    )
    q = columns - r // 2
    centres = np.stack([q + r / 2, r * ROW], axis=1)
    u, v = np.linalg.solve(np.array([right - origin, down - origin]).T, (centres - origin).T)
    kept = (u >= 0) & (u < 1) & (v >= 0) & (v < 1)
    if opacity:
        at = (v[kept] * opacity.height).astype(int), (u[kept] * opacity.width).astype(int)
        kept[kept] = np.asarray(opacity)[at] > 127
    hexes: list[list[int]] = np.stack([q, r], axis=1)[kept].astype(int).tolist()
    return hexes


def is_cut_out(opacity: Image.Image | None) -> bool:
    return opacity is not None and MIN_CLEAR < float((np.asarray(opacity) < 128).mean()) < 1


def enclosed(hexes: list[list[int]], walls: list[JsonObject]) -> list[list[int]]:
    """Returns those of some hexes whose centres are inside the outermost walls."""
    if not (hexes and walls):
        return []
    lines = shapely.linestrings([(wall["from"], wall["to"]) for wall in walls])
    thick = shapely.union_all(shapely.buffer(lines, HALF_A_GAP, cap_style="square"))
    filled = shapely.union_all(
        shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(thick)))
    )
    inside = filled.buffer(-HALF_A_GAP - 0.01, join_style="mitre")
    q, r = np.array(hexes).T
    flags = shapely.contains_xy(inside, q + r / 2, r * ROW)
    return [cell for cell, is_inside in zip(hexes, flags, strict=True) if is_inside]
