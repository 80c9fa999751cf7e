"""Prices the skills, perks and martial arts of a Hero Designer file."""

from fractions import Fraction

from hexfall.importers.hdc.items import Item
from hexfall.importers.hdc.prices.modifier_values import adder_value
from hexfall.importers.hdc.prices.pricing import POINTS_PER_DOUBLING, Pricer
from hexfall_rules.hero.ability_costs import COST_OF_A_DC
from hexfall_rules.hero.powers.self_power import POINTS_PER_POINT

SECTIONS = ("SKILLS", "PERKS", "MARTIALARTS")
_COST_OF_A_LEVEL = {
    "EXTRADC": COST_OF_A_DC, "RANGEDDC": COST_OF_A_DC, "CONTACT": 1, "ACCESS": 1, "CUSTOMPERK": 1,
    "CUSTOMSKILL": 1,
}  # fmt: skip
# Each makes the skills or the contacts that are listed under it 1 point cheaper.
_ENHANCERS = (
    "SCHOLAR",
    "SCIENTIST",
    "LINGUIST",
    "TRAVELER",
    "JACK_OF_ALL_TRADES",
    "WELL_CONNECTED",
)


def enhancer_ids(items: list[Item]) -> set[str]:
    return {item.text("ID") for item in items if item.xmlid in _ENHANCERS} - {""}


def ability_price(item: Item, pricer: Pricer, enhancers: set[str]) -> int:
    """Returns the real cost."""
    if item.says("EVERYMAN", "yes") or item.says("NATIVE_TONGUE", "yes"):
        return 0
    price = pricer.price(item)
    base = price.base
    if item.xmlid in _COST_OF_A_LEVEL:
        base = (
            item.cost
            + sum(map(adder_value, item.adders))
            + item.levels * _COST_OF_A_LEVEL[item.xmlid]
        )
    elif item.xmlid in ("FOLLOWER", "VEHICLE_BASE"):
        doublings = (max(1, item.whole("NUMBER")) - 1).bit_length()
        base += item.number("BASEPOINTS") / POINTS_PER_POINT + POINTS_PER_DOUBLING * doublings
    elif item.xmlid == "REPUTATION":  # its adders give the price of one level
        base = max(Fraction(1), base) * item.levels
    real = price._replace(base=base).real
    return max(1, real - 1) if real and item.text("PARENTID") in enhancers else real
