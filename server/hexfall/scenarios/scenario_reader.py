"""Reads a scenario file: an encounter, and perhaps steps to play in it."""

from collections import Counter
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from hexfall.decoding import decode_text, parse_json
from hexfall.games import game_named
from hexfall.scenarios.encounter_files import encounter_documents
from hexfall.scenarios.token_serialization import read_token
from hexfall.table.state import Table
from hexfall_rules.board.board import Board, Fog, Radius
from hexfall_rules.board.decor import MAX_STOREY_PICTURES, Drawing, Picture, StoreyPicture
from hexfall_rules.board.features import (
    EPSILON,
    FLAT,
    MATERIALS,
    Floor,
    Ground,
    MapObject,
    Scenery,
    Wall,
)
from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.board.lights import MAX_LIGHTS, Daylight, Light
from hexfall_rules.board.sight.cell_mask import BLOCK_BYTES, KEY_PATTERN
from hexfall_rules.engine.editor.edit_session import (
    MAX_FLOORS,
    MAX_THINGS,
    require_few_enough_floors,
)
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import MAX_TOKENS
from hexfall_rules.engine.gm_edits import RESERVED_IDS
from hexfall_rules.engine.parsing import normalise_keys, normalise_keyword, read
from hexfall_rules.engine.visibility import fog
from hexfall_rules.values import MAX_NUMBER, Id, Label, Position, Value, fields_of

MAX_BYTES = 150_000_000
MAX_BYTES_WITHOUT_PICTURES = 20_000_000
MAX_VALUES = MAX_BYTES_WITHOUT_PICTURES // 2

MaskBlock = Annotated[bytes, Meta(min_length=BLOCK_BYTES, max_length=BLOCK_BYTES)]
JsonObject = dict[str, Any]
Thing = TypeVar("Thing", Wall, MapObject, Floor)


class GroundInput(Value, frozen=True):
    hexes: list[Hex]
    elevation: Position | None = None
    cost: Annotated[int, Meta(ge=1, le=MAX_NUMBER)] | None = None
    water: bool | None = None


class MapInput(Value, frozen=True):
    radius: Radius = 50
    corners: tuple[Point, Point] | None = None
    walls: Annotated[list[JsonObject], Meta(max_length=MAX_THINGS)] = []
    objects: Annotated[list[JsonObject], Meta(max_length=MAX_THINGS)] = []
    floors: Annotated[list[JsonObject], Meta(max_length=MAX_FLOORS)] = []
    ground: list[GroundInput] = []
    scenery: Annotated[tuple[Scenery, ...], Meta(max_length=MAX_THINGS)] = ()
    drawings: Annotated[list[JsonObject], Meta(max_length=MAX_THINGS)] = []
    picture: Picture | None = None
    storey_pictures: Annotated[tuple[StoreyPicture, ...], Meta(max_length=MAX_STOREY_PICTURES)] = ()
    flat_topped: bool = False
    fog: Fog = "off"
    light: Daylight = "day"
    lights: Annotated[list[JsonObject], Meta(max_length=MAX_LIGHTS)] = []
    revealed: dict[Annotated[str, Meta(pattern=KEY_PATTERN)], MaskBlock] = {}


class ScenarioInput(Value, frozen=True):
    tokens: Annotated[list[JsonObject], Meta(max_length=MAX_TOKENS)]
    title: Annotated[str, Meta(max_length=200)] = ""
    description: Annotated[str, Meta(max_length=2000)] = ""
    ruleset: Label = "hero5"
    options: JsonObject = {}
    map: MapInput = MapInput()
    exactly: dict[str, Annotated[list[JsonObject], Meta(max_length=MAX_TOKENS)]] = {}
    """The game's own state that is on no token, such as Darkness, in its stored form."""
    steps: list[JsonObject] = []
    pictures: dict[Id, str] = {}
    """In base64, by the ids that the map's pictures and the tokens' portraits have."""


class Scenario(NamedTuple):
    table: Table[Any]
    description: str
    steps: list[JsonObject]


def read_scenario(data: bytes) -> Scenario:
    return scenario_from(document_of(data))


def already_read(scenario: Scenario) -> JsonObject:
    """Wraps a parsed scenario for use in a command, so that it is not parsed a second time."""
    return {"read": scenario}


def scenario_from(document: Any) -> Scenario:
    match document:
        case {"read": Scenario() as scenario}:
            return scenario
    written = read(document, ScenarioInput, "The scenario")
    ruleset = normalise_keyword(written.ruleset)
    game = game_named(ruleset)
    walls = _walls(written.map.walls)
    objects = [
        _thing(MapObject, "object", n, each) for n, each in enumerate(written.map.objects, 1)
    ]
    floors = [_floor(n, each) for n, each in enumerate(written.map.floors, 1)]
    require_few_enough_floors(floors)
    drawings = [
        read(_with_an_id(each, f"drawing_{n}"), Drawing, f"Drawing {n}")
        for n, each in enumerate(written.map.drawings, 1)
    ]
    lights = [
        read(_with_an_id(each, f"light_{n}"), Light, f"Light {n}")
        for n, each in enumerate(written.map.lights, 1)
    ]
    board = Board(
        radius=written.map.radius,
        corners=written.map.corners,
        walls={wall.id: wall for wall in walls},
        objects={thing.id: thing for thing in objects},
        ground=_ground(written.map.ground),
        scenery=written.map.scenery,
        drawings={drawing.id: drawing for drawing in drawings},
        picture=written.map.picture,
        storey_pictures=written.map.storey_pictures,
        flat_topped=written.map.flat_topped,
        fog=written.map.fog,
        floors={floor.id: floor for floor in floors},
        light=written.map.light,
        lights={lamp.id: lamp for lamp in lights},
    )
    fight = _with_own_state(game.new_fight(board, written.options), written.exactly)
    tokens = [read_token(game, fight, token) for token in written.tokens]
    _check_ids([each.id for kind in (walls, objects, floors, lights, tokens) for each in kind])
    _check_ids([drawing.id for drawing in drawings])
    _check_places(board, {token.id: token.at for token in tokens})
    placed = {token.id: token for token in tokens}
    fight = fog.update_fog(None, replace(fight, tokens=placed, revealed=written.map.revealed))
    table = Table(title=written.title or "Untitled", ruleset=ruleset, fight=fight)
    return Scenario(table, written.description, written.steps)


def _with_own_state(fight: Any, written: JsonObject) -> Any:
    what = 'The scenario\'s "exactly"'
    types = {each.name: each.type for each in fields_of(type(fight))}
    if unknown := written.keys() - fight.exported_fields:
        raise Refusal(f'{what} cannot hold "{min(unknown)[:100]}".')
    try:
        return replace(fight, **{key: msgspec.convert(written[key], types[key]) for key in written})
    except msgspec.ValidationError as error:
        raise Refusal(f"{what} is not right: {str(error)[:300]}.") from None


@cache
def bundled_encounters() -> dict[str, Scenario]:
    """Returns the encounters that ship with Hexfall, by name."""
    return {name: scenario_from(each) for name, each in encounter_documents().items()}


def encounter(name: str) -> Scenario:
    if name not in bundled_encounters():
        raise Refusal(f'There is no encounter "{name}".')
    return bundled_encounters()[name]


def document_of(data: bytes) -> Any:
    document = json_of(data)
    require_small_enough(document)
    return document


def require_small_enough(document: Any) -> None:
    if isinstance(document, dict):
        document = {
            key: value for key, value in document.items() if normalise_keyword(key) != "pictures"
        }
    if len(msgspec.json.encode(document)) > MAX_BYTES_WITHOUT_PICTURES:
        most = MAX_BYTES_WITHOUT_PICTURES // 10**6
        raise Refusal(f"Without its pictures, a scenario file is at most {most} MB.")


def json_of(data: bytes) -> Any:
    if len(data) > MAX_BYTES:
        raise Refusal(f"A scenario or a map file is at most {MAX_BYTES // 10**6} MB.")
    return parse_json(decode_text(data), MAX_VALUES)


def _walls(written: list[JsonObject]) -> list[Wall]:
    """Reads the walls. Fully specified ones are converted in one call, which is much faster."""
    with suppress(msgspec.ValidationError):
        walls = msgspec.convert(written, list[Wall])
        texts = {wall.id for wall in walls} | {wall.name for wall in walls}
        materials = {wall.material for wall in walls}
        is_tidy = all(t == t.strip() for t in texts) and all(
            m == normalise_keyword(m) for m in materials
        )
        if is_tidy and all(map(_is_worn_along_it, walls)):
            return walls
    return [_thing(Wall, "wall", n, each) for n, each in enumerate(written, 1)]


def _with_an_id(written: JsonObject, usual: str) -> JsonObject:
    fields = normalise_keys(written)
    return fields | {"id": usual} if fields.get("id") is None else fields


def _thing(kind: type[Thing], noun: str, number: int, written: JsonObject) -> Thing:
    fields = _with_an_id(written, f"{noun}_{number}")
    what = f'The {noun} "{str(fields["id"])[:100]}"'
    if material := normalise_keyword(str(fields.get("material") or "")):
        fields["material"] = material
        if material in MATERIALS:
            fields = dict(zip(("def", "body"), MATERIALS[material], strict=True)) | fields
        elif "def" not in fields:
            raise Refusal(f"{what} needs def and body, or a material from: {', '.join(MATERIALS)}.")
    thing = read(fields, kind, what)
    if isinstance(thing, Wall) and not _is_worn_along_it(thing):
        raise Refusal(f'{what} has a "worn" stretch that does not lie along it.')
    return thing


def _floor(number: int, written: JsonObject) -> Floor:
    floor = _thing(Floor, "floor", number, written)
    if floor.worn and not floor.worn.keys() <= {cell.key for cell in floor.hexes}:
        raise Refusal(f'The floor "{floor.id}" is "worn" in a hex that it does not cover.')
    return floor.with_hexes(floor.hexes)


def _is_worn_along_it(wall: Wall) -> bool:
    return all(0 <= start <= end <= wall.length + EPSILON for start, end, _ in wall.worn)


def _ground(patches: list[GroundInput]) -> dict[str, Ground]:
    ground: dict[str, Ground] = {}
    for patch in patches:
        given = {key: getattr(patch, key) for key in Ground.__struct_fields__}
        given = {key: value for key, value in given.items() if value is not None}
        for cell in patch.hexes:
            ground[cell.key] = replace(ground.get(cell.key, FLAT), **given)
    return ground


def _check_ids(ids: list[str]) -> None:
    for each, uses in Counter(ids).items():
        if uses > 1:
            raise Refusal(f'The id "{each}" is used {uses} times.')
        if each in RESERVED_IDS:
            raise Refusal(f'The id "{each}" is taken: results use it for something else.')


def _check_places(board: Board, tokens: dict[str, Hex]) -> None:
    places = [(thing.id, cell) for thing in board.objects.values() for cell in thing.hexes]
    places += ((lamp.id, lamp.at) for lamp in board.lights.values())
    for each, cell in (*tokens.items(), *places):
        if cell not in board:
            raise Refusal(f'"{each}" is at [{cell.q}, {cell.r}], which is off the map.')
