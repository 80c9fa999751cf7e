"""Writes a map, with all that is on it, as a scenario file."""

from collections import defaultdict
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from hexfall import art
from hexfall.exact import written_token
from hexfall.scenario import Written
from hexfall.table.state import AnyTable, rebuilt
from hexfall_rules.board.board import Board
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.things import Ground
from hexfall_rules.play.commands import EndCombat
from hexfall_rules.play.dice import Dice
from hexfall_rules.play.knowledge import EVERYTHING
from hexfall_rules.play.scene import AnyScene, Scene

_fields_of = cache(msgspec.structs.fields)


def scenario_of(table: AnyTable) -> Written:
    """Without its pictures, which it names by their ids."""
    fight = _out_of_combat(table)
    return {
        "title": table.title,
        "ruleset": table.ruleset,
        "options": fight.options,
        "map": _map(fight.board) | ({"revealed": fight.revealed} if fight.revealed else {}),
        "tokens": [written_token(table.game, fight, token) for token in fight.tokens.values()],
    }


def scenario_file(bare: bytes, portraits: dict[str, bytes], tiles: art.Tiles) -> bytes:
    """`bare` is a table as JSON, and `tiles` are its picture's at full size."""
    table = rebuilt(msgspec.json.decode(bare), ())
    pictures, picture = dict(portraits), table.fight.board.picture
    if picture and tiles:
        pictures[picture.id] = art.stitched((picture.width, picture.height), tiles)
    written = scenario_of(table) | ({"pictures": pictures} if pictures else {})
    # One thing to a line is easy to read, and does not swell a file past the limit on its size.
    return _laid_out(msgspec.to_builtins(written), depth=0).encode() + b"\n"


def _out_of_combat(table: AnyTable) -> Any:
    """A scenario has no clock. Its tokens keep the conditions that ending combat would lift."""
    fight = replace(table.fight, agenda=(), desk_dice={})
    if not table.game.show_clock(fight, EVERYTHING):
        return fight
    # The combat is ended with everybody on the ground, so that exporting makes nobody fall.
    grounded = {key: replace(token, altitude=0.0) for key, token in fight.tokens.items()}
    scene: AnyScene = Scene(replace(fight, tokens=grounded), Dice(lambda _: 0))
    table.game.handlers()[EndCombat](scene, EndCombat())
    tokens = {
        key: replace(token, now=scene.tokens[key].now).with_now(states=token.now.states)
        for key, token in fight.tokens.items()
    }
    return replace(scene.fight, tokens=tokens)


def _map(board: Board) -> Written:
    alike: defaultdict[Ground, list[Hex]] = defaultdict(list)
    for key, ground in board.ground.items():
        alike[ground].append(Hex.from_key(key))
    return asdict(board) | {
        "walls": list(map(_briefly, board.walls.values())),
        "objects": list(map(_briefly, board.objects.values())),
        "drawings": list(map(_briefly, board.drawings.values())),
        "ground": [asdict(ground) | {"hexes": hexes} for ground, hexes in alike.items()],
    }


def _briefly(thing: msgspec.Struct) -> Written:
    values = ((each, getattr(thing, each.name)) for each in _fields_of(type(thing)))
    return {field.encode_name: value for field, value in values if value != field.default}


def _laid_out(value: Any, depth: int) -> str:
    def line(part: Any) -> str:
        return msgspec.json.encode(part).decode()

    if isinstance(value, dict) and value and depth < 2:
        items, ends = [f"{line(k)}: {_laid_out(v, depth + 1)}" for k, v in value.items()], "{}"
    elif isinstance(value, list | tuple) and value and isinstance(value[0], dict):
        items, ends = list(map(line, value)), "[]"
    else:
        return line(value)
    indent = "\n" + "  " * depth
    return f"{ends[0]}{indent}  {f',{indent}  '.join(items)}{indent}{ends[1]}"
