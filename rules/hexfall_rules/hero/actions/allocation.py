"""The `allocate` command: giving the points of a Multipower or a pool to another slot."""

from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.hero import log
from hexfall_rules.hero.actions.powers import turn_off
from hexfall_rules.hero.clock.phase import act, require_turn
from hexfall_rules.hero.commands import Allocate
from hexfall_rules.hero.fight import EndPhase, HeroContext
from hexfall_rules.hero.powers.framework import Framework
from hexfall_rules.hero.rolls import UNSKILLED_ROLL, TargetNumber
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import reserves

HALVES = {"phase": 2, "half_phase": 1, "no_time": 0}
POINTS_PER_PENALTY = 10


def allocate(context: HeroContext, command: Allocate) -> None:
    character = context.tokens[command.by]
    sharing = (f for f in character.sheet.frameworks if f.reserve is not None)
    if not (framework := next((f for f in sharing if command.slot in f.slots), None)):
        raise Refusal(character.named, f' has no slot "{command.slot}" in a Multipower or a pool.')
    if command.drop and (command.drop not in framework.slots or command.drop == command.slot):
        raise Refusal(f'"{command.drop}" is not another slot of {framework.title}.')
    require_turn(context, character)
    if framework.is_pool:
        _change_pool(context, character, framework, command)
    else:
        _share_out(context, character, framework, command)


def _turn_off_slot(context: HeroContext, character_id: str, slot: str) -> None:
    character = context.tokens[character_id]
    if slot in character.now.on and (power := character.sheet.power(slot)):
        if power.modifiers.always_on:
            log.forbid(context, character, f"'s {power.title} is Always On.")
        turn_off(context, character_id, power)


def _share_out(
    context: HeroContext, character: Character, framework: Framework, command: Allocate
) -> None:
    """Turns other slots off until this one fits: `drop` first, and then the last on the sheet."""

    def fits() -> bool:
        wanted = reserves.points_wanted(
            context, context.tokens[command.by], framework, command.slot
        )
        return wanted <= (framework.reserve or 0)

    title = reserves.slot_title(character.sheet, command.slot)
    if fits():
        raise Refusal(f"{framework.title} already has room for {title}.")
    kept = {command.slot, *(character.now.spent.slots if context.fight.clock else ())}
    for slot in (command.drop, *reversed(framework.slots)):
        if slot and slot not in kept and not fits():
            _turn_off_slot(context, command.by, slot)
    busy = [slot for slot in framework.slots if slot in kept and slot != command.slot]
    if busy and not fits():
        names = " and ".join(reserves.slot_title(character.sheet, slot) for slot in busy)
        log.forbid(context, character, f" gave {framework.title}'s points to {names} this Phase.")
    else:
        reserves.require_room(context, context.tokens[command.by], command.slot)
    context.log(Secret((character.named,), f"{framework.title} now has room for {title}."))


def _change_pool(
    context: HeroContext, character: Character, pool: Framework, command: Allocate
) -> None:
    """Brings a power into a pool. `drop` makes way first, and then those held longest."""
    sheet, before = character.sheet, reserves.picked(character, pool)
    title = reserves.slot_title(sheet, command.slot)
    if command.slot in before:
        raise Refusal(f"{pool.title} already holds {title}.")
    newest_first = (command.slot, *(slot for slot in reversed(before) if slot != command.drop))
    if not (after := reserves.first_that_fit(sheet, pool, newest_first)[::-1]):
        raise Refusal(f"{title} costs more than the {pool.reserve} points of {pool.title}.")
    if context.fight.clock and not _change_succeeds(context, character, pool, command.slot):
        return
    for slot in (each for each in before if each not in after):
        _turn_off_slot(context, command.by, slot)
    character = context.tokens[command.by]
    context.put(character.with_now(picked=character.now.picked | {pool.id: after}))
    held = ", ".join(reserves.slot_title(sheet, slot) for slot in after)
    context.log(Secret((character.named,), f"{character.name}'s {pool.title} now holds {held}."))


def roll_to_change(character: Character, pool: Framework, slot: str) -> TargetNumber:
    skill = character.stats.rolls.get(normalise_keyword(pool.skill), UNSKILLED_ROLL)
    return TargetNumber(skill - pool.slots[slot] // POINTS_PER_PENALTY)


def _change_succeeds(
    context: HeroContext, character: Character, pool: Framework, slot: str
) -> bool:
    """Spends the time and makes the roll. The time covers every change of one Phase."""
    if pool.id not in character.now.spent.slots and (halves := HALVES[pool.change_takes]):
        character = act(context, character.id, halves, "Changing a pool")
        context.put(character.with_spent(slots=(*character.now.spent.slots, pool.id)))
    if not pool.skill:
        return True
    needed, penalty = roll_to_change(character, pool, slot), pool.slots[slot] // POINTS_PER_PENALTY
    check, skill = needed.roll(context.dice, "skill"), needed.number + penalty
    title = f"{pool.skill} {skill}-, less {penalty} for {pool.slots[slot]} Active Points"
    outcome = " changes powers." if check.succeeds else " fails to change powers."
    context.log(character.named, outcome, why=[log.skill(character, title, check)])
    if not check.succeeds:
        context.push_tasks(EndPhase(character.id))
    return check.succeeds
