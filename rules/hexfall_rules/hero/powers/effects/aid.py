"""Aid: gives Character Points, up to the most that its dice can roll. They fade."""

from hexfall_rules.hero.editions import ByEdition
from hexfall_rules.hero.powers.adjustment import FadingAdjustment


class Aid(FadingAdjustment, frozen=True, kw_only=True, tag="aid"):
    label = "Aid"
    cost_per_die = ByEdition(10, 6)
    costs_end = ByEdition(False, True)
    dice_word = "aid"
    dice_purpose = "damage"
    is_helpful = True
    verb = "Aid"
    gives_points = True
