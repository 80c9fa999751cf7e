"""Mind Control: the target obeys an order until they make a Breakout roll."""

from hexfall_rules.hero.powers.mental_power import MentalPower


class MindControl(MentalPower, frozen=True, kw_only=True, tag="mind_control"):
    label = "Mind Control"
    dice_word = "mind control"
    target_condition = "controlled"
    outcome = " is controlled."
    text_label = "Order"
    outlasts_attacker = True
    level_texts = ("Inclined to", "Would not mind", "Normally against", "Violently opposed")
