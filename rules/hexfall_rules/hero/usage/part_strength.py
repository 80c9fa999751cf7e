"""A Multipower's flexible slot that is switched on with fewer than all its Active Points."""

from bisect import bisect_left
from collections.abc import Iterator

from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.powers.framework import Framework
from hexfall_rules.hero.powers.model import ConstantPower, Power
from hexfall_rules.hero.powers.scaling import has_strength, scaled
from hexfall_rules.hero.state import Character

STEPS = 12


def flexible_powers(character: Character) -> Iterator[Power]:
    """Yields the flexible slots that are switched on. An attack's dice are turned down instead."""
    sheet = character.sheet
    powers = (sheet.power(slot) for each in sheet.frameworks for slot in each.flexible)
    return (each for each in powers if isinstance(each, ConstantPower))


def _points(character: Character, power: Power, cut: int) -> int:
    """Returns a power's Active Points after a cut, or 0 if nothing of it is left."""
    edition = character.sheet.priced_by
    weaker = scaled(power, -cut, edition)
    return weaker.price(edition).undiscounted if has_strength(weaker) else 0


def choices(character: Character, power: Power) -> list[int]:
    """Returns some of the Active Points to which a power can be turned down, the most first."""
    whole = _points(character, power, 0)
    found = {_points(character, power, whole * step // STEPS) for step in range(1, STEPS)}
    return sorted(found - {0, whole}, reverse=True)


def cut_to(character: Character, power: Power, most: int) -> int:
    """Returns the least cut in Active Points that leaves a power with at most so many."""
    if all(each.id != power.id for each in flexible_powers(character)):
        raise Refusal(f"{power.title} is not a flexible slot, so it is used at full strength.")
    cuts = range(_points(character, power, 0) + 1)
    cut = bisect_left(cuts, True, key=lambda each: _points(character, power, each) <= most)
    if not 0 < _points(character, power, cut) <= most:
        raise Refusal(f"{power.title} cannot be turned down to {most} Active Points.")
    return cut


def unused_points(character: Character, framework: Framework, slot: str) -> int:
    """Returns the points of its reserve that a slot which is on does without."""
    cut, power = character.now.turned_down.get(slot), character.sheet.power(slot)
    if not (cut and power and slot in character.now.on):
        return 0
    whole = _points(character, power, 0) or 1
    return framework.slots[slot] * (whole - _points(character, power, cut)) // whole
