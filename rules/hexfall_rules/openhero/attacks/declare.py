"""Declaring an attack, and the target's chance to turn and face it."""

from msgspec.structs import replace

from hexfall_rules.openhero import awareness, health, ticks
from hexfall_rules.openhero.attacks.aim import aim, require_possible
from hexfall_rules.openhero.commands import Attack, GoOn, TurnToFace
from hexfall_rules.openhero.deeds import actions
from hexfall_rules.openhero.fight import EndTick, OfferTurn, OpenScene, Strike, Wound
from hexfall_rules.openhero.sheet import OpenAttack
from hexfall_rules.openhero.state import Character
from hexfall_rules.play.events import Refusal


def require_able(scene: OpenScene, attacker: Character, weapon: OpenAttack) -> None:
    if weapon.mental:
        ticks.require_tick(scene, attacker)
    else:
        ticks.require_limbs(scene, attacker)
    if weapon.held and attacker.has("disarmed"):
        scene.forbid(attacker.named, " has dropped that, and must pick it up first.")


def declare(scene: OpenScene, attack: Attack) -> None:
    shot = aim(scene, attack)
    attacker, victim = shot.attacker, shot.victim
    require_able(scene, attacker, shot.weapon)
    require_possible(scene, shot)
    if victim and attack.roll_with is not None and not scene.knowledge.controls(victim):
        raise Refusal("Whether to roll with it is the target's choice.")
    scene.do_next(
        Strike(replace(attack, target=shot.attack.target), shot.weapon), EndTick(attacker.id)
    )
    if victim:
        scene.do_next(OfferTurn(victim.id, attacker.id))
        if scene.fight.options.auto_facing and not attacker.has("pinned"):
            scene.put(attacker, facing=awareness.facing_toward(attacker, victim))


def _could_turn(scene: OpenScene, task: OfferTurn) -> bool:
    target, attacker = scene.tokens[task.by], scene.tokens[task.attacker]
    is_behind = awareness.side_of(target, attacker, scene.fight.options) != "front"
    return is_behind and awareness.aware_of(target, attacker) and not target.has("pinned")


def offer_turn(scene: OpenScene, task: OfferTurn) -> bool:
    target = scene.tokens[task.by]
    if target.now.turns == "never" or not _could_turn(scene, task):
        return False
    if target.now.turns == "always":
        _turn(scene, task)
        return False
    return scene.prompts and not target.hidden


def _turn(scene: OpenScene, task: OfferTurn) -> None:
    target = scene.tokens[task.by]
    actions.turn_at_a_cost(
        scene, target, awareness.facing_toward(target, scene.tokens[task.attacker])
    )


def turn_to_face(scene: OpenScene, command: TurnToFace) -> None:
    agenda, name = scene.fight.agenda, scene.tokens[command.by].named
    task = agenda[0] if agenda else None
    if not isinstance(task, OfferTurn) or task.by != command.by:
        raise Refusal(name, " has no attack to turn and face.")
    scene.update(agenda=agenda[1:])
    if _could_turn(scene, task):  # the GM may have changed things meanwhile
        _turn(scene, task)


def go_on(scene: OpenScene, command: GoOn) -> None:
    agenda = scene.fight.agenda
    task = agenda[0] if agenda else None
    if not isinstance(task, OfferTurn | Wound) or task.by != command.by:
        raise Refusal("Nothing is waiting for ", scene.tokens[command.by].named, ".")
    scene.update(agenda=agenda[1:])
    if isinstance(task, Wound):
        scene.do_next(replace(task, rolls_with=False))


def price(scene: OpenScene, attacker: Character, weapon: OpenAttack) -> tuple[int, str]:
    return health.cost(scene.fight, attacker, weapon.pr, is_attack_or_power=True)
