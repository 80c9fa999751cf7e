"""Making, editing, handing over and discarding characters, and undoing any of that."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from hexfall.table import changes, roster, sheet_merges
from hexfall.table.commands import DiscardCharacter, HandOver, Paperwork, SaveCharacter, UndoEdit
from hexfall.table.state import AnyTable, Dossier, Edited, Entry
from hexfall_rules.play.events import Name, Reason, Refusal
from hexfall_rules.play.fight import Piece
from hexfall_rules.play.reading import keywords
from hexfall_rules.play.scene import AnyScene

MOST_CHARACTERS, MOST_FOR_A_PLAYER = 2000, 50
MOST_CHANGES_TOLD = 40
# These belong to a token on a map, not to a character.
PLACING = {*Piece.__struct_fields__, "now"}.difference(roster.LOOKS)


def file(
    table: AnyTable, scene: AnyScene, command: Paperwork, journal: Callable[[int], Entry]
) -> tuple[AnyTable, Edited | None]:
    seat = scene.knowledge.seat
    before: Dossier | None
    after: Dossier | None
    match command:
        case SaveCharacter(target=None):
            _require_room(table, seat)
            character, before = _unused_id(table, scene), None
            after = _created(table, seat, command)
        case SaveCharacter(target=str(character)):
            before = roster.editable(table, seat, character)
            after = _saved(table, scene, before, command)
        case HandOver(target=character):
            if command.seat is not None:
                table.require_player(command.seat)
            before = roster.editable(table, seat, character)
            after = replace(before, owner=command.seat)
        case DiscardCharacter(target=character):
            before, after = roster.editable(table, seat, character), None
        case UndoEdit():
            character, before, after = _undone(table, seat, command, journal)
        case _:
            raise NotImplementedError(command)
    scene.result["id"] = character
    if not (edit := _difference(before, after)):
        return table, None
    return _put(table, scene, character, before, after), Edited(character, tuple(edit))


def _require_room(table: AnyTable, seat: str | None) -> None:
    if len(table.roster) >= MOST_CHARACTERS:
        raise Refusal(f"A roster holds at most {MOST_CHARACTERS} characters.")
    if seat and len(roster.listings(table, seat)) >= MOST_FOR_A_PLAYER:
        raise Refusal(f"A player has at most {MOST_FOR_A_PLAYER} characters.")


def _unused_id(table: AnyTable, scene: AnyScene) -> str:
    number = scene.dice.chance(10**6)
    while (character := f"character-{number:06}") in table.roster or character in scene.tokens:
        number += 1
    return character


def _created(table: AnyTable, seat: str | None, command: SaveCharacter) -> Dossier:
    dossier = _with_fields(table, Dossier({"name": "New character"}, seat), _fields(command))
    token = dossier.token
    original = token if command.from_file else sheet_merges.original_of_handmade(token)
    return replace(dossier, original=original)


def _saved(table: AnyTable, scene: AnyScene, dossier: Dossier, command: SaveCharacter) -> Dossier:
    if command.revision not in (None, dossier.revision):
        raise Refusal("Somebody else has edited this character since you opened it.")
    fields = _fields(command)
    edited = _with_fields(table, dossier, fields)
    if not command.from_file:
        return edited
    update = sheet_merges.updated(table, dossier, fields)
    scene.result.update(kept=update.kept, replaced=update.replaced)
    original = (dossier.original or {}) | fields
    return _with_fields(table, replace(dossier, original=original), update.token)


def _fields(command: SaveCharacter) -> dict[str, Any]:
    written = keywords(command.token)
    if misplaced := PLACING.intersection(written):
        raise Refusal(f'"{min(misplaced)}" belongs to a token on the map, not to a character.')
    if "name" in written and not str(written["name"] or "").strip():
        raise Refusal("A character needs a name.")
    return written


def _with_fields(table: AnyTable, dossier: Dossier, fields: dict[str, Any]) -> Dossier:
    """Refuses fields that do not make a valid token."""
    edited = replace(dossier, token=dossier.token | fields)
    token = roster.as_token(table, edited)
    return replace(edited, token=edited.token | {key: getattr(token, key) for key in roster.LOOKS})


def _undone(
    table: AnyTable, seat: str | None, command: UndoEdit, journal: Callable[[int], Entry]
) -> tuple[str, Dossier | None, Dossier | None]:
    """Takes back only what that edit changed, and only if no later edit changed the same."""
    entry = journal(command.seq) if command.seq <= table.seq else None
    if not entry or not entry.edit or seat not in (None, entry.seat):
        raise Refusal("That is not an edit of yours.")
    character = entry.edit.character
    is_there = roster.dossier_of(table, character)
    dossier = roster.editable(table, seat, character) if is_there else None
    document = {"dossier": _plain(dossier)}
    for change in entry.edit.changes:
        if _at(document, change.path) != change.new:
            raise Refusal("That has been edited again since. Undo the later edit first.")
        changes.apply(document, [change.reversed()])
    restored = msgspec.convert(document["dossier"], Dossier | None)
    if restored:
        roster.as_token(table, restored)
    return character, dossier, restored


def _plain(dossier: Dossier | None) -> Any:
    """What an edit records, and its undo restores. Older entries have none of the later fields."""
    if not dossier:
        return None
    plain = msgspec.json.decode(msgspec.json.encode(replace(dossier, revision=0)))
    del plain["has_copies"], plain["edited_at"]
    return {key: value for key, value in plain.items() if key != "original" or value is not None}


def _at(document: Any, path: tuple[str, ...]) -> Any:
    for key in path:
        document = document.get(key, UNSET) if isinstance(document, dict) else UNSET
    return document


def _difference(before: Dossier | None, after: Dossier | None) -> list[changes.Change]:
    return changes.between({"dossier": _plain(before)}, {"dossier": _plain(after)})


def _put(
    table: AnyTable, scene: AnyScene, character: str, before: Dossier | None, after: Dossier | None
) -> AnyTable:
    tokens = roster.tokens_of(table, character)
    if tokens and not after:
        raise Refusal("Take that character's tokens off the map first.")
    if scene.fight.agenda and tokens:
        raise Refusal("An action is waiting for an answer. Save again when it is over.")
    dossiers = {key: dossier for key, dossier in table.roster.items() if key != character}
    if after:
        dossiers[character] = _next_revision(table, before, after)
        for token in tokens if before and before.owner != after.owner else ():
            stays = bool(token.owner) == bool(after.owner)
            side = token.side if stays else roster.usual_side(scene, after.owner)
            scene.put(token, owner=after.owner, side=side)
    _tell(table, scene, character, before, after)
    table = roster.dressed(replace(table, fight=scene.fight, roster=dossiers), scene)
    if tokens:
        table.game.proceed(scene)
    return replace(table, fight=scene.fight)


def _next_revision(table: AnyTable, before: Dossier | None, after: Dossier) -> Dossier:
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


def _tell(
    table: AnyTable, scene: AnyScene, character: str, before: Dossier | None, after: Dossier | None
) -> None:
    """Only the GM and the character's player read of it."""
    dossier = after or before
    assert dossier
    name = Name(character, dossier.token["name"], hidden_from_all_but=dossier.owner or "")
    seat = scene.knowledge.seat
    author = table.seats[seat].name if seat else "The GM"
    if not before or not after:
        verb, where = ("adds", "to") if after else ("discards", "from")
        scene.tell(f"{author} {verb} ", name, f" {where} the roster.", tone="gm")
    elif before.owner != after.owner:
        taker = table.seats.get(after.owner or "")
        scene.tell(f"{author} hands ", name, f" to {taker.name if taker else 'the GM'}.", tone="gm")
    else:
        told = list(_spoken(_difference(before, after)))[:MOST_CHANGES_TOLD]
        scene.tell(f"{author} edits ", name, ".", tone="gm", why=[Reason((each,)) for each in told])


def _spoken(edit: list[changes.Change]) -> Iterator[str]:
    for change in edit:
        if change.path[1] == "original":
            continue
        what = change.path[-1].replace("_", " ")
        values = (change.old, change.new)
        if all(isinstance(value, int | float) or value is UNSET for value in values):
            old, new = ("as usual" if value is UNSET else str(value).lower() for value in values)
            yield f"{what}: {old} → {new}"
        else:
            yield f"{what}: changed"
