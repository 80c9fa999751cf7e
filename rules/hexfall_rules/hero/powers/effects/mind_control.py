"""Mind Control: the target obeys an order until they make a Breakout roll."""

from hexfall_rules.hero.powers.combat_use import CombatUse
from hexfall_rules.hero.powers.mental_power import MentalPower

STOP, TURN = CombatUse(0.9, 20, "Stop fighting"), CombatUse(1.4, 30, "Fight for me")


class MindControl(MentalPower, frozen=True, kw_only=True, tag="mind_control"):
    label = "Mind Control"
    dice_word = "mind control"
    target_condition = "controlled"
    outcome = " is controlled."
    text_label = "Order"
    outlasts_attacker = True
    level_texts = ("Inclined to", "Would not mind", "Normally against", "Violently opposed")
    combat_uses = (STOP, TURN)
    pacifies_from = 0
    turns_with = TURN
