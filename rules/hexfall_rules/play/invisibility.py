"""Which invisible tokens a seat is not shown on a map with no fog."""

from typing import Any

from hexfall_rules.play.fight import Fight, Token


def invisible_tokens(fight: Fight[Any]) -> list[Token]:
    return [token for token in fight.tokens.values() if token.invisible]


def parties(fight: Fight[Any]) -> dict[str, list[Token]]:
    """The tokens of each seat that has any."""
    by_seat: dict[str, list[Token]] = {}
    for token in fight.tokens.values():
        if token.owner:
            by_seat.setdefault(token.owner, []).append(token)
    return by_seat


def undetected(fight: Fight[Any], seat: str) -> frozenset[str]:
    """The invisible foes whom none of the seat's characters notices.

    A seat with no character, such as the spectators', is shown only those whom every player is.
    """
    if not (invisible := invisible_tokens(fight)):
        return frozenset()
    by_seat = parties(fight)
    viewers = [by_seat[seat]] if seat in by_seat else [*by_seat.values()] or [[]]
    return frozenset(
        other.id for other in invisible if not all(_detects(party, other) for party in viewers)
    )


def _detects(party: list[Token], other: Token) -> bool:
    return any(
        token.owner == other.owner or token.side == other.side or token.notices(other)
        for token in party
    )
