"""Powers that stay on, with their END upkeep, and powers that are left to the GM."""

import math

from hexfall_rules.board.things import Wall
from hexfall_rules.hero5 import damage, endurance, frameworks, telling
from hexfall_rules.hero5.clock.phase import act, require_turn
from hexfall_rules.hero5.commands import UsePower
from hexfall_rules.hero5.fight import EndPhase, HeroScene
from hexfall_rules.hero5.formula import parse
from hexfall_rules.hero5.options import Options
from hexfall_rules.hero5.powers import ForceField, ForceWall, OtherPower, Switch
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.edits import unused_id
from hexfall_rules.play.events import Refusal, Secret

FORCE_WALL = "force_wall"
POINTS_A_DEF = 5
LONGEST_FORCE_WALL = 40


def upkeep(power: Switch, options: Options) -> int:
    if power.end is not None:
        return power.end
    if isinstance(power, ForceField):
        return endurance.end_cost(power.rpd + power.red, options)
    assert isinstance(power, ForceWall)
    return endurance.end_cost(POINTS_A_DEF * power.defense, options)


def kind_of(power: Switch) -> str:
    """What onlookers can tell it is."""
    if isinstance(power, OtherPower):
        return "a power" if power.kind == "other" else power.kind.capitalize()
    return "a force field" if isinstance(power, ForceField) else "a force wall"


def _called(character: Character, power: Switch) -> Secret:
    return Secret((character.named,), power.title, kind_of(power))


def use_power(scene: HeroScene, command: UsePower) -> None:
    character = scene.tokens[command.by]
    power = next((each for each in character.sheet.switches if each.id == command.power), None)
    if not power:
        raise Refusal(character.named, f' has no power "{command.power}" to turn on or off.')
    require_turn(scene, character)
    if isinstance(power, OtherPower) and power.kind == "other":
        _leave_to_the_gm(scene, character, power)
    elif not command.on:
        if power.id not in character.now.on:
            raise Refusal(f"{power.title} is already off.")
        turn_off(scene, character.id, power)
    elif isinstance(power, ForceWall):
        _raise_wall(scene, character, power, command)
    else:
        turn_on(scene, character.id, power)


def turn_on(scene: HeroScene, character_id: str, power: Switch, wall_id: str = "") -> None:
    character = scene.tokens[character_id]
    if power.id in character.now.on:
        raise Refusal(f"{power.title} is already on.")
    frameworks.require_room(scene, character, power.id)
    scene.put(character.with_now(on=character.now.on | {power.id: wall_id}))
    scene.tell(character.named, " turns on ", _called(character, power), ".")
    endurance.spend(scene, character_id, upkeep(power, scene.fight.options))


def turn_off(scene: HeroScene, character_id: str, power: Switch) -> None:
    character = scene.tokens[character_id]
    scene.put(character.with_now(on={k: v for k, v in character.now.on.items() if k != power.id}))
    scene.tell(character.named, " drops ", _called(character, power), ".")
    if wall_id := character.now.on[power.id]:
        _take_down(scene, wall_id)


def _take_down(scene: HeroScene, wall_id: str) -> None:
    walls = {key: wall for key, wall in scene.board.walls.items() if key != wall_id}
    scene.update(board=scene.board.rebuilt(walls))


def _raise_wall(
    scene: HeroScene, character: Character, power: ForceWall, command: UsePower
) -> None:
    if not (command.start and command.end) or math.dist(command.start, command.end) < 0.1:
        raise Refusal('A force wall needs two different points, "from" and "to".')
    if math.dist(command.start, command.end) > LONGEST_FORCE_WALL:
        scene.forbid(character.named, f"'s force wall is at most {LONGEST_FORCE_WALL}\" long.")
    act(scene, character.id, 1, "A force wall")
    if power.id in character.now.on:
        turn_off(scene, character.id, power)
    wall = Wall(
        unused_id(scene, FORCE_WALL),
        command.start,
        command.end,
        power.defense,
        body=0,
        kind="window",
        name="force wall",
        material=FORCE_WALL,
    )
    scene.update(board=scene.board.rebuilt(scene.board.walls | {wall.id: wall}))
    turn_on(scene, character.id, power, wall.id)


def _leave_to_the_gm(scene: HeroScene, character: Character, power: OtherPower) -> None:
    frameworks.require_room(scene, character, power.id)
    name = act(scene, character.id, 1, "A power").named
    uses = (name, " uses ", _called(character, power))
    if power.dice:
        rolled = damage.roll(scene, "damage", parse(power.dice))
        scene.result.update(dice=str(rolled.formula), rolled=rolled.damage.as_result())
        scene.tell(
            *uses,
            f": rolls {rolled.damage.stun} ({rolled.damage.body} BODY).",
            why=telling.dice(rolled),
        )
    else:
        scene.tell(*uses, ".")
    if power.text:
        scene.tell(Secret((name,), f"For the GM: {power.text}"), tone="gm")
    endurance.spend(scene, character.id, power.end)
    scene.do_next(EndPhase(character.id))


def _running(character: Character) -> list[Switch]:
    on = character.now.on
    return [power for power in character.sheet.switches if power.id in on] if on else []


def pay_upkeep(scene: HeroScene, character_id: str) -> None:
    character = scene.tokens[character_id]
    due = (power for power in _running(character) if power.id != character.now.spent.paid_ahead)
    if cost := sum(upkeep(power, scene.fight.options) for power in due):
        scene.tell(Secret((character.named,), f"{character.name} pays {cost} END for upkeep."))
        endurance.spend(scene, character_id, cost)


def shut_down(scene: HeroScene, character_id: str) -> None:
    """Turns off whatever costs END."""
    for power in _running(scene.tokens[character_id]):
        if upkeep(power, scene.fight.options):
            turn_off(scene, character_id, power)


def clear_broken_walls(scene: HeroScene) -> None:
    """A force wall with a hole in it falls altogether."""
    for character in [each for each in scene.tokens.values() if each.now.on]:
        for power in _running(character):
            if (wall := scene.board.walls.get(character.now.on[power.id])) and wall.worn:
                turn_off(scene, character.id, power)


def drop_everything(scene: HeroScene, character_id: str) -> None:
    for wall_id in filter(None, scene.tokens[character_id].now.on.values()):
        _take_down(scene, wall_id)
