"""Tunneling: a move through walls and raised ground, which leaves a hole."""

from msgspec import field

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.movement_power import MovementPower
from hexfall_rules.values import Count


class Tunneling(MovementPower, frozen=True, kw_only=True, tag="tunneling"):
    label = "Tunneling"
    mode = "tunneling"
    editable = ("levels", "def")

    defense: Count = field(default=1, name="def")

    @property
    def digs_through(self) -> int:
        return self.defense

    def effect_points(self, edition: Edition) -> int:
        per_level, per_def = edition.pick(ByEdition((2, 3), (1, 2)))
        return per_level * self.levels + per_def * self.defense
