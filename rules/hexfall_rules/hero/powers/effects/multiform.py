"""Multiform: its owner's token takes the sheet of another character."""

from hexfall_rules.hero.powers.model import NEVER
from hexfall_rules.hero.powers.self_power import SelfPower


class Multiform(SelfPower, frozen=True, kw_only=True, tag="multiform"):
    label = "Multiform"
    costs_end = NEVER
    ends_phase = False
