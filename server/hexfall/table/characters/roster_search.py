"""Searches the whole roster, across every map. A seat's view holds only a part of it."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from hexfall.table import maps
from hexfall.table.characters import roster
from hexfall.table.characters.roster import RosterListing
from hexfall.table.commands import SearchRoster
from hexfall.table.state import AnyTable, RosterEntry
from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import Value


class PlacedCopy(Value, frozen=True):
    name: str
    owner: str | None
    map: str | None
    """The title of its map, unless that is the map in view."""


class RosterRow(Value, frozen=True):
    id: str
    listing: RosterListing
    folder: str
    is_free: bool
    """Whether somebody who joins is offered it."""
    copies: tuple[PlacedCopy, ...]


class RosterPage(Value, frozen=True):
    rows: tuple[RosterRow, ...]
    total: int
    """How many characters match."""
    folders: dict[str, int]
    """For the GM: how many characters each folder has."""


def _stages(table: AnyTable) -> Iterator[AnyTable]:
    return (maps.open_map(table, map_id) for map_id in maps.titles(table))


def _home_of(table: AnyTable, character: str) -> AnyTable | None:
    """Returns the table as seen from the first map that has one of a character's tokens."""
    return next((each for each in _stages(table) if roster.tokens_of(each, character)), None)


def entry_on_any_map(table: AnyTable, character: str) -> RosterEntry:
    return roster.editable_entry(_home_of(table, character) or table, None, character)


def with_character(table: AnyTable, stage: AnyTable, character: str) -> AnyTable:
    """Returns `stage` with an entry for a character that is so far only a token on another map."""
    is_known = character in stage.fight.tokens or roster.roster_entry_of(stage, character)
    if is_known or not (home := _home_of(table, character)):
        return stage
    entry = roster.editable_entry(home, None, character)
    return replace(stage, roster=stage.roster | {character: entry})


def require_entry(table: AnyTable, character: str) -> None:
    """Refuses to discard a character that is only a token, which would stay on its map."""
    if character not in table.roster and (home := _home_of(table, character)):
        raise Refusal(f"Take that character's tokens off the map first: {home.shown_title}.")


def search(table: AnyTable, stage: AnyTable, seat: str | None, query: SearchRoster) -> RosterPage:
    """Returns the matching characters: the players' first, and then those on the map in view.

    A player is told nothing of folders or of other maps.
    """
    found = roster.listings(stage, seat)
    others = [] if seat else [each for each in _stages(table) if each.map_id != stage.map_id]
    copies: dict[str, list[PlacedCopy]] = {}
    for each in (stage, *others):
        title = None if each is stage else each.shown_title
        for token in each.fight.tokens.values():
            character = roster.character_of(token)
            copies.setdefault(character, []).append(PlacedCopy(token.name, token.owner, title))
            if not seat and character not in found:
                found[character] = replace(roster.listing_of(None, [token]), tokens=())
    folders = {} if seat else {key: e.folder for key, e in table.roster.items() if e.folder}
    words = query.search.casefold().split()

    def matches(key: str) -> bool:
        if query.target is not None:
            return key == query.target
        folder = folders.get(key, "")
        text = f"{found[key].name} {folder}".casefold()
        return query.folder in (None, folder) and all(word in text for word in words)

    def order(key: str) -> tuple[bool, bool, str]:
        listing = found[key]
        return not listing.owner, not listing.tokens, listing.name.casefold()

    keys, free = sorted(filter(matches, found), key=order), roster.free_heroes(table)
    rows = (
        RosterRow(
            key,
            found[key],
            folders.get(key, ""),
            found[key].owner in free,
            tuple(copies.get(key, ())),
        )
        for key in keys[: query.most]
    )
    return RosterPage(tuple(rows), len(keys), dict(sorted(Counter(folders.values()).items())))
