"""The roster: a table's characters, on the map or off it, and the tokens that stand for them.

A token that came from a scenario or from `add` is its own character. It gets a dossier of its own
only when it is edited, copied or removed.
"""

from collections.abc import Iterator
from itertools import count
from typing import Any

from msgspec.structs import replace

from hexfall.table.commands import Deploy
from hexfall.table.sheet_merges import original_of_handmade
from hexfall.table.state import AnyTable, Dossier
from hexfall_rules.board.board import Body
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.paths import Mover
from hexfall_rules.play import edits
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.fight import Token
from hexfall_rules.play.scene import AnyScene
from hexfall_rules.values import Value

LOOKS = ("name", "colour", "icon", "about", "portrait")
FARTHEST_COPY = 12


class Listing(Value, frozen=True):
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


def _has_copies(dossier: Dossier | None, tokens: list[Token]) -> bool:
    return bool(dossier and dossier.has_copies) or any(token.copy_of for token in tokens)


def _owner(dossier: Dossier | None, tokens: list[Token]) -> str | None:
    """A character belongs to whoever has its only token.

    Once it has had copies, only `hand_over` gives it to a player, and it is the GM's while anybody
    else has one of its tokens.
    """
    owner = dossier.owner if dossier else None
    if _has_copies(dossier, tokens):
        return owner if all(token.owner == owner for token in tokens) else None
    return tokens[0].owner if tokens else owner


def dossier_of(table: AnyTable, character: str) -> Dossier | None:
    dossier, tokens = table.roster.get(character), tokens_of(table, character)
    if not dossier and tokens:
        looks = {key: getattr(tokens[0], key) for key in LOOKS}
        dossier = Dossier(looks | table.game.write_token(table.fight, tokens[0]))
    if not dossier:
        return None
    if not dossier.revision and dossier.original is None:
        dossier = replace(dossier, original=original_of_handmade(dossier.token))
    return replace(
        dossier,
        size=tokens[0].size if tokens else dossier.size,
        owner=_owner(dossier, tokens),
        has_copies=_has_copies(dossier, tokens),
    )


def hides_notes(table: AnyTable, token: Token, seat: str | None) -> bool:
    """Whether a seat that knows this token's sheet is still not to read the notes on it."""
    dossier = table.roster.get(character_of(token))
    return bool(seat and dossier and seat != dossier.owner and _has_copies(dossier, [token]))


def editable(table: AnyTable, seat: str | None, character: str) -> Dossier:
    """Somebody else's is refused in the same words as one that is not there."""
    dossier = dossier_of(table, character)
    if not dossier or seat not in (None, dossier.owner):
        raise Refusal(f'You have no character "{character}".')
    return dossier


def enrolled(table: AnyTable, token_or_character: str) -> AnyTable:
    """With a dossier of this character as it is now, to outlast its tokens."""
    token = table.fight.tokens.get(token_or_character)
    character = character_of(token) if token else token_or_character
    dossier, stored = dossier_of(table, character), table.roster.get(character)
    if dossier and stored and dossier.has_copies:
        dossier = replace(dossier, owner=stored.owner)
    return replace(table, roster=table.roster | {character: dossier})


def listings(table: AnyTable, seat: str | None) -> dict[str, Listing]:
    on_map: dict[str, list[Token]] = {character: [] for character in table.roster}
    for token in table.fight.tokens.values():
        on_map.setdefault(character_of(token), []).append(token)
    found = {}
    for character, tokens in on_map.items():
        dossier = table.roster.get(character)
        if seat is None or seat == _owner(dossier, tokens):
            name, colour, icon, _, portrait = (
                dossier.token[key] if dossier else getattr(tokens[0], key) for key in LOOKS
            )
            ids, revision = tuple(token.id for token in tokens), dossier.revision if dossier else 0
            found[character] = Listing(
                name, colour, icon, portrait, _owner(dossier, tokens), revision, ids
            )
    return found


def as_token(table: AnyTable, dossier: Dossier, **placing: Any) -> Token:
    written = {"id": dossier.token["name"], "at": [0, 0]} | dossier.token | placing
    token: Token = table.game.read_token(table.fight, written)
    return replace(token, revision=dossier.revision)


def dressed(table: AnyTable, scene: AnyScene) -> AnyTable:
    """Brings each token up to its dossier, after an edit or an undo."""
    scene.fight = table.fight
    for token in table.fight.tokens.values():
        dossier = table.roster.get(character_of(token))
        if dossier and dossier.revision != token.revision:
            like = as_token(table, dossier, **_set_on_token(table, dossier, token))
            looks = {key: getattr(like, key) for key in LOOKS}
            if token.copy_of:
                looks["name"] = _numbered(like.name, token.name.rpartition(" ")[2])
            table.game.redress(scene, scene.put(token, **looks, revision=dossier.revision), like)
    return replace(table, fight=scene.fight)


def _set_on_token(table: AnyTable, dossier: Dossier, token: Token) -> dict[str, Any]:
    """The token's own values beside its sheet, but for those that an edit has since changed."""
    return {
        key: value
        for key, value in table.game.write_token(table.fight, token).items()
        if key != "sheet" and dossier.edited_at.get(key, -1) <= token.revision
    }


def _numbered(name: str, number: object) -> str:
    return f"{name[:90]} {str(number)[:9]}"


def deploy(table: AnyTable, scene: AnyScene, command: Deploy) -> AnyTable:
    """One that is not yet on the map goes on as itself. Otherwise each is a numbered copy.

    The tokens go into the scene, and the table that it returns has the new roster.
    """
    dossier = editable(table, None, command.target)
    is_itself = command.count == 1 and not tokens_of(table, command.target)
    taken = {token.name for token in scene.tokens.values()}
    first = 1 + (dossier.token["name"] in taken)
    names = (
        name for n in count(first) if (name := _numbered(dossier.token["name"], n)) not in taken
    )
    places: list[Hex] = []
    for cell in free_hexes(scene, scene.on_map(command.at), dossier.size):
        if len(places) < command.count and all(cell.steps_to(p) >= dossier.size for p in places):
            places.append(cell)
    if len(places) < command.count:
        raise Refusal(f"There is room there for only {len(places)}.")
    side = command.side or usual_side(scene, dossier.owner)
    for at in places:
        token_id = command.target if is_itself else edits.unused_id(scene)
        token = as_token(table, dossier, id=token_id, at=list(at), side=side, hidden=command.hidden)
        if not is_itself:
            token = replace(token, name=next(names), copy_of=command.target)
        edits.add(scene, replace(token, owner=dossier.owner, size=dossier.size))
    if not scene.fight.agenda:
        table.game.proceed(scene)
    table = enrolled(table, command.target)
    if is_itself:
        return table
    copied = replace(table.roster[command.target], has_copies=True)
    return replace(table, roster=table.roster | {command.target: copied})


def usual_side(scene: AnyScene, owner: str | None) -> str:
    """That of the other players' characters, or of the GM's.

    A side that is named after one of the GM's tokens is passed over, since players are sent it.
    """
    tokens = (token for token in scene.tokens.values() if token.owner or token.side != token.id)
    friends = (token.side for token in tokens if bool(token.owner) == bool(owner))
    return str(next(friends, "heroes" if owner else "villains"))


def free_hexes(scene: AnyScene, around: Hex, size: int = 1) -> Iterator[Hex]:
    """Nearest first, and on the same side of any wall."""
    body = Body("", around, size=size)
    near = Mover(scene.board, lambda _: [], body).reach(FARTHEST_COPY)
    has_room = Mover(scene.board, scene.fight.crowd(), body).can_stop_at
    return (cell for cell in near if has_room(cell) and not scene.board.object_at(cell))
