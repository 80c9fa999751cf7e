"""The base of the powers that protect their owner while they are on."""

import re
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, get_args

from msgspec import Meta
from msgspec.structs import force_setattr

from hexfall_rules.hero.commands import Location
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.model import NEVER, ConstantPower, Duration
from hexfall_rules.values import Count, Label

if TYPE_CHECKING:
    from hexfall_rules.hero.defenses.hit_locations import HitLocation

WordList = (
    Annotated[str, Meta(max_length=2000)] | Annotated[tuple[Label | int, ...], Meta(max_length=19)]
)
"""A list, or its items separated by commas. It is stored as text, which the editor can show."""
CHEST_ROLLS = range(10, 12)
_ROLLS = re.compile(r"(\d\d?)(?: ?- ?(\d\d?))?")


def words_of(written: WordList) -> list[str]:
    """
    >>> words_of("Head, 9-13,"), words_of(("head", 6))
    (['Head', '9-13'], ['head', '6'])
    """
    items = written.split(",") if isinstance(written, str) else map(str, written)
    return [word for item in items if (word := item.strip())]


class DefensePower(ConstantPower, frozen=True, kw_only=True):
    duration: ClassVar[Duration] = "persistent"
    costs_end = NEVER
    prevents_stunning: ClassVar[bool] = False

    @property
    def is_rolled_when_hit(self) -> bool:
        return True

    @property
    def as_defense(self) -> "DefensePower":
        return self

    def meets(self, attack: AttackPower, location: "HitLocation | None") -> bool:
        """Whether the defense counts against a hit, and so makes any roll that it has."""
        return False

    def points_against(self, vs: str) -> int:
        """Returns what it adds to PD, ED or a special defense."""
        return self.resistant_defense(vs) if vs in ("pd", "ed") else 0

    def reduction_percent(self) -> int:
        """Returns the Damage Reduction against an attack that it meets."""
        return 0

    def negated_classes(self, vs: str) -> int:
        """Returns the Damage Classes that come off an attack before it is rolled."""
        return 0

    def weakness_penalty(self) -> int:
        """Returns what comes off a Find Weakness roll."""
        return 0


class SingleDefense(DefensePower, frozen=True, kw_only=True):
    """Points of one defense, at 1 point of cost each."""

    takes_defense_modifiers = True

    vs: str
    levels: Count

    def effect_points(self, edition: Edition) -> int:
        return self.levels

    def points_against(self, vs: str) -> int:
        return self.levels if vs == self.vs else 0

    def meets(self, attack: AttackPower, location: "HitLocation | None") -> bool:
        return self.vs in attack.defenses


class NormalDefense(SingleDefense, frozen=True, kw_only=True):
    """How a hit meets PD or ED that was bought as a power. It is on no sheet."""

    label = "Characteristic"
    can_change_figured = True
    can_fly = True

    vs: Literal["pd", "ed"]


class ResistantDefense(DefensePower, frozen=True, kw_only=True):
    """Resistant PD and ED, which add to the sheet's."""

    editable = ("rpd", "red", "mental_defense", "power_defense", "flash_defense", "locations")
    takes_defense_modifiers = True

    rpd: Count = 0
    red: Count = 0
    mental_defense: Count = 0
    power_defense: Count = 0
    flash_defense: Count = 0
    locations: WordList = ""
    """The hit locations that it covers, by name or by roll. With none, it covers all."""

    def __post_init__(self) -> None:
        super().__post_init__()
        words = words_of(self.locations)
        for word in words:
            if word.lower() not in get_args(Location) and not _ROLLS.fullmatch(word):
                names = ", ".join(get_args(Location))
                raise ValueError(f'"{word}" is no hit location. Give rolls, as in 9-13, or {names}')
        force_setattr(self, "locations", ", ".join(words).lower())

    def resistant_defense(self, vs: str) -> int:
        return self.points_against(vs) if vs in ("pd", "ed") else 0

    def points_against(self, vs: str) -> int:
        return self._points.get(vs, 0)

    @property
    def total_points(self) -> int:
        return sum(self._points.values())

    @property
    def _points(self) -> dict[str, int]:
        return {
            "pd": self.rpd,
            "ed": self.red,
            "mental": self.mental_defense,
            "power": self.power_defense,
            "flash": self.flash_defense,
        }

    def covers(self, location: "HitLocation | None") -> bool:
        """Whether it covers any part of a location. With no location, the blow is to the chest."""
        if not self.locations:
            return True
        name, rolls = (location.name, location.rolls) if location else ("chest", CHEST_ROLLS)
        words = words_of(self.locations)
        spans = (found for word in words if (found := _ROLLS.fullmatch(word)))
        return name in words or any(
            int(span[1]) <= rolls[-1] and rolls[0] <= int(span[2] or span[1]) for span in spans
        )

    def meets(self, attack: AttackPower, location: "HitLocation | None") -> bool:
        return any(map(self.points_against, attack.defenses)) and self.covers(location)
