"""The `power` command: switching constant powers, and using manual ones."""

import math

from msgspec.structs import replace

from hexfall_rules.board.features import EPSILON
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.surfaces import level_beside
from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.engine.gm_edits import unused_id
from hexfall_rules.hero import damage, health, log
from hexfall_rules.hero.actions import lending, selves
from hexfall_rules.hero.clock.phase import require_time, require_turn, spend_time
from hexfall_rules.hero.commands import UsePower
from hexfall_rules.hero.fight import EndPhase, HeroContext
from hexfall_rules.hero.mental import holds
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.model import Power, WallPower
from hexfall_rules.hero.powers.placed_power import PlacedPower
from hexfall_rules.hero.powers.scaling import scaled
from hexfall_rules.hero.powers.self_power import SelfPower
from hexfall_rules.hero.senses import placing
from hexfall_rules.hero.senses.concealment import after_attacking, concealing
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import charges, extra_time, part_strength, power_use, reserves


def _called(character: Character, power: Power) -> Secret:
    return Secret((character.named,), power.title, power.public_name)


def use_power(context: HeroContext, command: UsePower) -> None:
    character = context.tokens[command.by]
    delayed = character.now.delayed
    if not command.on and delayed and delayed.command.power == command.power:
        health.spoil_delayed_use(context, character.id)
        return
    if command.on and holds.made_by(context.fight, character.id, command.power):
        _keep_up_hold(context, character, command.power)
        return
    lent = character.power(command.power) if command.power in character.now.lent else None
    if lent and lent.is_aimed_by_borrower and not command.on:
        require_turn(context, character)
        lending.take_back(context, character, lent)
        return
    power = _switchable(character, command)
    require_turn(context, character)
    if not command.on and power.id in character.now.on:
        if power.modifiers.always_on:
            log.forbid(context, character, f"'s {power.title} is Always On.")
        turn_off(context, character.id, power)
    elif not command.on and isinstance(power, SelfPower):
        raise Refusal(f'{power.title} is ended by "revert" or "dismiss".')
    elif not command.on and not power.is_instant:
        raise Refusal(f"{power.title} is already off.")
    else:
        _start(context, character, power, command)


def _keep_up_hold(context: HeroContext, character: Character, power_id: str) -> None:
    """Starts paying each Phase for a mental power that has already taken hold."""
    if not (power := character.power(power_id)) or power.id in character.now.on:
        raise Refusal(character.named, f' has no power "{power_id}" to start keeping up.')
    require_turn(context, character)
    power_use.require_usable(context, character, power)
    keep_on(context, character.id, power)
    with concealing(context, character, power):
        context.log(character.named, " keeps up ", _called(character, power), ".")
    power_use.pay(context, character.id, power)


def _switchable(character: Character, command: UsePower) -> Power:
    power = character.power(command.power)
    is_allowed = bool(command.target) if command.on else command.power in character.now.on
    if not power or (isinstance(power, AttackPower) and power.is_instant and not is_allowed):
        raise Refusal(character.named, f' has no power "{command.power}" to turn on or off.')
    if not power.is_switchable:
        raise Refusal(f"{power.title} cannot be switched.")
    return power


def halves_for(power: Power) -> int:
    """Returns the half Phases that starting a power takes. Switching one on takes none."""
    is_an_action = isinstance(power, WallPower | PlacedPower) or power.is_instant
    return max(int(is_an_action), extra_time.halves_for(power))


def _start(context: HeroContext, character: Character, power: Power, command: UsePower) -> None:
    halves = halves_for(power)
    if command.target:
        context.token(command.target)  # refuses a token that the seat cannot see
        halves = max(halves, 1)
    if halves:
        action = power.public_name.capitalize() if isinstance(power, WallPower) else "A power"
        require_time(context, character, halves, action)
    if delay := extra_time.delay_for(context, character, power):
        carry_out(context.trial(), command)  # so that what cannot work is refused now
        extra_time.begin(context, command, power, delay)
        return
    if halves:
        spend_time(context, character.id, halves)
    carry_out(context, command)
    is_an_attack = power.is_instant and power.ends_phase
    if halves == 2 or is_an_attack or command.target or isinstance(power, PlacedPower):
        context.push_tasks(EndPhase(character.id))


def carry_out(context: HeroContext, command: UsePower) -> None:
    """Starts a power whose time has been spent."""
    character = context.tokens[command.by]
    power = _switchable(character, command)
    cut = part_strength.cut_to(character, power, command.use) if command.use else 0
    used = scaled(power, character.points_added_to(power.id) - cut, character.sheet.priced_by)
    with concealing(context, character, power):
        _carry_out(context, character, used, command)
    if cut and power.id in (after := context.tokens[command.by]).now.on:
        context.put(after.with_now(turned_down=after.now.turned_down | {power.id: cut}))
        words = f"{power.title} is at part strength, for at most {command.use} Active Points."
        context.log(Secret((after.named,), words), tone="gm")


def _carry_out(context: HeroContext, character: Character, power: Power, command: UsePower) -> None:
    if command.target:
        lending.require_borrower(context, character, power, command.target)
        if power.is_aimed_by_borrower:  # each use is rolled and paid for, and the loan is not
            power_use.require_usable(context, character, power)
        if power.is_aimed_by_borrower or turn_on(context, character.id, power):
            lending.lend(context, character.id, power, command.target)
    elif isinstance(power, PlacedPower):
        _place(context, character, power, command)
    elif isinstance(power, WallPower):
        _raise_wall(context, character, power, command)
    elif isinstance(power, SelfPower):
        selves.use(context, character, power, turn_off)
    elif power.is_instant:
        _leave_to_the_gm(context, character, power)
    else:
        turn_on(context, character.id, power)


def turn_on(context: HeroContext, character_id: str, power: Power, wall_id: str = "") -> bool:
    """Checks, rolls and pays for a power, and returns whether it is now on."""
    character = context.tokens[character_id]
    if power.id in character.now.on:
        raise Refusal(f"{power.title} is already on.")
    power_use.require_usable(context, character, power)
    power_use.log_modifiers(context, character, power)
    works = power.is_rolled_when_hit or power_use.roll_to_work(context, character_id, power)
    if works:
        keep_on(context, character_id, power, wall_id)
        context.log(character.named, " turns on ", _called(character, power), ".")
    power_use.pay(context, character_id, power)
    return works


def keep_on(context: HeroContext, character_id: str, power: Power, wall_id: str = "") -> None:
    """Leaves a power on after the use that pays for it. It then costs its END each Phase."""
    reserves.take_share(context, character_id, power.id)
    character = charges.continuing(context.tokens[character_id], power)
    context.put(character.with_now(on={power.id: wall_id} | character.now.on))


def turn_off(context: HeroContext, character_id: str, power: Power) -> None:
    character = context.tokens[character_id]
    on = {key: wall for key, wall in character.now.on.items() if key != power.id}
    charge_time = {key: left for key, left in character.now.charge_time.items() if key != power.id}
    cuts = {key: points for key, points in character.now.turned_down.items() if key != power.id}
    context.put(character.with_now(on=on, charge_time=charge_time, turned_down=cuts))
    with concealing(context, character, power):
        context.log(character.named, " drops ", _called(character, power), ".")
    placing.remove(context, character_id, power.id)
    if wall_id := character.now.on[power.id]:
        _take_down(context, wall_id)


def _place(
    context: HeroContext, character: Character, power: PlacedPower, command: UsePower
) -> None:
    placement = placing.prepare(context, power, command)
    if power.id in character.now.on:
        turn_off(context, character.id, power)
    if turn_on(context, character.id, power):
        placing.place(context, placement)
        context.put(after_attacking(context.tokens[character.id], power))


def _take_down(context: HeroContext, wall_id: str) -> None:
    walls = {key: wall for key, wall in context.board.walls.items() if key != wall_id}
    context.update(board=context.board.with_new_walls(walls))


def _raise_wall(
    context: HeroContext, character: Character, power: WallPower, command: UsePower
) -> None:
    name = power.public_name.capitalize()
    if not (command.start and command.end) or math.dist(command.start, command.end) < 0.1:
        raise Refusal(f'{name} needs two different points, "from" and "to".')
    if (length := math.dist(command.start, command.end)) > power.longest + EPSILON:
        most, asked = map(context.fight.edition.distance, (power.longest, round(length, 1)))
        log.forbid(context, character, f"'s {power.title} is at most {most} long, not {asked}.")
    if power.id in character.now.on:
        turn_off(context, character.id, power)
    wall = power.wall(unused_id(context, power.kind), command.start, command.end)
    feet, middle = character.figure.feet(context.board), Hex.containing(wall.point(wall.length / 2))
    if (level := level_beside(context.board, middle, feet)) > context.board.elevation(middle):
        wall = replace(wall, base=level)
    wall = replace(wall, hardened=int(power.modifiers.hardened))
    context.update(board=context.board.with_new_walls(context.board.walls | {wall.id: wall}))
    if power.is_instant:
        stands = _raise_once(context, character, power)
    else:
        stands = turn_on(context, character.id, power, wall.id)
    if not stands:
        _take_down(context, wall.id)


def _raise_once(context: HeroContext, character: Character, power: WallPower) -> bool:
    power_use.require_usable(context, character, power)
    power_use.log_modifiers(context, character, power)
    if works := power_use.roll_to_work(context, character.id, power):
        why = [log.private_reason(character, power.toughness_text)]
        context.log(character.named, " raises ", _called(character, power), ".", why=why)
    power_use.pay(context, character.id, power)
    reserves.take_share(context, character.id, power.id)
    return works


def _leave_to_the_gm(context: HeroContext, character: Character, power: Power) -> None:
    power_use.require_usable(context, character, power)
    power_use.log_modifiers(context, character, power)
    if power_use.roll_to_work(context, character.id, power):
        _roll_for_the_gm(context, character, power)
    power_use.pay(context, character.id, power)
    reserves.take_share(context, character.id, power.id)


def _roll_for_the_gm(context: HeroContext, character: Character, power: Power) -> None:
    name = character.named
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


def drop_everything(context: HeroContext, character_id: str) -> None:
    placing.remove(context, character_id)
    for wall_id in filter(None, context.tokens[character_id].now.on.values()):
        _take_down(context, wall_id)
