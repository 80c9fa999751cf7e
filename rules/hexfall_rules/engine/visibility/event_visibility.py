"""Records which of a command's events each seat did not see, since the fog changes later."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from hexfall_rules.board.known.secret_doors import public_board
from hexfall_rules.engine.events import (
    Event,
    HiddenEvents,
    KnockbackEvent,
    LogLine,
    Name,
    Part,
    Secret,
    StrikeEvent,
    WalkEvent,
)
from hexfall_rules.engine.fight import EVERYONE, Fight
from hexfall_rules.engine.visibility.event_places import EventPlaces
from hexfall_rules.engine.visibility.invisibility import undetected
from hexfall_rules.engine.visibility.lighting import dark_steps

AnyFight = Fight[Any]


def hidden_events_by_seat(
    before: AnyFight, after: AnyFight, events: Sequence[Event]
) -> dict[str, HiddenEvents]:
    """Returns what each seat missed, with `EVERYONE` for other seats.

    It is empty if none missed any.
    """
    flights = (event for event in events if isinstance(event, KnockbackEvent))
    struck = {key for flight in flights for hit in flight.impacts for key in hit.obstacles}
    shown_as = public_board(before.board).shown_as
    aliases = {key: shown_as[key] for key in struck if key in shown_as}
    is_obscured = bool(after.is_dark or before.obscured_tokens or after.obscured_tokens)
    if after.board.fog == "off" and not is_obscured:
        return {EVERYONE: HiddenEvents(aliases=aliases)} if aliases else {}
    names = [name for event in events for name in names_in(event)]
    tokens = {name.id for name in names if name.id in before.tokens or name.id in after.tokens}
    sneaks = _invisible_walkers(before, after, events)
    if after.board.fog == "off":
        return _without_fog(before, after, events, tokens, sneaks, aliases)
    things = struck | {name.id for name in names if name.is_thing}
    places = EventPlaces(events)
    if not (tokens or things or places.hexes):
        return {}
    found, fogged = {}, [after] if before.board.fog == "off" else [after, before]
    is_shared = after.board.fog == "brush"
    differ = is_shared and is_obscured
    for seat in [EVERYONE, *(after.parties if differ else ())] if is_shared else after.memories:
        now = after.memory_of(seat)
        then = now if before.board.fog == "off" else before.memory_of(seat)
        seen_then: Collection[str] = then.tokens
        seen_now: Collection[str] = now.tokens
        if differ:
            seen_then = set(then.tokens) - undetected(before, seat)
            seen_now = set(now.tokens) - undetected(after, seat)
        unseen = _unseen(tokens, sneaks, seen_then, seen_now)
        for key in things:
            was = then.board.thing(shown_as.get(key, key))
            is_now = now.board.thing(public_board(after.board).shown_as.get(key, key))
            has_changed = before.board.thing(key) != after.board.thing(key)
            if was == is_now and (has_changed or not is_now):
                unseen.add(key)
        dark, stops = places.unseen(fogged, seat, sees_anyone=not unseen >= tokens)
        if is_shared:
            dark |= dark_steps(before, after, events, seat)
        missed = unseen >= tokens | things and dark == places.hexes
        found[seat] = HiddenEvents(
            tuple(sorted(unseen)), tuple(sorted(dark)), aliases, missed, tuple(sorted(stops))
        )
    return _distinct(found)


def _without_fog(
    before: AnyFight,
    after: AnyFight,
    events: Sequence[Event],
    tokens: set[str],
    sneaks: set[str],
    aliases: dict[str, str],
) -> dict[str, HiddenEvents]:
    found = {}
    for seat in sorted({EVERYONE, *before.parties, *after.parties}):
        then, now = ((tokens & at.tokens.keys()) - undetected(at, seat) for at in (before, after))
        unseen, dark = _unseen(tokens, sneaks, then, now), dark_steps(before, after, events, seat)
        found[seat] = HiddenEvents(tuple(sorted(unseen)), tuple(sorted(dark)), aliases)
    return (
        _distinct(found)
        if any(hidden_parts != HiddenEvents() for hidden_parts in found.values())
        else {}
    )


def _invisible_walkers(before: AnyFight, after: AnyFight, events: Sequence[Event]) -> set[str]:
    walkers = {event.who.id for event in events if isinstance(event, WalkEvent)}
    invisible = (*before.invisible_tokens, *after.invisible_tokens)
    if after.board.fog != "sight":  # only that fog hides the unseen part of a path
        invisible = (*before.obscured_tokens, *after.obscured_tokens)
    return walkers.intersection(token.id for token in invisible)


def _unseen(
    tokens: set[str], sneaks: set[str], then: Collection[str], now: Collection[str]
) -> set[str]:
    """An invisible token's walk is shown only to a seat that detects it at both ends."""
    return tokens.difference(then, now) | {
        key for key in sneaks if not (key in then and key in now)
    }


def _distinct(found: dict[str, HiddenEvents]) -> dict[str, HiddenEvents]:
    return {
        seat: hidden_parts
        for seat, hidden_parts in found.items()
        if not seat or hidden_parts != found[EVERYONE]
    }


def names_in(event: Event) -> Iterator[Name]:
    match event:
        case LogLine():
            yield from _among(event.parts)
            for reason in event.why:
                yield from _among((*reason.parts, *reason.about))
        case WalkEvent():
            yield event.who
        case StrikeEvent():
            yield from _among((event.by, event.target or "", *event.caption))
        case KnockbackEvent():
            yield from _among((event.who, *(part for i in event.impacts for part in i.caption)))


def _among(parts: Iterable[Part]) -> Iterator[Name]:
    for part in parts:
        if isinstance(part, Name):
            yield part
        elif isinstance(part, Secret):
            yield from part.about
