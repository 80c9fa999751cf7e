"""Decides which invisible tokens a seat is not shown, on a map with no fog."""

from typing import Any

from hexfall_rules.engine.fight import Fight, Token


def undetected(fight: Fight[Any], seat: str) -> frozenset[str]:
    """Returns the invisible foes whom none of the seat's characters notices.

    A seat with no character, such as the spectators', is shown only those whom every player is.
    """
    if not (invisible := fight.invisible_tokens):
        return frozenset()
    by_seat = fight.parties
    viewers = [by_seat[seat]] if seat in by_seat else [*by_seat.values()] or [[]]
    return frozenset(
        other.id for other in invisible if not all(_detects(party, other) for party in viewers)
    )


def _detects(party: list[Token], other: Token) -> bool:
    return any(
        token.owner == other.owner or token.side == other.side or token.notices(other)
        for token in party
    )
