"""Reads what each thing in a Hero Designer file was bought with, for the rules to price."""

from collections.abc import Container, Mapping
from fractions import Fraction
from typing import NamedTuple

from hexfall.importers.hdc import catalogue
from hexfall.importers.hdc.items import RESERVES, Item, Node, first_number
from hexfall.importers.hdc.prices.modifier_values import (
    adder_rate,
    adder_value,
    is_discount,
    modifier_value,
)
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.cost import ZERO, Price, Rate
from hexfall_rules.hero.powers.modifiers import QUARTER

DEFENSE_LEVELS = ("PDLEVELS", "EDLEVELS", "MDLEVELS", "POWDLEVELS", "FDLEVELS")
AUTOMATON_MULTIPLE = 3
POINTS_PER_DOUBLING = 5
_SKILL_LEVEL, _BACKGROUND_SKILL_LEVEL = Rate(2), Rate(1)
_NAKED = ("NAKEDMODIFIER", "DIFFERINGMODIFIER")
_ENTANGLE_DEFENSES = ("ADDITIONALPD", "ADDITIONALED")
# The price of each level of a wall's size.
_WALL_SIZE = {
    "LENGTHLEVELS": ByEdition(2, 1),
    "HEIGHTLEVELS": ByEdition(2, 1),
    "BODYLEVELS": ByEdition(0, 1),
    "WIDTHLEVELS": ByEdition(0, 2),
}
_FIRST_ENVIRONMENT_LEVEL_IS_FREE = ByEdition(True, False)


class Pricer(NamedTuple):
    """Prices the items of one character."""

    edition: Edition
    natural: Mapping[str, int]
    """Its characteristics before powers, by their keys on a sheet."""
    takes_no_stun: bool = False

    def price(self, item: Item, without: Container[Node] = ()) -> Price:
        """The price of one item alone, as if it were in no framework."""
        modifiers = [each for each in own_modifiers(item) if each not in without]
        base = self._base(item)
        if item.xmlid in _NAKED:
            bought = (self.value(each, item) for each in item.modifiers if not _is_private(each))
            base *= sum(value for value in bought if value > 0)
        by_xmlid = {each.xmlid: each for each in modifiers}
        reduced, costs_end = by_xmlid.get("REDUCEDEND"), by_xmlid.get("COSTSEND")
        is_free = reduced is not None and not _is_half_end(reduced)
        usually_costs_end = self._usually_costs_end(item) and "CHARGES" not in by_xmlid
        return Price(
            base,
            tuple(self.value(each, item) for each in modifiers if each is not reduced),
            reduced_end=self.value(reduced, item) if reduced else ZERO,
            costs_end=(usually_costs_end or costs_end is not None) and not is_free,
            half_end=reduced is not None or bool(costs_end and costs_end.option == "HALFEND"),
            end_multiple=_end_multiple(by_xmlid.get("INCREASEDEND")),
            discount=-sum(map(adder_value, filter(is_discount, item.adders)), ZERO),
            also_modifies=self._natural_points(item),
        )

    def value(self, modifier: Node, item: Item) -> Fraction:
        return modifier_value(modifier, item, self.edition)

    def _base(self, item: Item) -> Fraction:
        if item.xmlid == "VPP":  # its control cost: the pool itself takes no modifier
            control = item.adder("CONTROLCOST")
            return adder_value(control) if control else Fraction(item.levels, 2)
        if item.xmlid in (*RESERVES, "ELEMENTAL_CONTROL"):
            return item.cost
        base = item.cost + self._rate(item).of(_levels(item)) + self._adders(item)
        if item.xmlid == "FORCEWALL":
            base += sum(item.number(key) * self.edition.pick(n) for key, n in _WALL_SIZE.items())
        if item.xmlid == "DUPLICATION":
            base += POINTS_PER_DOUBLING * (max(1, item.whole("NUMBER")) - 1).bit_length()
        if item.xmlid == "ENDURANCERESERVE":
            base += sum(map(self._base, item.parts))
        if self.takes_no_stun and item.xmlid in catalogue.DEFENSES:
            base *= AUTOMATON_MULTIPLE
        return base

    def _rate(self, item: Item) -> Rate:
        if by_option := catalogue.BY_OPTION.get(item.xmlid, {}).get(item.option):
            return self.edition.pick(by_option)
        if item.xmlid in catalogue.NOT_AGAINST_SIGHT and item.option not in ("", "SIGHTGROUP"):
            return self.edition.pick(catalogue.NOT_AGAINST_SIGHT[item.xmlid])
        if item.xmlid in catalogue.FOR_SENSES:
            one, group, every = catalogue.FOR_SENSES[item.xmlid]
            return every if item.option == "ALL" else group if "GROUP" in item.option else one
        if row := catalogue.POWERS.get(item.xmlid):
            return self.edition.pick(row.rate)
        if item.element.tag == "SKILL" and item.text("CHARACTERISTIC"):
            is_background = item.xmlid in catalogue.BACKGROUND_SKILLS
            return _BACKGROUND_SKILL_LEVEL if is_background else _SKILL_LEVEL
        return catalogue.FREE

    def _adders(self, item: Item) -> Fraction:
        adders = [each for each in item.adders if not is_discount(each)]
        points = sum(map(adder_value, adders), ZERO)
        if pair := [each for each in adders if each.xmlid in _ENTANGLE_DEFENSES]:
            points -= sum(adder_rate(each).of(each.levels) for each in pair)
            points += adder_rate(pair[0]).of(sum(each.levels for each in pair))
        is_environment = item.xmlid == "CHANGEENVIRONMENT"
        if is_environment and self.edition.pick(_FIRST_ENVIRONMENT_LEVEL_IS_FREE):
            points -= next((adder_rate(each).of(1) for each in adders if each.levels > 0), ZERO)
        return points

    def _usually_costs_end(self, item: Item) -> bool:
        if item.xmlid == "CUSTOMPOWER":
            return item.says("END", "yes")
        row = catalogue.POWERS.get(item.xmlid)
        return bool(row and self.edition.pick(row.costs_end)) and not item.modifier("GLIDING")

    def _natural_points(self, item: Item) -> Fraction:
        if not item.says("ADD_MODIFIERS_TO_BASE", "yes"):
            return ZERO
        return self._rate(item).of(max(0, self.natural.get(item.xmlid.lower(), 0)))


def own_modifiers(item: Item) -> list[Node]:
    """The modifiers that apply to an item. A naked advantage's others are what it consists of."""
    return list(filter(_is_private, item.modifiers)) if item.xmlid in _NAKED else item.modifiers


def _levels(item: Item) -> int:
    if item.xmlid == "DUPLICATION":
        return item.whole("POINTS")
    return sum(map(item.whole, DEFENSE_LEVELS)) or item.levels


def _is_private(modifier: Node) -> bool:
    return modifier.says("PRIVATE", "yes")


def _is_half_end(reduced: Node) -> bool:
    """An old file names no option, and then the cost tells."""
    return reduced.option == "HALFEND" or (not reduced.option and reduced.cost == QUARTER)


def _end_multiple(increased: Node | None) -> int:
    if not increased:
        return 1
    return first_number(f"{increased.option} {increased.text('OPTION_ALIAS')}") or 1
