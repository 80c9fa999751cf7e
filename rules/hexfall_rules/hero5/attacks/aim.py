"""To hit: whether an attack can be made, and the number that it needs."""

from typing import NamedTuple

from hexfall_rules.board.hexes import Hex
from hexfall_rules.hero5 import cv, endurance, frameworks
from hexfall_rules.hero5.attacks.blow import (
    Blow,
    blow_for,
    charges_left,
    is_unarmed,
    own_end,
    scopes,
)
from hexfall_rules.hero5.commands import Attacking
from hexfall_rules.hero5.cv import CV, Term
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.locations import PLACES
from hexfall_rules.hero5.maneuvers import DEFENSES, Maneuver
from hexfall_rules.hero5.moving.moves import velocity
from hexfall_rules.hero5.powers import Power
from hexfall_rules.hero5.rolls import Needs
from hexfall_rules.hero5.rounding import as_cost
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.fight import Toward
from hexfall_rules.play.reading import word
from hexfall_rules.play.targets import Bearing, bearing
from hexfall_rules.play.throws import line_of_blow

# Each row is the least percentage of cover that brings its OCV modifier.
COVER = ((90, -8), (75, -4), (25, -2), (0, 0))
DCV_OF_A_HEX = 3
FURTHER_ATTACK = -2
NEEDS = {
    "ranged": "a ranged attack",
    "hand_to_hand": "a hand-to-hand attack",
    "strength": "STR alone",
    "killing": "a killing weapon",
    "autofire": "an Autofire attack",
}


def range_modifier(inches: int) -> int:
    """
    >>> [range_modifier(inches) for inches in (0, 4, 5, 8, 9, 33)]
    [0, 0, -2, -2, -4, -8]
    """
    return -2 * (max(inches - 1, 0) // 4).bit_length()


def cover_modifier(percent: int) -> int | None:
    """None when there is no shot."""
    return None if percent >= 100 else next(ocv for least, ocv in COVER if percent >= least)


def measured(line: Bearing[Character]) -> dict[str, int | None]:
    return {
        "range": line.range,
        "range_mod": range_modifier(line.range),
        "cover": line.sight.cover,
        "cover_mod": cover_modifier(line.sight.cover),
    }


class Shot(NamedTuple):
    attack: Attacking
    attacker: Character
    maneuver: Maneuver
    blow: Blow
    line: Bearing[Character]
    ocv: CV
    dcv: CV
    needs: Needs | None
    """None for what cannot miss."""
    shots: int
    end: int
    """For the power and any push. STR is paid apart, once a Phase."""
    toward: Toward | None
    """Where knockback would send a character."""

    @property
    def victim(self) -> Character | None:
        return self.line.target if isinstance(self.line.target, Character) else None

    @property
    def power(self) -> Power:
        return self.blow.power

    @property
    def title(self) -> str:
        if self.maneuver.id == "strike":
            return self.power.title
        return self.maneuver.title + (f" ({self.power.title})" if self.attack.power else "")


def maneuver_for(scene: HeroScene, attack: Attacking) -> Maneuver:
    attacker = scene.tokens[attack.by]
    maneuver = attacker.sheet.known_maneuvers.get(word(attack.maneuver))
    if not maneuver:
        rule = "A martial maneuver must be on the sheet."
        raise Refusal(attacker.named, f' has no maneuver "{attack.maneuver}". {rule}')
    if maneuver.effect in (*DEFENSES, "escape"):
        raise Refusal(f"{maneuver.title} is not an attack.")
    return maneuver


def targets_of(attack: Attacking, maneuver: Maneuver) -> tuple[str | Hex, ...]:
    if maneuver.effect != "series":
        return (attack.target,)
    return (attack.target, *attack.also) if attack.also else (attack.target,) * (attack.shots or 2)


def line_to(scene: HeroScene, attack: Attacking, target: str | Hex) -> Bearing[Character]:
    found = target if isinstance(target, Hex) else scene.thing(target) or scene.tokens.get(target)
    if found is None:
        raise Refusal("The target is gone.")
    return bearing(scene.board, scene.tokens[attack.by], found, attack.spot)


def suits(character: Character, maneuver: Maneuver, power: Power) -> str | None:
    """Why a maneuver cannot be made with a power, if it cannot."""
    needs = maneuver.needs or ("hand_to_hand" if maneuver.martial else None)
    if maneuver.effect in ("grab", "disarm"):
        needs = "strength"
    has = {
        "ranged": power.ranged,
        "hand_to_hand": not power.ranged and power.kind != "ego",
        "strength": power.id == "str",
        "killing": power.kind == "killing" and not power.ranged,
        "autofire": power.autofire > 1,
    }
    if needs and not has[needs]:
        return f"{maneuver.title} is made with {NEEDS[needs]}."
    if (
        maneuver.martial
        and not is_unarmed(power)
        and power.id not in character.sheet.weapon_elements
    ):
        return f"{maneuver.title} with {power.title} takes a Weapon Element."
    if power.area and maneuver.effect in ("cover", "blaze", "suppress", "free"):
        return f"{maneuver.title} is not made with an area."
    return None


def aim(scene: HeroScene, attack: Attacking, line: Bearing[Character]) -> Shot:
    attacker, options = scene.tokens[attack.by], scene.fight.options
    maneuver = maneuver_for(scene, attack)
    blow = blow_for(scene, attack, maneuver)
    power = blow.power
    victim = line.target if isinstance(line.target, Character) else None
    shots = _shots(scene, attack, maneuver, power)
    _require_means(scene, attack, maneuver, power, shots * len(targets_of(attack, maneuver)))
    _require_mark(scene, attacker, maneuver, power, line)
    _require_reach(scene, attacker, blow, line)

    if power.kind == "ego" and victim and not power.area:
        ocv, dcv = cv.ecv(attacker, "omcv"), cv.ecv(victim, "dmcv")
    else:
        is_at_victim = victim if not power.area and maneuver.effect != "free" else None
        ocv = cv.ocv(attacker, is_at_victim, power.ranged).plus(
            _ground_terms(attacker, maneuver, power, line)
        )
        dcv = CV(("as a hex", DCV_OF_A_HEX * (line.range > 1)))
        dcv = cv.dcv(is_at_victim, options, power.ranged) if is_at_victim else dcv
    ocv = ocv.plus(_chosen_terms(attacker, attack, maneuver, blow))

    needs: Needs | None = Needs.to_hit(ocv.value, dcv.value, options)
    is_willing = power.kind == "aid" and victim is not None and victim.side == attacker.side
    if maneuver.effect == "blaze":
        needs = Needs(18, high=True) if options.attack_roll == "high" else Needs(3)
    elif (
        maneuver.effect in ("squeeze", "throw")
        or is_willing
        or (victim == attacker and not power.area)
    ):
        needs = None
    end = shots * own_end(power, options) + endurance.push_cost(attack.push, options)
    toward = (
        line_of_blow(scene, attacker, victim, attack.toward) if victim and not power.area else None
    )
    return Shot(attack, attacker, maneuver, blow, line, ocv, dcv, needs, shots, end, toward)


def _shots(scene: HeroScene, attack: Attacking, maneuver: Maneuver, power: Power) -> int:
    if maneuver.effect == "blaze":
        return attack.shots or 2
    left = charges_left(scene.tokens[attack.by], power)
    most = max(1, min(power.autofire, power.autofire if left is None else left))
    if maneuver.effect == "series" or not attack.shots:
        return most
    if attack.shots > power.autofire:
        scene.forbid(f"{power.title} fires at most {power.autofire} in one attack.")
    return attack.shots


def _require_means(
    scene: HeroScene, attack: Attacking, maneuver: Maneuver, power: Power, shots: int
) -> None:
    attacker = scene.tokens[attack.by]
    if misfit := suits(attacker, maneuver, power):
        scene.forbid(misfit)
    endurance.require_push(scene, attack.push)
    frameworks.require_room(scene, attacker, power.id)
    if (left := charges_left(attacker, power)) is not None and left < shots:
        scene.forbid(f"{power.title} has {max(left, 0)} charges left.")
    if attack.push and power.charges is not None:
        scene.forbid("An attack with charges cannot be pushed.")
    if power.id in attacker.now.dropped:
        scene.forbid(attacker.named, f" has been disarmed of {power.title}.")
    if attacker.intangible and power.kind != "ego":
        scene.forbid(attacker.named, " is Desolid, and can deal no physical damage.")
    if attack.location and (power.area or power.kind not in ("normal", "killing")):
        raise Refusal("Only a normal or killing attack on one target is aimed at a location.")
    if maneuver.moving and not velocity(attacker):
        scene.forbid(f"{maneuver.title} needs a run-up in this Phase.")


def _require_mark(
    scene: HeroScene,
    attacker: Character,
    maneuver: Maneuver,
    power: Power,
    line: Bearing[Character],
) -> None:
    """Whether this kind of thing can be the target at all."""
    victim = line.target if isinstance(line.target, Character) else None
    if power.area or maneuver.effect == "suppress":
        return
    if isinstance(line.target, Hex):
        raise Refusal("Only an area, or Suppression Fire, is aimed at a hex.")
    is_plain = power.kind in ("normal", "killing")
    if not victim and (
        not is_plain or maneuver.effect in ("grab", "disarm", "squeeze", "throw", "free")
    ):
        raise Refusal("That does nothing to a wall or an object.")
    if maneuver.effect == "free" and not (victim and victim.now.entangle and is_plain):
        raise Refusal("Breaking an Entangle takes a normal or killing attack on somebody in one.")
    if victim == attacker and maneuver.effect != "free" and power.kind != "aid":
        raise Refusal(attacker.named, " needs somebody else to attack.")
    if (
        victim
        and maneuver.effect in ("squeeze", "throw")
        and scene.fight.held_by(attacker.id) != victim
    ):
        raise Refusal(attacker.named, " has not Grabbed ", victim.named, ".")
    if (
        victim
        and power.kind == "ego"
        and (attacker.blind or (victim.invisible and not attacker.sheet.sees_invisible))
    ):
        scene.forbid("A mental attack needs line of sight to ", victim.named, ".")


def _require_reach(
    scene: HeroScene, attacker: Character, blow: Blow, line: Bearing[Character]
) -> None:
    away = (line.named, f' is {line.range}" away.')
    if blow.power.kind == "ego":
        pass
    elif blow.reach is None and line.range > 1:
        scene.forbid("Hand-to-hand reaches only the next hex, and ", *away)
    elif blow.reach is None and line.walled_off:
        scene.forbid("Hand-to-hand does not reach through a wall.")
    elif blow.reach is not None and line.range > blow.reach:
        scene.forbid(f'{blow.power.title} reaches {blow.reach}", and ', *away)
    if line.sight.cover >= 100:
        scene.forbid("There is no shot: ", line.named, " is wholly behind cover.")


def _ground_terms(
    attacker: Character, maneuver: Maneuver, power: Power, line: Bearing[Character]
) -> list[Term]:
    for_range = 0 if power.no_range_modifier else range_modifier(line.range)
    brace = maneuver if maneuver.effect == "brace" else attacker.doing("brace")
    return [
        (f'range {line.range}"', for_range),
        ("Brace", min(brace.ocv, -for_range) if brace else 0),
        (f"cover {line.sight.cover}%", cover_modifier(min(line.sight.cover, 99)) or 0),
    ]


def _chosen_terms(
    attacker: Character, attack: Attacking, maneuver: Maneuver, blow: Blow
) -> list[Term]:
    own = 0 if maneuver.effect == "brace" or maneuver == attacker.doing("haste") else maneuver.ocv
    if maneuver.moving == "through":
        own -= as_cost(velocity(attacker), 5)
    if maneuver.effect == "pull":
        own -= blow.classes // 5
    if maneuver.effect == "series":
        own += FURTHER_ATTACK * (len(targets_of(attack, maneuver)) - 1)
    is_set = attacker.now.set_on == attack.target and maneuver.effect != "set"
    return [
        (maneuver.title, own),
        ("Set", attacker.sheet.known_maneuvers["set"].ocv if is_set else 0),
        (
            "levels",
            0
            if blow.power.kind == "ego"
            else cv.attack_levels(attacker, scopes(blow.power, maneuver))[0],
        ),
        (f"at the {attack.location}", PLACES[attack.location].to_aim if attack.location else 0),
        ("modifier", attack.modifier),
    ]
