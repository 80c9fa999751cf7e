"""Advantages and limitations. Each is one field of `Modifiers`, with its title and its value."""

from collections.abc import Callable
from fractions import Fraction
from itertools import compress
from operator import attrgetter, ne
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_type_hints

from msgspec import Meta
from msgspec.structs import force_setattr, replace

from hexfall_rules.hero.active_effects import Adjustable
from hexfall_rules.hero.clock.time_chart import DAY, Span
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.formula import parse
from hexfall_rules.hero.rounding import round_half_up
from hexfall_rules.values import MAX_NUMBER, Count, Label, Value

QUARTER, HALF = Fraction(1, 4), Fraction(1, 2)
MAX_AREA_SIZE = 100
MAX_FURTHER_HEXES = 20
MAX_CONDITION_LENGTH = 500

AreaLength = Annotated[int, Meta(ge=1, le=MAX_AREA_SIZE)]
ModifierLevels = bool | Annotated[int, Meta(ge=0, le=20)]
MultiplierChange = Annotated[int, Meta(ge=-20, le=20)]
Clips = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
FurtherHexes = Annotated[int, Meta(ge=0, le=MAX_FURTHER_HEXES)]
Shots = Annotated[int, Meta(ge=1, le=100)]
EndCost = Literal["zero", "half"] | Annotated[int, Meta(ge=2, le=10)]
ModifierValue = Annotated[float, Meta(ge=-100, le=100)]
ConditionText = Annotated[str, Meta(max_length=MAX_CONDITION_LENGTH)]
ExtraTime = Literal["full_phase", Span]
Shape = Literal["radius", "cone", "line", "explosion"]


class AreaSize(Value, frozen=True):
    radius: AreaLength | None = None
    cone: AreaLength | None = None
    line: AreaLength | None = None
    explosion: bool = False
    """Whether it loses its highest dice evenly across its size."""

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


class OverTime(Value, frozen=True):
    """An attack's dice are rolled `times` in all, so many `segments` apart."""

    times: Annotated[int, Meta(ge=1, le=256)] = 2
    segments: Annotated[int, Meta(ge=1, le=DAY)] = 12
    defenses_once: bool = False
    """Whether the defenses come off the sum of the rolls, and not off each."""

    def __str__(self) -> str:
        once = ", defenses once" if self.defenses_once else ""
        return f"{self.times} rolls, {self.segments} Segments apart{once}"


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
    needs: str = ""
    """The class attribute that an effect must have true, if the rule is only for some effects."""
    exists_in: ByEdition[bool] = ByEdition(True, True)
    """The editions whose editors offer it."""
    part_of: str = ""
    """The modifier into whose value this one's goes, if the power has that one."""
    in_hexes: bool = False
    """Whether its amount is a distance in hexes, which people read and type in the table's unit."""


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
        value = bought_area_value(area.shape, edition.from_sheet(area.size))
        return max(QUARTER, value - HALF) if area.explosion else value
    if isinstance(area, AreaSize) and area.explosion:
        return HALF
    return HALF if area in ("explosion", ONE_HEX) else Fraction(1)


def _doublings(hexes: int, _: Edition) -> Fraction:
    return QUARTER * (hexes - 1).bit_length()


def _end(end: str | int, _: Edition) -> Fraction:
    if isinstance(end, int):
        return max(Fraction(-4), -HALF * (end - 1))
    return HALF if end == "zero" else QUARTER


def _for_any(title: str, value: Pricing | float, part_of: str = "") -> Modifier:
    """Returns a modifier that can go on any power. A plain value is the same for any amount."""
    pricing = value if callable(value) else lambda *_: Fraction(value)
    return Modifier(title, pricing, on_any_power=True, part_of=part_of)


def _for_armor(title: str, value: Pricing | float) -> Modifier:
    return _for_any(title, value)._replace(needs="takes_defense_modifiers")


def _by_name(values: dict[str, float], otherwise: float) -> Pricing:
    return lambda name, _: Fraction(values.get(name, otherwise))


def _lasts(span: Span, _: Edition) -> Fraction:
    """+¼ for each step of the Time Chart."""
    return QUARTER * get_args(Span).index(span)


def _over_time(amount: OverTime, edition: Edition) -> Fraction:
    for_times = _TIMES(amount.times, edition) * (2 if amount.defenses_once else 1)
    return 1 + for_times + _SEGMENTS_APART(amount.segments, edition)


def _in_sixth(modifier: Modifier) -> Modifier:
    return modifier._replace(exists_in=ByEdition(False, True))


def _side_effect(dice: str, edition: Edition) -> Fraction:
    return _SIDE_EFFECT(parse(dice).normal_points, edition)


# fmt: off
_CLIPS = _bands({0: 0, 2: .25, 8: .5, 32: .75, 128: 1})
_TIMES = _bands({
    1: 0, 2: .25, 3: .5, 4: .75, 5: 1, 7: 1.25, 9: 1.5, 13: 1.75, 17: 2, 33: 2.25, 65: 2.5,
    129: 2.75,
})
_SEGMENTS_APART = _bands({
    1: 2, 2: 1.5, 3: 1, 4: .5, 6: .25, 12: 0, 30: -.25, 60: -.5, 180: -.75, 300: -1, 1200: -1.5,
    3600: -2,
})
_SKILL_POINTS = _bands({0: .5, 1: -.5, 10: 0, 20: .25})
_SIDE_EFFECT = _bands({0: -.25, 30: -.5, 60: -1})
_EXTRA_TIME = _by_name({
    "full_phase": -.5, "segment": -.5, "phase": -.75, "turn": -1.25, "1_minute": -1.5,
    "5_minutes": -2, "20_minutes": -2.5, "1_hour": -3, "6_hours": -3.5, "day": -4,
}, -4.5)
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
        ModifierLevels, Modifier("Armor Piercing", _each(HALF, QUARTER), adds_damage=True)
    ] = False
    penetrating: Annotated[
        ModifierLevels, Modifier("Penetrating", _each(HALF), adds_damage=True)
    ] = False
    double_knockback: Annotated[
        bool, Modifier("Double Knockback", _each(3 * QUARTER, HALF), adds_damage=True)
    ] = False
    more_knockback: Annotated[
        bool,
        Modifier("×1½ Knockback", _each(HALF), adds_damage=True, exists_in=ByEdition(True, False)),
    ] = False
    autofire: Annotated[Shots, Modifier("Autofire", _AUTOFIRE, adds_damage=True)] = 1
    area: Annotated[Area | None, Modifier("Area", _area, adds_damage=True)] = None
    no_range_modifier: Annotated[bool, Modifier("No Range Modifier", _each(HALF))] = False
    beam: Annotated[bool, Modifier("Beam", _each(-QUARTER))] = False
    charges: Annotated[Count | None, _for_any("Charges", _CHARGES)] = None
    clips: Annotated[Clips, _for_any("Clips", _CLIPS, "charges")] = 1
    lasts: Annotated[Span | None, _for_any("Lasts", _lasts, "charges")] = None
    recoverable: Annotated[bool, _for_any("Recoverable", 0.5, "charges")] = False
    activation: Annotated[Count | None, _for_any("Activation", _ACTIVATION)] = None
    burnout: Annotated[bool, _for_any("Burnout", 0.25, "activation")] = False
    jammed: Annotated[bool, _for_any("Jammed", -0.5, "activation")] = False
    skill_roll: Annotated[Label, _for_any("Skill roll", -0.5)] = ""
    skill_points: Annotated[Count, _for_any("Points for each −1", _SKILL_POINTS, "skill_roll")] = 10
    side_effect: Annotated[Label, _for_any("Side Effect", _side_effect)] = ""
    side_effect_drains: Annotated[
        Adjustable | None, _for_any("Side Effect drains", 0, "side_effect")
    ] = None
    side_effect_text: Annotated[ConditionText, _for_any("Side Effect in words", -0.25)] = ""
    side_effect_always: Annotated[bool, _for_any("Side Effect on every use", -0.25)] = False
    ocv_penalty: Annotated[Count, _for_any("OCV penalty", -0.5)] = 0
    dcv_penalty: Annotated[Count, _for_any("DCV penalty", -0.5)] = 0
    line_width: Annotated[
        AreaLength,
        Modifier("Line width", _doublings, adds_damage=True, part_of="area", in_hexes=True),
    ] = 1
    further_hexes: Annotated[
        FurtherHexes,
        Modifier("Any Area: more hexes", lambda *_: HALF, adds_damage=True, part_of="area"),
    ] = 0
    no_aimed_shots: Annotated[bool, Modifier("Cannot Use Targeting", _each(-HALF))] = False
    thrown: Annotated[bool, Modifier("Can be thrown", _each(QUARTER))] = False
    range_by_str: Annotated[bool, Modifier("Range Based On STR", _each(-QUARTER))] = False
    extra_reach: Annotated[Count, Modifier("Extra reach", _each(Fraction(0)), in_hexes=True)] = 0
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
    based_on_ecv: Annotated[
        bool,
        Modifier(
            "Based on ECV", _each(2 * HALF), adds_damage=True, exists_in=ByEdition(True, False)
        ),
    ] = False
    attack_cv: Annotated[
        Literal["ocv", "omcv"] | None,
        _in_sixth(Modifier("Attacks with", _by_name({"ocv": 0.25}, 0))),
    ] = None
    target_cv: Annotated[
        Literal["dcv", "dmcv"] | None,
        _in_sixth(Modifier("Attacks against", _by_name({"dmcv": 0.25}, -0.25))),
    ] = None
    half_range_modifier: Annotated[bool, Modifier("Half Range Modifier", _each(QUARTER))] = False
    line_of_sight: Annotated[bool, Modifier("Line of Sight", _each(HALF))] = False
    range: Annotated[Count | None, Modifier("Limited Range", lambda *_: -QUARTER)] = None
    normal_range: Annotated[bool, Modifier("Normal Range", _each(-QUARTER), needs="is_mental")] = (
        False
    )
    increased_range: Annotated[
        ModifierLevels, Modifier("Increased Maximum Range", _each(QUARTER))
    ] = False
    indirect: Annotated[bool, Modifier("Indirect", _each(3 * QUARTER))] = False
    continuous: Annotated[bool, Modifier("Continuous", _each(2 * HALF, HALF), adds_damage=True)] = (
        False
    )
    damage_over_time: Annotated[
        OverTime | None, _in_sixth(Modifier("Damage Over Time", _over_time, adds_damage=True))
    ] = None
    reduced_negation: Annotated[
        Count, _in_sixth(Modifier("Reduced Negation", _each(Fraction(0))))
    ] = 0
    damage_shield: Annotated[bool, Modifier("Damage Shield", _each(HALF, QUARTER))] = False
    trigger: Annotated[bool, Modifier("Trigger", _each(QUARTER))] = False
    linked: Annotated[Label, Modifier("Linked to", lambda *_: -HALF)] = ""
    end_to_activate: Annotated[bool, _for_any("END only to activate", 0.25, "costs_end")] = False
    extra_time: Annotated[ExtraTime | None, _for_any("Extra Time", _EXTRA_TIME)] = None
    concentration: Annotated[
        Literal["half", "zero"] | None, _for_any("Concentration", _by_name({"half": -0.25}, -0.5))
    ] = None
    gestures: Annotated[bool, _for_any("Gestures", -0.25)] = False
    incantations: Annotated[bool, _for_any("Incantations", -0.25)] = False
    restrainable: Annotated[bool, _for_any("Restrainable", -0.5)] = False
    focus: Annotated[
        Literal["accessible", "inaccessible"] | None,
        _for_any("Focus", _by_name({"accessible": -1}, -0.5)),
    ] = None
    focus_name: Annotated[Label, _for_any("Shared focus", 0, "focus")] = ""
    persistent: Annotated[bool, _for_any("Persistent", _each(HALF, QUARTER))] = False
    always_on: Annotated[bool, _for_any("Always On", -0.5)] = False
    lockout: Annotated[bool, _for_any("Lockout", -0.5)] = False
    usable_on_others: Annotated[bool, _for_any("Usable On Others", 0.25)] = False
    self_only: Annotated[bool, _for_any("Self Only", -0.5)] = False
    invisible: Annotated[bool, _for_any("Invisible Power Effects", 0.5)] = False
    no_fringe: Annotated[
        bool, Modifier("No Fringe", _each(Fraction(0)), on_any_power=True, needs="can_lack_fringe")
    ] = False
    only: Annotated[ConditionText, _for_any("Only", -0.25)] = ""
    cumulative: Annotated[
        ModifierLevels,
        Modifier(
            "Cumulative",
            lambda levels, _: QUARTER * (1 + levels),
            adds_damage=True,
            needs="can_be_cumulative",
        ),
    ] = False
    no_figured: Annotated[
        bool,
        _for_any("No Figured Characteristics", -0.5)._replace(
            needs="can_change_figured", exists_in=ByEdition(True, False)
        ),
    ] = False
    only_to_starting: Annotated[
        bool, _for_any("Only to starting values", -0.5)._replace(needs="gives_points")
    ] = False
    turn_mode: Annotated[
        bool, _in_sixth(_for_any("Turn Mode", -0.25)._replace(needs="can_fly"))
    ] = False
    increased_maximum: Annotated[
        Count, _for_any("Increased Maximum", 0)._replace(needs="gives_points")
    ] = 0
    hardened: Annotated[ModifierLevels, _for_armor("Hardened", _each(QUARTER))] = False
    impenetrable: Annotated[
        ModifierLevels, _in_sixth(_for_armor("Impenetrable", _each(QUARTER)))
    ] = False
    ablative: Annotated[bool, _for_armor("Ablative", -1)] = False
    ablative_to_body: Annotated[bool, _for_armor("Ablative (BODY only)", -0.5)] = False
    other: Annotated[tuple[OtherModifier, ...], Meta(max_length=100)] = ()

    def __post_init__(self) -> None:
        if self.side_effect:
            parse(self.side_effect)
        if self.side_effect_drains and not self.side_effect:
            raise ValueError("a Side Effect that drains needs dice")
        # These are parts of an area, and go when it does.
        if not (self.area == "line" or (isinstance(self.area, AreaSize) and self.area.line)):
            force_setattr(self, "line_width", 1)
        if not self.area:
            force_setattr(self, "further_hexes", 0)
        if self.charges is None and (self.clips > 1 or self.lasts or self.recoverable):
            raise ValueError("Clips, Lasts and Recoverable need a number of Charges")
        if self.activation is None and (self.burnout or self.jammed):
            raise ValueError("Burnout and Jammed need an Activation Roll")

    @property
    def knockback_multiple(self) -> float:
        return 2 if self.double_knockback else 1.5 if self.more_knockback else 1

    @property
    def without_side_effects(self) -> "Modifiers":
        return replace(
            self,
            side_effect="",
            side_effect_drains=None,
            side_effect_text="",
            side_effect_always=False,
            ocv_penalty=0,
            dcv_penalty=0,
        )

    @property
    def bought(self) -> dict[str, Any]:
        """How much was bought of each modifier with a rule that the power has."""
        amounts = _amounts(self)
        are_bought = map(ne, amounts, _NOT_BOUGHT)
        return dict(compress(zip(MODIFIERS, amounts, strict=True), are_bought))


NO_MODIFIERS = Modifiers()
MODIFIERS: dict[str, Modifier] = {
    key: row
    for key, hint in get_type_hints(Modifiers, include_extras=True).items()
    for row in getattr(hint, "__metadata__", ())
    if isinstance(row, Modifier)
}
_amounts = attrgetter(*MODIFIERS)
_NOT_BOUGHT = _amounts(NO_MODIFIERS)
