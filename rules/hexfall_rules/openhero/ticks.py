"""Checks whether a character may act on this TICK, and ends the TICK."""

from hexfall_rules.openhero import awareness
from hexfall_rules.openhero.conditions import Condition
from hexfall_rules.openhero.fight import EndTick, OpenContext
from hexfall_rules.openhero.state import Character, Sniping

MAX_SNIPING = 10


def require_conscious(context: OpenContext, character: Character) -> None:
    if not character.conscious:
        condition: Condition | None = character.worst_condition
        if character.has("dead"):
            condition = "dead"
        elif character.now.hp:
            condition = "unconscious"
        context.forbid(character.named, f" is {str(condition).upper()}, and cannot move or act.")


def require_tick(context: OpenContext, character: Character) -> None:
    require_conscious(context, character)
    if context.fight.clock and not context.fight.is_acting(character.id):
        context.forbid("It is not ", character.named, "'s TICK.")


def require_limbs(context: OpenContext, character: Character) -> None:
    """Refuses if the character cannot take a physical action."""
    require_tick(context, character)
    if character.has("pinned"):
        context.forbid(character.named, " is PINNED, and can only resist or act with the mind.")


def mark_busy(context: OpenContext, character: Character) -> Character:
    """Marks the TICK as partly used, so that it can no longer be given up for sniping."""
    return character.with_now(tick_used=context.fight.is_acting(character.id))


def with_more_aim(sniping: Sniping) -> Sniping:
    return Sniping(sniping.target, min(MAX_SNIPING, sniping.bonus + 1))


def end(context: OpenContext, character_id: str, has_aimed: bool = False) -> None:
    if not context.fight.is_acting(character_id):
        return
    character = context.tokens[character_id]
    now, sniping = character.now, character.now.sniping
    target = context.tokens.get(sniping.target) if sniping else None
    if (
        sniping
        and target
        and not has_aimed
        and awareness.undetected_by(context.fight, character, target)
    ):
        sniping = with_more_aim(sniping)
    context.put(
        character.with_now(
            ticks=now.ticks[1:],
            ticks_this_turn=now.ticks_this_turn + 1,
            tick_used=False,
            sniping=sniping,
        )
    )


def end_with_action(context: OpenContext, character_id: str) -> None:
    """Ends the TICK and the character's part in a melee, after any action but a melee attack."""
    context.put(context.tokens[character_id].with_now(melee=None))
    end(context, character_id)


def end_tick(context: OpenContext, task: EndTick) -> bool:
    end(context, task.by)
    return False
