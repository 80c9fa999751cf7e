"""Duplication: puts a duplicate on the map. With no `character`, it has its owner's sheet."""

from hexfall_rules.hero.powers.model import NEVER
from hexfall_rules.hero.powers.self_power import CallingPower


class Duplication(CallingPower, frozen=True, kw_only=True, tag="duplication"):
    label = "Duplication"
    costs_end = NEVER
    ends_phase = False
    shares_body = True
