"""Drain and Aid: Character Points taken or given, which fade by 5 a Turn."""

from fractions import Fraction

from msgspec.structs import replace

from hexfall_rules.hero5.state import Adjustment, Character
from hexfall_rules.values import LARGEST

FADE = 5
COSTS: dict[str, Fraction | int] = {
    "dex": 3, "con": 2, "body": 2, "ego": 2, "com": Fraction(1, 2), "spd": 10, "rec": 2,
    "end": Fraction(1, 2), "running": 2, "flight": 2,
}  # fmt: skip
# These move the current value, and leave its maximum alone.
CURRENT = ("stun", "body", "end")


def points_on(character: Character, name: str) -> int:
    adjustment = character.now.adjusted.get(name)
    return adjustment.points if adjustment else 0


def adjusted(character: Character, name: str, points: int) -> Character:
    """With `points` in all on one characteristic. Those figured from it do not follow."""
    now, sheet = character.now, character.sheet
    before = now.adjusted.get(name, Adjustment(0, 0))
    wanted = int(points / Fraction(COSTS.get(name, 1)))
    if name in CURRENT:
        value = min(getattr(now, name) + wanted - before.change, sheet.value(name) + max(wanted, 0))
        character = character.with_now(**{name: max(value, 0) if name == "end" else value})
        change = wanted
    else:
        base = sheet.value(name) - before.change
        least, most = (1, 12) if name == "spd" else (0, max(base, LARGEST))
        value = min(most, max(least, base + wanted))
        if name == "spd" and value != sheet.spd:
            character = character.with_now(old_spd=now.old_spd or sheet.spd)
        character = replace(character, sheet=sheet.with_value(name, value))
        change = value - base
    others = {key: each for key, each in now.adjusted.items() if key != name}
    return character.with_now(
        adjusted=others | ({name: Adjustment(points, change)} if points else {})
    )


def faded(character: Character) -> Character:
    for name, each in character.now.adjusted.items():
        left = max(0, each.points - FADE) if each.points > 0 else min(0, each.points + FADE)
        character = adjusted(character, name, left)
    return character
