"""A characteristic, a CV or a move that is bought as a power, and so can be switched."""

from hexfall_rules.hero.active_effects import MOVES, Adjustable, Changes
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.model import NEVER
from hexfall_rules.hero.powers.value_power import ValuePower


class Characteristic(ValuePower, frozen=True, kw_only=True, tag="characteristic"):
    label = "Characteristic"
    editable = ("affects", "levels")
    can_change_figured = True
    can_fly = True
    duration = "persistent"
    costs_end = NEVER  # STR and moves are paid for as they are used

    affects: Adjustable = "str"

    @property
    def public_name(self) -> str:
        return "a power"

    @property
    def changes_figured(self) -> bool:
        return not self.modifiers.no_figured

    def effect_points(self, edition: Edition) -> int:
        return int(edition.rate_of(self.affects).of(self.levels))

    def changes(self, edition: Edition) -> Changes:
        is_distance = self.affects in MOVES
        return {self.affects: edition.to_sheet(self.levels) if is_distance else self.levels}
