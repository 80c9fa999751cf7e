"""Starts a knockback: from an attack, after the GM's ruling, or by the GM's hand."""

from hexfall_rules.engine import knockback
from hexfall_rules.engine.commands import Knockback, KnockbackFields, RuleOnKnockback
from hexfall_rules.engine.gm_edits import require_nothing_waiting
from hexfall_rules.hero.damage import HALF, Damage
from hexfall_rules.hero.fight import HeroContext, KnockbackTask
from hexfall_rules.hero.knockback.collisions import KnockbackResolver, launch
from hexfall_rules.hero.knockback.impacts import take_share
from hexfall_rules.hero.state import Character


def manual_knockback(context: HeroContext, command: KnockbackFields) -> KnockbackTask:
    target = knockback.thrown_target(context, command.target)
    was_knocked_out = isinstance(target, Character) and target.knocked_out
    return KnockbackTask(
        target.id, command.hexes, command.toward, command.skip, command.toughness, was_knocked_out
    )


def throw(context: HeroContext, command: Knockback) -> None:
    """Resolves a knockback that the GM made by hand, which never waits for a ruling."""
    require_nothing_waiting(context)
    task = manual_knockback(context, command)
    resolver = KnockbackResolver(context, task, launch(context, task).fly(task.hexes))
    distance = context.fight.edition.distance(task.hexes)
    context.log("The GM knocks ", resolver.name, f" back {distance}.", tone="gm")
    resolver.play()


def resolve_knockback(context: HeroContext, task: KnockbackTask) -> bool:
    if task.toward == context.tokens[task.target].at:
        # The target moved there while this task waited.
        _rebound(context, task, knocked_back=False)
        return False
    flight = launch(context, task).fly(task.hexes)
    if knockback.needs_ruling(context, context.tokens[task.target], flight):
        return True
    KnockbackResolver(context, task, flight).play(is_main=task.is_main_target)
    _rebound(context, task, knocked_back=task.hexes > 0)
    return False


def rule_on_knockback(context: HeroContext, command: RuleOnKnockback) -> None:
    context.result["knockback"] = None
    agenda = context.fight.agenda
    if isinstance(ruled := knockback.apply_ruling(context, command), KnockbackTask):
        KnockbackResolver(context, ruled, launch(context, ruled).fly(ruled.hexes)).play()
    if isinstance(agenda[0], KnockbackTask):
        _rebound(context, agenda[0], knocked_back=bool(ruled and ruled.hexes))


def _rebound(context: HeroContext, task: KnockbackTask, knocked_back: bool) -> None:
    if rebound := task.rebound:
        take_share(
            context, rebound.by, Damage(rebound.stun, rebound.body), HALF if knocked_back else 1
        )
