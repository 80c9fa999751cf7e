"""What powers have left on a character, until it wears off."""

from collections.abc import Collection, Mapping
from typing import Literal

from msgspec.structs import replace

from hexfall_rules.hero.clock.time_chart import LongSpan
from hexfall_rules.hero.conditions import Condition
from hexfall_rules.values import Value

Adjustable = Literal[
    "str", "dex", "con", "body", "int", "ego", "pre", "com", "pd", "ed", "spd", "rec", "end",
    "stun", "running", "flight", "leaping", "swimming", "teleportation", "ocv", "dcv", "omcv",
    "dmcv",
]  # fmt: skip
Affected = Literal[Adjustable, "power"]
"""What an adjustment changes: a value, or one of its target's powers."""
Markable = Literal[
    Adjustable, "ecv", "rpd", "red", "kb_resistance", "mental_defense", "power_defense",
    "flash_defense",
]  # fmt: skip
Changeable = Literal[Markable, "shrinking", "reach", "height", "ocv_against"]
"""`height` counts doublings, and `ocv_against` is added to the OCV of any attacker."""
Changes = dict[Changeable, int]
MOVES: tuple[Adjustable, ...] = ("running", "swimming", "leaping", "flight", "teleportation")
"""The moves that a sheet gives as values."""

Vital = Literal["stun", "body", "end"]
VITALS: tuple[Vital, ...] = ("stun", "body", "end")


class ActiveEffect(Value, frozen=True):
    affects: Affected | None = None
    """What a Drain or an Aid changes."""
    points: int = 0
    """The Character Points that the effect has given. Below 0, it has taken them."""
    change: int = 0
    """The change to the affected value. The first effect on a value holds that of them all."""
    condition: Condition | None = None
    """The condition that the character has while the effect lasts."""
    segments: int | None = None
    """The Segments that the effect has left, if it ends with time."""
    affected_power: str | None = None
    by: str | None = None
    source: str | None = None
    """The power of `by` that made the effect, where each power's effect is counted apart."""
    is_sustained: bool = False
    """The effect does not fade, and ends when its source goes off."""
    per: LongSpan = "turn"
    """How often the points fade."""
    turns: int = 0
    """The Turns that have passed of the present `per`."""
    name: str = ""
    """What the token shows for a marker, a Transform or a roll."""
    changes: dict[Markable, int] | None = None
    """What a marker adds to each value. Only a marker has this."""
    ends_at_phase: bool = False
    is_of_a_zone: bool = False
    """The marker lasts while its character is inside a Change Environment."""
    roll: tuple[int, int] | None = None
    """The STUN and BODY of a roll that waits for the GM to apply it."""

    dispelled: str | None = None
    """The power that cannot be used while the effect lasts."""


NO_EFFECT = ActiveEffect()


class Entangle(Value, frozen=True):
    defense: int
    body: int
    vulnerable_to: str = ""
    """The special effect that does it double BODY."""


def after_time(effects: Mapping[str, ActiveEffect], segments: int) -> dict[str, ActiveEffect]:
    """Returns the effects that are left after so many Segments."""
    left = {}
    for key, effect in effects.items():
        if effect.segments is None:
            left[key] = effect
        elif effect.segments > segments:
            left[key] = replace(effect, segments=effect.segments - segments)
    return left


def marker_key(name: str) -> str:
    return f"marker {name.casefold()}"


def unused_key(effects: Collection[str], stem: str) -> str:
    """Returns a key for a new effect. A key never holds a token's id, which may be secret."""
    keys = (stem, *(f"{stem} {number}" for number in range(2, len(effects) + 2)))
    return next(key for key in keys if key not in effects)
