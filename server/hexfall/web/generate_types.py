"""Writes the page's TypeScript types from the Python ones. `make wire` runs it."""

import json
from typing import Any

from msgspec import NODEFAULT, inspect

from hexfall.games import GAMES
from hexfall.importers.maps.jobs import ImportProgress, MapPreview
from hexfall.table.messages import Snapshot, Update
from hexfall.table.replay import Replay
from hexfall.table.sheet_merges import OpenedCharacter
from hexfall.web.addresses import ServerAddresses
from hexfall.web.routes.api import Encounter, Invitation, Lobby, SeatInfo, StoredTables
from hexfall.web.routes.character_routes import ImportReport
from hexfall.web.routes.map_routes import MapReport
from hexfall.web.routes.replay_routes import Transcript
from hexfall_rules.board.board import Board
from hexfall_rules.engine.dice import DiceWanted
from hexfall_rules.engine.editor.table_tools import Measurement
from hexfall_rules.engine.views import ActionMenu, AttackPreview, MovePreview, TrajectoryPreview

HEADER = "// Generated from the server's types by `make wire`. Do not edit.\n"
SENT_TYPES = (
    DiceWanted,
    OpenedCharacter,
    ImportReport,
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
    ServerAddresses,
    Replay,
    Transcript,
    AttackPreview,
    ActionMenu,
    MovePreview,
    TrajectoryPreview,
    Measurement,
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
    declared: dict[Any, str] = {}
    games = (kind for game in GAMES.values() for kind in game.view_types)
    for shape in inspect.multi_type_info([*SENT_TYPES, *games]):
        _type_text(shape, declared)
    return "\n".join([HEADER, *sorted(declared.values())])


def _type_text(shape: inspect.Type, declared: dict[Any, str]) -> str:
    match shape:
        case inspect.UnionType() if base := _open_base(shape):
            return _type_text(inspect.type_info(base), declared)
        case inspect.UnionType():
            return " | ".join(_type_text(option, declared) for option in shape.types)
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, shape.values))
        case inspect.DictType():
            return f"Record<string, {_type_text(shape.value_type, declared)}>"
        case inspect.CollectionType():
            item = _type_text(shape.item_type, declared)
            return f"({item})[]" if "|" in item else f"{item}[]"
        case inspect.TupleType():
            return f"[{', '.join(_type_text(item, declared) for item in shape.item_types)}]"
        case inspect.StructType() | inspect.NamedTupleType():
            if shape.cls not in declared:
                declared[shape.cls] = _declare(shape, declared)
            return shape.cls.__name__
    return _PLAIN[type(shape)]


def _open_base(shape: inspect.UnionType) -> type | None:
    """Returns the base class of a union that grows, so that a new member changes no type here."""
    bases = {getattr(getattr(each, "cls", None), "sent_as", None) for each in shape.types}
    return bases.pop() if len(bases) == 1 else None


def _declare(shape: inspect.StructType | inspect.NamedTupleType, declared: dict[Any, str]) -> str:
    name = shape.cls.__name__
    if isinstance(shape, inspect.NamedTupleType):
        items = (f"{field.name}: {_type_text(field.type, declared)}" for field in shape.fields)
        return f"export type {name} = [{', '.join(items)}];\n"
    tag = "string" if getattr(shape.cls, "sent_as", None) is shape.cls else json.dumps(shape.tag)
    lines = [f"  {shape.tag_field}: {tag};\n"] if shape.tag else []
    for field in shape.fields:
        has_no_default = field.default is field.default_factory is NODEFAULT
        absent = not field.required and (
            has_no_default or shape.cls.__struct_config__.omit_defaults
        )
        lines.append(
            f"  {field.encode_name}{'?' if absent else ''}: {_type_text(field.type, declared)};\n"
        )
    return f"export interface {name} {{\n{''.join(lines)}}}\n"


if __name__ == "__main__":
    print(typescript(), end="")
