"""Computes an item's Active Points and END cost."""

import re
from collections.abc import Container
from fractions import Fraction
from typing import NamedTuple

from hexfall.importers.hdc.items import CUSTOM, Item, Node
from hexfall_rules.hero.rounding import round_half_down

QUARTER, HALF = Fraction(1, 4), Fraction(1, 2)


class Price(NamedTuple):
    fifth: float
    """Active Points for each level."""
    sixth: float
    costs_end: bool = True
    unit: str = ""
    """What a level is: `d6`, `distance`, or words to follow the number."""


# fmt: off
PRICES = {
    "ENERGYBLAST": Price(5, 5, unit="d6"), "HANDTOHANDATTACK": Price(5, 5, unit="d6"),
    "RKA": Price(15, 15, unit="d6"), "HKA": Price(15, 15, unit="d6"),
    "EGOATTACK": Price(10, 10, unit="d6"), "ENTANGLE": Price(10, 10, unit="d6"),
    "DRAIN": Price(10, 10, unit="d6"), "AID": Price(10, 6, unit="d6"),
    "FLASH": Price(5, 5, unit="d6"),

    "ABSORPTION": Price(5, 1, False, "d6"), "DISPEL": Price(3, 3, unit="d6"),
    "HEALING": Price(10, 10, unit="d6"), "LUCK": Price(5, 5, False, "d6"),
    "MENTALILLUSIONS": Price(5, 5, unit="d6"), "MINDCONTROL": Price(5, 5, unit="d6"),
    "MINDSCAN": Price(5, 5, unit="d6"), "SUCCOR": Price(5, 5, unit="d6"),
    "SUPPRESS": Price(5, 5, unit="d6"), "TELEPATHY": Price(5, 5, unit="d6"),
    "TRANSFER": Price(15, 15, unit="d6"), "TRANSFORM": Price(15, 15, unit="d6"),

    "CHANGEENVIRONMENT": Price(5, 0), "CLAIRSENTIENCE": Price(0, 0), "CUSTOMPOWER": Price(0, 0),
    "DARKNESS": Price(10, 5, unit="distance"), "DENSITYINCREASE": Price(5, 4),
    "DESOLIDIFICATION": Price(0, 0), "EXTRADIMENSIONALMOVEMENT": Price(0, 0),
    "GROWTH": Price(5, 0), "IMAGES": Price(0, 0), "INVISIBILITY": Price(0, 0),
    "SHAPESHIFT": Price(0, 0), "SHRINKING": Price(10, 6), "SUMMON": Price(0.2, 0.2),
    "STRETCHING": Price(5, 1, unit="distance"), "TELEKINESIS": Price(1.5, 1.5, unit="STR"),

    "RUNNING": Price(2, 1, unit="distance"), "SWIMMING": Price(1, 0.5, unit="distance"),
    "LEAPING": Price(1, 0.5, unit="distance"), "FLIGHT": Price(2, 1, unit="distance"),
    "TELEPORTATION": Price(2, 1, unit="distance"), "GLIDING": Price(1, 1, False, "distance"),
    "SWINGING": Price(1, 0.5, unit="distance"), "TUNNELING": Price(5, 1, unit="distance"),

    "ARMOR": Price(1.5, 1.5, False), "FORCEFIELD": Price(1, 1.5), "FORCEWALL": Price(2.5, 1.5),
    "DAMAGERESISTANCE": Price(0.5, 0.5, False), "DAMAGEREDUCTION": Price(0, 0, False),
    "MENTALDEFENSE": Price(1, 1, False), "POWERDEFENSE": Price(1, 1, False),
    "FLASHDEFENSE": Price(1, 1, False), "COMBAT_LUCK": Price(6, 6, False),
    "KBRESISTANCE": Price(2, 1, False, "distance"),

    "STR": Price(1, 1), "DEX": Price(3, 2, False), "CON": Price(2, 1, False),
    "BODY": Price(2, 1, False), "INT": Price(1, 1, False), "EGO": Price(2, 1, False),
    "PRE": Price(1, 1, False), "COM": Price(0.5, 0.5, False), "PD": Price(1, 1, False),
    "ED": Price(1, 1, False), "SPD": Price(10, 10, False), "REC": Price(2, 1, False),
    "END": Price(0.5, 0.2, False), "STUN": Price(1, 0.5, False), "OCV": Price(5, 5, False),
    "DCV": Price(5, 5, False), "OMCV": Price(3, 3, False), "DMCV": Price(3, 3, False),
    "DEF": Price(3, 3, False),
}
# Powers whose cost per level depends on their option.
_BY_OPTION = {
    ("TRANSFORM", "COSMETIC"): Price(5, 3), ("TRANSFORM", "MINOR"): Price(10, 5),
    ("TRANSFORM", "MAJOR"): Price(15, 10),
    **{(xmlid, f"{sense}GROUP"): price
       for xmlid, price in (("FLASH", Price(3, 3)), ("DARKNESS", Price(5, 3)))
       for sense in ("HEARING", "MENTAL", "RADIO", "SMELL", "TOUCH")},
}
# Advantages whose BASECOST leaves out their levels.
_PER_LEVEL = {
    "ARMORPIERCING": Price(0.5, 0.25), "PENETRATING": Price(0.5, 0.5),
    "HARDENED": Price(0.25, 0.25), "IMPENETRABLE": Price(0.25, 0.25),
    "INCREASEDSTUNMULTIPLIER": Price(0.25, 0.25), "DIFFICULTTODISPEL": Price(0.25, 0.25),
    "INCREASEDMAXRANGE": Price(0.25, 0.25), "MEGASCALE": Price(0.25, 0.25),
    "DOUBLEAREA": Price(0.25, 0.25), "DOUBLE": Price(0.5, 0.5),
    "IMPROVEDNONCOMBAT": Price(5, 5),
}
# fmt: on
_FREE = {("AID", 5), ("FORCEFIELD", 6)}
# The metres that the first +¼ of a 6th Edition area buys. Each +¼ more doubles them.
_FIRST_METRES = {"RADIUS": 4, "CONE": 8, "LINE": 16}
_NEVER_LIMITATIONS = ("TRIGGER", "AOE")
DEFENSE_LEVELS = ("PDLEVELS", "EDLEVELS", "MDLEVELS", "POWDLEVELS", "FDLEVELS")
_WALL_LEVELS = ("LENGTHLEVELS", "HEIGHTLEVELS", "BODYLEVELS")


def _rate(price: Price | None, edition: int) -> Fraction:
    rate = 0 if not price else price.sixth if edition == 6 else price.fifth
    return Fraction(rate).limit_denominator(10)


def nearest(amount: Fraction) -> int:
    """Rounds to the nearest whole number, with halves rounded down."""
    return round_half_down(amount.numerator, amount.denominator)


def first_number(text: str) -> int | None:
    found = re.search(r"\d{1,9}", text.replace(",", ""))
    return int(found[0]) if found else None


def option_value(node: Node, edition: int) -> Fraction:
    """Returns an adder's points or a modifier's value, including its own adders."""
    if not (node.levels or node.adders or node.xmlid in _PER_LEVEL):
        return node.cost
    rate = node.number("LVLCOST") / (node.number("LVLVAL") or 1)
    rate = rate or _rate(_PER_LEVEL.get(node.xmlid), edition)
    own = node.cost + node.levels * rate
    if node.xmlid in _PER_LEVEL:  # Old files have no LEVELS, and may have the cost instead.
        own = max(node.cost, max(1, node.levels) * rate)
    return own + sum(option_value(each, edition) for each in node.adders)


def _value(modifier: Node, item: Item, edition: int) -> Fraction:
    value = option_value(modifier, edition)
    if modifier.xmlid == "REDUCEDEND":
        value = QUARTER if is_half_end(modifier) else HALF
        return value * (2 if item.modifier("AUTOFIRE") else 1)
    if modifier.xmlid == "EXPLOSION":
        value += (0 if modifier.cost else HALF) + QUARTER * max(0, modifier.levels - 1)
    if modifier.xmlid == "AOE" and edition == 6 and not modifier.cost:
        doublings = (max(1, modifier.levels) - 1) // _FIRST_METRES.get(modifier.option, 2)
        value += QUARTER * (1 + doublings.bit_length())
    return max(value, QUARTER) if modifier.xmlid in _NEVER_LIMITATIONS else value


def is_half_end(modifier: Node) -> bool:
    return modifier.option == "HALFEND" or (not modifier.option and modifier.cost == QUARTER)


def _base_points(item: Item, edition: int) -> Fraction:
    price = _BY_OPTION.get((item.xmlid, item.option)) or PRICES.get(item.xmlid)
    levels = sum(map(item.whole, DEFENSE_LEVELS)) or item.levels
    points = item.cost + levels * _rate(price, edition)
    if item.xmlid == "FORCEWALL":
        points += sum(map(item.whole, _WALL_LEVELS)) * (2 if edition == 5 else 1)
    # Players add a custom adder to cancel a power's cost. That does not make the power weaker.
    adders = (each for each in item.adders if not cancels_cost(each))
    return points + sum(option_value(each, edition) for each in adders)


def cancels_cost(adder: Node) -> bool:
    return adder.xmlid in CUSTOM and adder.cost < 0


def active_points(item: Item, edition: int, without: Container[Node | None] = ()) -> int:
    values = (_value(each, item, edition) for each in item.modifiers if each not in without)
    advantages = sum(value for value in values if value > 0)
    return max(0, nearest(_base_points(item, edition) * (1 + advantages)))


def end_cost(item: Item, edition: int) -> int:
    """Returns the END cost of one use or one shot, without STR."""
    price = PRICES.get(item.xmlid)
    usually = bool(price and price.costs_end) and (item.xmlid, edition) not in _FREE
    usually = usually and not item.says("END", "no") and not item.modifier("CHARGES")
    reduced, anyway = item.use("REDUCEDEND"), item.use("COSTSEND")
    increased = item.use("INCREASEDEND")
    if not (usually or anyway) or (reduced and not is_half_end(reduced)):
        return 0
    points = active_points(item, edition, without=[reduced])
    end = max(1, round_half_down(points, 10)) if points else 0
    if end and (reduced or (anyway and anyway.option == "HALFEND")):
        end = max(1, round_half_down(end, 2))
    times = increased and first_number(increased.option + " " + increased.text("OPTION_ALIAS"))
    return end * (times or 1)
