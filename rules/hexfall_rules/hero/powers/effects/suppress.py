"""Suppress: a Drain that lasts while it is kept on, and comes back whole when it ends."""

from hexfall_rules.hero.editions import ByEdition
from hexfall_rules.hero.powers.adjustment import Adjustment
from hexfall_rules.hero.powers.model import ALWAYS


class Suppress(Adjustment, frozen=True, kw_only=True, tag="suppress"):
    label = "Suppress"
    duration = "constant"
    cost_per_die = ByEdition(5, 10)
    usually_ranged = ALWAYS
    dice_word = "suppress"

    can_be_cumulative = True

    ranged: bool = True
