"""The basic actions: ending a Phase, Recover, standing, bracing, levels and standing orders."""

from collections import Counter

from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.hero import health, log
from hexfall_rules.hero.attacks import foci
from hexfall_rules.hero.clock import holding
from hexfall_rules.hero.clock.phase import act, require_time, require_turn, spend_time
from hexfall_rules.hero.combat_state import LevelAllocation
from hexfall_rules.hero.combat_values import DCV_SCOPES
from hexfall_rules.hero.commands import (
    AssignLevels,
    Brace,
    Pass,
    PickUp,
    Ready,
    Recover,
    SetStandingOrder,
    Stand,
)
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.fight import EndPhase, HeroContext
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.terms import MENTAL_COMBAT_VALUE

ORDERS = {
    "ask": "Ask me",
    "never": "Never ask",
    "dodge": "Dodge if attacked",
    "block": "Block if I can, or else Dodge",
}


def pass_phase(context: HeroContext, command: Pass) -> None:
    character = context.tokens[command.by]
    if not context.fight.clock:
        raise Refusal("There is no Phase to end outside combat.")
    require_turn(context, character)
    if not context.fight.is_now(character.now.acted_at):
        context.log(character.named, " lets the Phase go by.")
    context.push_tasks(EndPhase(command.by))


def recover(context: HeroContext, command: Recover) -> None:
    character = context.tokens[command.by]
    # Outside combat no clock brings the knocked out their recoveries, so they take them here.
    if context.fight.clock or not character.knocked_out or character.dead:
        character = act(context, command.by, 2, "A Recovery")
    if context.fight.is_now(character.now.damaged_at):
        gained = (0, 0)
        context.log(character.named, " tries to recover, but was hurt in this Segment.")
    else:
        gained = health.take_recovery(context, command.by, " takes a Recovery.")
    if context.fight.clock:
        context.put(
            context.tokens[command.by].with_condition("recovering").with_now(recovery=gained)
        )
        context.push_tasks(EndPhase(command.by))


def stand(context: HeroContext, command: Stand) -> None:
    character = context.tokens[command.by]
    require_time(context, character, 1, "Standing up")
    if not character.prone:
        raise Refusal(character.named, " is not prone.")
    breakfall = None
    target_number = character.stats.rolls.get("breakfall")
    if context.fight.clock and target_number is not None:
        breakfall = TargetNumber(target_number).roll(context.dice, "breakfall")
    sprang = bool(breakfall and breakfall.succeeds)
    context.put(spend_time(context, command.by, 0 if sprang else 1).without_condition("prone"))
    why = [log.skill(character, "Breakfall", breakfall)] if breakfall else []
    context.log(character.named, " springs up in no time." if sprang else " stands up.", why=why)


def brace(context: HeroContext, command: Brace) -> None:
    character = context.tokens[command.by]
    require_time(context, character, 1, "Bracing")
    if character.prone or character.has("bracing"):
        raise Refusal(character.named, " is prone." if character.prone else " is already braced.")
    context.put(spend_time(context, command.by, 1).with_condition("bracing"))
    context.log(character.named, " braces against knockback.")


def ready(context: HeroContext, command: Ready) -> None:
    character = context.tokens[command.by]
    maneuver = character.maneuver(command.maneuver)
    if not maneuver or not (maneuver.rule.offsets_range or maneuver.rule.adds_dex):
        raise Refusal('"ready" is for Brace, Hurry and Hipshot.')
    if maneuver.rule.adds_dex:
        holding.hurry(context, character, maneuver)
        return
    require_turn(context, character)
    if character.braced:
        raise Refusal(character.named, " is already Braced.")
    context.put(character.using(maneuver))
    context.log(character.named, " Braces for a long shot, at half DCV.")


def pick_up(context: HeroContext, command: PickUp) -> None:
    if not context.tokens[command.by].now.dropped:
        raise Refusal(context.tokens[command.by].named, " has dropped nothing.")
    taken = foci.out_of_reach(owner := context.tokens[command.by])
    if set(owner.now.dropped) <= set(taken):
        raise Refusal(owner.named, " must Grab it back, or Disarm whoever took it.")
    character = act(context, command.by, 1, "Picking up a weapon")
    character = context.put(character.with_now(dropped=taken))
    context.log(character.named, " picks the weapon up.")


def assign_levels(context: HeroContext, command: AssignLevels) -> None:
    character = context.tokens[command.by]
    require_turn(context, character)
    _require_levels(character, command)
    levels = LevelAllocation(command.ocv, command.dcv, command.ecv, command.dc)
    context.put(character.with_now(levels=levels))
    text = levels_text(levels, context.fight.edition)
    context.log(Secret((character.named,), f"{character.name}'s levels: {text}."))


def _require_levels(character: Character, command: AssignLevels) -> None:
    owned = Counter[str]()
    for row in character.sheet.levels:
        if row.scope != "none" or row.also:
            owned[normalise_keyword(row.scope)] += row.count
    mental = {
        "all",
        *(normalise_keyword(power.id) for power in character.sheet.attacks if power.is_mental),
    }
    for_attack = command.ocv + command.ecv + 2 * command.dc
    limits = (
        (for_attack + command.dcv, owned.total(), "in all"),
        (for_attack, owned.total() - owned["dcv"], "that can go on attacks"),
        (command.dcv, sum(owned[scope] for scope in DCV_SCOPES), "that can go on DCV"),
        (command.ecv, sum(owned[scope] for scope in mental), "that can go on mental combat"),
    )
    for wanted, have, which in limits:
        if wanted > have:
            raise Refusal(
                f"That is {wanted} levels, and ", character.named, f" has {have} {which}."
            )


def levels_text(levels: LevelAllocation, edition: Edition) -> str:
    mental = edition.pick(MENTAL_COMBAT_VALUE)
    uses = ((levels.ocv, "OCV"), (levels.dcv, "DCV"), (levels.ecv, mental), (levels.dc, "DC"))
    return ", ".join(f"+{count} {use}" for count, use in uses if count) or "none in use"


def set_standing_order(context: HeroContext, command: SetStandingOrder) -> None:
    character = context.put(context.tokens[command.by].with_standing_order(command.order))
    text = f"{character.name}'s standing order: {ORDERS[command.order]}."
    context.log(Secret((character.named,), text), tone="gm")
