"""The `power` command: switching constant powers, paying for them, and using manual ones."""

import math

from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.engine.gm_edits import unused_id
from hexfall_rules.hero import damage, endurance, log, reserves
from hexfall_rules.hero.clock.phase import act, require_turn
from hexfall_rules.hero.commands import UsePower
from hexfall_rules.hero.fight import EndPhase, HeroContext
from hexfall_rules.hero.powers.model import AttackPower, ConstantPower, Power, WallPower
from hexfall_rules.hero.state import Character

MAX_FORCE_WALL_LENGTH = 40


def _cost(context: HeroContext, character: Character, power: Power) -> int:
    return endurance.power_cost(character.sheet, power, context.fight.options)


def _called(character: Character, power: Power) -> Secret:
    return Secret((character.named,), power.title, power.public_name)


def use_power(context: HeroContext, command: UsePower) -> None:
    character = context.tokens[command.by]
    power = character.sheet.power(command.power)
    is_ending = not command.on and command.power in character.now.on
    if not power or (isinstance(power, AttackPower) and not is_ending):
        raise Refusal(character.named, f' has no power "{command.power}" to turn on or off.')
    require_turn(context, character)
    if not power.is_switchable:
        raise Refusal(f"{power.title} cannot be switched.")
    if is_ending:
        turn_off(context, character.id, power)
    elif not isinstance(power, ConstantPower):
        _leave_to_the_gm(context, character, power)
    elif not command.on:
        raise Refusal(f"{power.title} is already off.")
    elif isinstance(power, WallPower):
        _raise_wall(context, character, power, command)
    else:
        turn_on(context, character.id, power)


def turn_on(context: HeroContext, character_id: str, power: Power, wall_id: str = "") -> None:
    character = context.tokens[character_id]
    if power.id in character.now.on:
        raise Refusal(f"{power.title} is already on.")
    reserves.require_room(context, character, power.id)
    context.put(character.with_now(on=character.now.on | {power.id: wall_id}))
    context.log(character.named, " turns on ", _called(character, power), ".")
    endurance.spend(context, character_id, _cost(context, character, power))


def keep_on(context: HeroContext, character_id: str, power: Power) -> None:
    """Leaves an attack on after the use that paid for it. It then costs its END each Phase."""
    character = context.tokens[character_id]
    context.put(character.with_now(on={power.id: ""} | character.now.on))


def turn_off(context: HeroContext, character_id: str, power: Power) -> None:
    character = context.tokens[character_id]
    context.put(character.with_now(on={k: v for k, v in character.now.on.items() if k != power.id}))
    context.log(character.named, " drops ", _called(character, power), ".")
    if wall_id := character.now.on[power.id]:
        _take_down(context, wall_id)


def _take_down(context: HeroContext, wall_id: str) -> None:
    walls = {key: wall for key, wall in context.board.walls.items() if key != wall_id}
    context.update(board=context.board.with_new_walls(walls))


def _raise_wall(
    context: HeroContext, character: Character, power: WallPower, command: UsePower
) -> None:
    if not (command.start and command.end) or math.dist(command.start, command.end) < 0.1:
        raise Refusal('A force wall needs two different points, "from" and "to".')
    if math.dist(command.start, command.end) > MAX_FORCE_WALL_LENGTH:
        context.forbid(character.named, f"'s force wall is at most {MAX_FORCE_WALL_LENGTH}\" long.")
    act(context, character.id, 1, "A force wall")
    if power.id in character.now.on:
        turn_off(context, character.id, power)
    wall = power.wall(unused_id(context, power.kind), command.start, command.end)
    context.update(board=context.board.with_new_walls(context.board.walls | {wall.id: wall}))
    turn_on(context, character.id, power, wall.id)


def _leave_to_the_gm(context: HeroContext, character: Character, power: Power) -> None:
    reserves.require_room(context, character, power.id)
    name = act(context, character.id, 1, "A power").named
    uses = (name, " uses ", _called(character, power))
    if power.dice:
        rolled = damage.roll(context, "damage", power.formula)
        context.result.update({"dice": str(rolled.formula), "rolled": rolled.damage.as_result()})
        context.log(
            *uses,
            f": rolls {rolled.damage.stun} ({rolled.damage.body} BODY).",
            why=log.dice(rolled),
        )
    else:
        context.log(*uses, ".")
    if power.text:
        context.log(Secret((name,), f"For the GM: {power.text}"), tone="gm")
    endurance.spend(context, character.id, _cost(context, character, power))
    context.push_tasks(EndPhase(character.id))


def pay_upkeep(context: HeroContext, character_id: str) -> None:
    character = context.tokens[character_id]
    due = (
        power for power in character.switched_on if power.id != character.now.spent.prepaid_field
    )
    if cost := sum(_cost(context, character, power) for power in due):
        context.log(Secret((character.named,), f"{character.name} pays {cost} END for upkeep."))
        endurance.spend(context, character_id, cost)


def shut_down(context: HeroContext, character_id: str) -> None:
    """Turns off the powers that are not persistent, for a Stunned or knocked-out character."""
    character = context.tokens[character_id]
    for power in character.switched_on:
        if not power.stays_on(character.sheet.priced_by):
            turn_off(context, character_id, power)


def stop_paying(context: HeroContext, character_id: str) -> None:
    """Turns off the powers that cost END to keep up, as a Turn or more passes outside combat."""
    character = context.tokens[character_id]
    for power in character.switched_on:
        if _cost(context, character, power) and not power.is_persistent:
            turn_off(context, character_id, power)


def clear_broken_walls(context: HeroContext) -> None:
    """Removes each force wall that has a hole in it."""
    for character in [each for each in context.tokens.values() if each.now.on]:
        for power in character.powers_on:
            if (wall := context.board.walls.get(character.now.on[power.id])) and wall.worn:
                turn_off(context, character.id, power)


def drop_everything(context: HeroContext, character_id: str) -> None:
    for wall_id in filter(None, context.tokens[character_id].now.on.values()):
        _take_down(context, wall_id)
