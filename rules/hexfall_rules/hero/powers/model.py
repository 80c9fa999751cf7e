"""What every power has, and the ways in which one is used: as an attack, or by switching it on.

Each effect is a subclass of one of these, in a file of its own in `effects/`. Rules ask a power
what it does, and never what its `kind` is.
"""

import math
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta
from msgspec.structs import force_setattr, replace

from hexfall_rules.board.features import Wall
from hexfall_rules.board.hexes import Point
from hexfall_rules.engine.events import Part
from hexfall_rules.hero.conditions import Condition
from hexfall_rules.hero.dice_purposes import Purpose
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.formula import Formula, parse
from hexfall_rules.hero.named import Named
from hexfall_rules.hero.powers.cost import ZERO, Price
from hexfall_rules.hero.powers.modifiers import (
    HALF,
    MODIFIERS,
    NO_MODIFIERS,
    Area,
    Modifiers,
    ModifierValue,
)
from hexfall_rules.hero.senses.groups import Group, Sense
from hexfall_rules.values import Count, Id, Label, Number

if TYPE_CHECKING:  # a character holds powers, so these import this module
    from hexfall_rules.hero.damage import DamageRoll
    from hexfall_rules.hero.state import Character

Text = Annotated[str, Meta(max_length=2000)]
ALWAYS, NEVER = ByEdition(True, True), ByEdition(False, False)
POINTS_PER_DC = 5
_FOR_SOME_EFFECTS = tuple(key for key, row in MODIFIERS.items() if row.needs)
Duration = Literal["instant", "constant", "persistent"]


class Power(Named, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    sent_as: ClassVar[type["Power"]]
    """The type by which the page knows every effect."""
    label: ClassVar[str]
    """What the rulebook calls the effect."""
    editable: ClassVar[tuple[str, ...]] = ()
    """The effect's own fields that the sheet's editor shows."""
    costs_end: ClassVar[ByEdition[bool]] = ALWAYS
    takes_attack_modifiers: ClassVar[bool] = False
    takes_defense_modifiers: ClassVar[bool] = False
    removes_stun: ClassVar[bool] = False
    """Whether its owner takes no STUN."""
    deflects: ClassVar[bool] = False
    """Whether it gives its owner a Block against ranged attacks."""
    can_lack_fringe: ClassVar[bool] = False
    duration: ClassVar[Duration] = "instant"
    gives_points: ClassVar[bool] = False
    """Whether it gives Character Points, as an Aid does."""
    can_change_figured: ClassVar[bool] = False
    is_switchable: ClassVar[bool] = True
    """Whether its owner has a button for it."""
    ends_phase: ClassVar[bool] = True
    """Whether using an instant power ends the Phase, as an attack does."""
    is_lendable: ClassVar[bool] = False
    """Whether Usable On Others can put it in force on another character."""
    is_rolled_when_hit: ClassVar[bool] = False
    """Whether its own roll is made when its owner is hit, and not when it is used."""

    dice: Label = ""
    text: Text = ""
    modifiers: Modifiers = NO_MODIFIERS
    end: Count | None = None
    """The END cost, if it is not the one that follows from the price."""
    on: bool | None = None
    """Whether it starts switched on. If this is left out, only a persistent power does."""
    reserve: Label = ""
    """The id of the END Reserve that it draws on, in place of its owner's END."""
    adders: Number = 0
    """Base points beyond those of the effect's own fields."""
    discount: Count = 0
    """Base points that are not paid for. They still count for END and range."""
    values: Annotated[dict[Id, ModifierValue], Meta(max_length=50)] = {}
    """The modifiers that were bought at another value than the usual one, by key."""

    def __post_init__(self) -> None:
        if self.dice:
            parse(self.dice)
        self._require_fitting_modifiers()
        if self.takes_attack_modifiers:
            return
        for key in self.modifiers.bought:
            if not MODIFIERS[key].on_any_power:
                raise ValueError(f"{MODIFIERS[key].title} can go only on an attack")

    @property
    def reflects(self) -> bool:
        """Whether an attack that it deflects goes back to its attacker."""
        return False

    @property
    def is_instant(self) -> bool:
        """Whether using it happens once, and does not switch it on."""
        return self.duration == "instant" and not self.modifiers.damage_shield

    @classmethod
    def has_use_for(cls, modifier: str) -> bool:
        needs = MODIFIERS[modifier].needs
        return not needs or bool(getattr(cls, needs))

    def _require_fitting_modifiers(self) -> None:
        for key in _FOR_SOME_EFFECTS:
            if getattr(self.modifiers, key) and not self.has_use_for(key):
                raise ValueError(f"{MODIFIERS[key].title} cannot go on {self.label}")

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def formula(self) -> Formula:
        return parse(self.dice)

    @property
    def public_name(self) -> str:
        """The name by which onlookers know the power."""
        return self.label

    @property
    def is_persistent(self) -> bool:
        modifiers = self.modifiers
        return self.duration == "persistent" or modifiers.persistent or modifiers.always_on

    @property
    def fixed_end(self) -> int | None:
        """The END of one use, if it does not follow from the price."""
        return self.end

    @property
    def starts_on(self) -> bool:
        return not self.is_instant and (self.is_persistent if self.on is None else self.on)

    def stays_on(self, edition: Edition) -> bool:
        """Whether it stays on when its owner is Stunned or knocked out."""
        return self.is_persistent

    def effect_points(self, edition: Edition) -> Fraction | int:
        """Returns the base points of the effect's own fields."""
        raise NotImplementedError

    def implied_values(self, edition: Edition) -> dict[str, Fraction]:
        """Returns the modifiers that follow from the effect's own fields, such as No Range."""
        return {}

    def modifier_values(self, edition: Edition) -> dict[str, Fraction]:
        """Returns the value of each modifier that has a rule, by key."""
        bought = self.modifiers.bought
        usual = {key: MODIFIERS[key].value(amount, edition) for key, amount in bought.items()}
        if self._has_reduced_end and "autofire" in bought:
            usual["end"] *= 2
        for key in bought:
            if (whole := MODIFIERS[key].part_of) in usual:
                usual[whole] += usual.pop(key)
        usual |= self.implied_values(edition)
        return {key: Fraction(self.values.get(key, value)) for key, value in usual.items()}

    def price(self, edition: Edition) -> Price:
        values, modifiers = self.modifier_values(edition), self.modifiers
        reduced_end = values.pop("end") if self._has_reduced_end else ZERO
        usually_costs_end = edition.pick(self.costs_end) and modifiers.charges is None
        return Price(
            Fraction(max(0, self.effect_points(edition) + self.adders)),
            (*values.values(), *(Fraction(each.value) for each in modifiers.other)),
            reduced_end=reduced_end,
            costs_end=(usually_costs_end or modifiers.costs_end) and modifiers.end != "zero",
            half_end=modifiers.end == "half",
            end_multiple=modifiers.end if isinstance(modifiers.end, int) else 1,
            discount=Fraction(self.discount),
        )

    @property
    def _has_reduced_end(self) -> bool:
        return self.modifiers.end in ("zero", "half")


Power.sent_as = Power


class AttackPower(Power, frozen=True, kw_only=True):
    """A power that is aimed, and rolls dice when it hits."""

    editable: ClassVar[tuple[str, ...]] = ("dice", "ranged")
    takes_attack_modifiers = True
    cost_per_die: ClassVar[ByEdition[int]]
    usually_ranged: ClassVar[ByEdition[bool]] = ALWAYS
    usual_defense: ClassVar[str] = "pd"
    dice_word: ClassVar[str] = ""
    """The word that follows the attack's dice, as in "2d6 killing"."""
    dice_purpose: ClassVar[Purpose] = "damage"
    does_damage: ClassVar[bool] = False
    does_body: ClassVar[bool] = False
    """The attack meets PD or ED, breaks things, knocks back, and can hit a location."""
    is_killing: ClassVar[bool] = False
    is_all_or_nothing: ClassVar[bool] = False
    """Any amount of the right defense stops the whole attack."""
    is_mental: ClassVar[bool] = False
    """The attack sets ECV against ECV, needs only line of sight, and works on the Desolid."""
    is_helpful: ClassVar[bool] = False
    """The power can be used on oneself, and an ally takes it with no attack roll."""
    verb: ClassVar[str] = "Attack"
    """What the aim card's button says."""
    passes_barriers: ClassVar[bool] = False
    needs_sight: ClassVar[bool] = True
    can_be_cumulative: ClassVar[bool] = False
    can_be_deflected: ClassVar[bool] = True

    dice: Label
    vs: Label = ""
    """`pd`, `ed` or a special defense. With none, the usual one for the effect."""
    ranged: bool = False
    adds_str: bool = False
    weapon: bool = False
    """Whether the attack is made with a weapon, which a Disarm can take away."""
    effect: Label = ""
    """The attack's special effect, such as "fire", for a Vulnerability to match."""

    def __post_init__(self) -> None:
        parse(self.dice)
        self._require_fitting_modifiers()
        modifiers = self.modifiers
        if modifiers.cumulative and not self.can_be_cumulative:
            raise ValueError("Cumulative can go only on a mental power that has levels")
        if modifiers.linked and (modifiers.damage_shield or modifiers.trigger):
            raise ValueError("a linked attack can have neither Damage Shield nor Trigger")
        if modifiers.based_on_ecv or modifiers.line_of_sight or modifiers.range is not None:
            force_setattr(self, "ranged", True)
        is_against_the_mind = modifiers.based_on_ecv and self.defense == "mental"
        if self.does_body and not (self.meets_armor or is_against_the_mind):
            raise ValueError(f'a {self.kind} attack is against "pd" or "ed", not "{self.vs}"')

    @property
    def defense(self) -> str:
        return self.vs.lower().replace(" ", "_") or self.usual_defense

    @property
    def area(self) -> Area | None:
        return self.modifiers.area

    @property
    def can_lead(self) -> bool:
        """Whether another attack can be linked to this one."""
        return not (self.modifiers.linked or self.modifiers.damage_shield or self.modifiers.trigger)

    @property
    def meets_armor(self) -> bool:
        """Whether the attack is normal or killing damage against PD or ED."""
        return self.does_body and self.defense in ("pd", "ed")

    @property
    def deals_body(self) -> bool:
        """Whether the attack does BODY, with its modifiers."""
        has_body = self.meets_armor or (self.does_damage and self.modifiers.does_body)
        return has_body and not self.modifiers.stun_only

    @property
    def knocks_back(self) -> bool:
        modifiers = self.modifiers
        is_prevented = modifiers.stun_only or modifiers.no_knockback
        return (self.meets_armor or modifiers.does_knockback) and not is_prevented

    @property
    def aims_with_ecv(self) -> bool:
        """Whether the attack is aimed as a mental power is."""
        return self.is_mental or self.modifiers.based_on_ecv

    @property
    def ignores_barriers(self) -> bool:
        return self.passes_barriers or self.modifiers.based_on_ecv or self.modifiers.indirect

    @property
    def affects_desolid(self) -> bool:
        return self.aims_with_ecv or self.modifiers.affects_desolid

    @property
    def has_unlimited_range(self) -> bool:
        is_by_sight = self.aims_with_ecv or self.modifiers.line_of_sight
        return is_by_sight and self.modifiers.range is None

    def greatest_range(self, edition: Edition, priced_by: Edition) -> int | None:
        """Returns the range in hexes, or None if the attack has no range or no limit to it."""
        if not self.ranged or self.has_unlimited_range:
            return None
        usual, limit = edition.range_of(self.price(priced_by)), self.modifiers.range
        if limit is None:
            return usual
        return limit if self.aims_with_ecv or self.modifiers.line_of_sight else min(usual, limit)

    @property
    def own_strength(self) -> int | None:
        """The STR with which the power itself Grabs and throws, if it can."""
        return None

    @property
    def effect_levels(self) -> dict[int, str]:
        """The levels that its attacker can declare, with what each achieves."""
        return {}

    @property
    def is_weapon(self) -> bool:
        return self.weapon or self.modifiers.str_minimum > 0

    @property
    def is_normal_damage(self) -> bool:
        return self.does_body and not self.is_killing

    @property
    def damage_points(self) -> int:
        """Five for each die, or for each killing Damage Class."""
        formula = self.formula
        return POINTS_PER_DC * formula.killing_classes if self.is_killing else formula.normal_points

    def effect_points(self, edition: Edition) -> int:
        """A half die costs half of a die, and a pip a third."""
        die, formula = edition.pick(self.cost_per_die), self.formula
        half = math.ceil(die / 2) if formula.half else 0
        pip = round(die / 3) * max(-1, min(1, formula.plus))
        return die * formula.dice + half + pip

    def implied_values(self, edition: Edition) -> dict[str, Fraction]:
        if self.modifiers.damage_shield:  # it has no range, and gets nothing back for that
            return {}
        usually_ranged = edition.pick(self.usually_ranged) and not self.adds_str
        if self.ranged == usually_ranged or self.is_mental:
            return {}
        return {"ranged": HALF if self.ranged else -HALF}

    def with_dice(self, formula: Formula) -> "AttackPower":
        return replace(self, dice=str(formula))

    def plain_cost_of_a_class(self, edition: Edition) -> Fraction:
        """Returns the multiplier on the price of an added Damage Class, before advantages."""
        if self.is_killing:
            return Fraction(1)
        return Fraction(edition.pick(self.cost_per_die), POINTS_PER_DC)

    def cost_of_a_class(self, edition: Edition) -> Fraction:
        """Returns `plain_cost_of_a_class` with the advantages that add damage."""
        values = [
            value
            for key, value in self.modifier_values(edition).items()
            if key == "defense" or (key in MODIFIERS and MODIFIERS[key].adds_damage)
        ]
        values += (Fraction(each.value) for each in self.modifiers.other if each.adds_damage)
        return self.plain_cost_of_a_class(edition) * (1 + sum(n for n in values if n > 0))


class Outcome(NamedTuple):
    """The effect of a hit that does no damage."""

    target: "Character"
    """The target after the hit."""
    text: Part
    """What the log says after the target's name."""
    sums: str = ""
    total: int | None = None
    """The roll after its defense, where the effect goes by that."""


class NonDamagingAttack(AttackPower, frozen=True, kw_only=True):
    """An attack that changes its target in some other way than by damage."""

    dice_purpose: ClassVar[Purpose] = "effect"

    def on_hit(self, target: "Character", rolled: "DamageRoll", edition: Edition) -> Outcome:
        raise NotImplementedError


class ConstantPower(Power, frozen=True, kw_only=True):
    """A power that is switched on, and then costs its END each Phase."""

    duration: ClassVar[Duration] = "constant"
    is_lendable: ClassVar[bool] = True
    condition: ClassVar[Condition | None] = None
    """The condition that a character has while the power is on."""
    is_defensive: ClassVar[bool] = False
    """Whether a character can abort to the power."""

    @property
    def sense(self) -> Sense | None:
        """The sense that the power gives while it is on."""
        return None

    @property
    def hides_from(self) -> tuple[Group, ...]:
        """The groups whose senses do not perceive its owner while it is on."""
        return ()

    def resistant_defense(self, vs: str) -> int:
        """Returns the PD or ED that the power adds while it is on."""
        return 0


class WallPower(ConstantPower, frozen=True, kw_only=True):
    """A constant power that puts a wall on the map."""

    is_lendable: ClassVar[bool] = False

    @property
    def starts_on(self) -> bool:
        """A wall needs a place first."""
        return False

    @property
    def toughness_text(self) -> str:
        raise NotImplementedError

    def wall(self, wall_id: str, start: Point, end: Point) -> Wall:
        raise NotImplementedError
