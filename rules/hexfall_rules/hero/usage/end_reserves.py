"""What a character's END Reserves hold, and how they recover."""

from hexfall_rules.hero.powers.effects.end_reserve import EndReserve
from hexfall_rules.hero.state import Character


def _reserves(character: Character) -> list[EndReserve]:
    return [power for power in character.stats.powers if isinstance(power, EndReserve)]


def end_left(character: Character) -> dict[str, int]:
    """Returns the END in each reserve, by id."""
    used = character.now.reserve_end_used
    return {each.id: max(0, each.capacity - used.get(each.id, 0)) for each in _reserves(character)}


def drawn(character: Character, reserve_id: str, end: int) -> Character:
    used = character.now.reserve_end_used
    end = min(end, end_left(character).get(reserve_id, 0))
    return character.with_now(reserve_end_used=used | {reserve_id: used.get(reserve_id, 0) + end})


def recovered(character: Character, turns: int = 1) -> Character:
    """Returns the character after each reserve has had its REC so many times."""
    if not (used := character.now.reserve_end_used):
        return character
    short = {each.id: used.get(each.id, 0) - turns * each.rec for each in _reserves(character)}
    return character.with_now(reserve_end_used={key: n for key, n in short.items() if n > 0})
