"""Writes the page's TypeScript types from the Python ones. `make wire` runs it."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, get_type_hints

from msgspec import NODEFAULT, inspect

from hexfall.games import GAMES, AnyGame
from hexfall.importers.maps.jobs import ImportProgress, MapPreview
from hexfall.notebook.reader import NotebookOverview, PageListing
from hexfall.scenarios.table_rehearsal import RehearsalProgress
from hexfall.store.seat_requests import SeatRequest
from hexfall.table.characters.experience import PartyExperience
from hexfall.table.characters.roster_search import RosterPage
from hexfall.table.characters.sheet_merges import OpenedCharacter
from hexfall.table.characters.sheet_reading import ShownSheet
from hexfall.table.commands import (
    Envelope,
    ReadCharacter,
    ReadExperience,
    ReadSheet,
    SearchRoster,
    SummariseSheet,
    command_types,
)
from hexfall.table.journal.replay import Replay
from hexfall.table.messages import Snapshot, Update
from hexfall.web.addresses import ServerAddresses
from hexfall.web.routes.character_routes import ConversionOffer, ImportReport, UpdateOffer
from hexfall.web.routes.library_routes import LibraryContents
from hexfall.web.routes.lobby_routes import (
    Encounter,
    Invitation,
    Lobby,
    Returning,
    SeatInfo,
    StoredTables,
)
from hexfall.web.routes.map_routes import MapReport
from hexfall.web.routes.notebook_routes import SaveAnswer
from hexfall.web.routes.posting_routes import PostingStatus
from hexfall.web.routes.replay_routes import Transcript
from hexfall.web.routes.sharing_routes import SharingStatus
from hexfall_rules.board.board import Board
from hexfall_rules.engine.commands import Command, Query
from hexfall_rules.engine.dice import DiceWanted

HEADER = "// Generated from the server's types by `make wire`. Do not edit.\n"
SENT_TYPES = (
    DiceWanted,
    ImportReport,
    ConversionOffer,
    UpdateOffer,
    LibraryContents,
    ImportProgress,
    MapPreview,
    MapReport,
    Snapshot,
    Update,
    Board,
    Lobby,
    StoredTables,
    Encounter,
    Invitation,
    SeatInfo,
    Returning,
    SeatRequest,
    ServerAddresses,
    SharingStatus,
    Replay,
    Transcript,
    PostingStatus,
    NotebookOverview,
    PageListing,
    SaveAnswer,
    RehearsalProgress,
)

_PLAIN = {
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "string",  # in base64
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.AnyType: "unknown",
}


def typescript() -> str:
    """Returns the text of `wire.ts`."""
    declared: dict[Any, str] = {}
    sent, received = _Writer(declared), _Writer(declared, is_input=True)
    games = (kind for game in GAMES.values() for kind in game.view_types)
    for shape in inspect.multi_type_info([*SENT_TYPES, *games]):
        sent.type_text(shape)
    received.type_text(inspect.type_info(Envelope))

    commands: set[str] = set()
    queries: set[str] = set()
    answers: dict[str, set[str]] = defaultdict(set)
    for game in GAMES.values():
        for verb, kind in command_types(game).items():
            if issubclass(kind, Query):
                queries.add(received.command_text(kind))
                answers[verb].add(sent.type_text(inspect.type_info(_answer_type(game, kind))))
            else:
                commands.add(received.command_text(kind))
    answer_fields = (f"{verb}: {' | '.join(sorted(answers[verb]))}" for verb in sorted(answers))
    return "\n".join(
        [
            HEADER,
            *sorted(declared.values()),
            _union("Command", commands),
            _union("Query", queries),
            _interface("Answers", answer_fields),
        ]
    )


def _answer_type(game: AnyGame, query: type[Query]) -> Any:
    """Returns the type of a query's answer, which is the return type of its handler."""
    if query is SearchRoster:
        return RosterPage
    if query is ReadExperience:
        return PartyExperience
    if query is ReadSheet:
        return ShownSheet
    if query is ReadCharacter:
        return OpenedCharacter
    handler: Callable[..., Any]
    handler = game.summarise_sheet if query is SummariseSheet else game.handlers()[query]
    return get_type_hints(handler)["return"]


def _union(name: str, members: Iterable[str]) -> str:
    lines = "".join(f"\n  | {member}" for member in sorted(members))
    return f"export type {name} ={lines};\n"


def _interface(name: str, fields: Iterable[str]) -> str:
    lines = "".join(f"  {field};\n" for field in fields)
    return f"export interface {name} {{\n{lines}}}\n"


class _Writer:
    """Writes types as TypeScript, and adds those that have names to `declared`.

    The page may leave out any field that has a default, but the server usually sends it. So a
    struct that the server reads is declared separately, with `Input` after its name.
    """

    def __init__(self, declared: dict[Any, str], is_input: bool = False) -> None:
        self.declared = declared
        self.is_input = is_input

    def command_text(self, kind: type[Command]) -> str:
        shape = inspect.type_info(kind)
        assert isinstance(shape, inspect.StructType)
        fields = [f"do: {json.dumps(shape.tag)}", *self._fields(shape, omits_defaults=True)]
        return f"{{ {'; '.join(fields)} }}"

    def type_text(self, shape: inspect.Type) -> str:
        match shape:
            case inspect.UnionType() if base := _open_base(shape):
                return self.type_text(inspect.type_info(base))
            case inspect.UnionType():
                return " | ".join(map(self.type_text, shape.types))
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, shape.values))
            case inspect.DictType():
                return f"Record<string, {self.type_text(shape.value_type)}>"
            case inspect.CollectionType():
                item = self.type_text(shape.item_type)
                return f"({item})[]" if "|" in item else f"{item}[]"
            case inspect.TupleType():
                return f"[{', '.join(map(self.type_text, shape.item_types))}]"
            case inspect.TypedDictType():
                return f"{{ {'; '.join(self._fields(shape, omits_defaults=True))} }}"
            case inspect.NamedTupleType():
                return self._declare_tuple(shape)
            case inspect.StructType():
                return self._declare_struct(shape)
        return _PLAIN[type(shape)]

    def _declare_tuple(self, shape: inspect.NamedTupleType) -> str:
        name = shape.cls.__name__
        items = (f"{field.name}: {self.type_text(field.type)}" for field in shape.fields)
        self.declared[shape.cls] = f"export type {name} = [{', '.join(items)}];\n"
        return name

    def _declare_struct(self, shape: inspect.StructType) -> str:
        name = shape.cls.__name__ + ("Input" if self.is_input else "")
        if (shape.cls, name) not in self.declared:
            fields = self._fields(shape, self.is_input or shape.cls.__struct_config__.omit_defaults)
            if shape.tag and not self.is_input:
                is_open = getattr(shape.cls, "sent_as", None) is shape.cls
                tag = "string" if is_open else json.dumps(shape.tag)
                fields.insert(0, f"{shape.tag_field}: {tag}")
            self.declared[shape.cls, name] = _interface(name, fields)
        return name

    def _fields(
        self, shape: inspect.StructType | inspect.TypedDictType, omits_defaults: bool
    ) -> list[str]:
        lines = []
        for field in shape.fields:
            has_no_default = field.default is field.default_factory is NODEFAULT
            is_optional = not field.required and (has_no_default or omits_defaults)
            mark = "?" if is_optional else ""
            lines.append(f"{field.encode_name}{mark}: {self.type_text(field.type)}")
        return lines


def _open_base(shape: inspect.UnionType) -> type | None:
    """Returns the base class of a union that grows, so that a new member changes no type here."""
    bases = {getattr(getattr(each, "cls", None), "sent_as", None) for each in shape.types}
    return bases.pop() if len(bases) == 1 else None


if __name__ == "__main__":
    print(typescript(), end="")
