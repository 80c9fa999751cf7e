"""One character's TICK: whether they may act on it, and its end."""

from hexfall_rules.openhero import awareness
from hexfall_rules.openhero.fight import EndTick, OpenScene
from hexfall_rules.openhero.state import Character, Sniping

MOST_SNIPING = 10


def require_conscious(scene: OpenScene, character: Character) -> None:
    if not character.conscious:
        state = character.verdict if not character.now.hp else "unconscious"
        state = "dead" if character.has("dead") else state
        scene.forbid(character.named, f" is {str(state).upper()}, and cannot move or act.")


def require_tick(scene: OpenScene, character: Character) -> None:
    require_conscious(scene, character)
    if scene.fight.clock and not scene.fight.is_acting(character.id):
        scene.forbid("It is not ", character.named, "'s TICK.")


def require_limbs(scene: OpenScene, character: Character) -> None:
    """For a physical action."""
    require_tick(scene, character)
    if character.has("pinned"):
        scene.forbid(character.named, " is PINNED, and can only resist or act with the mind.")


def made_busy(scene: OpenScene, character: Character) -> Character:
    """After this, the TICK is no longer whole to give up for sniping."""
    return character.with_now(busy=scene.fight.is_acting(character.id))


def steadier(sniping: Sniping) -> Sniping:
    return Sniping(sniping.target, min(MOST_SNIPING, sniping.bonus + 1))


def end(scene: OpenScene, character_id: str, has_aimed: bool = False) -> None:
    if not scene.fight.is_acting(character_id):
        return
    character = scene.tokens[character_id]
    now, sniping = character.now, character.now.sniping
    target = scene.tokens.get(sniping.target) if sniping else None
    if sniping and target and not has_aimed and awareness.undetected_by(character, target):
        sniping = steadier(sniping)
    scene.put(
        character.with_now(
            ticks=now.ticks[1:], ticks_had=now.ticks_had + 1, busy=False, sniping=sniping
        )
    )


def end_with_action(scene: OpenScene, character_id: str) -> None:
    """For any action but a melee attack, so it is also the end of their part in a melee."""
    scene.put(scene.tokens[character_id].with_now(melee=None))
    end(scene, character_id)


def end_tick(scene: OpenScene, task: EndTick) -> bool:
    end(scene, task.by)
    return False
