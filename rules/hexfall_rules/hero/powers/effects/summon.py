"""Summon: puts another character on the map, under the same player."""

from hexfall_rules.hero.powers.self_power import CallingPower


class Summon(CallingPower, frozen=True, kw_only=True, tag="summon"):
    label = "Summon"
