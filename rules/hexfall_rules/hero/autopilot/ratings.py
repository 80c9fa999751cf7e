"""Rates each attack once on an empty map, and keeps the best of each sort."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from hexfall_rules.board.hexes import ORIGIN
from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.attacks import declare, odds
from hexfall_rules.hero.attacks.estimate import AttackEstimate, estimate
from hexfall_rules.hero.attacks.to_hit import cover_modifier, end_for, range_penalty, targets_of
from hexfall_rules.hero.autopilot.arena import ACTOR, Essence, HouseRules, arena
from hexfall_rules.hero.autopilot.repertoire import repertoire
from hexfall_rules.hero.autopilot.strength import exposure, hit_chances
from hexfall_rules.hero.autopilot.worth import Harm, harm_of, help_of, on_target
from hexfall_rules.hero.clock.phase import full_move
from hexfall_rules.hero.commands import Attack
from hexfall_rules.hero.movement.modes import default_mode
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import endurance

KEPT_OF_EACH_SORT = 2
RUN_UP = 3
UNLIMITED = 1000
LEAST_EFFECT = 0.03
# The chance that an attack which lands later still can: as a rule, if it is ranged and its target
# did not move in their last Phase, and if its target is unable to move.
STILL_THERE, AFTER_STANDING, WHILE_HELD = 0.3, 0.7, 0.85


class Rating(NamedTuple):
    command: Attack
    label: str
    hits: Callable[[int, int], float]
    """Gives the mean number of hits at a range and with some cover."""
    harm: Harm
    end: int
    exposure: float
    """How much more STUN an equal's attack does to the attacker afterwards."""
    reach: int
    least_range: int
    area: int
    halves: int
    is_charge: bool
    lands_later: bool
    needs_sight: bool
    is_round: bool
    passes_barriers: bool


def _estimated(
    rules: HouseRules, actor: Essence, target: Essence | None, attack: Attack, side: str = "b"
) -> AttackEstimate | None:
    character = actor.placed(ACTOR, "a", ORIGIN)
    row, power = character.maneuver(attack.maneuver), character.stats.power(attack.power or "")
    is_ranged = isinstance(power, AttackPower) and power.ranged
    context = arena(rules, actor, target, 2 if is_ranged else 1, side)
    if row and row.moving:  # the run-up is counted as made, which spares finding its path
        context.put(character.with_spent(moved={default_mode(character): RUN_UP}))
    try:
        return estimate(context, attack)
    except Refusal:
        return None


def _hits(found: AttackEstimate) -> Callable[[int, int], float]:
    prepared, options = found.prepared, found.context.fight.options
    power, edition = prepared.power, prepared.attacker.sheet.played_by
    works = prod(odds.preliminary_chances(found.context, prepared).values())
    attacks = len(targets_of(prepared.attack, prepared.maneuver))

    @cache
    def with_modifier(modifier: int) -> float:
        if not prepared.target_number:
            return works
        ocv, dcv = prepared.ocv.plus([("", modifier)]).value, prepared.dcv.value
        chances = hit_chances(ocv, dcv, prepared.shots, options)
        return works * sum(chances) * sum(chances[0] ** earlier for earlier in range(attacks))

    @cache
    def hits(hexes: int, cover: int) -> float:
        if power.aims_with_ecv or prepared.maneuver.moving:
            return with_modifier(0)
        for_range = range_penalty(power, hexes, edition) if power.ranged else 0
        return with_modifier(for_range + (cover_modifier(min(cover, 99)) or 0))

    return hits


def _rating(found: AttackEstimate, attack: Attack, harm: Harm) -> Rating:
    prepared, options = found.prepared, found.context.fight.options
    attacker, power, row = prepared.attacker, prepared.power, prepared.maneuver
    uses = len(targets_of(attack, row))
    end = 0 if power.reserve else uses * end_for(prepared, attacker, options)
    is_round = found.area is not None and found.area.shape not in ("cone", "line")
    reach = prepared.dice.reach or attacker.reach + power.modifiers.extra_reach
    if row.moving:
        reach = full_move(attacker, default_mode(attacker)) + 1
    elif power.has_unlimited_range:
        reach = UNLIMITED
    elif found.area and not (power.ranged or is_round):
        reach = found.area.extent
    before, after = (exposure(each, attacker, options) for each in (attacker, attacker.using(row)))
    label = prepared.title + (f" (“{attack.text}”)" if attack.text else "")
    return Rating(
        attack,
        f"pushed {label}" if attack.push else label,
        _hits(found),
        harm,
        end + endurance.push_cost(attack.push, options),
        after - before + (prepared.dice.classes / 2 if row.moving else 0),
        reach,
        RUN_UP if row.moving else 0,
        found.area.extent if found.area else 0,
        2 if row.moving else declare.halves_for(attacker, row, power),
        bool(row.moving),
        row.rule.winds_up or bool(power.modifiers.extra_time),
        power.needs_sight and not power.modifiers.indirect,
        is_round,
        power.ignores_barriers,
    )


def _all_rated(rules: HouseRules, actor: Essence, target: Essence) -> Iterator[Rating]:
    harms: dict[object, Harm] = {}
    for attack in repertoire(rules, actor).attacks:
        if found := _estimated(rules, actor, target, attack):
            row, dice = found.prepared.maneuver, found.prepared.dice
            key: tuple[object, ...] = (
                attack.power,
                dice.text,
                row.dice,
                row.falls,
                row.martial,
                attack.level,
            )
            key += row.effect if not row.rule.does_damage else "", row.strength
            harms[key] = harms.get(key) or harm_of(found)
            if harms[key].stun or harms[key].other > LEAST_EFFECT:
                yield _rating(found, attack, harms[key])


def rating_of(rules: HouseRules, actor: Essence, target: Essence, attack: Attack) -> Rating | None:
    found = _estimated(rules, actor, target, attack)
    return _rating(found, attack, harm_of(found)) if found else None


def score(rating: Rating, target: Essence) -> float:
    """Returns an attack's score on an unhurt target who is near and in the open."""
    hits = rating.hits(1, 0) * (STILL_THERE if rating.lands_later else 1)
    stun = hits * rating.harm.stun - rating.exposure / 2
    return stun / max(1, target.now.stun) + hits * rating.harm.other


def chance_to_land(rating: Rating, target: Character) -> float:
    """Returns the chance that a Haymaker or the like is not spoiled before it is rolled."""
    if not rating.lands_later:
        return 1
    if target.helpless or target.is_restrained:
        return WHILE_HELD
    has_stood = target.now.spent.halves and not target.now.spent.moved
    return AFTER_STANDING if has_stood and rating.reach > RUN_UP else STILL_THERE


@lru_cache(maxsize=1024)
def best_against(rules: HouseRules, actor: Essence, target: Essence) -> tuple[Rating, ...]:
    sorts: dict[object, list[Rating]] = defaultdict(list)
    for each in sorted(_all_rated(rules, actor, target), key=lambda each: -score(each, target)):
        sort = each.reach > RUN_UP, each.halves, each.area > 0, each.is_charge, each.lands_later
        sorts[sort, not each.harm.stun, each.harm.holds].append(each)
    kept: list[Rating] = []
    for best, *rest in sorts.values():
        if best.halves == 2 or best.lands_later:
            kept.append(best)
            continue
        cheaper = [each for each in rest if each.end < best.end]
        close = [each for each in rest if score(each, target) > 0.8 * score(best, target)]
        kept += dict.fromkeys((best, *close[: KEPT_OF_EACH_SORT - 1], *cheaper[:1]))
        pushed = replace(best.command, push=endurance.MAX_PUSH)
        can_push = best.harm.stun and best.end and not best.area
        if can_push and (harder := rating_of(rules, actor, target, pushed)):
            kept.append(harder)
    return tuple(kept)


@lru_cache(maxsize=4096)
def attack_ratings(
    rules: HouseRules, actor: Essence, target: Essence, in_state: Essence
) -> tuple[Rating, ...]:
    """Returns the best attacks on a target. `in_state` is the target with their conditions."""
    best = best_against(rules, actor, target)
    if in_state == target:
        return best
    again = ((each, _estimated(rules, actor, in_state, each.command)) for each in best)
    return tuple(
        each._replace(hits=_hits(found), harm=each.harm if found.is_wounding else harm_of(found))
        for each, found in again
        if found
    )


@lru_cache(maxsize=1024)
def help_ratings(rules: HouseRules, actor: Essence, friend: Essence, is_self: bool) -> list[Rating]:
    rated = []
    for attack in repertoire(rules, actor).helps:
        if is_self:
            found = _estimated(rules, friend, None, replace(attack, target=ACTOR))
        else:
            found = _estimated(rules, actor, friend, attack, side="a")
        if found and (effect := help_of(found)) > LEAST_EFFECT:
            rated.append(_rating(found, attack, Harm(other=effect)))
    return rated


@lru_cache(maxsize=1024)
def first_rating(rules: HouseRules, actor: Essence, target: Essence) -> Rating | None:
    for attack in repertoire(rules, actor).attacks:
        if found := _estimated(rules, actor, target, attack):
            return _rating(found, attack, Harm())
    return None


def stun_by_attack(rules: HouseRules, actor: Essence, target: Essence) -> dict[str, float]:
    """Returns the mean loss from a hit by each attack that does damage, with no maneuver.

    Bare STR is left out if the character has a larger attack.
    """
    plain = (each for each in repertoire(rules, actor).attacks if each.maneuver == "strike")
    found = [_estimated(rules, actor, target, attack) for attack in plain]
    most = max((each.prepared.dice.classes for each in found if each), default=0)
    return {
        each.prepared.title: on_target(each).wounds.mean_stun
        for each in found
        if each
        and each.is_wounding
        and odds.has_odds(each.prepared)
        and (each.prepared.attack.power or each.prepared.dice.classes == most)
    }
