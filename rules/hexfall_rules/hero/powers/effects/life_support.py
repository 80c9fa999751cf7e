"""Life Support: an NND that names one of the things that it is against does nothing."""

from typing import TYPE_CHECKING

from msgspec.structs import force_setattr

from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.defense_power import DefensePower, WordList, words_of

if TYPE_CHECKING:
    from hexfall_rules.hero.defenses.hit_locations import HitLocation

USUAL_COST = 2
_COSTS = {"breathing": 10, "self_contained_breathing": 10, "poison": 10, "disease": 10}


class LifeSupport(DefensePower, frozen=True, kw_only=True, tag="life_support"):
    label = "Life Support"
    editable = ("against",)

    against: WordList = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        force_setattr(self, "against", ", ".join(words_of(self.against)))

    @property
    def hazards(self) -> set[str]:
        return set(map(normalise_keyword, words_of(self.against)))

    def effect_points(self, edition: Edition) -> int:
        return sum(_COSTS.get(hazard, USUAL_COST) for hazard in self.hazards)

    def meets(self, attack: AttackPower, location: "HitLocation | None") -> bool:
        return attack.is_all_or_nothing and normalise_keyword(attack.defense) in self.hazards
