"""Grappling: holding a character, moving them, and escaping."""

from hexfall_rules.board.heights import storey_heights
from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.carrying import Carrier
from hexfall_rules.engine.events import Refusal, WalkEvent
from hexfall_rules.openhero import awareness, health, ticks
from hexfall_rules.openhero.commands import Escape, Release, Shift
from hexfall_rules.openhero.conditions import GmCondition
from hexfall_rules.openhero.fight import OpenContext
from hexfall_rules.openhero.state import Character

# For a hold that the GM has set, with nobody named as the holder.
DEFAULT_STR = 10


def seize(context: OpenContext, holder: Character, victim: Character) -> None:
    pins = victim.has("grappled") and context.fight.options.second_grapple_pins
    state: GmCondition = "pinned" if pins else "grappled"
    context.put(victim.with_condition("grappled", state).with_now(held_by=holder.id))
    context.log(victim.named, f" is {state.upper()} by ", holder.named, ".", tone="condition")


def _free(context: OpenContext, character_id: str) -> None:
    freed = (
        context.tokens[character_id].without_condition("grappled", "pinned").with_now(held_by=None)
    )
    context.put(freed)


def holder_of(character: Character) -> str | None:
    return character.now.held_by


def check_holds(context: OpenContext) -> None:
    for held in [each for each in context.tokens.values() if each.now.held_by]:
        holder = context.tokens.get(held.now.held_by or "")
        if not (holder and holder.conscious and awareness.within_reach(context, holder, held)):
            context.log(held.named, " is no longer held.", tone="condition")
            _free(context, held.id)


def escape(context: OpenContext, command: Escape) -> None:
    held = context.tokens[command.by]
    ticks.require_tick(context, held)
    if not held.has("grappled"):
        raise Refusal(held.named, " is not GRAPPLED.")
    holder = context.tokens.get(held.now.held_by or "")
    totals, why, die = {}, [], context.fight.options.escape_die
    for key, each in context.tokens.items():
        if key in (held.id, held.now.held_by):
            [roll] = context.dice.roll("save", 1, die)
            totals[key] = roll + each.sheet.strength
            text = f"{each.name}: {roll} + STR {each.sheet.strength} = {totals[key]}"
            why.append(each.private(text, (roll,)))
    if holder:
        grip = totals[holder.id]
    else:
        [roll] = context.dice.roll("save", 1, die)
        grip = roll + DEFAULT_STR
        why.append(held.private(f"The hold: {roll} + STR {DEFAULT_STR} = {grip}", (roll,)))
    wins_ties = not context.fight.options.holder_wins_ties
    escapes = totals[held.id] > grip or (wins_ties and totals[held.id] == grip)
    cost, sums = health.cost(context.fight, held, 0)
    context.result["escapes"] = escapes
    action = " breaks free." if escapes else " struggles, but is held."
    context.log(held.named, action, tone="condition", why=[*why, held.private(sums)])
    if escapes:
        _free(context, held.id)
    health.pay(context, held.id, cost)
    ticks.end_with_action(context, held.id)


def release(context: OpenContext, command: Release) -> None:
    """Releases a hold, which takes no TICK."""
    holder = context.tokens[command.by]
    if not (held := context.fight.held_by(holder.id)):
        raise Refusal(holder.named, " is holding nobody.")
    for each in held:
        context.log(holder.named, " lets go of ", each.named, ".")
        _free(context, each.id)


def shift(context: OpenContext, command: Shift) -> None:
    holder, held = context.tokens[command.by], context.token(command.target)
    ticks.require_limbs(context, holder)
    if held.now.held_by != holder.id:
        raise Refusal(holder.named, " is not holding ", held.named, ".")
    to = context.on_map(command.to)
    carrier = Carrier(context, holder, holder.flying)
    if to not in holder.figure.beside(held.size) or not carrier.has_room(held, to):
        raise Refusal("Choose a free hex next to the grappler.")
    context.put(ticks.mark_busy(context, holder))
    _haul(carrier, held, to)
    context.log(holder.named, " hauls ", held.named, " round.")


def drag_along(context: OpenContext, holder: Character, came_from: Hex | None) -> None:
    """Moves the held character beside the grappler, and behind them if there is room."""
    carrier = Carrier(context, holder, holder.flying)
    for held in context.fight.held_by(holder.id):
        if awareness.within_reach(context, holder, held):
            continue
        if to := carrier.free_hex_near(held, came_from or held.at):
            _haul(carrier, held, to)
            context.log(held.named, " is dragged along.")


def _haul(carrier: Carrier, held: Character, to: Hex) -> None:
    carrier.carry(held, to)
    context = carrier.context
    ends = (each.figure.feet(context.board) for each in (held, context.tokens[held.id]))
    heights = storey_heights(context.board, *ends)
    context.events.append(WalkEvent(held.named, (held.at, to), heights))
