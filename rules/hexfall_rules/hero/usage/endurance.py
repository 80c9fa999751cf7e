"""END: what things cost, running out, and pushing."""

import math

from hexfall_rules.engine.events import Secret
from hexfall_rules.hero import health, log
from hexfall_rules.hero.damage import Damage
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers.cost import POINTS_PER_END, end_for_points
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.sheet import Sheet
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import end_reserves
from hexfall_rules.hero.usage.bought_end import OWN, Bill, bill_for

MAX_PUSH = 10
FLAT_PUSH_END = 10


def end_cost(active_points: int, options: Options, per: int = POINTS_PER_END) -> int:
    return end_for_points(active_points, options.end_rounding == "up", per)


def power_cost(sheet: Sheet, power: Power, options: Options) -> int:
    """Returns the END for one use of a power, without STR or a push."""
    if power.fixed_end is not None:
        return power.fixed_end
    return power.price(sheet.priced_by).end(options.end_rounding == "up")


def str_bill(character: Character, options: Options) -> Bill:
    """Returns the END still due for STR, which is paid for once a Phase."""
    if character.now.spent.str_paid:
        return {OWN: 0}
    per, used = 5 if options.str_end == "per_5" else 10, {"str": character.stats.strength}
    return bill_for(character, used, lambda points: end_cost(points, options, per), options)


def str_cost(character: Character, options: Options) -> int:
    """Returns the part of `str_bill` that comes from the character's own END."""
    return str_bill(character, options)[OWN]


def pay_for_str(context: HeroContext, character_id: str) -> None:
    character = context.tokens[character_id]
    bill = str_bill(character, context.fight.options)
    require_reserves(context, character, bill, "STR")
    context.put(character.with_spent(str_paid=True))
    pay_bill(context, character_id, bill)


def require_reserves(context: HeroContext, character: Character, bill: Bill, what: str) -> None:
    """Refuses what takes more from an END Reserve than it holds."""
    for key, end in bill.items():
        if key != OWN and (held := end_reserves.end_left(character).get(key, 0)) < end:
            log.forbid(context, character, f"'s reserve has {held} END. {what} takes {end}.")


def draw_from_reserves(context: HeroContext, character_id: str, bill: Bill, times: int = 1) -> None:
    for key, end in bill.items():
        if key != OWN and end:
            context.put(end_reserves.drawn(context.tokens[character_id], key, times * end))


def pay_bill(context: HeroContext, character_id: str, bill: Bill) -> None:
    draw_from_reserves(context, character_id, bill)
    spend(context, character_id, bill.get(OWN, 0))


def spend(context: HeroContext, character_id: str, cost: int) -> None:
    """Spends END. With too little, the action still happens, and costs STUN."""
    character = context.tokens[character_id]
    if not cost or character.sheet.nature != "character":  # a vehicle does not tire
        return
    missing = cost - character.now.end
    context.put(character.with_now(end=max(0, -missing)))
    if missing > 0:
        faces = context.dice.roll("exhaustion", math.ceil(missing / 2))
        sums = f"{missing} END short: 1d6 STUN for each 2, {sum(faces)} in all"
        why = [log.private_reason(character, sums, faces)]
        text = f"{character.name} is out of END, and loses {sum(faces)} STUN."
        context.log(Secret((character.named,), text), tone="condition", why=why)
        health.injure(context, character_id, Damage(sum(faces), 0))


def push_cost(points: int, options: Options) -> int:
    return FLAT_PUSH_END if points and options.push_cost == "flat" else points


def require_push(context: HeroContext, character: Character, points: int) -> None:
    if points > MAX_PUSH:
        context.forbid(character.named, f" can push by at most {MAX_PUSH} Active Points.")
    if points and character.now.spent.push_failed:
        context.forbid(character.named, " has already failed to push in this Phase.")


def try_push(context: HeroContext, character_id: str, points: int) -> int:
    """Returns the points that a push adds, or 0 if a required EGO roll fails."""
    if not (points and context.fight.options.push_roll):
        return points
    character = context.tokens[character_id]
    check = TargetNumber(character.stats.rolls["ego"]).roll(context.dice, "push")
    outcome = " pushes." if check.succeeds else " tries to push, and cannot."
    context.log(character.named, outcome, why=[log.skill(character, "EGO roll", check)])
    if check.succeeds:
        return points
    if context.fight.clock:
        context.put(character.with_spent(push_failed=True))
    return 0
