"""Chat: saying a line, perhaps as a character, deleting one, and what a seat is told of it."""

from typing import Any

from msgspec.structs import replace

from hexfall.table.arrivals import Newcomer
from hexfall.table.characters.roster_search import with_character
from hexfall.table.commands import Chat
from hexfall.table.maps import Journal
from hexfall.table.messages import LogEntry, ShownChat, ShownSpeaker, TableView
from hexfall.table.state import AnyTable, JournalEntry, Speaker
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.events import LogLine, Refusal
from hexfall_rules.engine.visibility.knowledge import Knowledge

UNKNOWN_SPEAKER = ShownSpeaker("A voice", "user", "#9ba6b6", "")


def say(table: AnyTable, context: AnyContext, chat: Chat) -> dict[str, Any]:
    """Logs a line, and returns its entry's `speaker` and, for a whisper, its `audience`."""
    seat = context.knowledge.seat
    noted: dict[str, Any] = {"speaker": chat.speaker and _speaker(table, seat, chat.speaker)}
    if chat.to is None:
        context.log(chat.text, tone="chat")
        return noted
    to = None if chat.to.lower() == "gm" else chat.to
    if to:
        table.require_seat(to)
    context.log(f"to {table.seats[to].name if to else 'the GM'}: {chat.text}", tone="whisper")
    return noted | {"audience": tuple(each for each in (seat, to) if each)}


def _speaker(table: AnyTable, seat: str | None, key: str) -> Speaker:
    """Returns a token on the map in play, or else a character in the roster, as it looks now."""
    entries = (table if seat else with_character(table, table, key)).roster
    token, entry = table.fight.tokens.get(key), entries.get(key)
    if token and seat in (None, token.owner):
        seen_by = tuple(each for each in table.seats if Knowledge.of(each, table.fight).sees(key))
        is_public = not token.hidden and (token.owner or len(seen_by) == len(table.seats))
        look = (token.name, token.icon, token.colour, token.portrait)
        return Speaker(key, *look, seen_by=None if is_public else seen_by)
    if not token and entry and seat in (None, entry.owner):
        # Players are not told of a character who waits, hidden, on this map or another.
        fights = (table.fight, *(each.fight for each in table.maps.values()))
        tokens = (each for fight in fights for each in fight.tokens.values())
        is_hidden = any(each.hidden and key in (each.id, each.copy_of) for each in tokens)
        written = entry.token
        look = (written["name"], written["icon"], written["colour"], written["portrait"])
        return Speaker(key, *look, seen_by=(seat or "",) if is_hidden else None)
    raise Refusal(f'You have no character "{key}" to speak as.')


def is_chat(entry: JournalEntry) -> bool:
    """A free roll has the same tones, but it has dice behind it, and cannot be deleted."""
    line = entry.events[0] if len(entry.events) == 1 else None
    return isinstance(line, LogLine) and line.tone in ("chat", "whisper") and not line.why


def require_deletable(table: AnyTable, seat: str | None, seq: int, journal: Journal) -> None:
    entry = journal(seq) if seq <= table.seq else None
    if seat is not None and not (entry and entry.seat == seat and seq >= table.seats[seat].since):
        raise Refusal("Only the GM may delete somebody else's line.")
    if not entry or not is_chat(entry):
        raise Refusal("That is not a line of chat, or it is already deleted.")


def without_words(entry: JournalEntry) -> JournalEntry:
    """Returns what is kept of a deleted line's entry, since the journal can have no gaps."""
    return replace(entry, events=(), speaker=None)


def shown_chat(
    entry: JournalEntry, view: TableView, knowledge: Knowledge, newcomer: Newcomer
) -> ShownChat:
    seat = view.seats.get(view.seat or "")
    may_delete = view.seat is None or bool(
        seat and entry.seat == view.seat and entry.seq >= seat.since
    )
    if not (speaker := entry.speaker):
        return ShownChat(None, may_delete)
    shown = ShownSpeaker(speaker.name, speaker.icon, speaker.colour, speaker.portrait)
    if view.seat is None:
        return ShownChat(shown, may_delete)
    was_seen = speaker.seen_by is None or view.seat in speaker.seen_by
    if not was_seen or speaker.id in knowledge.hidden:
        shown = UNKNOWN_SPEAKER
    elif entry.seq < newcomer.arrived:
        # It may have been renamed or disguised since, and this seat never saw it as it was.
        now = view.tokens.get(speaker.id)
        if newcomer.names.get(speaker.id) != speaker.name:
            shown = UNKNOWN_SPEAKER
        elif now:
            shown = ShownSpeaker(speaker.name, now.icon, now.colour, now.portrait)
        else:
            shown = replace(UNKNOWN_SPEAKER, name=speaker.name)
    return ShownChat(shown, may_delete)


def byline(entry: LogEntry) -> str:
    """Returns who said a line, as text: the author, after any character that they spoke as."""
    speaker = entry.chat and entry.chat.speaker
    return f"{speaker.name} ({entry.author})" if speaker else entry.author
