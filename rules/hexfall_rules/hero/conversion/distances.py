"""Rewrites the distances on a sheet and in its write-ups for a table of the other edition."""

import re
from collections.abc import Callable
from typing import Any

from hexfall_rules.hero.active_effects import MOVES
from hexfall_rules.hero.editions import SIXTH
from hexfall_rules.hero.powers.modifiers import MAX_AREA_SIZE
from hexfall_rules.values import MAX_NUMBER

Json = dict[str, Any]
Scale = Callable[[int], int]

_SHEET_DISTANCES = (*MOVES, "kb_resistance")
_MAX_VELOCITY = 100
# A quotation and a height in feet are matched too, so that their marks are passed over.
_INCHES = re.compile(r"""(?<!\d)"[^"]*"|\d' ?\d+"|(\d{1,6}(?:\.\d+)?)["″]""")


def to_metres(inches: int) -> int:
    return max(-MAX_NUMBER, min(inches * SIXTH.units_per_hex, MAX_NUMBER))


def to_inches(metres: int) -> int:
    return SIXTH.in_hexes(metres) if metres >= 0 else -SIXTH.in_hexes(-metres)


def text_in_metres(text: str) -> str:
    """
    >>> text_in_metres('Flight 12", as "Agent 47" does')
    'Flight 24m, as "Agent 47" does'
    """
    return _INCHES.sub(lambda at: SIXTH.distance(float(at[1])) if at[1] else at[0], text)


def rescale_sheet(sheet: Json, scale: Scale) -> None:
    _rescale(sheet, _SHEET_DISTANCES, scale)
    _rescale(sheet["from_powers"], _SHEET_DISTANCES, scale)
    for part in (each for each in sheet["move_end"] if each["mode"] != "str"):
        _rescale(part, ("inches",), scale)
    for maneuver in sheet["maneuvers"]:
        if isinstance(maneuver, dict):
            _rescale(maneuver, ("velocity", "velocity_per_ocv"), scale, _MAX_VELOCITY)
    for owner in (*sheet["powers"], *sheet["frameworks"]):
        modifiers = owner.get("modifiers", {})
        _rescale(modifiers, ("range",), scale)
        if isinstance(area := modifiers.get("area"), dict):
            _rescale(area, ("radius", "cone", "line"), scale, MAX_AREA_SIZE)
    for power in sheet["powers"]:
        _rescale(power, ("radius",), scale, MAX_AREA_SIZE)
        _rescale(power, ("reach",), scale)
        if "changes" in power:
            _rescale(power["changes"], _SHEET_DISTANCES, scale)
        if power.get("affects") in _SHEET_DISTANCES:
            _rescale(power, ("amount",), scale)


def _rescale(row: Json, keys: tuple[str, ...], scale: Scale, most: int = MAX_NUMBER) -> None:
    row.update({key: min(scale(row[key]), most) for key in keys if row.get(key)})
