"""The roster: a table's characters, on or off the map, and the tokens that represent them.

A token that came from a scenario or from `add` is its own character. It gets a roster entry only
when it is edited, copied or removed.
"""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from itertools import count
from typing import Any

from msgspec.structs import replace

from hexfall.table.characters.sheet_merges import original_of_handmade
from hexfall.table.commands import Deploy
from hexfall.table.state import AnyTable, RosterEntry
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.heights import altitude_over
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.storey_paths import path_finder
from hexfall_rules.board.surfaces import level_beside
from hexfall_rules.engine import gm_edits
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import Token
from hexfall_rules.engine.relocation import as_if_at
from hexfall_rules.identity_cache import IdentityCache
from hexfall_rules.values import Value

APPEARANCE_FIELDS = ("name", "colour", "icon", "about", "portrait")
MAX_COPY_DISTANCE = 12
RECENT_IN_VIEW = 20

_OWNED_OR_RECENT: IdentityCache[list[str]] = IdentityCache(16)


class RosterListing(Value, frozen=True):
    name: str
    colour: str | None
    icon: str
    portrait: str
    owner: str | None
    revision: int
    tokens: tuple[str, ...]


def character_of(token: Token) -> str:
    return token.copy_of or token.id


def tokens_of(table: AnyTable, character: str) -> list[Token]:
    return [token for token in table.fight.tokens.values() if character_of(token) == character]


def _has_copies(roster_entry: RosterEntry | None, tokens: list[Token]) -> bool:
    return bool(roster_entry and roster_entry.has_copies) or any(token.copy_of for token in tokens)


def _owner(roster_entry: RosterEntry | None, tokens: list[Token]) -> str | None:
    """A character belongs to whoever has its only token.

    Once it has had copies, only `hand_over` gives it to a player, and it is the GM's while anybody
    else has one of its tokens.
    """
    owner = roster_entry.owner if roster_entry else None
    if _has_copies(roster_entry, tokens):
        return owner if all(token.owner == owner for token in tokens) else None
    return tokens[0].owner if tokens else owner


def roster_entry_of(table: AnyTable, character: str) -> RosterEntry | None:
    roster_entry, tokens = table.roster.get(character), tokens_of(table, character)
    if not roster_entry and tokens:
        looks = {key: getattr(tokens[0], key) for key in APPEARANCE_FIELDS}
        roster_entry = RosterEntry(looks | table.game.write_token(table.fight, tokens[0]))
    if not roster_entry:
        return None
    if not roster_entry.revision and roster_entry.original is None:
        roster_entry = replace(roster_entry, original=original_of_handmade(roster_entry.token))
    return replace(
        roster_entry,
        size=tokens[0].natural_size if tokens else roster_entry.size,
        owner=_owner(roster_entry, tokens),
        has_copies=_has_copies(roster_entry, tokens),
    )


def hides_notes(table: AnyTable, token: Token, seat: str | None) -> bool:
    """Whether a seat that knows this token's sheet is still not to read the notes on it."""
    roster_entry = table.roster.get(character_of(token))
    return bool(
        seat and roster_entry and seat != roster_entry.owner and _has_copies(roster_entry, [token])
    )


def editable_entry(table: AnyTable, seat: str | None, character: str) -> RosterEntry:
    """Returns an entry that the seat may edit. Another seat's is refused as if it did not exist."""
    roster_entry = roster_entry_of(table, character)
    if not roster_entry or seat not in (None, roster_entry.owner):
        raise Refusal(f'You have no character "{character}".')
    return roster_entry


def with_roster_entry(table: AnyTable, token_or_character: str) -> AnyTable:
    """Returns the table with a roster entry for this character, which outlasts its tokens."""
    token = table.fight.tokens.get(token_or_character)
    character = character_of(token) if token else token_or_character
    roster_entry, stored = roster_entry_of(table, character), table.roster.get(character)
    if roster_entry and stored and roster_entry.has_copies:
        roster_entry = replace(roster_entry, owner=stored.owner)
    return replace(table, roster=table.roster | {character: roster_entry})


def listing_of(roster_entry: RosterEntry | None, tokens: list[Token]) -> RosterListing:
    name, colour, icon, _, portrait = (
        roster_entry.token[key] if roster_entry else getattr(tokens[0], key)
        for key in APPEARANCE_FIELDS
    )
    ids = tuple(token.id for token in tokens)
    revision = roster_entry.revision if roster_entry else 0
    return RosterListing(name, colour, icon, portrait, _owner(roster_entry, tokens), revision, ids)


def _listings(table: AnyTable, seat: str | None, wanted: Iterable[str]) -> dict[str, RosterListing]:
    """Lists these characters and those on the map, as far as the seat may edit them."""
    on_map: dict[str, list[Token]] = {character: [] for character in wanted}
    for token in table.fight.tokens.values():
        on_map.setdefault(character_of(token), []).append(token)
    return {
        character: listing_of(table.roster.get(character), tokens)
        for character, tokens in on_map.items()
        if seat is None or seat == _owner(table.roster.get(character), tokens)
    }


def listings(table: AnyTable, seat: str | None) -> dict[str, RosterListing]:
    """Lists every character that a seat may edit."""
    return _listings(table, seat, owned_or_recent(table) if seat else table.roster)


def listings_in_view(table: AnyTable, seat: str | None) -> dict[str, RosterListing]:
    """Lists those that a seat is sent unasked. The GM has to search for the rest."""
    return _listings(table, seat, owned_or_recent(table))


def owned_or_recent(table: AnyTable) -> Iterable[str]:
    """Returns the ids of the entries that have an owner, and of the latest to be edited."""
    entries = table.roster
    if len(entries) <= RECENT_IN_VIEW:
        return entries

    def find() -> list[str]:
        recent = set(nlargest(RECENT_IN_VIEW, entries, key=lambda key: entries[key].revision))
        return [key for key, entry in entries.items() if entry.owner or key in recent]

    return _OWNED_OR_RECENT.get((entries,), find)


def as_token(table: AnyTable, roster_entry: RosterEntry, **placing: Any) -> Token:
    written = {"id": roster_entry.token["name"], "at": [0, 0]} | roster_entry.token | placing
    token: Token = table.game.read_token(table.fight, written)
    return replace(token, revision=roster_entry.revision)


def sync_with_roster(table: AnyTable, context: AnyContext) -> AnyTable:
    """Updates each token to match its roster entry, after an edit or an undo."""
    context.fight = table.fight
    for token in table.fight.tokens.values():
        roster_entry = table.roster.get(character_of(token))
        if roster_entry and roster_entry.revision != token.revision:
            edited = as_token(table, roster_entry, **_set_on_token(table, roster_entry, token))
            appearance = {key: getattr(edited, key) for key in APPEARANCE_FIELDS}
            if token.copy_of:
                appearance["name"] = _numbered(edited.name, token.name.rpartition(" ")[2])
            updated = context.put(token, **appearance, revision=roster_entry.revision)
            table.game.replace_sheet(context, updated, edited)
    return replace(table, fight=context.fight)


def _set_on_token(table: AnyTable, roster_entry: RosterEntry, token: Token) -> dict[str, Any]:
    """The token's own values beside its sheet, but for those that an edit has since changed."""
    return {
        key: value
        for key, value in table.game.write_token(table.fight, token).items()
        if key != "sheet" and roster_entry.edited_at.get(key, -1) <= token.revision
    }


def _numbered(name: str, number: object) -> str:
    return f"{name[:90]} {str(number)[:9]}"


def deploy(table: AnyTable, context: AnyContext, command: Deploy) -> AnyTable:
    """Puts a character on the map: as itself if it is not there yet, or else as numbered copies.

    The tokens go into the context, and the table that it returns has the new roster.
    """
    roster_entry = editable_entry(table, None, command.target)
    is_itself = command.count == 1 and not tokens_of(table, command.target)
    taken = {token.name for token in context.tokens.values()}
    first = 2 if roster_entry.token["name"] in taken else 1
    names = (
        name
        for n in count(first)
        if (name := _numbered(roster_entry.token["name"], n)) not in taken
    )
    places: list[Hex] = []
    size = roster_entry.size
    for cell in free_hexes(context, context.on_map(command.at), size, command.altitude):
        if len(places) < command.count and all(cell.steps_to(other) >= size for other in places):
            places.append(cell)
    if len(places) < command.count:
        raise Refusal(f"There is room there for only {len(places)}.")
    side = default_side(context, roster_entry.owner) if command.side is None else command.side
    for at in places:
        token_id = command.target if is_itself else gm_edits.unused_id(context)
        token = as_token(
            table, roster_entry, id=token_id, at=list(at), side=side, hidden=command.hidden
        )
        level = level_beside(
            context.board, at, context.board.elevation(command.at) + command.altitude
        )
        if altitude := altitude_over(context.board, at, level):
            token = as_if_at(token, at, altitude)
        if not is_itself:
            token = replace(token, name=next(names), copy_of=command.target)
        gm_edits.add(context, replace(token, owner=roster_entry.owner, size=size))
    if not context.fight.agenda:
        table.game.proceed(context)
    table = with_roster_entry(table, command.target)
    if is_itself:
        return table
    copied = replace(table.roster[command.target], has_copies=True)
    return replace(table, roster=table.roster | {command.target: copied})


def default_side(context: AnyContext, owner: str | None) -> str:
    """Returns the side of the other players' characters, or of the GM's if there is no owner.

    A side that is named after one of the GM's tokens is passed over, since players are sent it.
    """
    tokens = (token for token in context.tokens.values() if token.owner or token.side != token.id)
    friends = (token.side for token in tokens if token.side and bool(token.owner) == bool(owner))
    return str(next(friends, "heroes" if owner else "villains"))


def free_hexes(
    context: AnyContext, around: Hex, size: int = 1, altitude: float = 0
) -> Iterator[Hex]:
    """Yields free hexes, nearest first, that are on the same side of any wall."""
    board, body = context.board, Figure("", around, altitude, size=size)
    near = path_finder(board, lambda _: [], body).reach(MAX_COPY_DISTANCE)
    has_room = path_finder(board, context.fight.crowd(), body).can_stop_at
    free = (cell for cell in near if has_room(cell))
    return (c for c in free if not board.object_at(c, level_beside(board, c, body.feet(board))))


def free_heroes(table: AnyTable) -> dict[str, list[dict[str, Any]]]:
    """Returns the names and looks of the heroes at each seat that has no player.

    They are visible on the map, or the GM has offered them from the roster.
    """
    found: dict[str, list[dict[str, Any]]] = {}
    for token in table.fight.tokens.values():
        if token.owner and token.owner not in table.seats and not token.hidden:
            looks = {key: getattr(token, key) for key in APPEARANCE_FIELDS}
            found.setdefault(token.owner, []).append(looks)
    for key in owned_or_recent(table):
        entry = table.roster[key]
        is_free = entry.is_offered and entry.owner not in table.seats
        if entry.owner and is_free and not tokens_of(table, key):
            found.setdefault(entry.owner, []).append(entry.token)
    return found
