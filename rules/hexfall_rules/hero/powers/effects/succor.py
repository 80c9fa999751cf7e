"""Succor: an Aid that lasts while it is kept on, and goes whole when it ends."""

from hexfall_rules.hero.editions import ByEdition
from hexfall_rules.hero.powers.adjustment import Adjustment


class Succor(Adjustment, frozen=True, kw_only=True, tag="succor"):
    label = "Succor"
    duration = "constant"
    cost_per_die = ByEdition(5, 6)
    dice_word = "succor"
    is_helpful = True
    verb = "Succor"
    gives_points = True
