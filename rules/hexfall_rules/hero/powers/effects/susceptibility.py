"""Susceptibility: normal damage that no defense stops, which the GM triggers."""

from hexfall_rules.hero.powers.talent import DiceTalent


class Susceptibility(DiceTalent, frozen=True, kw_only=True, tag="susceptibility"):
    label = "Susceptibility"
