"""The small actions: ending a Phase, Recover, standing, bracing, levels and standing orders."""

from collections import Counter

from hexfall_rules.hero5 import health, telling
from hexfall_rules.hero5.clock import holding
from hexfall_rules.hero5.clock.phase import act, require_time, require_turn, spend_time
from hexfall_rules.hero5.commands import (
    AssignLevels,
    Brace,
    Orders,
    Pass,
    PickUp,
    Ready,
    Recover,
    Stand,
)
from hexfall_rules.hero5.cv import DCV_SCOPES
from hexfall_rules.hero5.fight import EndPhase, HeroScene
from hexfall_rules.hero5.rolls import Needs
from hexfall_rules.hero5.state import Assigned, Character
from hexfall_rules.play.events import Refusal, Secret
from hexfall_rules.play.reading import word

ORDERS = {
    "ask": "Ask me",
    "never": "Never ask",
    "dodge": "Dodge if attacked",
    "block": "Block if I can, or else Dodge",
}


def pass_phase(scene: HeroScene, command: Pass) -> None:
    character = scene.tokens[command.by]
    if not scene.fight.clock:
        raise Refusal("There is no Phase to end outside combat.")
    require_turn(scene, character)
    if not scene.fight.is_now(character.now.acted_at):
        scene.tell(character.named, " lets the Phase go by.")
    scene.do_next(EndPhase(command.by))


def recover(scene: HeroScene, command: Recover) -> None:
    character = scene.tokens[command.by]
    # Outside combat no clock brings the knocked out their recoveries, so they take them here.
    if scene.fight.clock or not character.knocked_out or character.dead:
        character = act(scene, command.by, 2, "A Recovery")
    if scene.fight.is_now(character.now.hurt_at):
        gained = (0, 0)
        scene.tell(character.named, " tries to recover, but was hurt in this Segment.")
    else:
        gained = health.take_recovery(scene, command.by)
        telling.recovered(scene, character, " takes a Recovery.", gained)
    if scene.fight.clock:
        scene.put(scene.tokens[command.by].given("recovering").with_now(recovery=gained))
        scene.do_next(EndPhase(command.by))


def stand(scene: HeroScene, command: Stand) -> None:
    character = scene.tokens[command.by]
    require_time(scene, character, 1, "Standing up")
    if not character.prone:
        raise Refusal(character.named, " is not prone.")
    breakfall = None
    if scene.fight.clock and (needs := character.sheet.rolls.get("breakfall")) is not None:
        breakfall = Needs(needs).roll(scene.dice, "breakfall")
    sprang = bool(breakfall and breakfall.succeeds)
    scene.put(spend_time(scene, command.by, 0 if sprang else 1).without("prone"))
    why = [telling.skill(character, "Breakfall", breakfall)] if breakfall else []
    scene.tell(character.named, " springs up in no time." if sprang else " stands up.", why=why)


def brace(scene: HeroScene, command: Brace) -> None:
    character = scene.tokens[command.by]
    require_time(scene, character, 1, "Bracing")
    if character.prone or character.has("bracing"):
        raise Refusal(character.named, " is prone." if character.prone else " is already braced.")
    scene.put(spend_time(scene, command.by, 1).given("bracing"))
    scene.tell(character.named, " braces against knockback.")


def ready(scene: HeroScene, command: Ready) -> None:
    character = scene.tokens[command.by]
    maneuver = character.maneuver(command.maneuver)
    if not maneuver or maneuver.effect not in ("brace", "haste"):
        raise Refusal('"ready" is for Brace, Hurry and Hipshot.')
    if maneuver.effect == "haste":
        holding.hurry(scene, character, maneuver)
        return
    require_turn(scene, character)
    if character.doing("brace"):
        raise Refusal(character.named, " is already Braced.")
    scene.put(character.using(maneuver))
    scene.tell(character.named, " Braces for a long shot, at half DCV.")


def pick_up(scene: HeroScene, command: PickUp) -> None:
    if not scene.tokens[command.by].now.dropped:
        raise Refusal(scene.tokens[command.by].named, " has dropped nothing.")
    character = scene.put(act(scene, command.by, 1, "Picking up a weapon").with_now(dropped=()))
    scene.tell(character.named, " picks the weapon up.")


def assign_levels(scene: HeroScene, command: AssignLevels) -> None:
    character = scene.tokens[command.by]
    require_turn(scene, character)
    _require_levels(character, command)
    levels = Assigned(command.ocv, command.dcv, command.ecv, command.dc)
    scene.put(character.with_now(levels=levels))
    scene.tell(Secret((character.named,), f"{character.name}'s levels: {spoken_levels(levels)}."))


def _require_levels(character: Character, command: AssignLevels) -> None:
    owned = Counter[str]()
    for row in character.sheet.levels:
        owned[word(row.scope)] += row.count
    mental = {"all", *(word(power.id) for power in character.sheet.attacks if power.kind == "ego")}
    for_attack = command.ocv + command.ecv + 2 * command.dc
    limits = (
        (for_attack + command.dcv, owned.total(), "in all"),
        (for_attack, owned.total() - owned["dcv"], "that can go on attacks"),
        (command.dcv, sum(owned[scope] for scope in DCV_SCOPES), "that can go on DCV"),
        (command.ecv, sum(owned[scope] for scope in mental), "that can go on ECV"),
    )
    for wanted, have, which in limits:
        if wanted > have:
            raise Refusal(
                f"That is {wanted} levels, and ", character.named, f" has {have} {which}."
            )


def spoken_levels(levels: Assigned) -> str:
    uses = ((getattr(levels, key), key.upper()) for key in Assigned.__struct_fields__)
    return ", ".join(f"+{count} {use}" for count, use in uses if count) or "none in use"


def give_orders(scene: HeroScene, command: Orders) -> None:
    character = scene.put(scene.tokens[command.by], order=command.order)
    told = f"{character.name}'s standing order: {ORDERS[command.order]}."
    scene.tell(Secret((character.named,), told), tone="gm")
