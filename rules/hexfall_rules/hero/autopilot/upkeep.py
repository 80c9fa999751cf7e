"""What a HERO character does besides moving and attacking: getting up, getting free and resting."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hexfall_rules.engine.autopilot.identity import ByIdentity
from hexfall_rules.engine.autopilot.plans import Choice, Step
from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero import commands as do
from hexfall_rules.hero.actions.supplies import reload
from hexfall_rules.hero.attacks.estimate import estimate
from hexfall_rules.hero.autopilot.arena import as_actor
from hexfall_rules.hero.autopilot.levels import best_levels
from hexfall_rules.hero.autopilot.repertoire import repertoire, useful_switches
from hexfall_rules.hero.autopilot.strength import chance_to_escape, exposure
from hexfall_rules.hero.clock.phase import halves_left
from hexfall_rules.hero.combat_state import LevelAllocation
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.attack_power import POINTS_PER_DC
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import charges, endurance

# A power is switched on only with the END to keep it on for this many Phases.
PHASES_OF_END = 4
# With less chance of getting free than this, a grabber is attacked and not struggled against.
LEAST_ESCAPE = 0.35
STUN_PER_MISSING_END = 1.75
WORTH_OF_ALL_END = 0.25
WORTH_OF_OWN_STUN = 0.6
WORTH_OF_RELOADING = 0.12
LEAST_REST = 0.05


def end_price(actor: Character) -> float:
    """Returns the score of 1 END, which rises as END runs out."""
    if actor.sheet.nature != "character":
        return 0
    full = max(1, actor.sheet.end)
    return WORTH_OF_ALL_END / full * (3 - 2 * min(1, actor.now.end / full))


def cost_of_end(actor: Character, end: int, price: float) -> float:
    missing = max(0, end - actor.now.end) if price else 0
    return end * price + missing * STUN_PER_MISSING_END / max(1, actor.now.stun)


def preparations(context: HeroContext, actor: Character) -> Iterator[Step]:
    """Yields what is worth doing first. The rules may refuse some of it."""
    by, now, rules = actor.id, actor.now, ByIdentity(context.fight.options)
    if now.dropped:
        yield Step(do.PickUp(by), "pick the weapon up")
    is_unset = actor.sheet.levels and now.levels == LevelAllocation()
    if is_unset and (levels := best_levels(rules, as_actor(ByIdentity(actor), rules))):
        yield Step(replace(levels, by=by), "set levels")
    for power in () if now.end else actor.switched_on:
        if not power.reserve and endurance.power_cost(actor.sheet, power, rules.value):
            yield Step(do.UsePower(by, power.id, on=False), f"drop {power.title}")
    for switch in useful_switches(rules, as_actor(ByIdentity(actor), rules))[:1]:
        if now.end >= PHASES_OF_END * switch.end:
            yield Step(do.UsePower(by, switch.power), f"turn on {switch.title}")


def break_free(context: HeroContext, actor: Character) -> Step | None:
    by, now, strength = actor.id, actor.now, actor.stats.strength
    if not (now.grip or now.entangle) or not halves_left(actor, context.fight.options):
        return None
    held = now.entangle.defense * POINTS_PER_DC if now.entangle else 0
    held = now.grip.strength if now.grip else held
    if strength // 2 + POINTS_PER_DC > held and not now.spent.tried_casual:
        return Step(do.Escape(by, casual=True), "shrug it off with Casual STR")
    rows = (row for row in actor.sheet.known_maneuvers.values() if row.rule.escapes)
    best = max(rows, key=lambda row: row.strength)
    struggle = Step(do.Escape(by, best.id), "break free")
    if now.grip:
        chance = chance_to_escape(strength + best.strength, held, context.fight.options.half_die)
        return struggle if chance >= LEAST_ESCAPE else None
    blows = _blows_at_the_entangle(context, actor)
    return max(((strength / POINTS_PER_DC, struggle), *blows), key=lambda each: each[0])[1]


def _blows_at_the_entangle(context: HeroContext, actor: Character) -> Iterator[tuple[float, Step]]:
    rules = ByIdentity(context.fight.options)
    attacks = repertoire(rules, as_actor(ByIdentity(actor), rules)).attacks
    for key in dict.fromkeys(each.power for each in attacks if each.power):
        attack = do.Attack(actor.id, actor.id, key)
        try:
            prepared = estimate(context, attack).prepared
        except Refusal:
            continue
        yield prepared.dice.classes, Step(attack, f"break free with {prepared.power.title}")


def rests(context: HeroContext, actor: Character, foes: Sequence[Character]) -> Iterator[Choice]:
    """Yields a Recovery, a reload and a Perception roll, where they would do any good."""
    by, now, sheet, options = actor.id, actor.now, actor.stats, context.fight.options
    if halves_left(actor, options) < 2:
        return
    stun, end = min(sheet.rec, sheet.stun - now.stun), min(sheet.rec, sheet.end - now.end)
    score = WORTH_OF_OWN_STUN * stun / max(1, sheet.stun) + end * end_price(actor)
    if score > LEAST_REST and foes:
        resting = actor.with_condition("recovering")
        more = exposure(resting, actor, options) - exposure(actor, actor, options)
        score -= WORTH_OF_OWN_STUN * more / max(1, sheet.stun)
    if score > LEAST_REST and not context.fight.is_now(now.damaged_at):
        yield Choice(score, (Step(do.Recover(by), "take a Recovery"),))
    for stock in charges.stocks(actor.sheet) if now.charges_used else ():
        is_empty = now.charges_used.get(stock.id, 0) >= (stock.modifiers.charges or 0)
        if is_empty and context.allows(reload, command := do.Reload(by, stock.id)):
            yield Choice(WORTH_OF_RELOADING, (Step(command, f"reload {stock.title}"),))
    is_obscured = actor.blind or context.fight.darkness or context.fight.is_dark
    if not foes and actor.side and (context.board.fog == "off" or is_obscured):
        yield Choice(0, (Step(do.Perceive(by), "make a Perception roll"),))
