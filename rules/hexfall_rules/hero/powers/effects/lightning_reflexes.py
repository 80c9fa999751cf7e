"""Lightning Reflexes with some actions: declared ahead of a Phase, as a Hurry is."""

from fractions import Fraction

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.cost import Rate
from hexfall_rules.hero.powers.talent import LevelledTalent

_WITH_ONE_ACTION = ByEdition(Rate(1), Rate(1, 5))
_WITH_A_GROUP = ByEdition(Rate(3, 2), Rate(1, 2))


class LightningReflexes(LevelledTalent, frozen=True, kw_only=True, tag="lightning_reflexes"):
    label = "Lightning Reflexes"
    is_switchable = False

    def effect_points(self, edition: Edition) -> Fraction:
        return edition.pick(_WITH_ONE_ACTION if self.covers_one else _WITH_A_GROUP).of(self.levels)
