"""Clairsentience: a point on the map, from which the GM says what its owner perceives."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.placed_power import PlacedPower
from hexfall_rules.hero.senses.groups import SIGHT, Groups, further_groups_cost, groups_text


class Clairsentience(PlacedPower, frozen=True, kw_only=True, tag="clairsentience"):
    label = "Clairsentience"
    editable = ("groups",)
    is_remote_sense = True

    groups: Groups = SIGHT

    @property
    def public_name(self) -> str:
        return "a power"

    def zone_label(self, words: str) -> str:
        return f"Clairsentience: {groups_text(self.groups)}"

    def effect_points(self, edition: Edition) -> int:
        return 20 + 2 * further_groups_cost(self.groups)
