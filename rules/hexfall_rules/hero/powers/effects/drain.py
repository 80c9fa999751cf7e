"""Drain: takes Character Points, less Power Defense. They come back with time."""

from msgspec.structs import replace

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.adjustment import FadingAdjustment
from hexfall_rules.hero.powers.model import Power


class Drain(FadingAdjustment, frozen=True, kw_only=True, tag="drain"):
    label = "Drain"
    cost_per_die = ByEdition(10, 10)
    usually_ranged = ByEdition(False, True)
    dice_word = "drain"
    dice_purpose = "damage"

    ranged: bool | None = None  # type: ignore[assignment]
    """If this is left out, it is ranged at a table where Drains usually are."""

    def at_table(self, edition: Edition) -> Power:
        if self.ranged is None:
            return replace(self, ranged=edition.pick(self.usually_ranged)).at_table(edition)
        return super().at_table(edition)
