"""Rolls damage dice, and counts their STUN and BODY."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple, cast

import numpy as np

from hexfall_rules.hero.dice_purposes import Purpose
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.formula import Formula
from hexfall_rules.hero.powers.modifiers import NO_MODIFIERS, Modifiers
from hexfall_rules.hero.rounding import scaled_damage

Counting = Literal["normal", "killing"]
HALF = Fraction(1, 2)


def higher(one: int, other: int) -> int:
    """Returns `max(one, other)`. It also takes arrays, as the odds pass every roll at once."""
    if isinstance(one, int) and isinstance(other, int):
        return max(one, other)
    return cast(int, np.maximum(one, other))


class Damage(NamedTuple):
    stun: int
    body: int

    def __str__(self) -> str:
        return f"{self.stun} STUN, {self.body} BODY"

    def less(self, amount: int) -> "Damage":
        return Damage(higher(0, self.stun - amount), higher(0, self.body - amount))

    def times(self, stun: Fraction | int, body: Fraction | int) -> "Damage":
        return Damage(scaled_damage(self.stun, stun), scaled_damage(self.body, body))

    def as_result(self) -> dict[str, int]:
        return {"stun": self.stun, "body": self.body}


NO_DAMAGE = Damage(0, 0)
WHOLE_DIE = tuple(Damage(face, body) for face, body in enumerate((0, 1, 1, 1, 1, 2), start=1))
HALF_DIE = {
    "d6": tuple(Damage((face + 1) // 2, int(face >= 4)) for face in range(1, 7)),
    "d3": tuple(Damage(face, int(face >= 2)) for face in range(1, 4)),
}
STANDARD_FACE, STANDARD_HALF_FACE = 3, 1


def stun_multiplier(base: int, change: int) -> int:
    """Returns a STUN Multiplier. A power's change to it comes before the minimum of 1."""
    return max(1, base + change)


def first_half_share(formula: Formula, first: Damage, whole: Damage, killing: bool) -> float:
    """Returns the share of a roll's BODY that its first half has. Both are counted as normal."""
    multiplier = 1 if killing else None
    body = total(formula, whole, multiplier).body
    return min(1, total(formula, first, multiplier).body / body) if body else 1


def die_faces(formula: Formula, half_die: str) -> list[tuple[Damage, ...]]:
    """Returns, for each die, the normal damage that each of its faces counts."""
    whole = [WHOLE_DIE] * formula.dice
    return [*whole, HALF_DIE[half_die]] if formula.half else whole


def total(formula: Formula, count: Damage, multiplier: int | None) -> Damage:
    """Returns the damage from dice counted as normal damage.

    A multiplier makes it killing damage.
    """
    if multiplier is None:
        return Damage(higher(0, count.stun + formula.plus), count.body)
    body = higher(1, count.stun + formula.plus)
    return Damage(body * multiplier, body)


def sum_of(counts: Sequence[Damage]) -> Damage:
    return Damage(sum(each.stun for each in counts), sum(each.body for each in counts))


def standard_roll(formula: Formula) -> "DamageRoll":
    """Returns the roll of a Standard Effect: 3 on each die, and 1 on a half die."""
    faces = (STANDARD_FACE,) * formula.dice + (STANDARD_HALF_FACE,) * formula.half
    counts = (die[face - 1] for die, face in zip(die_faces(formula, "d6"), faces, strict=True))
    return DamageRoll(formula, faces, tuple(counts))


class DamageRoll(NamedTuple):
    formula: Formula
    faces: tuple[int, ...]
    counts: tuple[Damage, ...]
    multiplier: int | None = None
    multiplier_faces: tuple[int, ...] = ()
    lost_faces: tuple[int, ...] = ()
    """The dice that an explosion has lost to distance."""
    negated: int = 0
    """The Damage Classes that Damage Negation has taken off."""

    @property
    def count_of_body(self) -> int:
        return sum(die.body for die in self.counts)

    @property
    def damage(self) -> Damage:
        return total(self.formula, sum_of(self.counts), self.multiplier)

    @property
    def first_half(self) -> float:
        """The share of the BODY that is in the first half of the dice, which has the odd one."""
        first = sum_of(self.counts[: (len(self.counts) + 1) // 2])
        return first_half_share(self.formula, first, sum_of(self.counts), bool(self.multiplier))

    @property
    def is_all_negated(self) -> bool:
        return bool(self.negated) and self.formula == Formula(0)

    def first_dice(self, formula: Formula, half_die: str) -> "DamageRoll":
        """Returns the roll of fewer dice that this one begins with."""
        faces = self.faces[: formula.dice]
        if formula.half and self.formula.half:
            faces += self.faces[-1:]
        elif formula.half:  # the next whole die is read as a half die
            face = self.faces[formula.dice]
            faces += (face if len(HALF_DIE[half_die]) == len(WHOLE_DIE) else (face + 1) // 2,)
        dice = die_faces(formula, half_die)
        counts = tuple(die[face - 1] for die, face in zip(dice, faces, strict=True))
        if not formula.highest:
            return DamageRoll(formula, faces, counts)
        return self._replace(formula=formula, faces=faces, counts=counts)

    def less_highest(self, dice: int) -> "DamageRoll | None":
        """Returns the roll without its highest dice, as for an explosion away from its centre."""
        if not dice:
            return self
        if dice >= len(self.counts):
            return None
        counts, faces = zip(*sorted(zip(self.counts, self.faces, strict=True)), strict=True)
        return self._replace(faces=faces[:-dice], counts=counts[:-dice], lost_faces=faces[-dice:])


def roll(
    context: HeroContext,
    purpose: Purpose,
    formula: Formula,
    counting: Counting = "normal",
    multiplier: int | None = None,
    modifiers: Modifiers = NO_MODIFIERS,
) -> DamageRoll:
    """Rolls damage. A hit location's `multiplier` replaces the STUN multiplier die."""
    is_standard = modifiers.standard_effect
    rolled = standard_roll(formula) if is_standard else _roll_dice(context, purpose, formula)
    if counting == "normal":
        return rolled
    faces: tuple[int, ...] = ()
    if not multiplier:
        faces = (STANDARD_FACE,) if is_standard else context.dice.roll("multiplier", 1)
        multiplier = context.fight.edition.stun_multipliers[faces[0] - 1]
    multiplier = stun_multiplier(multiplier, modifiers.stun_multiplier)
    return rolled._replace(multiplier=multiplier, multiplier_faces=faces)


def _roll_dice(context: HeroContext, purpose: Purpose, formula: Formula) -> DamageRoll:
    dice = die_faces(formula, context.fight.options.half_die)
    faces = context.dice.roll(purpose, formula.dice)
    if formula.half:
        faces += context.dice.roll(purpose, 1, sides=len(dice[-1]))
    counts = (die[face - 1] for die, face in zip(dice, faces, strict=True))
    return DamageRoll(formula, faces, tuple(counts))
