"""Force Field: resistant PD and ED while it is on."""

from fractions import Fraction
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.cost import Rate
from hexfall_rules.hero.powers.defense_power import ResistantDefense
from hexfall_rules.hero.powers.effects.armor import Armor
from hexfall_rules.hero.powers.model import FIFTH_ONLY, Power

if TYPE_CHECKING:
    from hexfall_rules.hero.defenses.hit_locations import HitLocation


class ForceField(ResistantDefense, frozen=True, kw_only=True, tag="force_field"):
    label = "Force Field"
    exists_in = FIFTH_ONLY
    duration = "constant"
    rate = ByEdition(Rate(1), Rate(3, 2))
    costs_end = ByEdition(True, False)
    condition = "force_field"
    is_defensive = True

    @property
    def public_name(self) -> str:
        return "a force field"

    def at_table(self, edition: Edition) -> Power:
        """Where there is no Force Field, one that costs no END is Resistant Protection."""
        if edition.pick(self.exists_in) or self.modifiers.costs_end or self.end:
            return self
        return Armor(**asdict(self))

    def meets(self, attack: AttackPower, location: "HitLocation | None") -> bool:
        """It also stops an NND that names it."""
        is_named = attack.is_all_or_nothing and attack.defense == self.kind
        return is_named or super().meets(attack, location)

    def stays_on(self, edition: Edition) -> bool:
        """Where a Force Field costs no END, it is Resistant Protection, which is persistent."""
        return self.is_persistent or not edition.pick(self.costs_end)

    def effect_points(self, edition: Edition) -> Fraction:
        return edition.pick(self.rate).of(self.total_points)
