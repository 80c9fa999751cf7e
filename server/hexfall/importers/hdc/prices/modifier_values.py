"""What an adder or a modifier in a Hero Designer file is worth."""

import math
from fractions import Fraction

from hexfall.importers.hdc.items import CUSTOM, Item, Node
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.cost import ZERO, Rate
from hexfall_rules.hero.powers.modifiers import HALF, QUARTER, bought_area_value

# fmt: off
# The modifiers whose BASECOST leaves out their levels.
_PER_LEVEL = {
    "ARMORPIERCING": ByEdition(HALF, QUARTER),
    **dict.fromkeys(("PENETRATING", "EXPANDEDEFFECT"), ByEdition(HALF, HALF)),
    **dict.fromkeys((
        "HARDENED", "IMPENETRABLE", "INCREASEDSTUNMULTIPLIER", "CUMULATIVE", "MEGASCALE",
        "INCREASEDMAXRANGE", "INCREASEDRADIUS", "INCREASEDMAX", "DIFFICULTTODISPEL",
        "DELAYEDEFFECT", "NOTELEPORT", "RAPIDDUPLICATION",
    ), ByEdition(QUARTER, QUARTER)),
    "DECREASEDSTUNMULTIPLIER": ByEdition(-QUARTER, -QUARTER),
}
# fmt: on
# The levels that an Explosion's BASECOST buys.
_FREE_FADING = {"CONE": 2, "LINE": 3}
_AT_LEAST = {"AOE": QUARTER, "TRIGGER": QUARTER}
_AT_MOST = {
    "REQUIRESASKILLROLL": ByEdition(ZERO, -QUARTER),
    "LINKED": ByEdition(ZERO, ZERO),
    "SIDEEFFECTS": ByEdition(ZERO, ZERO),
}
_UNCAPPED_CHARGES = ("BOOSTABLE", "CONTINUING", "RECOVERABLE")


def adder_rate(adder: Node) -> Rate:
    per = adder.number("LVLVAL")
    return Rate(adder.number("LVLCOST"), per) if per > 0 else Rate(0)


def adder_value(adder: Node) -> Fraction:
    """An adder's points, or its part of a modifier's value, with its own adders."""
    own = adder.cost + adder_rate(adder).of(adder.levels)
    return own + sum(map(adder_value, adder.adders))


def is_discount(adder: Node) -> bool:
    """Whether it is one of the custom adders with which people cancel a power's price."""
    return adder.xmlid in CUSTOM and adder.cost < 0


def modifier_value(modifier: Node, item: Item, edition: Edition) -> Fraction:
    """A modifier's whole value on one item. Above 0 it is an advantage."""
    xmlid = modifier.xmlid
    value = modifier.cost + sum(map(adder_value, modifier.adders)) + _for_levels(modifier, edition)
    for nested in modifier.modifiers:
        value = _scaled(value, nested.cost)
    if xmlid == "REDUCEDEND" and item.modifier("AUTOFIRE"):
        value *= 2
    if xmlid == "INCREASEDEND" and _pays_only_to_activate(item):
        value = _scaled(value, Fraction(-1))
    if xmlid in _AT_LEAST:
        return max(value, _AT_LEAST[xmlid])
    if xmlid in _AT_MOST:
        return min(value, edition.pick(_AT_MOST[xmlid]))
    if xmlid == "CHARGES" and not any(map(modifier.adder, _UNCAPPED_CHARGES)):
        return min(value, Fraction(1))
    return value


def _for_levels(modifier: Node, edition: Edition) -> Fraction:
    levels = modifier.levels
    if modifier.xmlid in _PER_LEVEL:
        # An old file may give neither the levels nor the cost of the one level that it has.
        is_bare = not (modifier.text("LEVELS") or modifier.cost)
        return edition.pick(_PER_LEVEL[modifier.xmlid]) * (1 if is_bare else levels)
    if modifier.xmlid == "EXPLOSION":
        return QUARTER * max(0, levels - _FREE_FADING.get(modifier.option, 1))
    if modifier.xmlid == "AOE" and edition.buys_area_size:
        return bought_area_value(modifier.option.lower(), levels)
    return ZERO


def _scaled(value: Fraction, by: Fraction) -> Fraction:
    """Doubles a value for +1. For -1 it halves it, to the next quarter away from 0."""
    if by >= 0:
        return value * (1 + by)
    quarters = math.ceil(4 * abs(value) / (1 - by))
    return Fraction(quarters if value > 0 else -quarters, 4)


def _pays_only_to_activate(item: Item) -> bool:
    costs_end = item.modifier("COSTSEND")
    is_to_activate = costs_end is not None and costs_end.option == "ACTIVATE"
    return is_to_activate or item.modifier("COSTSENDONLYTOACTIVATE") is not None
