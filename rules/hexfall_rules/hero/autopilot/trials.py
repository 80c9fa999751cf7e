"""Tries a command that has no exact odds, once, with typical dice."""

from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.actions.allocation import allocate
from hexfall_rules.hero.actions.powers import use_power
from hexfall_rules.hero.attacks.resolve import resolve_attack
from hexfall_rules.hero.autopilot.arena import TypicalDice
from hexfall_rules.hero.commands import Allocate, Attack, UsePower
from hexfall_rules.hero.fight import AttackTask, HeroContext


def after_success(
    context: HeroContext, command: Attack | UsePower | Allocate
) -> HeroContext | None:
    """Returns a copy of the context after a command has worked, or None if it is refused."""
    trial = context.scratch()
    trial.dice = TypicalDice(context.fight.options)
    try:
        match command:
            case Attack():
                resolve_attack(trial, AttackTask(command))
            case UsePower():
                use_power(trial, command)
            case Allocate():
                allocate(trial, command)
    except Refusal:
        return None
    trial.update(agenda=())
    return trial
