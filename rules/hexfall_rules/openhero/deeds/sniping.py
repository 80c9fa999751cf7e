"""Giving up TICKs to aim, and the invisible sniper, who need not."""

from hexfall_rules.openhero import awareness, ticks
from hexfall_rules.openhero.commands import Snipe, Stalk
from hexfall_rules.openhero.fight import OpenScene
from hexfall_rules.openhero.state import Character, Sniping
from hexfall_rules.play.events import GM_ONLY, Refusal, Secret

NOT_WHOLLY = " has moved or acted, and sniping takes the whole TICK."


def _taking_aim(scene: OpenScene, sniper: Character, target: Character) -> Sniping:
    ticks.require_tick(scene, sniper)
    if target.id == sniper.id:
        raise Refusal(sniper.named, " needs somebody else to aim at.")
    if not awareness.in_sight(scene, sniper, target):
        raise Refusal(sniper.named, " cannot see ", target.named, " to take aim.")
    sniping = sniper.now.sniping
    return sniping if sniping and sniping.target == target.id else Sniping(target.id)


def is_unseen(sniper: Character) -> bool:
    return sniper.has("invisible") and not sniper.has("located")


def _tell(scene: OpenScene, sniper: Character, deed: str, target: Character, bonus: str) -> None:
    """Players are not told where the GM's invisible snipers point."""
    if is_unseen(sniper) and not sniper.owner:
        scene.tell(Secret(GM_ONLY, f"{sniper.name}{deed}{target.name}{bonus}"))
    else:
        scene.tell(sniper.named, deed, target.named, bonus)


def snipe(scene: OpenScene, command: Snipe) -> None:
    sniper, target = scene.tokens[command.by], scene.token(command.target)
    sniping = ticks.steadier(_taking_aim(scene, sniper, target))
    if sniper.now.busy and not awareness.undetected_by(sniper, target):
        scene.forbid(sniper.named, NOT_WHOLLY)
    scene.put(sniper.with_now(sniping=sniping, melee=None))
    scene.result["bonus"] = sniping.bonus
    _tell(scene, sniper, " takes aim at ", target, f": {sniping.bonus:+} to hit.")
    ticks.end(scene, sniper.id, has_aimed=True)


def stalk(scene: OpenScene, command: Stalk) -> None:
    sniper, target = scene.tokens[command.by], scene.token(command.target)
    sniping = _taking_aim(scene, sniper, target)
    if not is_unseen(sniper):
        raise Refusal("Only the invisible and undetected can aim while they do other things.")
    scene.put(sniper.with_now(sniping=sniping))
    _tell(scene, sniper, " stalks ", target, ": +1 for each TICK undetected.")


def check_sight(scene: OpenScene, sniper_id: str) -> None:
    sniper = scene.tokens[sniper_id]
    target = scene.tokens.get(sniper.now.sniping.target) if sniper.now.sniping else None
    if not target or not awareness.in_sight(scene, sniper, target):
        scene.put(sniper.with_now(sniping=None))
        if not is_unseen(sniper) or sniper.owner:
            scene.tell(sniper.named, " loses sight of the target, and the aim with it.")
