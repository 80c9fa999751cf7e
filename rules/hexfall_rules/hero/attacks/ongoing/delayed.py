"""Carries out a power whose Extra Time has passed."""

from hexfall_rules.hero.actions import powers
from hexfall_rules.hero.attacks.declare import abort_offers, prepare_attacks
from hexfall_rules.hero.commands import Attack, UsePower
from hexfall_rules.hero.fight import AttackTask, FinishDelayedUse, HeroContext
from hexfall_rules.hero.mental import unseen_minds


def finish(context: HeroContext, task: FinishDelayedUse) -> None:
    character = context.tokens[task.by]
    if not (delayed := character.now.delayed):
        return
    context.put(character.with_now(delayed=None))
    command = delayed.command
    if isinstance(command, Attack) and command.mind is None:
        context.push_tasks(AttackTask(command, phase_already_spent=True))
        if context.allows(prepare_attacks, command):
            context.push_tasks(*abort_offers(context, prepare_attacks(context, command)))
        return
    if isinstance(command, Attack) and context.allows(unseen_minds.carry_out, command):
        unseen_minds.carry_out(context, command)
    elif isinstance(command, UsePower) and context.allows(powers.carry_out, command):
        powers.carry_out(context, command)
    else:
        context.log(character.named, "'s power is no longer possible.")
