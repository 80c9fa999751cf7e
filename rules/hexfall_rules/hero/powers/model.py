"""What every power has, and the bases of those that are switched on.

Each effect is a subclass of `Power`, in a file of its own in `effects/`. Rules ask a power what it
does, and never what its `kind` is.
"""

from collections.abc import Container
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta

from hexfall_rules.board.features import Wall
from hexfall_rules.board.hexes import Point
from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.conditions import Condition
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.formula import Formula, parse
from hexfall_rules.hero.named import Named
from hexfall_rules.hero.powers.combat_use import CombatUse
from hexfall_rules.hero.powers.cost import ZERO, Price
from hexfall_rules.hero.powers.modifiers import (
    MODIFIERS,
    NO_MODIFIERS,
    Modifiers,
    ModifierValue,
)
from hexfall_rules.hero.senses.groups import Group, Sense
from hexfall_rules.values import Count, Id, Label, Number

if TYPE_CHECKING:
    from hexfall_rules.hero.powers.defense_power import DefensePower

Text = Annotated[str, Meta(max_length=2000)]
ALWAYS, NEVER = ByEdition(True, True), ByEdition(False, False)
FIFTH_ONLY, SIXTH_ONLY = ByEdition(True, False), ByEdition(False, True)
COST_OF_REDUCED_NEGATION = 2
MAX_WALL_LENGTH = 40
_FOR_SOME_EFFECTS = tuple(key for key, row in MODIFIERS.items() if row.needs)
Duration = Literal["instant", "constant", "persistent"]


class Power(Named, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind", dict=True):
    sent_as: ClassVar[type["Power"]]
    """The type by which the page knows every effect."""
    label: ClassVar[str]
    """What the rulebook calls the effect."""
    sixth_label: ClassVar[str] = ""
    """What 6th Edition calls it, if that differs."""
    exists_in: ClassVar[ByEdition[bool]] = ALWAYS
    """The editions that offer it. A 6th Edition table refuses what it does not offer."""
    replaced_by: ClassVar[str] = ""
    """What 6th Edition has in its place, if it does not have it."""
    editable: ClassVar[tuple[str, ...]] = ()
    """The effect's own fields that the sheet's editor shows."""
    costs_end: ClassVar[ByEdition[bool]] = ALWAYS
    takes_attack_modifiers: ClassVar[bool] = False
    takes_defense_modifiers: ClassVar[bool] = False
    also_takes: ClassVar[tuple[str, ...]] = ()
    """The modifiers of attacks or defenses for which the effect has a rule all the same."""
    is_mental: ClassVar[bool] = False
    """Whether it is an attack that sets ECV against ECV, by line of sight, even on the Desolid."""
    removes_stun: ClassVar[bool] = False
    """Whether its owner takes no STUN."""
    deflects: ClassVar[bool] = False
    """Whether it gives its owner a Block against ranged attacks."""
    can_fly: ClassVar[bool] = False
    can_lack_fringe: ClassVar[bool] = False
    can_be_cumulative: ClassVar[bool] = False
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
    is_aimed_by_borrower: ClassVar[bool] = False
    """Whether lending it lets the borrower use it, where another power is simply in force."""
    combat_uses: ClassVar[tuple[CombatUse, ...]] = (CombatUse(),)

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
            if not (MODIFIERS[key].on_any_power or key in self.also_takes):
                raise ValueError(f"{MODIFIERS[key].title} can go only on an attack")

    @property
    def is_rolled_when_hit(self) -> bool:
        """Whether its own roll is made when its owner is hit, and not when it is used."""
        return False

    @property
    def is_paid_as_used(self) -> bool:
        """Whether it costs END as STR or a move does, and not for being on."""
        return False

    def adjusted_by(self, share: Fraction) -> "Power | None":
        """Returns it with this share more of its points, if it is not bought in dice or levels."""
        return None

    @property
    def guards_allies(self) -> Literal["adjacent", "at_range"] | None:
        """Where its owner's allies must be for it to deflect attacks on them, if it can."""
        return None

    @property
    def reflects(self) -> bool:
        """Whether an attack that it deflects goes back to its attacker."""
        return False

    def returns(self, active_points: int) -> bool:
        """Whether it can send back a ranged attack that its owner has Blocked in any way."""
        return False

    def at_table(self, edition: Edition) -> "Power":
        """Returns the power as a table of this edition plays it, or refuses it."""
        if not edition.pick(self.exists_in) and self.exists_in == FIFTH_ONLY:
            instead = f" Use {self.replaced_by}." if self.replaced_by else ""
            raise Refusal(f"{self.title}: this edition has no {self.label}.{instead}")
        return self

    @property
    def is_instant(self) -> bool:
        """Whether using it happens once, and does not switch it on."""
        return self.duration == "instant" and not self.modifiers.damage_shield

    @classmethod
    def label_in(cls, edition: Edition) -> str:
        return edition.pick(ByEdition(cls.label, cls.sixth_label or cls.label))

    @classmethod
    def fields_absent_from(cls, edition: Edition) -> tuple[str, ...]:
        """Returns the effect's own fields that an edition does not have."""
        return ()

    @classmethod
    def has_use_for(cls, modifier: str) -> bool:
        needs = MODIFIERS[modifier].needs
        return not needs or bool(getattr(cls, needs)) or modifier in cls.also_takes

    @classmethod
    def can_have(cls, modifier: str) -> bool:
        is_general = MODIFIERS[modifier].on_any_power or modifier in cls.also_takes
        return (is_general or cls.takes_attack_modifiers) and cls.has_use_for(modifier)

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

    def is_ruled_out(self, unmet: Container[str]) -> bool:
        """Whether it has a condition in words, and is among those that the GM says are not met."""
        return bool(self.modifiers.only) and self.id in unmet

    def stays_on(self, edition: Edition) -> bool:
        """Whether it stays on when its owner is Stunned or knocked out."""
        return self.is_persistent

    def effect_points(self, edition: Edition) -> Fraction | int:
        """Returns the base points of the effect's own fields."""
        raise NotImplementedError

    def base_points(self, edition: Edition) -> Fraction | int:
        """Returns `effect_points` with Reduced Negation, which is no advantage."""
        reduced = COST_OF_REDUCED_NEGATION * self.modifiers.reduced_negation
        return self.effect_points(edition) + reduced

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
        if edition.number not in self._prices:
            self._prices[edition.number] = self._price(edition)
        return self._prices[edition.number]

    @cached_property
    def _prices(self) -> dict[int, Price]:
        return {}

    def _price(self, edition: Edition) -> Price:
        values, modifiers = self.modifier_values(edition), self.modifiers
        reduced_end = values.pop("end") if self._has_reduced_end else ZERO
        usually_costs_end = edition.pick(self.costs_end) and modifiers.charges is None
        return Price(
            Fraction(max(0, self.base_points(edition) + self.adders)),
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


class ConstantPower(Power, frozen=True, kw_only=True):
    """A power that is switched on, and then costs its END each Phase."""

    duration: ClassVar[Duration] = "constant"
    is_lendable: ClassVar[bool] = True
    condition: ClassVar[Condition | None] = None
    """The condition that a character has while the power is on."""
    is_defensive: ClassVar[bool] = False
    """Whether a character can abort to the power."""

    @property
    def as_defense(self) -> "DefensePower | None":
        """The defense that it is against a hit, if it is one with modifiers of its own."""
        return None

    @property
    def sense(self) -> Sense | None:
        """The sense that the power gives while it is on."""
        return None

    @property
    def light_radius(self) -> int:
        """How far around its owner it lights while it is on, in the sheet's unit."""
        return 0

    @property
    def hides_from(self) -> tuple[Group, ...]:
        """The groups whose senses do not perceive its owner while it is on."""
        return ()

    def resistant_defense(self, vs: str) -> int:
        """Returns the PD or ED that the power adds while it is on."""
        return 0


class WallPower(ConstantPower, frozen=True, kw_only=True):
    """A power that puts a wall on the map. Unless it is instant, the wall goes off with it."""

    also_takes = ("hardened",)
    is_aimed_by_borrower: ClassVar[bool] = True

    @property
    def starts_on(self) -> bool:
        """A wall needs a place first."""
        return False

    @property
    def toughness_text(self) -> str:
        raise NotImplementedError

    @property
    def longest(self) -> float:
        """The wall's greatest length, in hexes."""
        return MAX_WALL_LENGTH

    def wall(self, wall_id: str, start: Point, end: Point) -> Wall:
        raise NotImplementedError
