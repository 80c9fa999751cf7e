"""Drain and Aid: Character Points taken or given, which fade by 5 a Turn."""

from fractions import Fraction

from msgspec.structs import replace

from hexfall_rules.hero.state import Adjustment, Character
from hexfall_rules.values import MAX_NUMBER

FADE = 5
COSTS: dict[str, Fraction | int] = {
    "dex": 3, "con": 2, "body": 2, "ego": 2, "com": Fraction(1, 2), "spd": 10, "rec": 2,
    "end": Fraction(1, 2), "running": 2, "flight": 2,
    "pd": 2, "ed": 2,  # 1 a point, but Drain and Aid count half on a defense
}  # fmt: skip
# These move the current value, and leave its maximum alone.
CURRENT = ("stun", "body", "end")


def points_on(character: Character, name: str) -> int:
    adjustment = character.now.adjusted.get(name)
    return adjustment.points if adjustment else 0


def adjusted(character: Character, name: str, points: int) -> Character:
    """With `points` in all on one characteristic. Those figured from it do not follow."""
    if name == "stun" and not character.sheet.takes_stun:
        return character
    so_far = character.now.adjusted.get(name, Adjustment(0, 0)).change
    change = int(points / Fraction(COSTS.get(name, 1)))
    if name in CURRENT:
        character = _with_current(character, name, so_far, change)
    else:
        base = character.sheet.value(name) - so_far
        character = _with_on_sheet(character, name, base + change)
        change = character.sheet.value(name) - base
    standing = character.now.adjusted | {name: Adjustment(points, change)}
    return character.with_now(adjusted={key: a for key, a in standing.items() if a.points})


def _with_current(character: Character, name: str, so_far: int, change: int) -> Character:
    most = character.sheet.value(name) + max(change, 0)
    value = min(most, getattr(character.now, name) - so_far + change)
    return character.with_now(**{name: max(value, 0) if name == "end" else value})


def _with_on_sheet(character: Character, name: str, value: int) -> Character:
    sheet = character.sheet
    least, most = (1, 12) if name == "spd" else (0, max(sheet.value(name), MAX_NUMBER))
    value = min(most, max(least, value))
    if name == "spd" and value != sheet.spd:
        character = character.with_now(old_spd=character.now.old_spd or sheet.spd)
    return replace(character, sheet=sheet.with_value(name, value))


def faded(character: Character) -> Character:
    for name, each in character.now.adjusted.items():
        left = max(0, each.points - FADE) if each.points > 0 else min(0, each.points + FADE)
        character = adjusted(character, name, left)
    return character
