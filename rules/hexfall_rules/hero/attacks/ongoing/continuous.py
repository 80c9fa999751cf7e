"""Continuous attacks, which hit again as each of their attacker's Phases begins."""

from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.hero.actions import powers
from hexfall_rules.hero.attacks import automatic
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.commands import Attack
from hexfall_rules.hero.fight import ContinueAttack, HeroContext
from hexfall_rules.hero.senses.concealment import concealing


def begin(context: HeroContext, prepared: PreparedAttack, centre: Hex | None = None) -> None:
    """Keeps a Continuous attack on after a hit. An area stays where it landed."""
    power, first = prepared.power, prepared.attack
    if not (power.modifiers.continuous and prepared.maneuver.rule.does_damage):
        return
    if prepared.maneuver.rule.keeps_hit and context.tokens[first.by].now.covering:
        return
    target = centre if power.area and centre else first.target
    again = automatic.for_later(first, target)
    powers.keep_on(context, first.by, power)
    attacker = context.tokens[first.by]
    context.put(attacker.with_now(continuing=attacker.now.continuing | {power.id: again}))


def _in_sight(context: HeroContext, attack: Attack) -> PreparedAttack | None:
    try:
        prepared = automatic.prepare(context, attack)
    except Refusal:  # the target or the power is gone
        return None
    is_unseen = prepared.victim and not context.fight.targets(prepared.attacker, prepared.victim)
    is_hidden = prepared.line.sight.cover >= 100 and not prepared.power.modifiers.indirect
    return None if is_unseen or is_hidden or prepared.attacker.blind else prepared


def queue_hits(context: HeroContext, attacker_id: str) -> None:
    """Queues the next hits. An attack whose target is out of sight ends, and is not paid for."""
    attacker = context.tokens[attacker_id]
    if not attacker.now.continuing:
        return
    kept = {}
    for power in attacker.switched_on:
        if not (attack := attacker.now.continuing.get(power.id)):
            continue
        if power.modifiers.continuous and _in_sight(context, attack):
            kept[power.id] = attack
        else:
            powers.turn_off(context, attacker_id, power)
    context.put(context.tokens[attacker_id].with_now(continuing=kept))
    context.push_tasks(*(ContinueAttack(attacker_id, key) for key in kept))


def hit_again(context: HeroContext, task: ContinueAttack) -> None:
    attacker = context.tokens.get(task.by)
    if not (attacker and task.power in attacker.now.on):  # its upkeep has failed
        return
    attack = attacker.now.continuing.get(task.power)
    prepared = _in_sight(context, attack) if attack else None
    if not (prepared and attacker.is_in_force(prepared.power)):
        return
    title = Secret((attacker.named,), prepared.title, "attack")
    with concealing(context, attacker, prepared.power):
        context.log(attacker.named, "'s ", title, " continues.")
        automatic.land(context, prepared)
