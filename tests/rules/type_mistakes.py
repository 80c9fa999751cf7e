"""Mistakes that mypy must reject. Nothing runs this file: `make lint` checks it.

mypy reports an ignore comment that is not needed, so the lint fails if it accepts one of these.
"""

from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.events import Secret
from hexfall_rules.engine.handlers import handler
from hexfall_rules.hero import commands, damage
from hexfall_rules.hero import results as hero_results
from hexfall_rules.hero import state as hero
from hexfall_rules.hero.actions import basic
from hexfall_rules.hero.active_effects import ActiveEffect
from hexfall_rules.hero.fight import HeroContext, set_clock
from hexfall_rules.hero.formula import Formula
from hexfall_rules.hero.maneuver_rules import ManeuverRule
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.model import ConstantPower
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.views.buttons import button
from hexfall_rules.openhero import results as open_results
from hexfall_rules.openhero import state as openhero
from hexfall_rules.openhero.fight import OpenContext


def conditions(brick: hero.Character, agent: openhero.Character) -> None:
    brick.has("stuned")  # type: ignore[arg-type]
    brick.with_condition("prone", "stuned")  # type: ignore[arg-type]
    brick.without_condition("pinned")  # type: ignore[arg-type]
    brick.is_under("blinded")  # type: ignore[arg-type]
    ManeuverRule(condition="dodgeing")  # type: ignore[arg-type]
    ActiveEffect(condition="blinded")  # type: ignore[arg-type]
    agent.has("stunned")  # type: ignore[arg-type]
    agent.with_condition("pined")  # type: ignore[arg-type]
    print(agent.worst_condition == "dieing")  # type: ignore[comparison-overlap]


class MisspeltCondition(ConstantPower, frozen=True):
    condition = "invisable"  # type: ignore[assignment]


def state_changes(context: HeroContext, brick: hero.Character, agent: openhero.Character) -> None:
    brick.with_now(stun="x")  # type: ignore[arg-type]
    brick.with_now(stnu=1)  # type: ignore[call-arg]
    brick.with_spent(halves=0.5)  # type: ignore[arg-type]
    brick.with_spent(halfs=1)  # type: ignore[call-arg]
    agent.with_now(hp=None)  # type: ignore[arg-type]
    agent.with_now(stun=1)  # type: ignore[call-arg]
    context.update(bord=context.board)  # type: ignore[call-arg]
    context.update(tokens={"agent": agent})  # type: ignore[dict-item]
    context.put(brick, facing="north")  # type: ignore[arg-type]
    context.put(brick, faceing=1)  # type: ignore[call-arg]
    context.put(brick, altitude=1.0)  # type: ignore[call-arg]
    context.put(agent)  # type: ignore[arg-type]
    set_clock(context, 12)  # type: ignore[arg-type]


def results(context: HeroContext, open_context: OpenContext, any_context: AnyContext) -> None:
    context.result["hitt"] = True  # type: ignore[typeddict-unknown-key]
    context.result["hit"] = "yes"  # type: ignore[typeddict-item]
    context.result["needs"] = Secret((), "11")  # type: ignore[arg-type]
    context.result["knockback"] = {"hexes": 1, "impact": []}  # type: ignore[typeddict-item]
    context.result.update({"roll": 9, "margn": 2})  # type: ignore[typeddict-item]
    context.result.update({"roll": "9"})  # type: ignore[typeddict-item]
    open_context.result["hits_dcv"] = Secret((), 3)  # type: ignore[typeddict-unknown-key]
    any_context.result["ids"] = "wall"  # type: ignore[typeddict-item]


def answers(odds: hero_results.OddsAnswer, measured: open_results.RangeAndCover) -> None:
    odds["knock_back"] = 0.5  # type: ignore[typeddict-unknown-key]
    odds["hit"] = "50%"  # type: ignore[typeddict-item]
    print(measured["cover_mod"])  # type: ignore[typeddict-item]


def purposes_of_dice(context: HeroContext, open_context: OpenContext) -> None:
    context.dice.roll("tohit", 3)  # type: ignore[arg-type]
    TargetNumber(11).roll(context.dice, "skil")  # type: ignore[arg-type]
    damage.roll(context, "damge", Formula(1))  # type: ignore[arg-type]
    open_context.dice.roll("knockback", 1)  # type: ignore[arg-type]


class MisspeltPurpose(AttackPower, frozen=True):
    dice_purpose = "efect"  # type: ignore[assignment]


def rules_and_their_commands(context: HeroContext) -> None:
    handler(commands.Stand, basic.recover)  # type: ignore[arg-type]
    context.allows(basic.recover, commands.Stand("brick"))  # type: ignore[arg-type]
    button(context, "Stand", basic.recover, commands.Stand("brick"))  # type: ignore[arg-type]
    button(context, "Stand", basic.stand, commands.Stand("brick"), meny="")  # type: ignore[call-arg]
