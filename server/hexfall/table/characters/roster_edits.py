"""Creates, edits, hands over and discards roster characters, and undoes those edits."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from hexfall.table import maps
from hexfall.table.characters import roster, sheet_merges
from hexfall.table.commands import (
    DiscardCharacter,
    FileCharacter,
    HandOver,
    RosterCommand,
    SaveCharacter,
    UndoEdit,
)
from hexfall.table.journal import changes
from hexfall.table.journal.apply_changes import apply_changes
from hexfall.table.state import AnyTable, RosterEdit, RosterEntry
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.events import Name, Reason, Refusal
from hexfall_rules.engine.fight import PublicToken, Token
from hexfall_rules.engine.parsing import normalise_keys
from hexfall_rules.values import as_json

MAX_CHARACTERS, MAX_PER_PLAYER = 2000, 50
MAX_CHANGES_LOGGED = 40
# These belong to a token on a map, not to a character.
PLACEMENT_FIELDS = {*PublicToken.__struct_fields__, "now"}.difference(roster.APPEARANCE_FIELDS)


def edit_roster(
    table: AnyTable,
    context: AnyContext,
    command: RosterCommand,
    journal: maps.Journal,
) -> tuple[AnyTable, RosterEdit | None]:
    seat = context.knowledge.seat
    before: RosterEntry | None
    after: RosterEntry | None
    match command:
        case SaveCharacter(target=None):
            _require_room(table, seat)
            character, before = _unused_id(table, context), None
            after = _created(table, seat, command)
        case SaveCharacter(target=str(character)):
            before = roster.editable_entry(table, seat, character)
            after = _saved(table, context, before, command)
        case HandOver(target=character, free=True):
            if command.seat is not None:
                raise Refusal("A character that is free to take has no seat.")
            before = roster.editable_entry(table, seat, character)
            is_unseated = before.owner and before.owner not in table.seats
            owner = before.owner if is_unseated else f"free-{table.seq + 1}"
            after = replace(before, owner=owner, is_offered=True)
        case FileCharacter(target=character):
            before = roster.editable_entry(table, seat, character)
            after = replace(before, folder=command.folder.strip())
        case HandOver(target=character):
            if command.seat is not None:
                table.require_player(command.seat)
            before = roster.editable_entry(table, seat, character)
            after = replace(before, owner=command.seat, is_offered=False)
        case DiscardCharacter(target=character):
            before, after = roster.editable_entry(table, seat, character), None
        case UndoEdit():
            character, before, after = _undone(table, seat, command, journal)
        case _:
            raise NotImplementedError(command)
    if isinstance(command, SaveCharacter) and command.from_file and after:
        after = replace(after, report=command.report, imported_by=seat)
    context.result["id"] = character
    if not (edit := _difference(before, after)):
        return table, None
    _log_edit(table, context, character, before, after)
    return put(table, context, character, before, after), RosterEdit(character, tuple(edit))


def _require_room(table: AnyTable, seat: str | None) -> None:
    if len(table.roster) >= MAX_CHARACTERS:
        raise Refusal(f"A roster holds at most {MAX_CHARACTERS} characters.")
    if seat and len(roster.listings(table, seat)) >= MAX_PER_PLAYER:
        raise Refusal(f"A player has at most {MAX_PER_PLAYER} characters.")


def _unused_id(table: AnyTable, context: AnyContext) -> str:
    number = context.dice.chance(10**6)
    while (character := f"character-{number:06}") in table.roster or character in context.tokens:
        number += 1
    return character


def _created(table: AnyTable, seat: str | None, command: SaveCharacter) -> RosterEntry:
    blank = RosterEntry({"name": "New character"}, seat)
    roster_entry = with_fields(table, blank, _fields(table, blank, command))
    token = roster_entry.token
    original = token if command.from_file else sheet_merges.original_of_handmade(token)
    return replace(roster_entry, original=original)


def _saved(
    table: AnyTable, context: AnyContext, roster_entry: RosterEntry, command: SaveCharacter
) -> RosterEntry:
    if command.revision not in (None, roster_entry.revision):
        raise Refusal("Somebody else has edited this character since you opened it.")
    fields = _fields(table, roster_entry, command)
    edited = with_fields(table, roster_entry, fields)
    if not command.from_file:
        return edited
    update = sheet_merges.updated(table, roster_entry, fields)
    context.result.update({"kept": update.kept, "replaced": update.replaced})
    original = (roster_entry.original or {}) | fields
    return with_fields(table, replace(roster_entry, original=original), update.token)


def _fields(table: AnyTable, roster_entry: RosterEntry, command: SaveCharacter) -> dict[str, Any]:
    written = normalise_keys(command.token)
    if misplaced := PLACEMENT_FIELDS.intersection(written):
        raise Refusal(f'"{min(misplaced)}" belongs to a token on the map, not to a character.')
    if "name" in written and not str(written["name"] or "").strip():
        raise Refusal("A character needs a name.")
    if isinstance(sheet := written.get("sheet"), dict):
        with_fields(table, roster_entry, written)  # first, so that an error names the character
        written["sheet"] = table.game.standard_sheet(sheet)
    return written


def with_fields(table: AnyTable, roster_entry: RosterEntry, fields: dict[str, Any]) -> RosterEntry:
    """Refuses fields that do not make a valid token."""
    edited = replace(roster_entry, token=roster_entry.token | fields)
    token = roster.as_token(table, edited)
    return replace(
        edited, token=edited.token | {key: getattr(token, key) for key in roster.APPEARANCE_FIELDS}
    )


def _undone(
    table: AnyTable, seat: str | None, command: UndoEdit, journal: maps.Journal
) -> tuple[str, RosterEntry | None, RosterEntry | None]:
    """Reverses one roster edit, unless a later edit changed the same values."""
    entry = journal(command.seq) if command.seq <= table.seq else None
    if not entry or not entry.edit or seat not in (None, entry.seat):
        raise Refusal("That is not an edit of yours.")
    character = entry.edit.character
    is_there = roster.roster_entry_of(table, character)
    roster_entry = roster.editable_entry(table, seat, character) if is_there else None
    document = {"entry": _plain(roster_entry)}
    for change in entry.edit.changes:
        if _at(document, change.path) != change.new:
            raise Refusal("That has been edited again since. Undo the later edit first.")
    document = apply_changes(document, changes.reverse_changes(entry.edit.changes))
    restored = msgspec.convert(document["entry"], RosterEntry | None)
    if restored:
        roster.as_token(table, restored)
    return character, roster_entry, restored


def _plain(roster_entry: RosterEntry | None) -> Any:
    """Returns the part of an entry that an edit records, and that its undo restores."""
    if not roster_entry:
        return None
    plain = as_json(replace(roster_entry, revision=0))
    del plain["has_copies"], plain["edited_at"]
    if not roster_entry.report:  # as in edits that were stored before reports were kept
        del plain["report"], plain["imported_by"]
    for name in ("folder", "is_offered"):  # likewise
        if not plain[name]:
            del plain[name]
    return plain


def _at(document: Any, path: tuple[str, ...]) -> Any:
    for key in path:
        document = document.get(key, UNSET) if isinstance(document, dict) else UNSET
    return document


def _difference(before: RosterEntry | None, after: RosterEntry | None) -> list[changes.Change]:
    return changes.diff({"entry": _plain(before)}, {"entry": _plain(after)})


def put(
    table: AnyTable,
    context: AnyContext,
    character: str,
    before: RosterEntry | None,
    after: RosterEntry | None,
) -> AnyTable:
    """Replaces or removes a character's entry, and updates its tokens on this map."""
    tokens = roster.tokens_of(table, character)
    if tokens and not after:
        raise Refusal("Take that character's tokens off the map first.")
    if context.fight.agenda and tokens:
        raise Refusal("An action is waiting for an answer. Save again when it is over.")
    # An entry keeps its position, or the journal would store the whole roster again.
    entries = dict(table.roster)
    if not after:
        del entries[character]
    else:
        entries[character] = _next_revision(table, before, after)
        if before and before.owner != after.owner:
            _hand_over(context, tokens, after.owner)
    table = roster.sync_with_roster(replace(table, fight=context.fight, roster=entries), context)
    if tokens:
        table.game.proceed(context)
    return replace(table, fight=context.fight)


def _hand_over(context: AnyContext, tokens: list[Token], owner: str | None) -> None:
    for token in tokens:
        stays = bool(token.owner) == bool(owner)
        side = token.side if stays else roster.default_side(context, owner)
        context.put(token, owner=owner, side=side)


def hand_over_on_inactive_maps(table: AnyTable, context: AnyContext, edit: RosterEdit) -> AnyTable:
    """If an edit gave a character to another player, gives them its tokens on the other maps."""
    if all(change.path != ("entry", "owner") for change in edit.changes):
        return table
    for map_id in table.maps:
        stage, trial = maps.open_map(table, map_id), context.trial()
        if tokens := roster.tokens_of(stage, edit.character):
            trial.fight = stage.fight
            _hand_over(trial, tokens, table.roster[edit.character].owner)
            table = maps.close_map(table, replace(stage, fight=trial.fight))
    return table


def _next_revision(table: AnyTable, before: RosterEntry | None, after: RosterEntry) -> RosterEntry:
    revision = table.seq + 1
    if not before:
        return replace(after, revision=revision)
    edited = {
        key: revision
        for key in before.token | after.token
        if (before.token.get(key) or None) != (after.token.get(key) or None)
    }
    return replace(
        after, revision=revision, has_copies=before.has_copies, edited_at=before.edited_at | edited
    )


def _log_edit(
    table: AnyTable,
    context: AnyContext,
    character: str,
    before: RosterEntry | None,
    after: RosterEntry | None,
) -> None:
    """Logs a roster edit, for only the GM and the character's player to read."""
    roster_entry = after or before
    assert roster_entry
    name = Name(character, roster_entry.token["name"], visible_only_to=roster_entry.owner or "")
    seat = context.knowledge.seat
    author = table.seats[seat].name if seat else "The GM"
    if not before or not after:
        verb, where = ("adds", "to") if after else ("discards", "from")
        context.log(f"{author} {verb} ", name, f" {where} the roster.", tone="gm")
    elif after.is_offered and (before.owner, before.is_offered) != (after.owner, True):
        context.log(f"{author} makes ", name, " free to take.", tone="gm")
    elif before.owner != after.owner:
        taker = table.seats.get(after.owner or "")
        context.log(
            f"{author} hands ", name, f" to {taker.name if taker else 'the GM'}.", tone="gm"
        )
    else:
        lines = list(_describe_changes(_difference(before, after)))[:MAX_CHANGES_LOGGED]
        why = [Reason((each,)) for each in lines]
        context.log(f"{author} edits ", name, ".", tone="gm", why=why)


def _describe_changes(edit: list[changes.Change]) -> Iterator[str]:
    for change in edit:
        if change.path[1] in ("original", "report", "imported_by"):
            continue
        what = change.path[-1].replace("_", " ")
        values = (change.old, change.new)
        if all(isinstance(value, int | float) or value is UNSET for value in values):
            old, new = ("as usual" if value is UNSET else str(value).lower() for value in values)
            yield f"{what}: {old} → {new}"
        else:
            yield f"{what}: changed"
