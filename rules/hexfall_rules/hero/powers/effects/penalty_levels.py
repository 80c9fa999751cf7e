"""Penalty Skill Levels: each offsets 1 of the range modifier, or of a hit location's."""

from fractions import Fraction
from typing import Literal

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.cost import Rate
from hexfall_rules.hero.powers.talent import LevelledTalent

Penalty = Literal["range_modifier", "hit_location"]
_WITH_ONE_ATTACK = ByEdition(Rate(Fraction(3, 2)), Rate(1))


class PenaltyLevels(LevelledTalent, frozen=True, kw_only=True, tag="penalty_levels"):
    label = "Penalty Skill Levels"
    editable = ("levels", "offsets", "covers")

    offsets: Penalty = "range_modifier"

    def effect_points(self, edition: Edition) -> Fraction:
        rate = edition.pick(_WITH_ONE_ATTACK) if self.covers_one else Rate(2 if self.covers else 3)
        return rate.of(self.levels)
