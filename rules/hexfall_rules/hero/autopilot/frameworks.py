"""Decides when to give a Multipower's or a pool's points to another slot."""

from functools import lru_cache

from msgspec.structs import replace

from hexfall_rules.engine.autopilot.identity import ByIdentity
from hexfall_rules.engine.autopilot.plans import Step
from hexfall_rules.hero.actions import allocation
from hexfall_rules.hero.autopilot import ratings
from hexfall_rules.hero.autopilot.arena import (
    ACTOR,
    Essence,
    HouseRules,
    arena,
    as_actor,
    as_foe,
)
from hexfall_rules.hero.autopilot.repertoire import (
    plain_attack,
    repertoire,
    useful_switches,
    ways_to_use,
)
from hexfall_rules.hero.autopilot.strength import gain
from hexfall_rules.hero.autopilot.trials import after_success
from hexfall_rules.hero.commands import Allocate, UsePower
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import reserves

# A change is taken to serve for this many Phases, less those that it takes.
PHASES_AHEAD = 5
LEAST_IMPROVEMENT = 0.03


def change_of_slot(context: HeroContext, actor: Character, foe: Character) -> Step | None:
    """Returns the change that does most against a foe, if one is worth its time and its roll."""
    rules = ByIdentity(context.fight.options)
    own = as_actor(ByIdentity(actor), rules)
    # While a power waits to be switched on, its points would only be passed back and forth.
    if not repertoire(rules, own).changes or useful_switches(rules, own):
        return None
    is_out_of_reach = foe.is_aloft and foe.altitude > actor.size and not actor.stats.flight
    if not (best := _best_change(rules, own, as_foe(ByIdentity(foe))[0], is_out_of_reach)):
        return None
    if not context.allows(allocation.allocate, command := replace(best, by=actor.id)):
        return None
    return Step(command, f"change to {reserves.slot_title(actor.sheet, best.slot)}")


@lru_cache(maxsize=1024)
def _best_change(
    rules: HouseRules, actor: Essence, target: Essence, needs_range: bool
) -> Allocate | None:
    def score(rated: ratings.Rating | None) -> float:
        is_useful = rated and (rated.reach > ratings.RUN_UP or not needs_range)
        return ratings.score(rated, target) if rated and is_useful else 0

    usual = max(ratings.best_against(rules, actor, target), key=score, default=None)
    context, found = arena(rules, actor), {}
    before = context.tokens[ACTOR]
    for change in repertoire(rules, actor).changes:
        if not (trial := after_success(context, change)):
            continue
        attacks = [usual.command] if usual else []
        if isinstance(power := before.power(change.slot), AttackPower) and not power.is_helpful:
            attacks += ways_to_use(power, plain_attack(power))
        elif any(each.power == change.slot for each in useful_switches(rules, _essence(trial))):
            trial = after_success(trial, UsePower(ACTOR, change.slot)) or trial
        after, changed = trial.tokens[ACTOR], _essence(trial)
        rated = (ratings.rating_of(rules, changed, target, attack) for attack in attacks)
        each_phase = max(map(score, rated), default=0) + gain(before, after, rules.value)
        found[change] = each_phase * (1 - _phases_taken(before, change) / PHASES_AHEAD)
    best = max(found, key=found.__getitem__, default=None)
    return best if best and found[best] > max(0, score(usual)) + LEAST_IMPROVEMENT else None


def _essence(context: HeroContext) -> Essence:
    character = context.tokens[ACTOR]
    return Essence.of(character, character.at_phase_start().now)


def _phases_taken(character: Character, change: Allocate) -> float:
    """Returns the mean Phases that a change takes. A failed roll costs the whole of one."""
    pools = (each for each in character.sheet.frameworks if each.is_pool)
    if not (pool := next((each for each in pools if change.slot in each.slots), None)):
        return 0
    chance = allocation.roll_to_change(character, pool, change.slot).chance if pool.skill else 1
    return min(PHASES_AHEAD, allocation.HALVES[pool.change_takes] / 2 + (1 - chance) / chance)
