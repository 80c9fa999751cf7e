"""What HERO's 5th and 6th Editions differ in. A rule asks an `Edition`, and never tests its name.

The price of each effect and modifier stands with that effect or modifier, as a `ByEdition`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Generic, Literal, NamedTuple, TypeVar

from hexfall_rules.hero.powers.cost import Price, Rate
from hexfall_rules.hero.rounding import round_half_up

V = TypeVar("V")
EditionNumber = Literal[5, 6]
HEXES_OF_RANGE_PER_POINT = 5


class ByEdition(NamedTuple, Generic[V]):
    """A value that differs between the editions."""

    fifth: V
    sixth: V


@dataclass(frozen=True, eq=False)
class Edition:
    number: EditionNumber

    costs: Mapping[str, Rate]
    """What each characteristic and move costs, by its key on a sheet."""
    bases: Callable[[Mapping[str, int]], dict[str, int]]
    """Returns the bases of the other characteristics and the moves, from the primary ones."""
    figures_characteristics: bool
    limits_selling_back: bool
    """Only one figured characteristic may be sold back."""
    ego_adds_to_mental_defense: bool

    unit: str
    """The mark of its distances: inches, or metres."""
    units_per_hex: int
    sheet_units_per_hex: int
    """The scale of a sheet's moves, areas, ranges and Knockback Resistance: its table's."""
    buys_area_size: bool
    """An area's size is bought. Otherwise it follows from the Active Points."""
    advantages_add_range: bool
    has_turn_mode: bool
    range_bands: tuple[int, ...]
    """The greatest range of each step of the range modifier. Beyond the last, each is double."""
    velocity_per_ocv: int
    """The velocity that costs a Move Through 1 OCV."""
    rounds_velocity_ocv_down: bool
    velocity_per_hex: int
    """The most velocity that each hex travelled adds, in the edition's unit."""

    stun_multipliers: tuple[int, ...]
    """A killing attack's STUN Multiplier, for each face of its die."""
    all_defense_stops_killing_stun: bool
    """Whether all PD or ED counts against killing STUN, even if none of it is resistant."""
    halves_maneuver_dcs_on_killing: bool
    advantages_dilute_every_dc: bool
    """Otherwise they dilute only the Damage Classes from STR, pushing and velocity."""
    hardened_stops_penetrating: bool
    odd_hex_of_knockback_adds_half_die: bool
    odd_hex_of_knockback_hinders_breakfall: bool
    shrinking_knockback: int
    """The knockback that each level of Shrinking adds, in the edition's unit."""
    damage_prolongs_stunning: bool
    """Damage in the Segment of the recovery from being Stunned puts it off by a Phase."""
    new_spd_needs_shared_phase: bool
    """Otherwise a new SPD only waits until the old one would have had a Phase."""
    blocks_missiles: bool
    """With a shield or the like, a Block stops a ranged attack."""
    halved_adjustments: frozenset[str]
    """The values on which Drain, Aid and Healing have half their effect."""

    def pick(self, values: ByEdition[V]) -> V:
        return values.fifth if self.number == 5 else values.sixth

    def in_hexes(self, distance: int) -> int:
        return round_half_up(distance, self.units_per_hex)

    def length(self, units: float) -> str:
        """Returns a distance in the edition's unit as text."""
        return f"{units:g}{self.unit}"

    def distance(self, hexes: float) -> str:
        """
        >>> FIFTH.distance(5), SIXTH.distance(5)
        ('5"', '10m')
        """
        return self.length(hexes * self.units_per_hex)

    def to_sheet(self, units: int) -> int:
        """Returns a distance in the edition's unit at the scale of a sheet."""
        return round_half_up(units * self.sheet_units_per_hex, self.units_per_hex)

    def from_sheet(self, distance: int) -> int:
        """Returns a distance on a sheet in the edition's unit."""
        return distance * self.units_per_hex // self.sheet_units_per_hex

    def sheet_to_hexes(self, distance: int) -> int:
        return round_half_up(distance, self.sheet_units_per_hex)

    @cached_property
    def points_per_unit_moved(self) -> int:
        """The Active Points in an inch or a metre of a move, which set its END and its push."""
        return int(self.costs["running"].per_level)

    def breakfall_penalty(self, hexes_of_knockback: int) -> int:
        """
        >>> FIFTH.breakfall_penalty(5), SIXTH.breakfall_penalty(5)
        (2, 3)
        """
        if self.odd_hex_of_knockback_hinders_breakfall:
            return round_half_up(hexes_of_knockback, 2)
        return hexes_of_knockback // 2

    def range_modifier(self, hexes: int) -> int:
        """
        >>> [FIFTH.range_modifier(hexes) for hexes in (0, 4, 5, 8, 9, 33)]
        [0, 0, -2, -2, -4, -8]
        >>> [SIXTH.range_modifier(hexes) for hexes in (4, 5, 62, 63, 125, 126)]
        [0, -2, -8, -10, -10, -12]
        """
        *nearer, last = self.range_bands
        length = hexes * self.units_per_hex
        steps = sum(length > band for band in nearer) + (max(length - 1, 0) // last).bit_length()
        return -2 * steps

    def range_of(self, price: Price) -> int:
        """Returns the range of a ranged power, in hexes."""
        points = price.undiscounted if self.advantages_add_range else int(price.base)
        return max(1, HEXES_OF_RANGE_PER_POINT * points)

    def rate_of(self, name: str) -> Rate:
        """Returns the price of a value. One that the edition does not sell has the other's."""
        return self.costs.get(name) or (_FIFTH_COSTS | _SIXTH_COSTS)[name]

    def adjustment_cost(self, name: str) -> Fraction:
        """The Character Points that move a characteristic by 1, in a Drain, Aid or Healing."""
        cost = self.rate_of(name).per_level
        return 2 * cost if name in self.halved_adjustments else cost


def _figured_bases(primary: Mapping[str, int]) -> dict[str, int]:
    """Each term is rounded alone."""
    strength, con = primary["str"], primary["con"]
    return {
        "pd": round_half_up(strength, 5),
        "ed": round_half_up(con, 5),
        "spd": 1 + max(0, primary["dex"]) // 10,
        "rec": round_half_up(strength, 5) + round_half_up(con, 5),
        "end": 2 * con,
        "stun": primary["body"] + round_half_up(strength, 2) + round_half_up(con, 2),
        "running": 6,
        "swimming": 2,
        "leaping": round_half_up(strength, 5),
    }


def _fixed_bases(_: Mapping[str, int]) -> dict[str, int]:
    return {
        "ocv": 3, "dcv": 3, "omcv": 3, "dmcv": 3, "spd": 2, "pd": 2, "ed": 2, "rec": 4,
        "end": 20, "stun": 20, "running": 12, "swimming": 4, "leaping": 4,
    }  # fmt: skip


# fmt: off
_FIFTH_COSTS = {
    "str": Rate(1), "dex": Rate(3), "con": Rate(2), "body": Rate(2), "int": Rate(1),
    "ego": Rate(2), "pre": Rate(1), "com": Rate(1, 2), "pd": Rate(1), "ed": Rate(1),
    "spd": Rate(10), "rec": Rate(2), "end": Rate(1, 2), "stun": Rate(1), "running": Rate(2),
    "swimming": Rate(1), "leaping": Rate(1), "flight": Rate(2), "teleportation": Rate(2),
}
_SIXTH_COSTS = {
    "str": Rate(1), "dex": Rate(2), "con": Rate(1), "body": Rate(1), "int": Rate(1),
    "ego": Rate(1), "pre": Rate(1), "ocv": Rate(5), "dcv": Rate(5), "omcv": Rate(3),
    "dmcv": Rate(3), "pd": Rate(1), "ed": Rate(1), "spd": Rate(10), "rec": Rate(1),
    "end": Rate(1, 5), "stun": Rate(1, 2), "running": Rate(1), "swimming": Rate(1, 2),
    "leaping": Rate(1, 2), "flight": Rate(1), "teleportation": Rate(1),
}
# fmt: on

FIFTH = Edition(
    number=5,
    costs=_FIFTH_COSTS,
    bases=_figured_bases,
    figures_characteristics=True,
    limits_selling_back=True,
    ego_adds_to_mental_defense=True,
    unit='"',
    units_per_hex=1,
    sheet_units_per_hex=1,
    buys_area_size=False,
    advantages_add_range=True,
    has_turn_mode=True,
    range_bands=(4,),
    velocity_per_ocv=5,
    rounds_velocity_ocv_down=False,
    velocity_per_hex=5,
    stun_multipliers=(0, 1, 2, 3, 4, 5),
    all_defense_stops_killing_stun=False,
    halves_maneuver_dcs_on_killing=True,
    advantages_dilute_every_dc=False,
    hardened_stops_penetrating=True,
    odd_hex_of_knockback_adds_half_die=True,
    odd_hex_of_knockback_hinders_breakfall=False,
    shrinking_knockback=3,
    damage_prolongs_stunning=False,
    new_spd_needs_shared_phase=True,
    blocks_missiles=False,
    halved_adjustments=frozenset({"pd", "ed"}),
)
SIXTH = Edition(
    number=6,
    costs=_SIXTH_COSTS,
    bases=_fixed_bases,
    figures_characteristics=False,
    limits_selling_back=False,
    ego_adds_to_mental_defense=False,
    unit="m",
    units_per_hex=2,
    sheet_units_per_hex=2,
    buys_area_size=True,
    advantages_add_range=False,
    has_turn_mode=False,
    range_bands=(8, 16, 32, 64, 125),
    velocity_per_ocv=10,
    rounds_velocity_ocv_down=True,
    velocity_per_hex=10,
    stun_multipliers=(1, 1, 2, 2, 3, 3),
    all_defense_stops_killing_stun=True,
    halves_maneuver_dcs_on_killing=False,
    advantages_dilute_every_dc=True,
    hardened_stops_penetrating=False,
    odd_hex_of_knockback_adds_half_die=False,
    odd_hex_of_knockback_hinders_breakfall=True,
    shrinking_knockback=6,
    damage_prolongs_stunning=True,
    new_spd_needs_shared_phase=False,
    blocks_missiles=True,
    halved_adjustments=frozenset({"con", "dcv", "dmcv", "pd", "ed", "rec", "end", "body", "stun"}),
)
CONVERTED_SIXTH = replace(SIXTH, sheet_units_per_hex=1)
"""The prices of a 6th Edition character at a 5th Edition table, whose sheet is in inches."""
EDITIONS = {edition.number: edition for edition in (FIFTH, SIXTH)}
