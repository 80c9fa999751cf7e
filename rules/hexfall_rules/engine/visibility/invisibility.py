"""Decides which tokens a seat is not shown, on a map with no fog."""

from typing import Any

from hexfall_rules.engine.fight import EVERYONE, Fight


def undetected(fight: Fight[Any], seat: str) -> frozenset[str]:
    """Returns the foes whom none of the seat's characters notices.

    A seat with no character, such as the spectators', is shown the invisible only if every player
    is, and others if any player is.
    """
    if not (fight.is_dark or fight.obscured_tokens):
        return frozenset()
    if not (by_seat := fight.undetected_by):
        by_seat.update(_missed_by_seat(fight))
    return by_seat.get(seat, by_seat[EVERYONE])


def _missed_by_seat(fight: Fight[Any]) -> dict[str, frozenset[str]]:
    obscured = frozenset([token.id for token in fight.obscured_tokens])
    lit, found = obscured - fight.unlit, {}
    all_sides = {token.side for party in fight.parties.values() for token in party}
    allies = [token for token in fight.obscured_tokens if token.side in all_sides]
    for seat, party in fight.parties.items():
        sides = {token.side for token in party if token.side}
        known = (ally.id for ally in allies if ally.side in sides or ally.owner == seat)
        missed = obscured.difference(known)
        for token in party:
            asked = missed.intersection((*lit, *fight.may_notice_unlit(token)))
            if noticed := {key for key in asked if fight.notices(token, fight.tokens[key])}:
                missed -= noticed
        found[seat] = missed
    return found | {EVERYONE: _missed_by_onlookers(fight, list(found.values()))}


def _missed_by_onlookers(fight: Fight[Any], missed: list[frozenset[str]]) -> frozenset[str]:
    invisible = frozenset(token.id for token in fight.invisible_tokens)
    if not missed:
        return invisible | fight.unlit
    return frozenset.intersection(*missed).union(*(each & invisible for each in missed))
