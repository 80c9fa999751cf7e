"""The basic actions: turning, standing, using powers, searching and rousing."""

from hexfall_rules.board.sight.cover import measure_cover, silhouette_of
from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.openhero import awareness, health, ticks
from hexfall_rules.openhero import commands as do
from hexfall_rules.openhero.fight import OpenContext
from hexfall_rules.openhero.state import Character

_STANDING_ORDER_TEXTS = {
    "ask": "will be asked whether to",
    "always": "will always",
    "never": "will never",
}


def face(context: OpenContext, command: do.Face) -> None:
    character = context.tokens[command.by]
    ticks.require_conscious(context, character)
    if character.has("pinned"):
        context.forbid(character.named, " is PINNED, and cannot turn.")
    if command.facing == character.facing:
        return
    if not context.fight.clock or context.fight.is_acting(character.id):
        context.put(character, facing=command.facing)
        context.may_take_back = True
        return
    if not character.alert:
        context.forbid(character.named, " is aware of no threat, so cannot turn outside a TICK.")
    turn_at_a_cost(context, character, command.facing)


def turn_at_a_cost(context: OpenContext, character: Character, facing: int) -> None:
    cost, sums = health.cost(context.fight, character, context.fight.options.turning_pr)
    context.put(character, facing=facing)
    context.log(character.named, " turns to face the threat.", why=[character.private(sums)])
    health.pay(context, character.id, cost)


def pass_tick(context: OpenContext, command: do.Pass) -> None:
    character = context.tokens[command.by]
    if not context.fight.clock:
        raise Refusal("Outside combat there is no TICK to pass.")
    if not context.fight.is_acting(character.id):
        raise Refusal("It is not ", character.named, "'s TICK.")
    context.log(character.named, " ends the TICK." if character.now.tick_used else " passes.")
    ticks.end_with_action(context, character.id)


def stand(context: OpenContext, command: do.Stand) -> None:
    character = context.tokens[command.by]
    ticks.require_limbs(context, character)
    if not character.prone:
        raise Refusal(character.named, " is not prone.")
    context.put(ticks.mark_busy(context, character.without_condition("prone")))
    context.log(character.named, " gets up.")


def lie_down(context: OpenContext, command: do.LieDown) -> None:
    character = context.tokens[command.by]
    ticks.require_limbs(context, character)
    if character.prone or character.is_aloft:
        raise Refusal(character.named, " is not standing on the ground.")
    context.put(ticks.mark_busy(context, character.with_condition("prone")))
    context.log(character.named, " drops prone.")


def pick_up(context: OpenContext, command: do.PickUp) -> None:
    character = context.tokens[command.by]
    ticks.require_limbs(context, character)
    if not character.has("disarmed"):
        raise Refusal(character.named, " has dropped nothing.")
    context.put(ticks.mark_busy(context, character.without_condition("disarmed")))
    context.log(character.named, " picks up what they dropped.")


def use_power(context: OpenContext, command: do.UsePower) -> None:
    character = context.tokens[command.by]
    powers = {normalise_keyword(power.id): power for power in character.sheet.powers}
    if not (power := powers.get(normalise_keyword(command.power))):
        raise Refusal(character.named, f' has no power "{command.power}".')
    if power.mental:
        ticks.require_tick(context, character)
    else:
        ticks.require_limbs(context, character)
    name, hides = character.named, power.makes_invisible
    if not command.on:
        if not (hides and character.has("invisible")):
            raise Refusal(f"{power.title} is not on.")
        context.put(character.without_condition("invisible", "located"))
        context.log(name, " reappears.", tone="condition")
        return
    if hides and character.has("invisible") and not character.has("located"):
        raise Refusal(name, " is already invisible.")
    cost, sums = health.cost(context.fight, character, power.pr, is_attack_or_power=True)
    if hides:
        character = character.with_condition("invisible").without_condition("located")
    context.put(ticks.mark_busy(context, character.with_now(melee=None)))
    action = " vanishes." if hides else Secret((name,), f" uses {power.title}.", " uses a power.")
    why = [character.private(text) for text in (power.text, sums) if text]
    context.log(name, action, tone="condition", why=why)
    health.pay(context, character.id, cost)


def detect(context: OpenContext, command: do.Detect) -> None:
    """Makes one roll to locate every invisible foe who is not in full cover."""
    seeker, board = context.tokens[command.by], context.board
    ticks.require_tick(context, seeker)
    sheet = seeker.sheet
    skill = 0 if sheet.detect is None else sheet.detect - sheet.intelligence
    succeeds, roll = health.save(context, seeker, "int", skill)
    cost, sums = health.cost(context.fight, seeker, 0)
    context.result["succeeds"] = succeeds
    outcome = f" tries Detect Hidden, and {'succeeds' if succeeds else 'fails'}."
    context.log(seeker.named, outcome, why=[roll, seeker.private(sums)])
    for other in context.tokens.values() if succeeds else ():
        is_sought = other.has("invisible") and other.side != seeker.side
        if (
            is_sought
            and measure_cover(board, seeker.figure, silhouette_of(board, other.figure)).cover < 100
        ):
            awareness.locate(context, other.id, "by Detect Hidden")
    health.pay(context, seeker.id, cost)
    ticks.end_with_action(context, seeker.id)


def rouse(context: OpenContext, command: do.Rouse) -> None:
    helper, fallen = context.tokens[command.by], context.token(command.target)
    ticks.require_limbs(context, helper)
    if not (fallen.has("unconscious") or fallen.worst_condition == "incapacitated"):
        raise Refusal("Only the UNCONSCIOUS and the INCAPACITATED can be roused.")
    if not awareness.within_reach(context, helper, fallen):
        context.forbid(helper.named, " must be next to ", fallen.named, " to rouse them.")
    wakes, roll = health.save(context, fallen, "end")
    cost, sums = health.cost(context.fight, helper, 0)
    context.result["succeeds"] = wakes
    action = " rouses " if wakes else " fails to rouse "
    context.log(helper.named, action, fallen.named, ".", why=[roll, helper.private(sums)])
    if wakes and fallen.now.hp:
        health.change(context, fallen.without_condition("unconscious"))
    elif wakes:
        health.change(context, fallen.with_condition("poisoned").with_now(hp=1))
        context.log(fallen.named, " is left at 1 HP, and POISONED.", tone="condition")
    health.pay(context, helper.id, cost)
    ticks.end_with_action(context, helper.id)


def set_standing_orders(context: OpenContext, command: do.SetStandingOrders) -> None:
    """Sets standing answers to the two prompts, so that many foes do not hold up the table."""
    character = context.tokens[command.by]
    turns = command.turns or character.now.turns
    rolls_with = command.rolls_with or character.now.rolls_with
    context.put(character.with_now(turns=turns, rolls_with=rolls_with))
    orders = (
        f" {_STANDING_ORDER_TEXTS[turns]} turn, and "
        f"{_STANDING_ORDER_TEXTS[rolls_with]} roll with it."
    )
    context.log(character.named, Secret((character.named,), orders, " has new orders."))
