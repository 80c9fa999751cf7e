"""Every maneuver is a row here. Its `effect` is a row in `maneuver_rules.py`.

An effect that does something new also needs a function: in `resolve.ON_HIT` if it is rolled to hit
at once, or in `declare.DEFERRED_EFFECTS` if it is not.
"""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.formula import parse
from hexfall_rules.hero.maneuver_rules import RULES, Effect, ManeuverRule, Requirement
from hexfall_rules.hero.named import Named
from hexfall_rules.values import Label

DEFAULT_MANEUVER = "strike"
STANDARD_MANEUVER_END = 1
"""What a standard maneuver costs if it uses no STR."""
CvModifier = Annotated[int, Meta(ge=-20, le=20)]
Amount = Annotated[int, Meta(ge=0, le=100)]


class Maneuver(Named, frozen=True):
    ocv: CvModifier = 0
    dcv: CvModifier = 0
    effect: Effect = "strike"
    dc: Amount = 0
    strength: Amount = 0
    """The STR that the maneuver adds in a contest of STR."""
    dice: Label = ""
    """The maneuver's own damage, of `kind`, in place of STR's."""
    kind: Literal["normal", "killing", "nnd"] = "normal"
    vs: Label = ""
    velocity: Amount = 0
    """The velocity that adds one Damage Class, in the table's unit."""
    velocity_per_ocv: Amount = 0
    """The velocity that costs 1 OCV. With none, a Move Through has its edition's."""
    moving: Literal["by", "through"] | None = None
    falls: Literal["target", "both"] | None = None
    half_dcv: bool = False
    whole_phase: bool = False
    needs: Requirement | None = None
    martial: bool = True
    """A sheet's own are martial unless they say otherwise."""
    full_move: bool = False
    """Whether it may end a full move."""
    follows: Literal["grab", "block"] | None = None
    """What must have been done to its target first."""

    def __post_init__(self) -> None:
        if self.dice:
            parse(self.dice)

    @property
    def rule(self) -> ManeuverRule:
        return RULES[self.effect]

    @property
    def is_default(self) -> bool:
        """Whether it is the Strike that an attack is when it names no maneuver."""
        return self.id == DEFAULT_MANEUVER

    @property
    def on_held(self) -> "Maneuver":
        """The maneuver as it is made on whoever the attacker has Grabbed."""
        return replace(self, effect=self.rule.if_held, falls=None) if self.rule.if_held else self

    def velocity_for_ocv(self, edition: Edition) -> int:
        """Returns the velocity that costs 1 OCV, or 0 if none does."""
        is_through = self.moving == "through"
        return self.velocity_per_ocv or (edition.velocity_per_ocv if is_through else 0)

    @property
    def has_own_damage(self) -> bool:
        """Whether its `dice` are damage. A Hurry's are DEX."""
        return bool(self.dice) and not self.rule.adds_dex


# fmt: off
_STANDARD = (
    Maneuver("strike"),
    Maneuver("block", effect="block"),
    Maneuver("brace", effect="brace", ocv=2, half_dcv=True, needs="ranged"),
    Maneuver("disarm", ocv=-2, effect="disarm", needs="strength"),
    Maneuver("dodge", dcv=3, effect="dodge"),
    Maneuver("grab", ocv=-1, dcv=-2, effect="grab", needs="strength"),
    Maneuver("grab_by", "Grab By", -3, -4, "grab", velocity=5, moving="by", needs="strength"),
    Maneuver("haymaker", dcv=-5, effect="haymaker", dc=4),
    Maneuver("move_by", "Move By", -2, -2, velocity=5, moving="by", needs="hand_to_hand"),
    Maneuver("move_through", "Move Through", 0, -3, velocity=3, moving="through",
             needs="hand_to_hand"),
    Maneuver("set", ocv=1, effect="set", whole_phase=True),

    # What follows from a Grab or an Entangle, and throwing things
    Maneuver("squeeze", effect="squeeze", needs="strength"),
    Maneuver("throw", effect="throw", needs="strength"),
    Maneuver("escape", effect="escape"),
    Maneuver("break_entangle", "Break the Entangle", effect="free"),
    Maneuver("hurl", "Throw at", effect="hurl", needs="strength"),

    # Optional
    Maneuver("blazing_away", "Blazing Away", effect="blaze", needs="ranged"),
    Maneuver("club_weapon", "Club Weapon", effect="club", needs="killing"),
    Maneuver("cover", ocv=-2, effect="cover"),
    Maneuver("dive_for_cover", "Dive for Cover", effect="dive"),
    Maneuver("hipshot", ocv=-1, effect="haste"),
    Maneuver("hurry", ocv=-2, dcv=-2, effect="haste", dice="1d6"),
    Maneuver("pulling_a_punch", "Pulling a Punch", effect="pull"),
    Maneuver("rapid_fire", "Rapid Fire", effect="series", half_dcv=True, whole_phase=True,
             needs="ranged"),
    Maneuver("sweep", effect="series", half_dcv=True, whole_phase=True, needs="hand_to_hand"),
    Maneuver("roll_with_a_punch", "Roll with a Punch", -2, -2, "roll_with"),
    Maneuver("snap_shot", "Snap Shot", -1, 0, "snap", whole_phase=True, needs="ranged"),
    Maneuver("suppression_fire", "Suppression Fire", -2, 0, "suppress", needs="autofire"),
)

_MARTIAL = (
    Maneuver("choke_hold", "Choke Hold", -2, 0, "grab", dice="2d6", kind="nnd", vs="rigid_armor"),
    Maneuver("defensive_strike", "Defensive Strike", +1, +3),
    Maneuver("killing_strike", "Killing Strike", -2, 0, dice="½d6", kind="killing"),
    Maneuver("legsweep", "Legsweep", +2, -1, dc=1, falls="target"),
    Maneuver("martial_block", "Martial Block", +2, +2, "block"),
    Maneuver("martial_disarm", "Martial Disarm", -1, +1, "disarm", strength=10),
    Maneuver("martial_dodge", "Martial Dodge", 0, +5, "dodge"),
    Maneuver("martial_escape", "Martial Escape", 0, 0, "escape", strength=15),
    Maneuver("martial_grab", "Martial Grab", -1, -1, "grab", strength=10),
    Maneuver("martial_strike", "Martial Strike", 0, +2, dc=2),
    Maneuver("martial_throw", "Martial Throw", 0, +1, velocity=5, falls="target"),
    Maneuver("nerve_strike", "Nerve Strike", -1, +1, dice="2d6", kind="nnd", vs="rigid_armor"),
    Maneuver("offensive_strike", "Offensive Strike", -2, +1, dc=4),
    Maneuver("sacrifice_throw", "Sacrifice Throw", +2, +1, falls="both"),
)

# What 6th Edition drops, changes and adds.
_GONE = ("rapid_fire", "sweep")
_VELOCITIES = {"grab_by": 10, "move_by": 10, "move_through": 6, "martial_throw": 10}
_ADDED = (
    Maneuver("multiple_attack", "Multiple Attack", effect="series", half_dcv=True,
             whole_phase=True),
    Maneuver("shove", ocv=-1, dcv=-1, effect="shove"),
    Maneuver("throw", effect="fell", falls="target"),
    Maneuver("trip", ocv=-1, dcv=-2, effect="trip", falls="target"),
    Maneuver("slam", effect="slam", falls="target", needs="strength"),
    Maneuver("choke", ocv=-2, dcv=-2, effect="grab", dice="1d6", kind="nnd", vs="rigid_armor"),
    Maneuver("strafe", dcv=-2, effect="strafe", velocity_per_ocv=6, moving="by"),
)
# fmt: on

STANDARD = {row.id: replace(row, martial=False) for row in _STANDARD}
MARTIAL = {row.id: row for row in _MARTIAL}


def _in_sixth(rows: dict[str, Maneuver]) -> dict[str, Maneuver]:
    return {
        key: replace(row, velocity=_VELOCITIES.get(key, 0))
        for key, row in rows.items()
        if key not in _GONE
    }


STANDARD_BY_EDITION = ByEdition(
    STANDARD, _in_sixth(STANDARD) | {row.id: replace(row, martial=False) for row in _ADDED}
)
MARTIAL_BY_EDITION = ByEdition(MARTIAL, _in_sixth(MARTIAL))
