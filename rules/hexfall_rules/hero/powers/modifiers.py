"""Advantages and limitations. Each is one field of `Modifiers`, with its title and its value."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple, get_type_hints

from msgspec import Meta

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.rounding import round_half_up
from hexfall_rules.values import Count, Label, Value

QUARTER, HALF = Fraction(1, 4), Fraction(1, 2)
METRES_PER_HEX = 2
MAX_AREA_SIZE = 100

Inches = Annotated[int, Meta(ge=1, le=MAX_AREA_SIZE)]
Levels = bool | Annotated[int, Meta(ge=0, le=20)]
MultiplierChange = Annotated[int, Meta(ge=-20, le=20)]
Shots = Annotated[int, Meta(ge=1, le=100)]
EndCost = Literal["zero", "half"] | Annotated[int, Meta(ge=2, le=10)]
ModifierValue = Annotated[float, Meta(ge=-100, le=100)]
Shape = Literal["radius", "cone", "line", "explosion"]


class AreaSize(Value, frozen=True):
    radius: Inches | None = None
    cone: Inches | None = None
    line: Inches | None = None

    def __post_init__(self) -> None:
        if sum(size is not None for size in (self.radius, self.cone, self.line)) != 1:
            raise ValueError("an area is one of radius, cone and line")

    @property
    def shape(self) -> Shape:
        return "radius" if self.radius else "cone" if self.cone else "line"

    @property
    def size(self) -> int:
        return self.radius or self.cone or self.line or 0


Area = AreaSize | Shape
"""A shape with no size takes its size from the Active Points."""
ONE_HEX = AreaSize(radius=1)


class OtherModifier(Value, frozen=True):
    """A modifier with no rule. It has its price, and the GM applies it."""

    name: Label
    value: ModifierValue = 0
    adds_damage: bool = False


Pricing = Callable[[Any, Edition], Fraction]
"""Returns a modifier's value from how much of it was bought. Above 0 it is an advantage."""


class Modifier(NamedTuple):
    title: str
    value: Pricing
    adds_damage: bool = False
    """Whether the modifier raises the price of each added Damage Class."""
    on_any_power: bool = False
    """Otherwise its rule is only for attacks."""


def _each(fifth: Fraction, sixth: Fraction | None = None) -> Pricing:
    """So much for each level."""
    values = ByEdition(fifth, fifth if sixth is None else sixth)
    return lambda levels, edition: edition.pick(values) * int(levels)


def _bands(fifth: dict[int, float], sixth: dict[int, float] | None = None) -> Pricing:
    """By a table, which has the value from each amount up to the next."""
    tables = ByEdition(fifth, sixth or fifth)

    def value(amount: int, edition: Edition) -> Fraction:
        table = edition.pick(tables)
        return Fraction(table[max(least for least in table if least <= amount)])

    return value


def size_by_points(shape: str, active_points: int) -> int:
    """The inches of a radius, a cone or a line, from the Active Points before the area."""
    if shape == "cone":
        return 1 + round_half_up(active_points, 5)
    if shape == "line":
        return max(1, 2 * round_half_up(active_points, 5))
    return max(1, round_half_up(active_points, 10))


def bought_area_value(shape: str, metres: int) -> Fraction:
    """The value of an area whose size is bought: +¼ for the first metres, and for each doubling.

    >>> [str(bought_area_value("radius", metres)) for metres in (4, 5, 8, 9)]
    ['1/4', '1/2', '1/2', '3/4']
    """
    first = {"radius": 4, "cone": 8, "line": 16}.get(shape, 2)
    return QUARTER * (1 + ((max(1, metres) - 1) // first).bit_length())


def _area(area: Area, edition: Edition) -> Fraction:
    if isinstance(area, AreaSize) and edition.buys_area_size:
        return bought_area_value(area.shape, METRES_PER_HEX * area.size)
    return HALF if area in ("explosion", ONE_HEX) else Fraction(1)


def _end(end: str | int, _: Edition) -> Fraction:
    if isinstance(end, int):
        return max(Fraction(-4), -HALF * (end - 1))
    return HALF if end == "zero" else QUARTER


# fmt: off
_AUTOFIRE = _bands({1: 0, 2: .25, 4: .5, 6: 1, 11: 1.5, 21: 2, 41: 2.5, 81: 3})
_CHARGES = _bands({
    0: -2, 2: -1.5, 3: -1.25, 4: -1, 5: -.75, 7: -.5, 9: -.25, 13: 0, 17: .25, 33: .5, 65: .75,
    126: 1,
})
_ACTIVATION = _bands(
    {0: -2, 9: -1.5, 10: -1.25, 11: -1, 12: -.75, 14: -.5, 15: -.25},
    {0: -1.5, 8: -1.25, 9: -1, 10: -.75, 11: -.5, 12: -.25},
)
_STR_MINIMUM = _bands(
    {0: 0, 1: -.25, 6: -.5, 15: -.75, 18: -1},
    {0: 0, 4: -.25, 9: -.5, 14: -.75, 19: -1},
)
# fmt: on


class Modifiers(Value, frozen=True, omit_defaults=True):
    armor_piercing: Annotated[
        Levels, Modifier("Armor Piercing", _each(HALF, QUARTER), adds_damage=True)
    ] = False
    penetrating: Annotated[Levels, Modifier("Penetrating", _each(HALF), adds_damage=True)] = False
    double_knockback: Annotated[
        bool, Modifier("Double Knockback", _each(3 * QUARTER, HALF), adds_damage=True)
    ] = False
    autofire: Annotated[Shots, Modifier("Autofire", _AUTOFIRE, adds_damage=True)] = 1
    area: Annotated[Area | None, Modifier("Area", _area, adds_damage=True)] = None
    no_range_modifier: Annotated[bool, Modifier("No Range Modifier", _each(HALF))] = False
    beam: Annotated[bool, Modifier("Beam", _each(-QUARTER))] = False
    charges: Annotated[Count | None, Modifier("Charges", _CHARGES)] = None
    activation: Annotated[Count | None, Modifier("Activation", _ACTIVATION)] = None
    str_minimum: Annotated[Count, Modifier("STR minimum", _STR_MINIMUM)] = 0
    end: Annotated[EndCost | None, Modifier("END cost", _end, on_any_power=True)] = None
    costs_end: Annotated[bool, Modifier("Costs END", _each(-HALF), on_any_power=True)] = False
    stun_multiplier: Annotated[
        MultiplierChange, Modifier("STUN Multiplier change", _each(QUARTER), adds_damage=True)
    ] = 0
    standard_effect: Annotated[bool, Modifier("Standard Effect", _each(Fraction(0)))] = False
    reduced_penetration: Annotated[bool, Modifier("Reduced Penetration", _each(-QUARTER))] = False
    stun_only: Annotated[bool, Modifier("STUN Only", _each(Fraction(0)))] = False
    no_knockback: Annotated[bool, Modifier("No Knockback", _each(-QUARTER))] = False
    does_body: Annotated[bool, Modifier("Does BODY", _each(2 * HALF), adds_damage=True)] = False
    does_knockback: Annotated[
        bool, Modifier("Does Knockback", _each(QUARTER), adds_damage=True)
    ] = False
    personal_immunity: Annotated[bool, Modifier("Personal Immunity", _each(QUARTER))] = False
    selective: Annotated[bool, Modifier("Selective", _each(QUARTER), adds_damage=True)] = False
    nonselective: Annotated[bool, Modifier("Nonselective", _each(-QUARTER))] = False
    affects_desolid: Annotated[bool, Modifier("Affects Desolid", _each(HALF))] = False
    based_on_ecv: Annotated[bool, Modifier("Based on ECV", _each(2 * HALF), adds_damage=True)] = (
        False
    )
    half_range_modifier: Annotated[bool, Modifier("Half Range Modifier", _each(QUARTER))] = False
    line_of_sight: Annotated[bool, Modifier("Line of Sight", _each(HALF))] = False
    range: Annotated[Count | None, Modifier("Limited Range", lambda *_: -QUARTER)] = None
    indirect: Annotated[bool, Modifier("Indirect", _each(3 * QUARTER))] = False
    linked: Annotated[Label, Modifier("Linked to", lambda *_: -HALF)] = ""
    other: Annotated[tuple[OtherModifier, ...], Meta(max_length=100)] = ()

    @property
    def bought(self) -> dict[str, Any]:
        """How much was bought of each modifier with a rule that the power has."""
        return {
            key: amount
            for key in MODIFIERS
            if (amount := getattr(self, key)) != getattr(NO_MODIFIERS, key)
        }


NO_MODIFIERS = Modifiers()
MODIFIERS: dict[str, Modifier] = {
    key: row
    for key, hint in get_type_hints(Modifiers, include_extras=True).items()
    for row in getattr(hint, "__metadata__", ())
    if isinstance(row, Modifier)
}
