"""The bases of the powers that are aimed, and roll dice when they hit."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from msgspec.structs import force_setattr, replace

from hexfall_rules.engine.events import Part
from hexfall_rules.hero.dice_purposes import Purpose
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.formula import Formula, parse
from hexfall_rules.hero.powers.area_sizes import implied_area_size
from hexfall_rules.hero.powers.model import ALWAYS, Power
from hexfall_rules.hero.powers.modifiers import (
    HALF,
    MAX_AREA_SIZE,
    MODIFIERS,
    Area,
    AreaSize,
)
from hexfall_rules.values import Label

if TYPE_CHECKING:  # a character holds powers, so these import this module
    from hexfall_rules.hero.damage import DamageRoll
    from hexfall_rules.hero.state import Character

POINTS_PER_DC = 5
RANGE_INCREASE = ByEdition(5, 2)
"""How many times as far each level of Increased Maximum Range reaches."""


class AttackPower(Power, frozen=True, kw_only=True):
    """A power that is aimed, and rolls dice when it hits."""

    editable: ClassVar[tuple[str, ...]] = ("dice", "ranged")
    takes_attack_modifiers = True
    is_lendable = True
    is_aimed_by_borrower = True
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
    is_helpful: ClassVar[bool] = False
    """The power can be used on oneself, and an ally takes it with no attack roll."""
    verb: ClassVar[str] = "Attack"
    """What the aim card's button says."""
    passes_barriers: ClassVar[bool] = False
    needs_sight: ClassVar[bool] = True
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
        if modifiers.linked and (modifiers.damage_shield or modifiers.trigger):
            raise ValueError("a linked attack can have neither Damage Shield nor Trigger")
        has_limit = modifiers.range is not None or modifiers.normal_range
        if modifiers.based_on_ecv or modifiers.line_of_sight or has_limit:
            force_setattr(self, "ranged", True)
        is_against_the_mind = modifiers.based_on_ecv and self.defense == "mental"
        if self.does_body and not (self.meets_armor or is_against_the_mind):
            raise ValueError(f'a {self.kind} attack is against "pd" or "ed", not "{self.vs}"')

    @property
    def defense(self) -> str:
        return self.vs.lower().replace(" ", "_") or self.usual_defense

    @property
    def defenses(self) -> tuple[str, ...]:
        """Every defense that a hit meets."""
        return (self.defense,)

    def highest_total(self, highest_roll: int) -> int:
        """Returns the most that Cumulative adds up to. Each level past the first doubles it."""
        return max(highest_roll, self.formula.highest) << (self.modifiers.cumulative - 1)

    @property
    def is_instant(self) -> bool:
        """A constant attack, such as a Suppress, is aimed like any other. A hit keeps it on."""
        return not self.modifiers.damage_shield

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
    def uses_omcv(self) -> bool:
        chosen = self.modifiers.attack_cv
        return chosen == "omcv" if chosen else self.aims_with_ecv

    @property
    def meets_dmcv(self) -> bool:
        chosen = self.modifiers.target_cv
        return chosen == "dmcv" if chosen else self.aims_with_ecv

    @property
    def ignores_barriers(self) -> bool:
        """Whether it passes every barrier. An Indirect attack passes only those not Hardened."""
        return self.passes_barriers or self.modifiers.based_on_ecv

    @property
    def affects_desolid(self) -> bool:
        return self.aims_with_ecv or self.modifiers.affects_desolid

    @property
    def has_unlimited_range(self) -> bool:
        is_by_sight = self.aims_with_ecv or self.modifiers.line_of_sight
        return is_by_sight and self.modifiers.range is None and not self.modifiers.normal_range

    def greatest_range(self, edition: Edition, priced_by: Edition) -> int | None:
        """Returns the range in hexes, or None if the attack has no range or no limit to it."""
        if not self.ranged or self.has_unlimited_range:
            return None
        usual, limit = edition.range_of(self.price(priced_by)), self.modifiers.range
        usual *= int(priced_by.pick(RANGE_INCREASE) ** self.modifiers.increased_range)
        if limit is None:
            return usual
        limit = edition.in_hexes(limit)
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
        if bool(self.ranged) == usually_ranged or self.is_mental:
            return {}
        return {"ranged": HALF if self.ranged else -HALF}

    def at_table(self, edition: Edition) -> Power:
        """Where an area's size is bought, a bare shape gets the size that its points imply."""
        power, shape = super().at_table(edition), self.area
        if not (edition.buys_area_size and isinstance(shape, str)):
            return power
        size = min(MAX_AREA_SIZE, implied_area_size(self, edition) * edition.units_per_hex)
        is_explosion = shape == "explosion"
        area = AreaSize(**{"radius" if is_explosion else shape: size}, explosion=is_explosion)
        return replace(self, modifiers=replace(self.modifiers, area=area))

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

    def on_hit(
        self, target: "Character", rolled: "DamageRoll", defenses: Mapping[str, int]
    ) -> Outcome:
        """Returns what a hit does, given the points of each of its `defenses` that count."""
        raise NotImplementedError

    def amounts(self, body: int, defenses: Mapping[str, int]) -> dict[str, int]:
        """Returns how much a hit that counts this BODY does, by what is measured."""
        raise NotImplementedError

    def fixed_figures(self, formula: Formula) -> dict[str, str]:
        """Returns what a hit with these dice does whatever they roll, for the aim card."""
        return {}
