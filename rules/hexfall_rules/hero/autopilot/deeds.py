"""Weighs the powers that take time and are not attacks, such as Summon, Darkness and walls."""

import math
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hexfall_rules.board.hexes import Point
from hexfall_rules.engine.autopilot.identity import ByIdentity
from hexfall_rules.engine.autopilot.plans import Choice, Step
from hexfall_rules.engine.targets import line_of_fire
from hexfall_rules.hero.autopilot import ratings, upkeep
from hexfall_rules.hero.autopilot.arena import as_actor, as_foe
from hexfall_rules.hero.autopilot.repertoire import repertoire
from hexfall_rules.hero.autopilot.strength import gain, might, stated_worth
from hexfall_rules.hero.autopilot.trials import after_success
from hexfall_rules.hero.clock.phase import halves_left
from hexfall_rules.hero.commands import UsePower
from hexfall_rules.hero.fight import HeroContext, HeroFight
from hexfall_rules.hero.powers.model import WallPower
from hexfall_rules.hero.powers.placed_power import PlacedPower
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import endurance
from hexfall_rules.hero.usage.power_use import chance_to_work

# The scores of calling an equal, and of being out of one foe's sight.
WORTH_OF_AN_EQUAL, WORTH_OF_HIDING = 1.0, 0.5
LEAST_WORTH = 0.05
MOST_WATCHED = 4
# A wall is this long at most, and stands this far in front of its maker, in hexes.
WALL_LENGTH, WALL_DISTANCE = 5, 0.75
# A foe who is nearer than this would only step round a wall.
LEAST_RANGE_FOR_A_WALL = 4


def choices(context: HeroContext, actor: Character, foes: Sequence[Character]) -> Iterator[Choice]:
    """Yields each such power that changes the fight for the better when it is tried."""
    rules = ByIdentity(context.fight.options)
    for deed in repertoire(rules, as_actor(ByIdentity(actor), rules)).deeds:
        if not (power := actor.power(deed.power)):
            continue
        command = replace(deed, by=actor.id)
        if isinstance(power, WallPower):
            yield from _wall(context, actor, foes[0], power, command)
            continue
        for at in (actor.at, foes[0].at) if isinstance(power, PlacedPower) else (None,):
            if after := after_success(context, aimed := UsePower(actor.id, power.id, at=at)):
                worth = _worth_of_change(context.fight, after.fight, actor, foes)
                worth += stated_worth(power)
                if worth > LEAST_WORTH:
                    step = Step(aimed, f"use {power.title}")
                    yield Choice(worth * chance_to_work(actor, power), (step,))


def idle_zones(context: HeroContext, actor: Character, foes: Sequence[Character]) -> Iterator[Step]:
    """Yields the dropping of each Darkness of the character's that no longer does any good."""
    for zone in (each for each in context.fight.darkness if each.owner == actor.id):
        after = after_success(context, drop := UsePower(actor.id, zone.power, on=False))
        if after and _worth_of_change(context.fight, after.fight, actor, foes) >= 0:
            yield Step(drop, f"drop the {zone.label}")


def _worth_of_change(
    before: HeroFight, after: HeroFight, actor: Character, foes: Sequence[Character]
) -> float:
    called = (each for key, each in after.tokens.items() if key not in before.tokens)
    worth = WORTH_OF_AN_EQUAL * sum(might(each, actor, after.options) for each in called)
    worth += gain(actor, after.tokens[actor.id], after.options)
    if after.darkness == before.darkness:
        return worth
    friends = (each for each in before.tokens.values() if each.side == actor.side)
    near = sorted((each for each in friends if each.conscious), key=actor.steps_to)[:MOST_WATCHED]

    def lead_in_sight(fight: HeroFight) -> int:
        pairs = ((friend, foe) for friend in near for foe in foes[:MOST_WATCHED])
        return sum(fight.targets(own, foe) - fight.targets(foe, own) for own, foe in pairs)

    return worth + WORTH_OF_HIDING * (lead_in_sight(after) - lead_in_sight(before)) / len(near)


def _wall(
    context: HeroContext, actor: Character, foe: Character, power: WallPower, command: UsePower
) -> Iterator[Choice]:
    """Yields a wall in front of a character who can then attack through it in the same Phase."""
    options, steps = context.fight.options, actor.at.steps_to(foe.at)
    end = endurance.power_cost(actor.sheet, power, options)
    is_fresh = halves_left(actor, options) == 2 and actor.now.end >= upkeep.PHASES_OF_END * end
    if not is_fresh or steps < LEAST_RANGE_FOR_A_WALL or actor.is_aloft or foe.is_aloft:
        return
    rules, target = ByIdentity(options), as_foe(ByIdentity(foe))[0]
    rated = ratings.best_against(rules, as_actor(ByIdentity(actor), rules), target)
    best = max(rated, key=lambda each: ratings.score(each, target), default=None)
    if not (best and best.passes_barriers and best.reach >= steps):
        return
    sight = line_of_fire(context.board, actor, foe).sight
    if sight.barriers or sight.cover >= 100:
        return
    (x, y), (to_x, to_y) = actor.at.centre, foe.at.centre
    angle, half = math.atan2(to_y - y, to_x - x), min(power.longest, WALL_LENGTH) / 2
    dx, dy, ahead = math.cos(angle), math.sin(angle), WALL_DISTANCE + actor.size // 2
    start, stop = (Point(x + ahead * dx - n * dy, y + ahead * dy + n * dx) for n in (-half, half))
    if after_success(context, raised := replace(command, start=start, end=stop)):
        yield Choice(math.inf, (Step(raised, f"raise {power.title} against {foe.name}"),))
