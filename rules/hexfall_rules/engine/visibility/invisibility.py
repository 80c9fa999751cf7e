"""Decides which tokens a seat is not shown, on a map with no fog."""

from typing import Any

from hexfall_rules.engine.fight import Fight, Token


def undetected(fight: Fight[Any], seat: str) -> frozenset[str]:
    """Returns the foes whom none of the seat's characters notices.

    A seat with no character, such as the spectators', is shown the invisible only if every player
    is, and others if any player is.
    """
    if not (obscured := fight.obscured_tokens):
        return frozenset()
    if party := fight.parties.get(seat):
        return frozenset(other.id for other in obscured if not _detects(fight, party, other))
    return frozenset(other.id for other in obscured if not _is_shown_to_onlookers(fight, other))


def _is_shown_to_onlookers(fight: Fight[Any], other: Token) -> bool:
    if not fight.parties:
        return not other.invisible
    detected = (_detects(fight, party, other) for party in fight.parties.values())
    return all(detected) if other.invisible else any(detected)


def _detects(fight: Fight[Any], party: list[Token], other: Token) -> bool:
    return any(
        token.owner == other.owner or token.side == other.side or fight.notices(token, other)
        for token in party
    )
