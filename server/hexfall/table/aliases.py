"""The ids that players are sent for a renamed character whose own id spells its old name.

A table keeps the id that a scenario or a script gave, so the GM sees it and commands may use it.
The alias replaces it only in what is sent to a seat that did not know the character before.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Any, TypeVar
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from hexfall.table.arrivals import arrival
from hexfall.table.changes import Change, diff
from hexfall.table.messages import Patch
from hexfall.table.state import Alias, AnyTable, JournalEntry
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.visibility.knowledge import Knowledge

V = TypeVar("V")

MIN_WORD = 3
# A field with one of these names holds no token's id, even if it holds the same word.
_NO_IDS = frozenset(
    {
        *("game", "options", "limits", "seats", "map", "objects", "explored", "in_sight", "sheet"),
        *("title", "map_title", "ruleset", "seat", "owner", "author", "name", "about", "icon"),
        *("text", "caption", "word", "tone", "conditions", "health", "key", "kind", "menu"),
        *("do", "maneuver", "mode", "location"),
    }
)
_KEYED_BY_ID = frozenset({"tokens", "roster"})


def with_aliases(
    before: AnyTable, after: AnyTable, entry: JournalEntry
) -> tuple[AnyTable, JournalEntry]:
    """Adds to a new entry, and to the table after it, the aliases that its renamings call for."""
    if not (found := _aliases_for(after, entry)):
        return after, entry
    seen = {seat: Knowledge.of(seat, before.fight) for seat in before.seats}
    for key in found.keys() & before.fight.tokens.keys():
        known_to = tuple(seat for seat, knowledge in seen.items() if knowledge.sees(key))
        found[key] = replace(found[key], known_to=known_to)
    aliased = replace(after, aliases=after.aliases | found)
    return aliased, replace(entry, changes=(*entry.changes, *diff(after, aliased)))


def _aliases_for(table: AnyTable, entry: JournalEntry) -> dict[str, Alias]:
    """Players' characters need none, and nor do those that have one."""
    found: dict[str, Alias] = {}
    aliases = table.aliases
    for key in _revealing_ids(entry.changes):
        character = table.fight.tokens.get(key) or table.roster.get(key)
        if key not in aliases and key not in found and not (character and character.owner):
            taken = {*table.fight.tokens, *(alias.id for alias in (aliases | found).values())}
            numbers = count(crc32(f"{entry.seq} {len(found)}".encode()))
            ids = (f"token-{number % 10**6:06}" for number in numbers)
            found[key] = Alias(next(each for each in ids if each not in taken), entry.seq)
    return found


def _revealing_ids(made: Iterable[Change]) -> Iterator[str]:
    """Returns the ids that contain a word which was just dropped from their character's name."""
    for change in made:
        match change.path:
            case (*_, "fight", "tokens", key, "name") | ("roster", key, "token", "name"):
                old, new = str(change.old).casefold(), str(change.new).casefold()
                words = [word for word in re.findall(r"[^\W_]+", old) if len(word) >= MIN_WORD]
                if any(word in key.casefold() and word not in new for word in words or [old]):
                    yield key


def sent_to(table: AnyTable, seat: str | None) -> dict[str, str]:
    """Maps each id that this seat is not sent to the alias that it is sent instead."""
    if seat is None or not table.aliases:
        return {}
    arrived = arrival(table, seat)
    return {
        key: alias.id
        for key, alias in table.aliases.items()
        if seat not in alias.known_to or arrived > alias.seq
    }


def meant_by(table: AnyTable, seat: str | None) -> dict[str, str]:
    """Maps each alias that this seat may send to the id that it stands for."""
    return {alias: key for key, alias in sent_to(table, seat).items()}


def as_written(refusal: Refusal, command: object, meant: Mapping[str, str]) -> Refusal:
    """A refusal that quotes an id must quote the alias that the command gave for it."""
    text, written = str(refusal), repr(command)
    for alias, key in meant.items():
        if alias in written:
            text = text.replace(f'"{key}"', f'"{alias}"')
    return refusal if text == str(refusal) else Refusal(text)


def translated(value: V, ids: Mapping[str, str]) -> V:
    """Returns a command, a result or a view with these ids replaced wherever it names a token."""
    result: V = _translated(value, ids, "") if ids else value
    return result


def _translated(value: Any, ids: Mapping[str, str], field: str) -> Any:
    if field in _NO_IDS:
        return value
    match value:
        case str():
            return ids.get(value, value)
        case Patch():
            return _patch(value, ids)
        case Struct():
            fields = ((name, getattr(value, name)) for name in value.__struct_fields__)
            return replace(value, **{name: _translated(each, ids, name) for name, each in fields})
        case dict() if field in _KEYED_BY_ID:
            return {ids.get(key, key): _translated(each, ids, "") for key, each in value.items()}
        case dict():
            # In a command `with` is a power. In an impact it is what was hit.
            kept = {"with"} if "do" in value else set()
            return {k: v if k in kept else _translated(v, ids, k) for k, v in value.items()}
        case list() | tuple() if type(value) in (list, tuple):  # not a hex or a point
            return type(value)(_translated(each, ids, "") for each in value)
    return value


def _patch(patch: Patch, ids: Mapping[str, str]) -> Patch:
    path = fields = patch.path
    if path[0] in _KEYED_BY_ID and len(path) > 1:
        path, fields = (path[0], ids.get(path[1], path[1]), *path[2:]), ("", *path[2:])
    if _NO_IDS.intersection(fields):
        return Patch(path, patch.value)
    return Patch(path, _translated(patch.value, ids, fields[-1]))
