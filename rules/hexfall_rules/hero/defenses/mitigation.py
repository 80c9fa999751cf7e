"""Reduces damage by a character's defenses. The log and the odds use the same steps."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.hero.damage import HALF, NO_DAMAGE, Damage, higher, sum_of
from hexfall_rules.hero.defenses.hit_locations import HitLocation
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.fight import HeroFight
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.defense_power import DefensePower, NormalDefense
from hexfall_rules.hero.rounding import round_half_up
from hexfall_rules.hero.state import Character


class DiceCount(NamedTuple):
    """What a defense needs to know of the dice, besides their damage."""

    body: int = 0
    """The BODY counted as normal damage, for Penetrating."""
    first_half: float = 1
    """The share of the BODY that is in the first half of the dice, for Reduced Penetration."""


NO_COUNT = DiceCount()


class DefenseStep(NamedTuple):
    name: str
    leaves: Callable[[Damage, DiceCount], Damage]
    """Returns the damage left, given the damage so far.

    The odds pass arrays of STUN and BODY, so it uses `higher` for `max`, and no `if` on them.
    """
    is_a_floor: bool = False
    """Whether the step is a minimum, which is logged only if it changes the damage."""


class Defense(NamedTuple):
    steps: tuple[DefenseStep, ...]

    def against(self, damage: Damage, count: DiceCount = NO_COUNT) -> Damage:
        for step in self.steps:
            damage = step.leaves(damage, count)
        return damage

    def after(self, earlier: Damage) -> "Defense":
        """Returns what is left of a defense that applies once to this roll and earlier ones."""
        if not any(earlier):
            return self
        stun, body = self.against(earlier)
        return Defense(
            (
                DefenseStep("With the earlier rolls", lambda roll, _: sum_of((roll, earlier))),
                *self.steps,
                DefenseStep(
                    "Less what those did",
                    lambda both, _: Damage(max(0, both.stun - stun), max(0, both.body - body)),
                ),
            )
        )

    def explained(self, damage: Damage, count: DiceCount = NO_COUNT) -> list[str]:
        lines = []
        for step in self.steps:
            before, damage = damage, step.leaves(damage, count)
            if damage != before or not step.is_a_floor:
                lines.append(f"{step.name}: leaves {damage}")
        return lines


def _body_past(defense: int, body: int, count: DiceCount) -> int:
    """Returns the BODY that passes a defense, which each half of the dice meets alone."""
    if isinstance(count.first_half, int) and count.first_half == 1:
        return higher(0, body - defense)
    share = body * count.first_half
    first = np.rint(share).astype(int) if isinstance(share, np.ndarray) else round(share)
    return higher(0, first - defense) + higher(0, body - first - defense)


def _subtracted(name: str, defense: int) -> DefenseStep:
    def leaves(damage: Damage, count: DiceCount) -> Damage:
        return Damage(higher(0, damage.stun - defense), _body_past(defense, damage.body, count))

    return DefenseStep(name, leaves)


def _times(name: str, stun: Fraction | int, body: Fraction | int) -> DefenseStep:
    return DefenseStep(name, lambda damage, _: damage.times(stun, body))


class Blow(NamedTuple):
    """What decides which defenses count against one hit, besides the attack's power."""

    location: HitLocation | None = None
    rolled_with: bool = False
    ignored: frozenset[str] = frozenset()
    """The defenses that failed their roll, or whose condition is not met."""
    weaknesses: int = 0
    """The number of times that Find Weakness halves PD or ED."""


class Layer(NamedTuple):
    """One source of PD or ED."""

    total: int
    resistant: int
    hardened: int
    impenetrable: int = 0


def defenses_against(target: Character, power: AttackPower, blow: Blow) -> list[DefensePower]:
    """Returns the defense powers that count against a hit."""
    return [
        each
        for each in target.defenses_on
        if each.id not in blow.ignored and each.meets(power, blow.location)
    ]


def special_layers(target: Character, vs: str, defenses: list[DefensePower]) -> list[Layer]:
    """Returns the sheet's own special defense, and each power that adds to it."""
    sheet = target.stats
    bought = [
        Layer(points, 0, each.modifiers.hardened, each.modifiers.impenetrable)
        for each in defenses
        if (points := each.points_against(vs))
    ]
    adds_ego = vs == "mental" and sheet.priced_by.ego_adds_to_mental_defense
    if bought and adds_ego and not target.sheet.special_defense(vs):  # which would include it
        bought[0] = bought[0]._replace(total=bought[0].total + round_half_up(sheet.ego, 5))
    own = sheet.special_defense(vs)
    return (
        [Layer(own, 0, sheet.hardened, sheet.impenetrable), *bought]
        if own or not bought
        else bought
    )


def _layers(
    target: Character, power: AttackPower, defenses: list[DefensePower], blow: Blow
) -> list[Layer]:
    """Returns the sheet's own defense against an attack, and each power that adds to it."""
    if (vs := power.defense) not in ("pd", "ed"):
        return special_layers(target, vs, defenses)
    apart = [each.id for each in defenses if isinstance(each, NormalDefense)]
    sheet = target.without((*blow.ignored, *apart)).stats
    resistant = sheet.value(f"r{vs}")
    layers = [Layer(max(sheet.value(vs), resistant), resistant, sheet.hardened, sheet.impenetrable)]
    for each in defenses:
        if points := each.points_against(vs):
            hardened, impenetrable = each.modifiers.hardened, each.modifiers.impenetrable
            layers.append(Layer(points, each.resistant_defense(vs), hardened, impenetrable))
    return layers


def _after_piercing(layers: list[Layer], power: AttackPower) -> tuple[int, int, str]:
    """Returns the total and the resistant defense that count, and what Armor Piercing did."""
    levels = power.modifiers.armor_piercing
    soft = [layer for layer in layers if layer.hardened < levels]
    hard = [layer for layer in layers if layer.hardened >= levels]
    kept = sum(layer.total for layer in hard)
    total = kept + round_half_up(sum(layer.total for layer in soft), 2)
    resistant = sum(layer.resistant for layer in hard)
    resistant += round_half_up(sum(layer.resistant for layer in soft), 2)
    if not soft:
        return total, resistant, ", Hardened" if levels else ""
    but = f" but for {kept} Hardened" if kept else ""
    return total, resistant, f", halved by Armor Piercing{but}"


def _penetrates(power: AttackPower, layers: list[Layer], edition: Edition) -> bool:
    """Whether Penetrating works. Hardened cancels it with the levels that Armor Piercing leaves."""
    cancelled = max(layer.impenetrable for layer in layers)
    if edition.hardened_stops_penetrating:
        spare = max(layer.hardened for layer in layers) - power.modifiers.armor_piercing
        cancelled = max(cancelled, spare)
    return power.modifiers.penetrating > cancelled and not power.is_all_or_nothing


def _armor(fight: HeroFight, layers: list[Layer], power: AttackPower, blow: Blow) -> DefenseStep:
    name = f"{power.defense.upper()} {sum(layer.total for layer in layers)}"
    if power.is_killing:
        name += f", {sum(layer.resistant for layer in layers) or 'none'} resistant"
    total, resistant, pierced = _after_piercing(layers, power)
    name += pierced
    for _ in range(blow.weaknesses):
        name += ", halved by Find Weakness"
        total, resistant = round_half_up(total, 2), round_half_up(resistant, 2)
    if power.modifiers.reduced_penetration:
        name += ", against each half's BODY"
    if not power.is_killing:
        return _subtracted(name, total)

    def against_killing(damage: Damage, count: DiceCount) -> Damage:
        body = _body_past(resistant, damage.body, count)
        counts_whole = body == 0 if fight.options.killing_stun == "no_body" else resistant > 0
        counts_whole |= fight.edition.all_defense_stops_killing_stun
        stopped = resistant + (total - resistant) * counts_whole  # no `if`: it may be an array
        return Damage(higher(0, damage.stun - stopped), body)

    return DefenseStep(name, against_killing)


def _special(layers: list[Layer], power: AttackPower, defenses: list[DefensePower]) -> DefenseStep:
    name = power.defense.replace("_", " ").capitalize() or "Special"
    if power.is_all_or_nothing:
        stopping = [each.title for each in defenses if not each.reduction_percent()]
        if stopping or any(layer.total for layer in layers):
            return DefenseStep(
                f"{stopping[0] if stopping else name} stops it", lambda *_: NO_DAMAGE
            )
        return DefenseStep("No defense applies", lambda damage, _: damage)
    value = _after_piercing(layers, power)[0]
    return _subtracted(f"{name} defense {value}", value)


def _penetrating(killing: bool) -> DefenseStep:
    def at_least(damage: Damage, count: DiceCount) -> Damage:
        if killing:
            return Damage(damage.stun, higher(damage.body, count.body))
        return Damage(higher(damage.stun, count.body), damage.body)

    return DefenseStep("Penetrating", at_least, is_a_floor=True)


def _weaknesses(
    fight: HeroFight, target: Character, power: AttackPower, was_knocked_out: bool
) -> Iterator[DefenseStep]:
    """Yields the steps that multiply damage before any defense applies."""
    for weakness in target.sheet.vulnerabilities:
        if normalise_keyword(weakness.to) in (
            normalise_keyword(power.effect),
            power.kind,
            power.defense,
        ):
            times = Fraction(weakness.times).limit_denominator(100)
            stun = 1 if weakness.of == "body" else times
            body = 1 if weakness.of == "stun" else times
            yield _times(f"Vulnerability ×{weakness.times:g}", stun, body)
    if was_knocked_out:
        yield _times("Already knocked out, double STUN", 2, 1)
    elif target.has("surprised") and (not fight.clock or target.now.surprised_at_start):
        yield _times("Surprised out of combat, double STUN", 2, 1)


_STUN_IS_AT_LEAST_BODY = DefenseStep(
    "STUN is at least BODY",
    lambda damage, _: Damage(higher(damage.stun, damage.body), damage.body),
    is_a_floor=True,
)


def effect_defense_of(
    fight: HeroFight, target: Character, power: AttackPower, blow: Blow
) -> Defense:
    """Returns what comes off the total of a power that does no damage."""
    layers = _layers(target, power, defenses_against(target, power, blow), blow)
    floor = [_penetrating(killing=False)] if _penetrates(power, layers, fight.edition) else []
    return Defense((_special(layers, power, []), *floor))


def special_points(target: Character, power: AttackPower, blow: Blow) -> dict[str, int]:
    """Returns the points that count of each special defense that an attack meets."""
    defenses = defenses_against(target, power, blow)
    layers = {vs: special_layers(target, vs, defenses) for vs in power.defenses}
    return {vs: _after_piercing(each, power)[0] for vs, each in layers.items()}


def defense_of(
    fight: HeroFight,
    target: Character,
    power: AttackPower,
    was_knocked_out: bool,
    blow: Blow,
) -> Defense:
    sheet, killing, location = target.sheet, power.is_killing, blow.location
    if target.without(blow.ignored).intangible and not power.affects_desolid:
        return Defense((_times("Desolid", 0, 0),))
    steps = list(_weaknesses(fight, target, power, was_knocked_out))
    defenses = defenses_against(target, power, blow)
    layers = _layers(target, power, defenses, blow)
    if power.meets_armor:
        steps.append(_armor(fight, layers, power, blow))
    else:
        steps.append(_special(layers, power, defenses))
    if _penetrates(power, layers, fight.edition):
        steps.append(_penetrating(killing and power.deals_body))
    if location:
        stun = 1 if killing else location.normal_stun  # a killing roll has its multiple already
        steps.append(_times(f"In the {location.name}", stun, location.body))
    bought = (each.reduction_percent() for each in defenses)
    if reduction := max((sheet.reduction(power.defense), *bought)):
        left = Fraction(100 - reduction, 100)
        steps.append(_times(f"Damage Reduction {reduction}%", left, left))
    if blow.rolled_with:
        steps.append(_times("Rolled with the punch, half", HALF, HALF))
    if not sheet.takes_stun:
        return Defense((*steps, _times("Takes no STUN", 0, 1)))
    return Defense((*steps, _STUN_IS_AT_LEAST_BODY))
