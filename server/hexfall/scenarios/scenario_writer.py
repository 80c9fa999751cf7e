"""Writes a map, with all that is on it, as a scenario file."""

from collections import defaultdict
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from hexfall.images import map_tiles
from hexfall.scenarios.scenario_reader import JsonObject
from hexfall.scenarios.token_serialization import write_token
from hexfall.table.state import AnyTable, rebuild_table
from hexfall_rules.board.board import Board
from hexfall_rules.board.features import Ground
from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.action_context import ActionContext, AnyContext
from hexfall_rules.engine.commands import EndCombat
from hexfall_rules.engine.dice import Dice
from hexfall_rules.engine.relocation import as_if_at
from hexfall_rules.engine.visibility.knowledge import EVERYTHING
from hexfall_rules.values import fields_of


def scenario_of(table: AnyTable) -> JsonObject:
    """Returns a table as a scenario document. Pictures are referred to by id, and not included."""
    fight = _out_of_combat(table)
    exactly = {key: value for key in fight.exported_fields if (value := getattr(fight, key))}
    return {
        "title": table.title,
        "ruleset": table.ruleset,
        "options": fight.options,
        "map": _map(fight.board) | ({"revealed": fight.revealed} if fight.revealed else {}),
        "tokens": [write_token(table.game, fight, token) for token in fight.tokens.values()],
    } | ({"exactly": exactly} if exactly else {})


def scenario_file(
    bare: bytes, portraits: dict[str, bytes], tiles: dict[str, map_tiles.Tiles]
) -> bytes:
    """Returns a scenario file. `bare` is the table as JSON, and `tiles` are by picture id."""
    table = rebuild_table(msgspec.json.decode(bare))
    pictures = dict(portraits)
    for picture in table.fight.board.pictures:
        if own := tiles.get(picture.id):
            pictures[picture.id] = map_tiles.stitch_tiles((picture.width, picture.height), own)
    written = scenario_of(table) | ({"pictures": pictures} if pictures else {})
    # One item on each line is readable, and keeps the file under the size limit.
    return _format_json(msgspec.to_builtins(written), depth=0).encode() + b"\n"


def _out_of_combat(table: AnyTable) -> Any:
    """Returns the fight without its clock. Tokens keep the conditions that ending combat clears."""
    fight = replace(table.fight, agenda=(), manual_dice={})
    if not table.game.show_clock(fight, EVERYTHING):
        return fight
    # The combat is ended with everybody on the ground, so that exporting makes nobody fall.
    grounded = {key: as_if_at(token, token.at, 0.0) for key, token in fight.tokens.items()}
    context: AnyContext = ActionContext(replace(fight, tokens=grounded), Dice(lambda _: 0))
    table.game.handlers()[EndCombat](context, EndCombat())
    tokens = {
        key: table.game.with_conditions_of(replace(token, now=context.tokens[key].now), token)
        for key, token in fight.tokens.items()
    }
    return replace(context.fight, tokens=tokens)


def _map(board: Board) -> JsonObject:
    alike: defaultdict[Ground, list[Hex]] = defaultdict(list)
    for key, ground in board.ground.items():
        alike[ground].append(Hex.from_key(key))
    return asdict(board) | {
        "walls": list(map(_without_defaults, board.walls.values())),
        "objects": list(map(_without_defaults, board.objects.values())),
        "floors": list(map(_without_defaults, board.floors.values())),
        "lights": list(map(_without_defaults, board.lights.values())),
        "drawings": list(map(_without_defaults, board.drawings.values())),
        "ground": [asdict(ground) | {"hexes": hexes} for ground, hexes in alike.items()],
    }


def _without_defaults(thing: msgspec.Struct) -> JsonObject:
    values = ((each, getattr(thing, each.name)) for each in fields_of(type(thing)))
    return {field.encode_name: value for field, value in values if value != field.default}


def _format_json(value: Any, depth: int) -> str:
    def line(part: Any) -> str:
        return msgspec.json.encode(part).decode()

    if isinstance(value, dict) and value and depth < 2:
        items, ends = [f"{line(k)}: {_format_json(v, depth + 1)}" for k, v in value.items()], "{}"
    elif isinstance(value, list | tuple) and value and isinstance(value[0], dict):
        items, ends = list(map(line, value)), "[]"
    else:
        return line(value)
    indent = "\n" + "  " * depth
    return f"{ends[0]}{indent}  {f',{indent}  '.join(items)}{indent}{ends[1]}"
