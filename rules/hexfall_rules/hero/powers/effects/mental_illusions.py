"""Mental Illusions: the target perceives what the attacker describes."""

from hexfall_rules.hero.powers.combat_use import CombatUse
from hexfall_rules.hero.powers.mental_power import MentalPower


class MentalIllusions(MentalPower, frozen=True, kw_only=True, tag="mental_illusions"):
    label = "Mental Illusions"
    dice_word = "illusions"
    target_condition = "deluded"
    outcome = " believes an illusion."
    text_label = "Illusion"
    outlasts_attacker = True
    level_texts = ("Cosmetic changes", "Major changes", "Another setting", "Nothing real")
    combat_uses = (CombatUse(0.9, 20, "An empty place, far from the fight"),)
    pacifies_from = 20
