"""Turns a power from a 5th Edition table into 6th Edition's. Distances are scaled afterwards."""

import math
from collections.abc import Callable, Iterator

from hexfall_rules.hero.active_effects import MOVES
from hexfall_rules.hero.conversion.distances import Json, to_metres
from hexfall_rules.hero.editions import FIFTH, SIXTH
from hexfall_rules.hero.powers.area_sizes import implied_area_size
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.powers.movement_power import MovementPower
from hexfall_rules.hero.sheet import Sheet

GROWTH_LEVELS_PER_SIZE, MAX_SIZE = 3, 6
BARRIER_LENGTH, BARRIER_HEIGHT = 6, 2
"""In hexes. A force wall buys no size."""
REFLECTED_POINTS = 60
_RENAMED_KINDS = {"force_wall": "barrier", "force_field": "armor"}
_OF_ANY_POWER = ("id", "name", "text")


def convert_power(sheet: Sheet, typed: Power, power: Json) -> Iterator[str]:
    """Changes `power`, the plain form of `typed`, and yields what changed."""
    changes = []
    if sheet.priced_by is FIFTH:
        power.pop("values", None)  # they are 5th Edition's prices
        changes += [rebuy(typed, power) for rebuy in (_levels, _hardened)]
    if isinstance(typed, AttackPower) and isinstance(typed.area, str):
        changes.append(_sized_area(sheet, typed, power))
    if replacement := _REPLACEMENTS.get(typed.kind):
        changes.append(replacement(sheet, typed, power))
    if power.get("against") in _RENAMED_KINDS:
        power["against"] = _RENAMED_KINDS[power["against"]]
    return (f"{typed.title} {change}." for change in changes if change)


def _levels(typed: Power, power: Json) -> str:
    levels = power.get("levels", 1)
    is_a_move = typed.kind == "characteristic" and power.get("affects") in MOVES
    if isinstance(typed, MovementPower) or typed.kind == "stretching" or is_a_move:
        power["levels"] = to_metres(levels)
    elif typed.kind == "growth":
        power["levels"] = size = min(max(1, round(levels / GROWTH_LEVELS_PER_SIZE)), MAX_SIZE)
        return f"goes by size: its {levels} levels become {size}, each with +15 STR"
    elif typed.kind == "absorption" and typed.dice:
        power["levels"] = most = math.ceil(typed.formula.highest / 2)
        del power["dice"]
        return f"rolls no dice, and takes up to {most} BODY a Segment"
    return ""


def _hardened(typed: Power, power: Json) -> str:
    if not (typed.modifiers.hardened and typed.can_have("impenetrable")):
        return ""
    power["modifiers"]["impenetrable"] = typed.modifiers.hardened
    return "is Impenetrable as well as Hardened"


def _sized_area(sheet: Sheet, typed: AttackPower, power: Json) -> str:
    hexes = implied_area_size(typed, sheet.priced_by)
    is_explosion = typed.area == "explosion"
    area = {"radius": hexes, "explosion": True} if is_explosion else {str(typed.area): hexes}
    power["modifiers"]["area"] = area
    return f"buys the size of its {typed.area}: {SIXTH.distance(hexes)}"


def _resistant_protection(sheet: Sheet, typed: Power, power: Json) -> str:
    modifiers = power.get("modifiers", {})
    for key in ("end", "costs_end", "end_to_activate", "persistent"):
        modifiers.pop(key, None)
    for key in ("end", "reserve"):
        power.pop(key, None)
    is_a_slot = any(typed.id in each.slots and each.reserve for each in sheet.frameworks)
    power.update(kind="armor", on=not is_a_slot and typed.modifiers.charges is None)
    return "becomes Resistant Protection, which is persistent and costs no END"


def _barrier(_: Sheet, __: Power, power: Json) -> str:
    defense = power.pop("def", 0)
    length, height = to_metres(BARRIER_LENGTH), to_metres(BARRIER_HEIGHT)
    power.update(kind="barrier", pd=defense, ed=defense, body=0, length=length, height=height)
    return f"becomes a Barrier of {SIXTH.length(length)}, which is paid for once and stays"


def _deflection(_: Sheet, __: Power, power: Json) -> str:
    power.pop("protects", None)
    if power.pop("reflection", False):
        power.update(kind="reflection", levels=REFLECTED_POINTS)
        return f"becomes Reflection of up to {REFLECTED_POINTS} Active Points, and costs END"
    power["kind"] = "deflection"
    return "becomes Deflection, and costs END"


def _drain(_: Sheet, __: Power, power: Json) -> str:
    power.pop("to", None)
    for key in ("only_to_starting", "increased_maximum"):
        power.get("modifiers", {}).pop(key, None)
    power.update(kind="drain", ranged=power.get("ranged", False))
    return "becomes a Drain, since there is no Transfer: its owner gains nothing"


def _left_to_the_gm(_: Sheet, typed: Power, power: Json) -> str:
    kept = {key: power[key] for key in _OF_ANY_POWER if key in power}
    power.clear()
    power.update(kept, kind="other")
    return f"is kept as text, since there is no {typed.label}"


_REPLACEMENTS: dict[str, Callable[[Sheet, Power, Json], str]] = {
    "force_field": _resistant_protection,
    "force_wall": _barrier,
    "missile_deflection": _deflection,
    "transfer": _drain,
    "find_weakness": _left_to_the_gm,
    "lack_of_weakness": _left_to_the_gm,
}
