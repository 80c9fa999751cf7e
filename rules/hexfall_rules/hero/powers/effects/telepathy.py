"""Telepathy: the attacker reads the target's mind."""

from hexfall_rules.hero.powers.mental_power import MentalPower


class Telepathy(MentalPower, frozen=True, kw_only=True, tag="telepathy"):
    label = "Telepathy"
    dice_word = "telepathy"
    target_condition = "mind_read"
    outcome = "'s mind is read."
    text_label = "Question"
    level_texts = ("Surface thoughts", "Hidden thoughts", "Memories", "The subconscious")
