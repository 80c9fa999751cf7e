"""The ids that players are sent for a renamed character, wall or object.

The id that a scenario or a script gave may spell the old name. A table keeps that id, so the GM
sees it and commands may use it.
The alias replaces it only in what is sent to a seat that did not know it before.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Any, TypeVar
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from hexfall.table.arrivals import arrival
from hexfall.table.journal.changes import Change, diff
from hexfall.table.messages import MapView, Patch
from hexfall.table.state import Alias, AnyTable, JournalEntry
from hexfall_rules.board.features import Floor, MapObject, Wall
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.visibility.knowledge import Knowledge

V = TypeVar("V")
Thing = TypeVar("Thing", Wall, MapObject, Floor)

MIN_WORD = 3
# These say nothing of a wall or an object that is not plain to see.
_PLAIN_WORDS = frozenset({"wall", "door", "window", "curtain", "object", "floor"})
# A field with one of these names holds no id, even if it holds the same word.
_NO_IDS = frozenset(
    {
        *("game", "options", "limits", "seats", "explored", "in_sight", "sheet"),
        *("title", "map_title", "ruleset", "seat", "owner", "author", "name", "about", "icon"),
        *("text", "caption", "word", "tone", "conditions", "health", "key", "kind", "menu"),
        *("do", "maneuver", "mode", "location", "label", "detail", "note", "map_id"),
    }
)
_KEYED_BY_ID = frozenset({"tokens", "roster", "docks"})
_THINGS_AT = (("map", "walls"), ("map", "floors"), ("objects",))


def with_aliases(
    before: AnyTable, after: AnyTable, entry: JournalEntry
) -> tuple[AnyTable, JournalEntry]:
    """Adds to a new entry, and to the table after it, the aliases that its renamings call for."""
    if not (found := _aliases_for(after, entry)):
        return after, entry
    known = {seat: _known_ids(before, seat) for seat in before.seats}
    for key, alias in found.items():
        found[key] = replace(alias, known_to=tuple(seat for seat in known if key in known[seat]))
    aliased = replace(after, aliases=after.aliases | found)
    return aliased, replace(entry, changes=(*entry.changes, *diff(after, aliased)))


def _known_ids(table: AnyTable, seat: str) -> set[str]:
    knowledge = Knowledge.of(seat, table.fight)
    board = knowledge.board(table.fight.board)
    return {
        *filter(knowledge.sees, table.fight.tokens),
        *board.walls,
        *board.objects,
        *board.floors,
    }


def _aliases_for(table: AnyTable, entry: JournalEntry) -> dict[str, Alias]:
    """Players' characters need none, and nor does anything that has one."""
    found: dict[str, Alias] = {}
    if not (revealing := dict(_revealing_ids(entry.changes))):
        return found
    fight = table.fight
    taken = {*fight.tokens, *fight.board.walls, *fight.board.objects, *fight.board.floors}
    taken.update(alias.id for alias in table.aliases.values())
    for key, stem in revealing.items():
        character = fight.tokens.get(key) or table.roster.get(key)
        if key not in table.aliases and not (character and character.owner):
            numbers = count(crc32(f"{entry.seq} {len(found)}".encode()))
            ids = (f"{stem}-{number % 10**6:06}" for number in numbers)
            found[key] = Alias(next(each for each in ids if each not in taken), entry.seq)
            taken.add(found[key].id)
    return found


def _revealing_ids(made: Iterable[Change]) -> Iterator[tuple[str, str]]:
    """Yields each id that has a word which its name has just lost, and the stem for its alias."""
    for change in [each for each in made if each.path[-1:] == ("name",)]:
        match change.path:
            case (*_, "fight", "tokens", key, "name") | ("roster", key, "token", "name"):
                if _lost_words(key, str(change.old), str(change.new)):
                    yield key, "token"
            case (*_, "fight", "board", "walls" | "objects" | "floors" as kind, key, "name"):
                # A wall or an object with no name goes by its id.
                lost = _lost_words(key, str(change.old or key), str(change.new or key))
                if any(word not in _PLAIN_WORDS and not word.isdigit() for word in lost):
                    yield key, kind.removesuffix("s")


def _lost_words(key: str, old_name: str, new_name: str) -> list[str]:
    old, new = old_name.casefold(), new_name.casefold()
    words = [word for word in re.findall(r"[^\W_]+", old) if len(word) >= MIN_WORD]
    return [word for word in words or [old] if word in key.casefold() and word not in new]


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
    """Returns a command, a result or a view with these ids replaced wherever they occur."""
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
        case MapView():
            return replace(
                value, walls=_things(value.walls, ids), floors=_things(value.floors, ids)
            )
        case dict() if field == "objects":
            return _things(value, ids)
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


def _things(things: dict[str, Thing], ids: Mapping[str, str]) -> dict[str, Thing]:
    """A map may have thousands, so only those with an alias are copied."""
    if not any(key in things for key in ids):
        return things
    return {ids.get(key, key): _thing(each, ids) for key, each in things.items()}


def _thing(thing: Thing, ids: Mapping[str, str]) -> Thing:
    return replace(thing, id=ids[thing.id]) if thing.id in ids else thing


def _patch(patch: Patch, ids: Mapping[str, str]) -> Patch:
    path = fields = patch.path
    for under in _THINGS_AT:
        if path[: len(under)] == under and len(path) > len(under):
            key, *inside = path[len(under) :]
            is_whole = isinstance(patch.value, Wall | MapObject | Floor)
            value = _thing(patch.value, ids) if is_whole else patch.value
            return Patch((*under, ids.get(key, key), *inside), value, patch.append)
    if path in (("map", "walls"), ("map", "floors")):
        return Patch(path, _things(patch.value, ids))
    if path[0] == "map" and len(path) > 1:
        return patch
    if path[0] in _KEYED_BY_ID and len(path) > 1:
        path, fields = (path[0], ids.get(path[1], path[1]), *path[2:]), ("", *path[2:])
    if _NO_IDS.intersection(fields):
        return Patch(path, patch.value)
    return Patch(path, _translated(patch.value, ids, fields[-1]))
