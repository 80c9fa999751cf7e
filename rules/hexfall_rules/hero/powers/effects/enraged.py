"""Enraged: a roll to go into a rage, and a roll to recover from it."""

from hexfall_rules.hero.powers.talent import RolledTalent
from hexfall_rules.values import Count


class Enraged(RolledTalent, frozen=True, kw_only=True, tag="enraged"):
    label = "Enraged"
    editable = ("go", "recover")

    go: Count = 11
    recover: Count = 11
