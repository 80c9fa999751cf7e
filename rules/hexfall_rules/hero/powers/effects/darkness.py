"""Darkness: no sense of its groups works into, out of or through it."""

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.placed_power import PlacedPower
from hexfall_rules.hero.senses.groups import SIGHT, Group, Groups, further_groups_cost, groups_text

# For each inch or metre of radius.
SIGHT_COST, OTHER_COST = ByEdition(10, 5), ByEdition(5, 3)


class Darkness(PlacedPower, frozen=True, kw_only=True, tag="darkness"):
    label = "Darkness"
    editable = ("radius", "groups", "no_range")

    groups: Groups = SIGHT

    @property
    def blocks(self) -> tuple[Group, ...]:
        return self.groups

    def zone_label(self, words: str) -> str:
        return self.label if self.groups == SIGHT else f"Darkness to {groups_text(self.groups)}"

    def effect_points(self, edition: Edition) -> int:
        each = edition.pick(SIGHT_COST if "sight" in self.groups else OTHER_COST)
        return each * edition.from_sheet(self.radius) + further_groups_cost(self.groups)
