"""What characters and objects weigh, and the STR that lifts and throws them."""

import math

from hexfall_rules.board.features import MapObject
from hexfall_rules.engine.targets import name_of
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.effects.clinging import Clinging
from hexfall_rules.hero.powers.value_power import ValuePower
from hexfall_rules.hero.state import Character

BASE_STRENGTH, BASE_KILOGRAMS = 10, 100
STRENGTH_PER_DOUBLING = 5
DOUBLINGS_PER_SHRINKING = 3
INCHES_PER_SPARE_DOUBLING = 4

# The kilograms of the editor's heavier objects, by their look.
USUAL_MASS = {
    "lamp_post": 200, "car": 1600, "taxi": 1600, "van": 3200, "dumpster": 400, "hydrant": 200,
    "bollard": 200, "tree": 3200, "boulder": 6400, "boat": 3200, "chimney": 1600,
    "water_tank": 25_000, "counter": 200, "shelving": 200, "pillar": 6400, "safe": 800,
    "barrel": 200, "container": 12_500, "forklift": 3200, "air_conditioner": 200, "spikes": 400,
}  # fmt: skip


def strength_to_lift(load: Character | MapObject) -> int:
    """Returns the least STR that lifts something. An object of unknown mass needs none."""
    if isinstance(load, MapObject):
        mass = load.mass or USUAL_MASS.get(load.look)
        return _strength_for(mass) if mass else 0
    sheet = load.stats
    powers = (each for each in load.powers_on if isinstance(each, ValuePower))
    doublings = sum(power.mass_doublings(sheet.priced_by) for power in powers)
    doublings += sheet.vehicle_size - DOUBLINGS_PER_SHRINKING * sheet.shrinking
    return BASE_STRENGTH + STRENGTH_PER_DOUBLING * doublings


def _strength_for(kilograms: int) -> int:
    """
    >>> [_strength_for(kg) for kg in (25, 100, 101, 200, 1600)]
    [0, 10, 11, 15, 30]
    """
    doublings = math.log2(kilograms / BASE_KILOGRAMS)
    return BASE_STRENGTH + math.ceil(STRENGTH_PER_DOUBLING * doublings)


def require_lift(
    context: HeroContext, lifter: Character, strength: int, load: Character | MapObject
) -> None:
    if strength < strength_to_lift(load):
        name = load.named if isinstance(load, Character) else name_of(context.board, load)
        context.forbid(lifter.named, " is not strong enough to lift ", name, ".")

    if isinstance(load, Character) and not pulls_loose(strength, load):
        context.forbid(lifter.named, " is not strong enough to pull ", load.named, " loose.")


def pulls_loose(strength: int, held: Character) -> bool:
    """Whether a STR beats a character's Clinging. One who is held in the air clings to nothing."""
    if not held.clings or (held.altitude and held.support == "carrier") or held.flying:
        return True
    added = (each.levels for each in held.powers_on if isinstance(each, Clinging))
    return strength > held.stats.strength + max(added, default=0)


def throwing_range(strength: int, load: Character | MapObject) -> int:
    """Returns the range of a throw: 4" for each 5 STR to spare. The STR used is at least 10."""
    spare = strength - max(BASE_STRENGTH, strength_to_lift(load))
    return max(1, INCHES_PER_SPARE_DOUBLING * (spare // STRENGTH_PER_DOUBLING))
