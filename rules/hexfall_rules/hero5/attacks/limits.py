"""What rules an attack out: the attacker's means, the kind of target, and the way to it."""

from hexfall_rules.board.hexes import Hex
from hexfall_rules.hero5 import endurance, frameworks, telling
from hexfall_rules.hero5.attacks.blow import Blow, charges_left
from hexfall_rules.hero5.commands import Attacking
from hexfall_rules.hero5.damage import BODILY
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.maneuvers import ON_CHARACTERS_ONLY, ON_THE_HELD, Maneuver
from hexfall_rules.hero5.moving.moves import velocity
from hexfall_rules.hero5.powers import Power
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.targets import Bearing

NEVER_A_GUESS = ("cover", "blaze", "set", "free", *ON_THE_HELD)


def require_means(
    scene: HeroScene, attack: Attacking, maneuver: Maneuver, power: Power, shots: int
) -> None:
    attacker = scene.tokens[attack.by]
    endurance.require_push(scene, attacker, attack.push)
    frameworks.require_room(scene, attacker, power.id)
    if (left := charges_left(attacker, power)) is not None:
        if left < shots:
            telling.forbid(scene, attacker, f"'s {power.title} has {max(left, 0)} charges left.")
        if attack.push:
            telling.forbid(scene, attacker, " cannot push an attack that has charges.")
    if power.id in attacker.now.dropped:
        telling.forbid(scene, attacker, f" has been disarmed of {power.title}.")
    if attacker.intangible:
        scene.forbid(attacker.named, " is Desolid, and cannot affect the physical world.")
    if attack.location and (power.area or power.kind not in BODILY):
        raise Refusal("Only a normal or killing attack on one target is aimed at a location.")
    if maneuver.moving and not velocity(attacker):
        telling.forbid(scene, attacker, f"'s {maneuver.title} needs a run-up in this Phase.")


def require_mark(
    scene: HeroScene,
    attacker: Character,
    maneuver: Maneuver,
    power: Power,
    line: Bearing[Character],
) -> None:
    """Whether this kind of thing can be the target at all."""
    if power.area or maneuver.effect == "suppress":
        return
    if isinstance(line.target, Hex):
        _require_guessable(maneuver, power)
    elif isinstance(line.target, Character):
        _require_victim(scene, attacker, maneuver, power, line.target)
    elif power.kind not in BODILY or maneuver.effect in ON_CHARACTERS_ONLY:
        raise Refusal("That does nothing to a wall or an object.")


def _require_guessable(maneuver: Maneuver, power: Power) -> None:
    if power.kind == "ego":
        raise Refusal("A mental attack needs line of sight to a character, not a guess at a hex.")
    if maneuver.moving or maneuver.effect in NEVER_A_GUESS:
        raise Refusal(f"{maneuver.title} needs a known target, not a guess at a hex.")


def _require_victim(
    scene: HeroScene, attacker: Character, maneuver: Maneuver, power: Power, victim: Character
) -> None:
    if maneuver.effect == "free":
        if not (victim.now.entangle and power.kind in BODILY):
            raise Refusal(
                "Breaking an Entangle takes a normal or killing attack on somebody in one."
            )
    elif victim.id == attacker.id and power.kind != "aid":
        raise Refusal(attacker.named, " needs somebody else to attack.")
    if maneuver.effect in ON_THE_HELD and not victim.is_held_by(attacker):
        raise Refusal(attacker.named, " has not Grabbed ", victim.named, ".")
    if power.kind == "ego" and not attacker.perceives(victim):
        scene.forbid("A mental attack needs line of sight to ", victim.named, ".")


def require_reach(
    scene: HeroScene, attacker: Character, blow: Blow, line: Bearing[Character]
) -> None:
    away = (line.named, f' is {line.range}" away.')
    if blow.reach is not None:
        if line.range > blow.reach:
            reaches = f'\'s {blow.power.title} reaches {blow.reach}", not {line.range}".'
            telling.forbid(scene, attacker, reaches)
    elif line.range > 1:
        scene.forbid("Hand-to-hand reaches only the next hex, and ", *away)
    elif line.walled_off:
        scene.forbid("Hand-to-hand does not reach through a wall to ", line.named, ".")


def require_sight(scene: HeroScene, line: Bearing[Character]) -> None:
    if line.sight.cover >= 100:
        scene.forbid("There is no shot: ", line.named, " is wholly behind cover.")
