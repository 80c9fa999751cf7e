"""What an attack is made with: its dice, after everything that adds Damage Classes."""

from typing import NamedTuple

from hexfall_rules.hero5 import cv, endurance
from hexfall_rules.hero5.commands import Attacking
from hexfall_rules.hero5.damage import Counting
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.formula import Formula
from hexfall_rules.hero5.maneuvers import Maneuver
from hexfall_rules.hero5.moving.moves import velocity
from hexfall_rules.hero5.options import Options
from hexfall_rules.hero5.powers import AreaSize, Power
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.events import Refusal

PUNCH = Power(id="str", name="Punch", dice="0d6", adds_str=True, end=0)
A_CLASS = 5
INCHES_A_POINT = 5
STR_TO_LIFT_SOMEONE = 10


class Blow(NamedTuple):
    power: Power
    formula: Formula
    sums: str
    """How the dice came to be so many, if anything added to them."""
    classes: int
    reach: int | None
    """In inches; None for hand-to-hand."""

    @property
    def counting(self) -> Counting:
        return "killing" if self.power.kind == "killing" else "normal"

    @property
    def dice(self) -> str:
        kind = self.power.kind
        spoken = {"normal": "", "nnd": "NND", "avld": "AVLD"}.get(kind, kind)
        return f"{self.formula} {spoken}".strip()


def throwing_range(character: Character) -> int:
    """4" for each 5 STR to spare."""
    return max(1, 4 * ((character.sheet.strength - STR_TO_LIFT_SOMEONE) // 5))


def own_end(power: Power, options: Options) -> int:
    """For one shot, without STR or a push."""
    if power.end is not None:
        return power.end
    return 0 if power.charges is not None else endurance.end_cost(power.active_points, options)


def charges_left(character: Character, power: Power) -> int | None:
    if power.charges is None:
        return None
    return power.charges - character.now.charges_used.get(power.id, 0)


def power_for(scene: HeroScene, attack: Attacking, maneuver: Maneuver) -> Power:
    attacker = scene.tokens[attack.by]
    if attack.power is not None:
        power = next((each for each in attacker.sheet.attacks if each.id == attack.power), None)
        if not power:
            raise Refusal(attacker.named, f' has no attack "{attack.power}".')
        return power
    if maneuver.effect == "hurl":
        thing = scene.board.objects.get(attack.thing or "")
        area = AreaSize(radius=1) if thing and thing.width >= 1 else None
        return Power(id="str", name="STR", dice="0d6", adds_str=True, end=0, ranged=True, area=area)
    if maneuver.dice and maneuver.effect != "haste":
        kind, dice = maneuver.kind, maneuver.dice
        return Power(
            id="str",
            name="STR",
            dice=dice,
            kind=kind,
            vs=maneuver.vs,
            adds_str=kind == "killing",
            end=0,
        )
    return PUNCH


def is_unarmed(power: Power) -> bool:
    """A Hand Attack is part of the body, and so are a maneuver's own dice."""
    hand_attack = (
        power.kind == "normal" and power.adds_str and not (power.weapon or power.str_minimum)
    )
    return power.id == PUNCH.id or hand_attack


def scopes(power: Power, maneuver: Maneuver) -> tuple[str, ...]:
    """The Combat Skill Levels that an attack can use."""
    return (power.id, maneuver.id, "ranged" if power.ranged else "hand_to_hand")


def blow_for(scene: HeroScene, attack: Attacking, maneuver: Maneuver) -> Blow:
    attacker, options = scene.tokens[attack.by], scene.fight.options
    power = power_for(scene, attack, maneuver)
    base, capped, exempt = _additions(scene, attack, maneuver, power)
    each = power.cost_of_a_class
    start = power.base_points + sum(base.values()) / each
    added = sum(capped.values()) / each
    points = int(start + min(start, added) + sum(exempt.values()) / each)
    terms = [
        f"{value / A_CLASS:g} DC {name}"
        for name, value in (base | capped | exempt).items()
        if value
    ]
    sums = " + ".join([power.dice] * bool(power.base_points) + terms) if terms else ""
    sums += ", capped at double" if added > start else ""

    if maneuver.effect == "club":
        power = Power(
            id=power.id,
            name=power.title,
            dice=power.dice,
            vs=power.vs,
            adds_str=power.adds_str,
            end=own_end(power, options),
        )
        formula = Formula(points // A_CLASS)
    elif points == power.base_points:
        formula = power.formula
    elif power.kind == "killing":
        formula = Formula.killing(points // A_CLASS, options.killing_steps == "minus_one")
    else:
        formula = Formula.normal(points)._replace(plus=power.formula.plus)
    reach = max(1, INCHES_A_POINT * power.active_points) if power.ranged else None
    if maneuver.effect == "hurl":
        formula, reach = (
            min(formula, Formula(_toughness_of(scene, attack))),
            throwing_range(attacker),
        )
    return Blow(power, formula, sums, points // A_CLASS, reach)


def _toughness_of(scene: HeroScene, attack: Attacking) -> int:
    thing = scene.board.objects.get(attack.thing or "")
    held = scene.fight.held_by(attack.by)
    if thing and not thing.broken:
        if min(map(scene.tokens[attack.by].at.steps_to, thing.hexes)) > 1:
            scene.forbid("A thing must be in the next hex to be picked up and thrown.")
        return thing.defense + thing.body
    if held and held.id == attack.thing != attack.target:
        return held.sturdiness
    raise Refusal('Name a loose object, or whoever is held, as the "thing" to throw.')


def _additions(
    scene: HeroScene, attack: Attacking, maneuver: Maneuver, power: Power
) -> tuple[dict[str, int], dict[str, int], dict[str, int]]:
    """Active Points that count as base, those that can at most double it, and those exempt."""
    attacker, killing = scene.tokens[attack.by], power.kind == "killing"
    base: dict[str, int] = {}
    exempt: dict[str, int] = {}
    capped = {
        "pushed": attack.push,
        "levels": A_CLASS * cv.attack_levels(attacker, scopes(power, maneuver))[1],
    }

    strength = max(0, attacker.sheet.strength - power.str_minimum) * power.adds_str
    strength //= 2 if maneuver.moving == "by" and maneuver.effect == "strike" else 1
    (base if power.kind == "normal" else capped)["STR"] = strength - strength % A_CLASS * killing

    classes = maneuver.dc + attacker.sheet.extra_dc * maneuver.martial
    in_full = maneuver.effect == "haymaker" and scene.fight.options.haymaker_killing == "full"
    classes //= 2 if killing and not in_full else 1
    (exempt if maneuver.martial and is_unarmed(power) else capped)[maneuver.title] = (
        A_CLASS * classes
    )

    if maneuver.velocity:
        target = scene.tokens.get(attack.target) if isinstance(attack.target, str) else None
        mover = attacker if maneuver.moving else target
        speed = velocity(mover) // maneuver.velocity if mover else 0
        (capped if killing else exempt)["velocity"] = A_CLASS * speed
    return base, capped, exempt
