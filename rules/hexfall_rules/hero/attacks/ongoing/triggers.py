"""Triggers: attacks that are set on a hex, and go off when somebody enters it or the GM says."""

from contextlib import suppress

from msgspec.structs import replace

from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.engine.gm_edits import require_nothing_waiting
from hexfall_rules.hero.attacks import areas, automatic
from hexfall_rules.hero.attacks.ongoing import continuous
from hexfall_rules.hero.attacks.ongoing.watched_storeys import on_surface
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.commands import SetOffTrigger
from hexfall_rules.hero.fight import FireTrigger, HeroContext
from hexfall_rules.hero.senses.concealment import concealing


def set_trigger(context: HeroContext, prepared: PreparedAttack) -> None:
    """Sets a power on the hex that it is aimed at, in place of its earlier setting."""
    first, power = prepared.attack, prepared.power
    attack = automatic.for_later(first, areas.aimed_at(prepared))
    attack = on_surface(context.board, attack, prepared.line.height)
    owner = context.tokens[first.by]
    context.put(owner.with_now(triggers=owner.now.triggers | {power.id: attack}))
    context.log(owner.named, " sets ", Secret((owner.named,), power.title, "a Trigger"), ".")


def set_off(context: HeroContext, command: SetOffTrigger) -> None:
    require_nothing_waiting(context)
    owner = context.token(command.target)
    if not (attack := owner.now.triggers.get(command.power)):
        raise Refusal(owner.named, f' has no Trigger "{command.power}" set.')
    inside = (each.id for each in context.tokens.values() if attack.target in each.figure.hexes)
    context.push_tasks(FireTrigger(owner.id, command.power, next(inside, None)))


def fire(context: HeroContext, task: FireTrigger) -> None:
    """Applies a Trigger with no attack roll: an area at its hex, or a hit on whoever is there."""
    owner = context.tokens.get(task.owner)
    if not (owner and (attack := owner.now.triggers.get(task.power))):
        return
    left = {key: each for key, each in owner.now.triggers.items() if key != task.power}
    context.put(owner.with_now(triggers=left))
    with suppress(Refusal):  # a sheet edit may have removed the power
        prepared = automatic.prepare(context, attack)
        with concealing(context, owner, prepared.power):
            _go_off(context, prepared, task.victim)


def _go_off(context: HeroContext, prepared: PreparedAttack, victim_id: str | None) -> None:
    context.log(prepared.attacker.named, "'s Trigger goes off.", tone="impact")
    if not prepared.power.area:
        if victim_id is None or victim_id not in context.tokens:
            return
        prepared = automatic.prepare(context, replace(prepared.attack, target=victim_id))
    automatic.land(context, automatic.unobstructed(prepared))
    continuous.begin(context, prepared)
