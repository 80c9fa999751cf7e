"""Endurance Reserve: END for the powers that name it, with a REC of its own."""

from fractions import Fraction

from msgspec.structs import replace

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.cost import Rate
from hexfall_rules.hero.powers.model import NEVER, Power
from hexfall_rules.values import Count


class EndReserve(Power, frozen=True, kw_only=True, tag="end_reserve"):
    """Its `end` is the END that it holds."""

    label = "END Reserve"
    editable = ("end", "rec")
    costs_end = NEVER
    duration = "persistent"
    is_switchable = False
    end_rate = ByEdition(Rate(1, 10), Rate(1, 4))
    rec_rate = ByEdition(Rate(1), Rate(2, 3))

    rec: Count = 0

    @property
    def capacity(self) -> int:
        return self.end or 0

    @property
    def fixed_end(self) -> int:
        return 0

    def adjusted_by(self, share: Fraction) -> "EndReserve":
        end, rec = (max(0, each + int(each * share)) for each in (self.capacity, self.rec))
        return replace(self, end=end, rec=rec)

    def effect_points(self, edition: Edition) -> Fraction:
        for_end = edition.pick(self.end_rate).of(self.capacity)
        return for_end + edition.pick(self.rec_rate).of(self.rec)
