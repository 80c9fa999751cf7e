"""Prepares an attack: checks that it can be made, and computes the number needed to hit."""

from typing import NamedTuple

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.surfaces import level_under
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import Toward
from hexfall_rules.engine.knockback import knockback_direction
from hexfall_rules.engine.targets import LineOfFire, line_of_fire
from hexfall_rules.hero import combat_values, log
from hexfall_rules.hero.attacks import foci, hardened_walls, legality
from hexfall_rules.hero.attacks.damage_classes import (
    PUNCH,
    AttackDice,
    attack_dice_for,
    is_unarmed,
    level_scopes,
    power_for,
    str_shortfall,
)
from hexfall_rules.hero.combat_values import CV, CvTerm
from hexfall_rules.hero.commands import AttackFields
from hexfall_rules.hero.damage import NO_DAMAGE, Damage
from hexfall_rules.hero.defenses.hit_locations import HIT_LOCATIONS
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.maneuvers import (
    STANDARD,
    Maneuver,
)
from hexfall_rules.hero.movement.costs import velocity
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.results import RangeAndCover
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.rounding import round_half_down, round_half_up
from hexfall_rules.hero.senses.perception import perceived, perceived_or_aimed
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.talents import bonuses
from hexfall_rules.hero.usage import endurance
from hexfall_rules.hero.usage.charges import charges_left

# Each row is the least percentage of cover that brings its OCV modifier.
COVER = ((90, -8), (75, -4), (25, -2), (0, 0))
DCV_OF_A_HEX = 3
FURTHER_ATTACK = -2
DEFAULT_SERIES_LENGTH = 2
REQUIREMENTS = {
    "ranged": "a ranged attack",
    "hand_to_hand": "a hand-to-hand attack",
    "strength": "STR alone",
    "killing": "a killing weapon",
    "autofire": "an Autofire attack",
}


def cover_modifier(percent: int) -> int | None:
    """Returns the OCV modifier for cover, or None if the target cannot be hit at all."""
    return None if percent >= 100 else next(ocv for least, ocv in COVER if percent >= least)


def range_and_cover(line: LineOfFire[Character], edition: Edition) -> RangeAndCover:
    return {
        "range": line.range,
        "range_mod": edition.range_modifier(line.range),
        "cover": line.sight.cover,
        "cover_mod": cover_modifier(line.sight.cover),
    }


class PreparedAttack(NamedTuple):
    attack: AttackFields
    attacker: Character
    maneuver: Maneuver
    dice: AttackDice
    line: LineOfFire[Character]
    ocv: CV
    dcv: CV
    target_number: TargetNumber | None
    """The roll that hits, or None if the attack cannot miss."""
    shots: int
    toward: Toward | None
    """Where knockback would send a character."""
    is_sustained: bool = False
    """It is made by a hold that is already paid for, and so costs nothing."""
    earlier: Damage = NO_DAMAGE
    """The earlier rolls of Damage Over Time, where the defenses come off their sum."""

    @property
    def victim(self) -> Character | None:
        return self.line.target if isinstance(self.line.target, Character) else None

    @property
    def sole_victim(self) -> Character | None:
        """The one character who is attacked.

        It is None for an area, even one aimed at somebody's hex.
        """
        return None if self.power.area else self.victim

    @property
    def is_guess(self) -> bool:
        return is_guess(self.line.target, self.maneuver, self.power)

    def can_affect(self, character: Character) -> bool:
        """Physical and energy attacks miss the Desolid. An Entangle around them can be hit."""
        is_immune = self.power.modifiers.personal_immunity and character.id == self.attacker.id
        if is_immune and not (self.power.is_helpful or self.maneuver.rule.targets_entangle):
            return False
        is_physical = not (self.power.affects_desolid or self.power.is_helpful)
        is_intangible = character.despite(self.attack.unmet).intangible
        return not (is_intangible and is_physical) or self.maneuver.rule.targets_entangle

    @property
    def passes_through(self) -> bool:
        """Whether it misses its one target whatever is rolled."""
        return self.sole_victim is not None and not self.can_affect(self.sole_victim)

    @property
    def can_be_parried(self) -> bool:
        if self.passes_through:
            return False
        is_hand_to_hand = not (self.power.ranged or self.power.area or self.power.aims_with_ecv)
        return (
            is_hand_to_hand
            and self.target_number is not None
            and not self.maneuver.rule.targets_entangle
        )

    @property
    def is_missile(self) -> bool:
        """Whether it is a ranged attack on one character that a deflection or a shield can stop."""
        power = self.power
        flies = power.ranged and power.can_be_deflected and not power.aims_with_ecv
        is_at_them = self.sole_victim and self.target_number and not self.passes_through
        return bool(flies and is_at_them and not self.maneuver.rule.targets_entangle)

    def can_be_blocked_by(self, block: Maneuver) -> bool:
        return self.can_be_parried or (block.rule.blocks_missiles and self.is_missile)

    @property
    def power(self) -> AttackPower:
        return self.dice.power

    @property
    def title(self) -> str:
        if self.maneuver.is_default or self.maneuver.rule.throws_thing:
            return self.power.title
        return self.maneuver.title + (f" ({self.power.title})" if self.attack.power else "")


def is_guess(target: object, maneuver: Maneuver, power: AttackPower) -> bool:
    """Whether this is an attack on one target that is aimed at a hex."""
    is_for_a_hex = power.area or power.modifiers.trigger or maneuver.rule.covers_hexes
    return isinstance(target, Hex) and not is_for_a_hex


def end_for(prepared: PreparedAttack, attacker: Character, options: Options) -> int:
    """Returns the END cost of one attack, including STR but not a push."""
    if prepared.is_sustained:
        return 0
    attacker = attacker.despite(prepared.attack.unmet)
    strength = endurance.str_cost(attacker, options) if prepared.power.adds_str else 0
    return prepared.shots * endurance.power_cost(attacker.sheet, prepared.power, options) + strength


def maneuver_for(context: HeroContext, attack: AttackFields) -> Maneuver:
    attacker = context.tokens[attack.by]
    if not (maneuver := attacker.maneuver(attack.maneuver)):
        rule = "A martial maneuver must be on the sheet."
        raise Refusal(attacker.named, f' has no maneuver "{attack.maneuver}". {rule}')
    if not maneuver.rule.is_attack:
        raise Refusal(f"{maneuver.title} is not an attack.")
    if maneuver.is_default and attack.target == attack.by and attacker.now.entangle:
        return STANDARD["break_entangle"]
    held = context.fight.held_by(attack.by, attack.power) if maneuver.rule.if_held else None
    if held and held.id == attack.target:
        return maneuver.on_held
    return maneuver


def targets_of(attack: AttackFields, maneuver: Maneuver) -> tuple[str | Hex, ...]:
    if not maneuver.rule.is_series:
        return (attack.target,)
    if attack.also:
        return (attack.target, *attack.also)
    return (attack.target,) * (attack.shots or DEFAULT_SERIES_LENGTH)


def line_to(context: HeroContext, attack: AttackFields, target: str | Hex) -> LineOfFire[Character]:
    found = (
        target if isinstance(target, Hex) else context.thing(target) or context.tokens.get(target)
    )
    if found is None:
        raise Refusal("The target is gone.")
    return line_of_fire(
        context.board, context.tokens[attack.by], found, attack.spot, attack.surface
    )


def incompatibility(character: Character, maneuver: Maneuver, power: AttackPower) -> str | None:
    """Returns why a maneuver cannot be made with a power, or None if it can."""
    needs = maneuver.rule.needs or maneuver.needs
    if maneuver.martial and not needs:
        needs = "hand_to_hand"
    has = {
        "ranged": power.ranged,
        "hand_to_hand": not power.ranged and not power.aims_with_ecv,
        "strength": power.id == PUNCH.id or _can_grip(maneuver, power),
        "killing": power.is_killing and not power.ranged,
        "autofire": power.modifiers.autofire > 1,
    }
    if needs and not has[needs]:
        return f"{maneuver.title} is made with {REQUIREMENTS[needs]}."
    if maneuver.martial and not (is_unarmed(power) or power.id in character.sheet.weapon_elements):
        return f"{maneuver.title} with {power.title} takes a Weapon Element."
    if power.modifiers.trigger and not maneuver.is_default:
        return f"{maneuver.title} is not made with a Trigger."
    if power.area and not maneuver.rule.allows_area:
        return f"{maneuver.title} is not made with an area."
    return None


def _can_grip(maneuver: Maneuver, power: AttackPower) -> bool:
    """Whether Telekinesis can stand in for STR in a maneuver."""
    is_single = not power.area or maneuver.rule.throws_thing
    return power.own_strength is not None and not maneuver.moving and is_single


def prepare_attack(
    context: HeroContext, attack: AttackFields, line: LineOfFire[Character]
) -> PreparedAttack:
    attacker, maneuver = context.tokens[attack.by], maneuver_for(context, attack)
    judged = _without_unmet(context, attack)
    dice = attack_dice_for(judged, attack, maneuver)
    power = dice.power
    shots = _shots(context, attack, maneuver, power)
    if isinstance(cell := line.target, Hex) and is_aloft(context, attacker, power, cell):
        line = line._replace(range=attacker.figure.nearest_to(cell).steps_to(cell))

    if problem := incompatibility(attacker, maneuver, power_for(context, attack, maneuver)):
        log.forbid(context, attacker, f"'s {problem}")
    uses = 0 if is_sustained(context, attack, maneuver) else len(targets_of(attack, maneuver))
    legality.require_able_to_attack(context, attack, maneuver, power, shots * uses)
    legality.require_valid_target(context, attacker, maneuver, power, line)
    if power.modifiers.further_hexes:
        legality.require_any_area(power, Hex.containing(line.point), attack.hexes)
    if power.modifiers.indirect:
        legality.require_perceived(context, attacker, line)
        line = hardened_walls.for_indirect(context.board, attacker, power, line)
    if not power.has_unlimited_range and not maneuver.rule.only_aims:
        legality.require_reach(context, attacker, dice, line)
    if legality.needs_sight(attacker, power, line.target):
        legality.require_sight(context, line)
    if maneuver.rule.throws_thing and power.own_strength is not None:
        legality.require_distant_throw(context, attack, power, line)

    victim = line.target if isinstance(line.target, Character) and not power.area else None
    foci.require_named(context, attack.target_power, maneuver, victim)
    ocv, dcv = _combat_values(
        context,
        judged.tokens[attack.by],
        maneuver,
        power,
        line,
        victim and victim.despite(attack.unmet),
    )
    if attack.behind and victim and not (power.aims_with_ecv or bonuses.guards_their_back(victim)):
        dcv = dcv._replace(halved_by=(*dcv.halved_by, "an attack from behind"))
    ocv = ocv.plus(_chosen_terms(attacker, attack, maneuver, dice, victim, context.fight.edition))
    target_number = None
    if not _cannot_miss(attacker, maneuver, power, victim):
        target_number = _target_number(maneuver, ocv, dcv, context.fight.options)
    toward = knockback_direction(context, attacker, victim, attack.toward) if victim else None
    return PreparedAttack(
        attack, attacker, maneuver, dice, line, ocv, dcv, target_number, shots, toward, not uses
    )


def _without_unmet(context: HeroContext, attack: AttackFields) -> HeroContext:
    """Returns a fight in which the attacker lacks the powers whose condition is not met."""
    attacker = context.tokens[attack.by]
    if (judged := attacker.despite(attack.unmet)) is attacker:
        return context
    trial = context.trial()
    trial.put(judged)
    return trial


def is_sustained(context: HeroContext, attack: AttackFields, maneuver: Maneuver) -> bool:
    """Whether the attack squeezes or throws whoever its Telekinesis already holds."""
    rule = maneuver.rule
    if not (attack.power and (rule.targets_held or rule.throws_thing)):
        return False
    held = context.fight.held_by(attack.by, attack.power)
    return held is not None and held.id == (attack.thing if rule.throws_thing else attack.target)


def is_aloft(context: HeroContext, attacker: Character, power: AttackPower, cell: Hex) -> bool:
    """Whether an area with no range starts in the air at a flyer's height, clear of the ground."""
    feet = attacker.figure.feet(context.board)
    above = feet - level_under(context.board, cell, feet)
    has_no_range = not (power.ranged or power.aims_with_ecv)
    return bool(power.area) and has_no_range and attacker.flying and above > 1


def _shots(
    context: HeroContext, attack: AttackFields, maneuver: Maneuver, power: AttackPower
) -> int:
    """Returns the number of shots. Autofire fires its maximum unless the attack gives a number."""
    attacker = context.tokens[attack.by]
    if maneuver.rule.is_wild:
        return attack.shots or DEFAULT_SERIES_LENGTH
    if attack.shots and not maneuver.rule.is_series:
        if attack.shots > power.modifiers.autofire:
            most = f"'s {power.title} fires at most {power.modifiers.autofire} in one attack."
            log.forbid(context, attacker, most)
        return attack.shots
    left = charges_left(attacker, power)
    return power.modifiers.autofire if left is None else max(1, min(power.modifiers.autofire, left))


def _combat_values(
    context: HeroContext,
    attacker: Character,
    maneuver: Maneuver,
    power: AttackPower,
    line: LineOfFire[Character],
    victim: Character | None,
) -> tuple[CV, CV]:
    if maneuver.rule.targets_entangle and not power.aims_with_ecv:
        victim = None  # the Entangle is the target, not whoever is in it
    if power.uses_omcv:
        ocv = combat_values.ecv(attacker, "omcv")
    else:
        aimed_by = perceived_or_aimed(context.fight, attacker, victim)
        is_a_guess = is_guess(line.target, maneuver, power)
        ocv = combat_values.ocv(attacker, victim, power.ranged, aimed_by, is_a_guess)
    if not power.aims_with_ecv:
        ocv = ocv.plus(_ground_terms(context, attacker, maneuver, power, line))
    elif power.modifiers.normal_range:
        ocv = ocv.plus([("range", context.fight.edition.range_modifier(line.range))])
    if not victim:
        return ocv, CV(("as a hex", DCV_OF_A_HEX if line.range > 1 else 0))
    return ocv, defending_value(context, attacker, power, victim)


def defending_value(
    context: HeroContext, attacker: Character, power: AttackPower, victim: Character
) -> CV:
    """Returns the DCV or the DMCV that an attack meets."""
    if power.meets_dmcv:
        return combat_values.ecv(victim, "dmcv")
    seen_by = perceived(context.fight, victim, attacker)
    return combat_values.dcv(victim, context.fight.options, power.ranged, seen_by)


def _cannot_miss(
    attacker: Character, maneuver: Maneuver, power: AttackPower, victim: Character | None
) -> bool:
    if power.modifiers.trigger:
        return True
    if not victim:
        return False
    is_willing = victim.is_willing_target_of(attacker, power)
    return is_willing or victim.id == attacker.id or maneuver.rule.targets_held


def _target_number(maneuver: Maneuver, ocv: CV, dcv: CV, options: Options) -> TargetNumber:
    if maneuver.rule.is_wild:
        return TargetNumber(18, high=True) if options.attack_roll == "high" else TargetNumber(3)
    return TargetNumber.to_hit(ocv.value, dcv.value, options)


def range_penalty(power: Power, hexes: int, edition: Edition) -> int:
    if power.modifiers.no_range_modifier or power.modifiers.line_of_sight:
        return 0
    return edition.range_modifier(hexes) // (2 if power.modifiers.half_range_modifier else 1)


def _ground_terms(
    context: HeroContext,
    attacker: Character,
    maneuver: Maneuver,
    power: AttackPower,
    line: LineOfFire[Character],
) -> list[CvTerm]:
    for_range = range_penalty(power, line.range, attacker.sheet.played_by)
    if not power.ranged and line.range <= attacker.reach + power.modifiers.extra_reach:
        for_range = 0
    brace = maneuver if maneuver.rule.offsets_range else attacker.braced
    offsets = list(bonuses.penalty_offsets(attacker, power, maneuver, "range_modifier", for_range))
    left = -for_range - sum(amount for _, amount in offsets)
    return [
        (f"range {context.fight.edition.distance(line.range)}", for_range),
        *offsets,
        ("Brace", min(brace.ocv, left) if brace else 0),
        (f"cover {line.sight.cover}%", cover_modifier(min(line.sight.cover, 99)) or 0),
    ]


def _chosen_terms(
    attacker: Character,
    attack: AttackFields,
    maneuver: Maneuver,
    dice: AttackDice,
    victim: Character | None,
    edition: Edition,
) -> list[CvTerm]:
    terms = [(maneuver.title, _maneuver_ocv(attacker, attack, maneuver, dice, edition))]
    if attacker.now.set_on == attack.target and not maneuver.rule.only_aims:
        terms.append(("Set", attacker.sheet.known_maneuvers["set"].ocv))
    if not dice.power.uses_omcv:
        levels = combat_values.attack_levels(attacker, level_scopes(dice.power, maneuver))
        terms.append(("levels", levels.ocv))
    if attack.location:
        is_easy = victim and (victim.has("stunned") or victim.has("recovering"))
        penalty = round_half_up(HIT_LOCATIONS[attack.location].to_aim, 2 if is_easy else 1)
        terms.append((f"at the {attack.location}", penalty))
        terms += bonuses.penalty_offsets(attacker, dice.power, maneuver, "hit_location", penalty)
    if dice.power.id not in attacker.now.on:  # one that is on has changed its owner's OCV already
        terms.append(("side effect", -dice.power.modifiers.ocv_penalty))
    if foci.is_grabbed_for(attack, maneuver):
        terms.append(("for a focus", foci.GRAB_A_FOCUS))
    terms.append(("STR minimum", -str_shortfall(attacker, dice.power)))
    terms.append(("spread", attack.spread))
    return [*terms, ("modifier", attack.modifier)]


def _maneuver_ocv(
    attacker: Character,
    attack: AttackFields,
    maneuver: Maneuver,
    dice: AttackDice,
    edition: Edition,
) -> int:
    if maneuver.rule.offsets_range or maneuver == attacker.hurrying:
        return 0  # counted already, with the range or with the attacker's state
    if per := maneuver.velocity_for_ocv(edition):
        speed = velocity(attacker, edition)
        is_floored = edition.rounds_velocity_ocv_down
        return maneuver.ocv - (speed // per if is_floored else round_half_down(speed, per))
    if per_ocv := maneuver.rule.classes_per_ocv:
        return maneuver.ocv - dice.classes // per_ocv
    return maneuver.ocv + FURTHER_ATTACK * (len(targets_of(attack, maneuver)) - 1)
