"""Computes an attack's dice, including everything that adds Damage Classes."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from hexfall_rules.board.features import MapObject, display_name
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.targets import is_at_hand
from hexfall_rules.hero import combat_values
from hexfall_rules.hero.attacks import thrown_weapons
from hexfall_rules.hero.attacks.fewer_dice import turned_down
from hexfall_rules.hero.commands import AttackFields
from hexfall_rules.hero.damage import Counting
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.formula import Formula
from hexfall_rules.hero.lifting import throwing_range
from hexfall_rules.hero.maneuvers import STANDARD_MANEUVER_END, Maneuver
from hexfall_rules.hero.movement.costs import velocity
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers.attack_power import POINTS_PER_DC, AttackPower
from hexfall_rules.hero.powers.effects.normal import NormalAttack
from hexfall_rules.hero.powers.effects.other import ManualPower
from hexfall_rules.hero.powers.manual_attack import ManualAttack
from hexfall_rules.hero.powers.modifiers import ONE_HEX, Modifiers
from hexfall_rules.hero.powers.registry import ATTACK_KINDS
from hexfall_rules.hero.rounding import round_half_up
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.talents import bonuses
from hexfall_rules.hero.usage import endurance

PUNCH = NormalAttack(id="str", name="Punch", dice="0d6", adds_str=True, end=0)
_STRENGTH = replace(PUNCH, name="STR")


class AttackDice(NamedTuple):
    power: AttackPower
    formula: Formula
    sums: str
    """The calculation of the dice as text, if anything added to them."""
    classes: int
    reach: int | None
    """The attack's range in hexes, or None if it is hand-to-hand or has no limit."""

    negated: int = 0
    """The Damage Classes that the target's Damage Negation has taken off."""

    @property
    def is_all_negated(self) -> bool:
        return bool(self.negated) and self.formula == Formula(0)

    @property
    def counting(self) -> Counting:
        return "killing" if self.power.is_killing else "normal"

    @property
    def text(self) -> str:
        return f"{self.formula} {self.power.dice_word}".strip()


class Addition(NamedTuple):
    name: str
    points: int
    counts_as: Literal["base", "capped", "exempt"]
    """Capped additions can at most double the base."""
    pays_for_advantages: bool = False


def gripping_id(power: AttackPower) -> str | None:
    """Returns the `power` of a Grip that this attack makes."""
    return None if power.own_strength is None else power.id


def strength_behind(character: Character, power: AttackPower) -> int:
    return character.stats.strength if power.own_strength is None else power.own_strength


def missile_of(context: HeroContext, attack: AttackFields) -> Character | MapObject:
    """Returns what an attack throws at its target, once its dice have been worked out."""
    return context.board.objects.get(attack.thing or "") or context.tokens[attack.thing or ""]


def power_for(context: HeroContext, attack: AttackFields, maneuver: Maneuver) -> AttackPower:
    attacker = context.tokens[attack.by]
    thing = context.board.objects.get(attack.thing or "") if maneuver.rule.throws_thing else None
    area = ONE_HEX if thing and thing.width >= 1 else None
    if attack.power is not None:
        power = attacker.stats.power(attack.power)
        if isinstance(power, ManualPower):
            power = ManualAttack.of(power)
        if not isinstance(power, AttackPower):
            raise Refusal(attacker.named, f' has no attack "{attack.power}".')
        if attack.no_side_effect:
            power = replace(power, modifiers=power.modifiers.without_side_effects)
        if attack.use:
            power = turned_down(power, attack.use, attacker.sheet.priced_by)
        if area and power.own_strength is not None:  # an area by its size, at no cost
            end = endurance.power_cost(attacker.sheet, power, context.fight.options)
            return replace(power, end=end, modifiers=replace(power.modifiers, area=area))
        return thrown_weapons.as_used(context, attack, maneuver, power)
    if attack.use:
        raise Refusal("Only a power's dice can be turned down.")
    if maneuver.rule.throws_thing:
        return replace(
            _STRENGTH,
            name=f"the {display_name(thing)}" if thing else "a throw",
            ranged=True,
            modifiers=Modifiers(area=area),
        )
    if maneuver.has_own_damage:
        effect = ATTACK_KINDS[maneuver.kind]
        own = {"dice": maneuver.dice, "vs": maneuver.vs, "adds_str": effect.is_killing}
        is_free = maneuver.martial or effect.is_killing
        return _as_effect(effect, _STRENGTH, **own, end=0 if is_free else STANDARD_MANEUVER_END)
    return PUNCH


def _as_effect(effect: type[AttackPower], power: AttackPower, **changes: Any) -> AttackPower:
    """Returns the same attack with another effect."""
    return effect(**{key: getattr(power, key) for key in AttackPower.__struct_fields__} | changes)


def is_unarmed(power: AttackPower) -> bool:
    """Whether an attack is unarmed. A Hand Attack and a maneuver's own dice both count."""
    is_hand_attack = power.is_normal_damage and power.adds_str and not power.is_weapon
    return power.id == PUNCH.id or is_hand_attack


def str_shortfall(character: Character, power: AttackPower) -> int:
    """Returns the OCV and DC that a weapon loses: 1 for each 5 STR, or part, below its minimum."""
    missing = power.modifiers.str_minimum - character.stats.strength
    return max(0, math.ceil(missing / POINTS_PER_DC))


def can_spread(power: AttackPower) -> bool:
    return (
        power.ranged
        and not power.modifiers.beam
        and not power.aims_with_ecv
        and power.id != PUNCH.id
        and power.own_strength is None
    )


def level_scopes(power: AttackPower, maneuver: Maneuver) -> tuple[str, ...]:
    """Returns the scopes of the Combat Skill Levels that an attack can use."""
    return (power.id, maneuver.id, "ranged" if power.ranged else "hand_to_hand")


def attack_dice_for(context: HeroContext, attack: AttackFields, maneuver: Maneuver) -> AttackDice:
    options, power = context.fight.options, power_for(context, attack, maneuver)
    sheet = context.tokens[attack.by].sheet
    additions = [each for each in _additions(context, attack, maneuver, power) if each.points]
    points, sums = _total_points(power, additions, maneuver, sheet.priced_by, options)
    if attack.spread and not can_spread(power):
        raise Refusal("Only a ranged attack that is neither a beam nor mental can be spread.")
    if attack.spread and points < POINTS_PER_DC:
        raise Refusal("A spread attack must keep at least 1 DC.")
    classes = points // POINTS_PER_DC
    if maneuver.rule.makes_damage_normal:
        end = endurance.power_cost(sheet, power, options)
        club = _as_effect(NormalAttack, power, end=end, vs=power.vs if power.meets_armor else "")
        return AttackDice(club, Formula(classes), sums, classes, reach=None)
    formula = _dice_for(power, points, options)
    if maneuver.rule.throws_thing:
        formula = min(formula, Formula(_toughness_of_missile(context, attack, power)))
    if maneuver.rule.throws_thing and power.own_strength is None:
        far = throwing_range(context.tokens[attack.by].stats.strength, missile_of(context, attack))
        return AttackDice(power, formula, sums, classes, far)
    reach = (_as_bought(context, attack) or power).greatest_range(options.edition, sheet.priced_by)
    reach = thrown_weapons.limited_range(context.tokens[attack.by], power, reach)
    return AttackDice(power, formula, sums, classes, reach)


def _as_bought(context: HeroContext, attack: AttackFields) -> AttackPower | None:
    """Returns the whole power of an attack with fewer dice, whose range it still has."""
    power = context.tokens[attack.by].power(attack.power or "") if attack.use else None
    return power if isinstance(power, AttackPower) else None


def _additions(
    context: HeroContext, attack: AttackFields, maneuver: Maneuver, power: AttackPower
) -> Iterator[Addition]:
    attacker, is_killing = context.tokens[attack.by], power.is_killing
    if power.adds_str:
        yield from _from_strength(attacker, maneuver, power)
    yield Addition(
        "below the STR minimum", -POINTS_PER_DC * str_shortfall(attacker, power), "exempt"
    )
    in_full = maneuver.rule.winds_up and context.fight.options.haymaker_killing == "full"
    is_halved = is_killing and context.fight.edition.halves_maneuver_dcs_on_killing
    per = 2 if is_halved and not in_full else 1
    extra = attacker.sheet.extra_dc if maneuver.martial else 0
    classes = (maneuver.dc + extra) // per
    if maneuver.martial and is_unarmed(power):
        yield Addition("Extra Damage Classes", POINTS_PER_DC * (extra // per), "base")
        yield Addition(maneuver.title, POINTS_PER_DC * (classes - extra // per), "exempt")
    else:
        yield Addition(maneuver.title, POINTS_PER_DC * classes, "capped")
    if maneuver.velocity:
        points = POINTS_PER_DC * (_velocity_in(context, attack, maneuver) // maneuver.velocity)
        yield Addition(
            "velocity", points, "capped" if is_killing else "exempt", pays_for_advantages=True
        )
    for title, added in bonuses.added_classes(attacker, power, maneuver):
        yield Addition(title, POINTS_PER_DC * added, "base")
    yield Addition("pushed", attack.push, "capped", pays_for_advantages=True)
    levels = combat_values.attack_levels(attacker, level_scopes(power, maneuver))
    yield Addition("levels", POINTS_PER_DC * levels.dc, "capped")
    yield Addition("spread", -POINTS_PER_DC * attack.spread, "exempt")


def _from_strength(
    attacker: Character, maneuver: Maneuver, power: AttackPower
) -> Iterator[Addition]:
    is_move_by = maneuver.moving == "by" and maneuver.rule.rebounds
    whole = max(0, attacker.stats.strength - power.modifiers.str_minimum)
    strength = whole // 2 if is_move_by else whole
    if power.modifiers.str_minimum:
        per_class = POINTS_PER_DC * power.cost_of_a_class(attacker.sheet.priced_by)
        if attacker.sheet.played_by.advantages_dilute_every_dc:  # with the rest, in the sum
            per_class = Fraction(POINTS_PER_DC)
        yield Addition("STR", POINTS_PER_DC * (strength // per_class), "capped")
    elif not power.is_normal_damage:
        yield Addition("STR", strength, "capped", pays_for_advantages=True)
    else:  # STR alone, or under a Hand Attack
        yield Addition("STR", strength, "base")
        if is_move_by:
            halved = (power.damage_points + whole) // 2 - strength
            yield Addition("as a Move By halves it", halved - power.damage_points, "base")


def _velocity_in(context: HeroContext, attack: AttackFields, maneuver: Maneuver) -> int:
    """Returns the attacker's velocity in a moving attack, and otherwise the target's."""
    mover = attack.by if maneuver.moving else attack.target
    if isinstance(mover, str) and mover in context.tokens:
        return velocity(context.tokens[mover], context.fight.edition)
    return 0


def _total_points(
    power: AttackPower,
    additions: list[Addition],
    maneuver: Maneuver,
    priced_by: Edition,
    options: Options,
) -> tuple[int, str]:
    """Returns the whole attack's points, and the calculation as text."""
    if not additions:
        return power.damage_points, ""

    plain, price = power.plain_cost_of_a_class(priced_by), power.cost_of_a_class(priced_by)
    if maneuver.rule.throws_thing:  # a thrown car is an area by its size, which is no advantage
        price = plain
    elif power.id == PUNCH.id:  # a die of a maneuver's own NND is 2 DC
        plain = price
    dilutes_all = options.edition.advantages_dilute_every_dc and price > plain

    def rate(each: Addition) -> Fraction:
        return price if each.pays_for_advantages or (dilutes_all and each.points > 0) else plain

    def bought(counts_as: str) -> Fraction:
        chosen = (each for each in additions if each.counts_as == counts_as)
        paid = (each.points / rate(each) for each in chosen)
        return sum(paid, Fraction())

    base, capped = power.damage_points + bought("base"), bought("capped")
    added = min(base, capped) if options.caps_added_damage else capped
    terms = [power.dice] if power.damage_points else []
    terms += [f"{each.points / POINTS_PER_DC:g} DC {each.name}" for each in additions]
    sums = " + ".join(terms).replace("+ -", "− ") + (", capped at double" if added < capped else "")
    points = max(Fraction(), base + added + bought("exempt"))
    if dilutes_all:
        whole = POINTS_PER_DC * ((points - power.damage_points) // POINTS_PER_DC)
        sums += f"; added DCs are divided by {float(price / plain):g} for advantages"
        return max(0, power.damage_points + whole), sums
    # Rounding may make up a half die, but a whole class must be paid for in full.
    short_of_the_next = POINTS_PER_DC * (points // POINTS_PER_DC + 1) - 1
    return min(round_half_up(points.numerator, points.denominator), short_of_the_next), sums


def _dice_for(power: AttackPower, points: int, options: Options) -> Formula:
    """Returns the dice for these points. With nothing added, they are as written on the sheet."""
    if not power.is_killing:
        if points == power.damage_points:
            return power.formula
        return Formula.normal(points)._replace(plus=power.formula.plus)
    if points // POINTS_PER_DC == power.formula.killing_classes:
        return power.formula
    return Formula.killing(points // POINTS_PER_DC, options.killing_steps == "minus_one")


def _toughness_of_missile(context: HeroContext, attack: AttackFields, power: AttackPower) -> int:
    thrower, thing = context.tokens[attack.by], context.board.objects.get(attack.thing or "")
    if attack.thing == attack.target:
        raise Refusal("A thing cannot be thrown at itself.")
    if thing and not thing.broken:
        if power.own_strength is None and not is_at_hand(context.board, thrower, thing):
            context.forbid(thrower.named, " must be next to a thing to pick it up and throw it.")
        return thing.defense + thing.body
    if (held := context.fight.held_by(attack.by, gripping_id(power))) and held.id == attack.thing:
        return held.sturdiness
    raise Refusal('Name a loose object, or whoever is held, as the "thing" to throw.')
