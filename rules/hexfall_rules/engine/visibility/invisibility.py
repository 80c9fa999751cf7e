"""Decides which tokens a seat is not shown, on a map with no fog."""

from typing import Any

from hexfall_rules.engine.fight import Fight, Token


def undetected(fight: Fight[Any], seat: str) -> frozenset[str]:
    """Returns the foes whom none of the seat's characters notices.

    A seat with no character, such as the spectators', is shown the invisible only if every player
    is, and others if any player is.
    """
    if not (fight.is_dark or fight.obscured_tokens):
        return frozenset()
    if seat not in fight.undetected_by:
        party = fight.parties.get(seat)
        fight.undetected_by[seat] = _missed_by(fight, party) if party else _missed_by_all(fight)
    return fight.undetected_by[seat]


def _missed_by(fight: Fight[Any], party: list[Token]) -> frozenset[str]:
    seat, sides, unlit = party[0].owner, {token.side for token in party}, fight.unlit
    foes = [each for each in fight.obscured_tokens if each.side not in sides and each.owner != seat]
    missed = {each.id for each in foes}
    lit = missed - unlit
    for token in party:
        asked = lit.union(fight.may_notice_unlit(token)) & missed
        missed -= {key for key in asked if fight.notices(token, fight.tokens[key])}
    return frozenset(missed)


def _missed_by_all(fight: Fight[Any]) -> frozenset[str]:
    invisible = frozenset(token.id for token in fight.invisible_tokens)
    if not (missed := [undetected(fight, seat) for seat in fight.parties]):
        return invisible | fight.unlit
    return frozenset.intersection(*missed).union(*(each & invisible for each in missed))
