"""Mental Illusions: the target perceives what the attacker describes."""

from hexfall_rules.hero.powers.mental_power import MentalPower


class MentalIllusions(MentalPower, frozen=True, kw_only=True, tag="mental_illusions"):
    label = "Mental Illusions"
    dice_word = "illusions"
    target_condition = "deluded"
    outcome = " believes an illusion."
    text_label = "Illusion"
    outlasts_attacker = True
    level_texts = ("Cosmetic changes", "Major changes", "Another setting", "Nothing real")
