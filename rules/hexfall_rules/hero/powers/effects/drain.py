"""Drain: takes Character Points, less Power Defense. They come back with time."""

from hexfall_rules.hero.editions import ByEdition
from hexfall_rules.hero.powers.adjustment import FadingAdjustment


class Drain(FadingAdjustment, frozen=True, kw_only=True, tag="drain"):
    label = "Drain"
    cost_per_die = ByEdition(10, 10)
    usually_ranged = ByEdition(False, True)
    dice_word = "drain"
    dice_purpose = "damage"
