"""The bases of the skills, talents and disadvantages that a fight reads."""

import re
from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import force_setattr

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.formula import parse
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.defense_power import WordList, words_of
from hexfall_rules.hero.powers.model import NEVER, ConstantPower, Duration, Power
from hexfall_rules.values import Count, Label

if TYPE_CHECKING:
    from hexfall_rules.hero.maneuvers import Maneuver

ATTACK_GROUPS = frozenset(("hand_to_hand", "ranged", "weapons"))


def name_key(name: str) -> str:
    """Returns a name without its case and punctuation.

    >>> name_key("PS: Cook"), name_key("Hand-to-hand")
    ('ps_cook', 'hand_to_hand')
    """
    return "_".join(re.findall(r"[^\W_]+", name.lower()))


class Talent(ConstantPower, frozen=True, kw_only=True):
    """A skill or a talent that works while it is on."""

    duration: ClassVar[Duration] = "persistent"
    costs_end = NEVER
    is_lendable: ClassVar[bool] = False

    @property
    def public_name(self) -> str:
        return "a talent"


class ScopedTalent(Talent, frozen=True, kw_only=True):
    """A talent that works with some attacks or rolls."""

    covers: WordList = ""
    """Their names or ids, or any of `ATTACK_GROUPS`. With none, it covers all."""

    def __post_init__(self) -> None:
        super().__post_init__()
        force_setattr(self, "covers", ", ".join(words_of(self.covers)))

    @property
    def covered(self) -> set[str]:
        return set(map(name_key, words_of(self.covers)))

    @property
    def covers_one(self) -> bool:
        return len(self.covered) == 1 and self.covered.isdisjoint(ATTACK_GROUPS)

    def covers_attack(self, power: AttackPower, maneuver: "Maneuver") -> bool:
        names = [power.id, power.title, maneuver.id, maneuver.title]
        names.append("ranged" if power.ranged else "hand_to_hand")
        names += ["weapons"] if power.is_weapon else []
        return not self.covers or not self.covered.isdisjoint(map(name_key, names))


class LevelledTalent(ScopedTalent, frozen=True, kw_only=True):
    editable: ClassVar[tuple[str, ...]] = ("levels", "covers")

    levels: Count = 1


class RolledTalent(Power, frozen=True, kw_only=True):
    """Something that the `talent` command rolls. It takes no time, and needs no Phase."""

    costs_end = NEVER
    is_switchable: ClassVar[bool] = False

    def effect_points(self, edition: Edition) -> int:
        """A disadvantage costs nothing."""
        return 0


class DiceTalent(RolledTalent, frozen=True, kw_only=True):
    editable: ClassVar[tuple[str, ...]] = ("dice",)

    dice: Label = "1d6"

    def __post_init__(self) -> None:
        super().__post_init__()
        parse(self.dice)


class CountedDice(DiceTalent, frozen=True, kw_only=True):
    """Dice of which one face is counted."""

    counted_face: ClassVar[int]
