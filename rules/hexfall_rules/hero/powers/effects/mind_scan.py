"""Mind Scan: the attacker finds the target's mind, with no need for line of sight."""

from hexfall_rules.hero.powers.mental_power import MentalPower


class MindScan(MentalPower, frozen=True, kw_only=True, tag="mind_scan"):
    label = "Mind Scan"
    dice_word = "mind scan"
    target_condition = "scanned"
    outcome = "'s mind is found."
    needs_sight = False
    must_stay_on = True
    locates = True
    level_texts = ("Direction", "Attack without sight", "Exact place")
