"""Sniping: giving up TICKs to aim, which an invisible sniper does not need to do."""

from hexfall_rules.engine.events import GM_ONLY, Refusal, Secret
from hexfall_rules.openhero import awareness, ticks
from hexfall_rules.openhero.commands import Snipe, Stalk
from hexfall_rules.openhero.fight import OpenContext
from hexfall_rules.openhero.state import Character, Sniping

NOT_WHOLLY = " has moved or acted, and sniping takes the whole TICK."


def _taking_aim(context: OpenContext, sniper: Character, target: Character) -> Sniping:
    ticks.require_tick(context, sniper)
    if target.id == sniper.id:
        raise Refusal(sniper.named, " needs somebody else to aim at.")
    if not awareness.in_sight(context, sniper, target):
        raise Refusal(sniper.named, " cannot see ", target.named, " to take aim.")
    sniping = sniper.now.sniping
    return sniping if sniping and sniping.target == target.id else Sniping(target.id)


def is_unseen(sniper: Character) -> bool:
    return sniper.has("invisible") and not sniper.has("located")


def _log_sniping(
    context: OpenContext, sniper: Character, action: str, target: Character, bonus: str
) -> None:
    """Logs a sniper's aim. Players are not told whom the GM's invisible snipers aim at."""
    if is_unseen(sniper) and not sniper.owner:
        context.log(Secret(GM_ONLY, f"{sniper.name}{action}{target.name}{bonus}"))
    else:
        context.log(sniper.named, action, target.named, bonus)


def snipe(context: OpenContext, command: Snipe) -> None:
    sniper, target = context.tokens[command.by], context.token(command.target)
    sniping = ticks.with_more_aim(_taking_aim(context, sniper, target))
    if sniper.now.tick_used and not awareness.undetected_by(context.fight, sniper, target):
        context.forbid(sniper.named, NOT_WHOLLY)
    context.put(sniper.with_now(sniping=sniping, melee=None))
    context.result["bonus"] = sniping.bonus
    _log_sniping(context, sniper, " takes aim at ", target, f": {sniping.bonus:+} to hit.")
    ticks.end(context, sniper.id, has_aimed=True)


def stalk(context: OpenContext, command: Stalk) -> None:
    sniper, target = context.tokens[command.by], context.token(command.target)
    sniping = _taking_aim(context, sniper, target)
    if not is_unseen(sniper):
        raise Refusal("Only the invisible and undetected can aim while they do other things.")
    context.put(sniper.with_now(sniping=sniping))
    _log_sniping(context, sniper, " stalks ", target, ": +1 for each TICK undetected.")


def check_sight(context: OpenContext, sniper_id: str) -> None:
    sniper = context.tokens[sniper_id]
    target = context.tokens.get(sniper.now.sniping.target) if sniper.now.sniping else None
    if not target or not awareness.in_sight(context, sniper, target):
        context.put(sniper.with_now(sniping=None))
        if not is_unseen(sniper) or sniper.owner:
            context.log(sniper.named, " loses sight of the target, and the aim with it.")
