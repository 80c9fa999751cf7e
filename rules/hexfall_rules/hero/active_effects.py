"""What powers have left on a character, until it wears off."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from hexfall_rules.hero.conditions import Condition
from hexfall_rules.values import Value

Adjustable = Literal[
    "str", "dex", "con", "body", "int", "ego", "pre", "com", "pd", "ed", "spd", "rec", "end",
    "stun", "running", "flight",
]  # fmt: skip
Vital = Literal["stun", "body", "end"]
VITALS: tuple[Vital, ...] = ("stun", "body", "end")


class ActiveEffect(Value, frozen=True):
    affects: Adjustable | None = None
    """The value that a Drain or an Aid changes. Such points fade after each Segment 12."""
    points: int = 0
    """The Character Points that the effect has given. Below 0, it has taken them."""
    change: int = 0
    """The change that those points make to the affected value."""
    condition: Condition | None = None
    """The condition that the character has while the effect lasts."""
    segments: int | None = None
    """The Segments that the effect has left, if it ends with time."""


NO_EFFECT = ActiveEffect()


class Entangle(Value, frozen=True):
    defense: int
    body: int


def after_time(effects: Mapping[str, ActiveEffect], segments: int) -> dict[str, ActiveEffect]:
    """Returns the effects that are left after so many Segments."""
    left = {}
    for key, effect in effects.items():
        if effect.segments is None:
            left[key] = effect
        elif effect.segments > segments:
            left[key] = replace(effect, segments=effect.segments - segments)
    return left
