"""The jobs that read a map file: making a preview, and importing it for a table."""

import hashlib
import io
from collections.abc import Generator, Iterator
from typing import Literal, NamedTuple

import msgspec
from PIL import Image

from hexfall.images import map_tiles, portraits
from hexfall.importers.maps import layout
from hexfall.importers.maps.files import clip_walls, read_map
from hexfall.importers.maps.layout import ImportOptions
from hexfall.importers.maps.plan import (
    Grid,
    Pair,
    Plan,
    Segment,
    Storey,
    count_text,
    decode_embedded_picture,
)
from hexfall.importers.maps.storeys import NamedFile, read_building
from hexfall.scenarios import scenario_reader
from hexfall.store.pictures import new_portrait_id, tile_id
from hexfall_rules.board.decor import Picture
from hexfall_rules.board.features import MATERIALS
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.parsing import normalise_keys
from hexfall_rules.values import Value

PREVIEW_SIDE = 3072


class MapUpload(NamedTuple):
    data: bytes
    name: str = ""
    picture: bytes = b""
    choices: ImportOptions = ImportOptions()
    storeys: tuple[NamedFile, ...] = ()
    """The files of a building, which are read in place of `data`."""

    def read(self) -> Plan | scenario_reader.JsonObject:
        level, is_lined_up = self.choices.level, bool(self.choices.grid)
        if self.storeys:
            return read_building(self.storeys, is_lined_up)
        return read_map(self.data, self.name, self.picture, level, is_lined_up=is_lined_up)


class StoreyPreview(Value, frozen=True):
    name: str
    offset: Pair
    """Where its walls' top left is on the building."""
    segments: list[Segment]
    picture: bytes | None
    picture_name: str
    picture_box: tuple[Pair, Pair]
    """The picture's top left on the building, and its size."""


class MapPreview(Value, frozen=True):
    """A preview of a map file. Lengths are in the plan's units."""

    source: Literal["uvtt", "foundry", "picture"]
    title: str
    size: Pair
    segments: list[Segment]
    picture: bytes | None
    picture_name: str
    grid: Grid
    has_hexes: bool
    levels: list[str]
    notes: list[str]
    materials: dict[str, tuple[int, int]]
    most_hexes: int
    storeys: list[StoreyPreview]
    """Lowest first. A flat map has none."""
    picture_box: tuple[Pair, Pair]


class ImportProgress(Value, frozen=True):
    doing: str
    fraction: float | None = None


class ImportedMap(NamedTuple):
    scenario: bytes
    """The scenario as JSON, which loads faster than a pickle. Pictures are referred to by id."""
    pictures: dict[str, bytes]
    title: str
    found: str
    notes: list[str]


def preview(upload: MapUpload) -> bytes:
    """Returns a map's preview as JSON, or null for a scenario, which needs none."""
    if not isinstance(plan := upload.read(), Plan):
        return b"null"
    segments, dropped = clip_walls(plan)
    shown = MapPreview(
        plan.source,
        plan.title,
        plan.size,
        segments,
        _small_picture(plan, PREVIEW_SIDE),
        plan.picture_name,
        plan.grid,
        plan.has_hexes,
        plan.levels,
        plan.notes + dropped,
        MATERIALS,
        layout.MAX_HEXES_ACROSS,
        list(map(_storey_preview, plan.storeys)),
        plan.picture_box or ((0, 0), plan.size),
    )
    return msgspec.json.encode(shown)


def _small_picture(plan: Plan, side: int) -> bytes | None:
    picture = io.BytesIO()
    if plan.art:
        map_tiles.shrink(plan.art.image, side).save(picture, "JPEG", quality=82)
    return picture.getvalue() or None


def _storey_preview(storey: Storey) -> StoreyPreview:
    plan = storey.plan
    segments, picture = clip_walls(plan)[0], _small_picture(plan, PREVIEW_SIDE // 2)
    return StoreyPreview(
        storey.name, storey.offset, segments, picture, plan.picture_name, storey.picture_box
    )


def import_map(upload: MapUpload) -> Iterator[ImportProgress | ImportedMap]:
    """Imports any file that `read_map` accepts. Yields progress, and then the imported map."""
    if not isinstance(plan := upload.read(), Plan):
        yield from _import_scenario(plan)
        return
    written, found, notes = layout.lay_out(plan, upload.choices)
    pictures: dict[str, bytes] = {}
    placed = {each["base"]: each["picture"] for each in written["map"]["storey_pictures"]}
    for storey in plan.layers:
        if art := storey.plan.art:
            picture = placed[storey.base] if storey.base else written["map"]["picture"]
            picture["id"] = yield from _make_tiles(art.image, pictures, storey.base)
    yield ImportedMap(msgspec.json.encode(written), pictures, written["title"], found, notes)


def import_scenario(data: bytes) -> Iterator[ImportProgress | ImportedMap]:
    yield from _import_scenario(scenario_reader.document_of(data))


def final_result(steps: Iterator[ImportProgress | ImportedMap]) -> ImportedMap:
    *_, last = steps
    assert isinstance(last, ImportedMap)
    return last


def _import_scenario(
    document: scenario_reader.JsonObject,
) -> Iterator[ImportProgress | ImportedMap]:
    table, _, steps = scenario_reader.scenario_from(document)
    written, board = normalise_keys(document), table.fight.board
    inside: dict[str, str] = written.pop("pictures", {})
    pictures: dict[str, bytes] = {}
    notes = [f"Left out: {count_text(len(steps), 'step')} to play."] if steps else []

    def stored(picture: Picture, base: float) -> Generator[ImportProgress, None, object]:
        placed = msgspec.to_builtins(picture)
        if picture.id not in inside:
            return placed
        image = map_tiles.decode_image(_picture(inside, picture.id)).image
        key = yield from _make_tiles(image, pictures, base)
        return placed | {"id": key, "width": image.width, "height": image.height}

    if board.pictures:
        upper = []
        for each in board.storey_pictures:
            upper.append(
                {"base": each.base, "picture": (yield from stored(each.picture, each.base))}
            )
        ground = (yield from stored(board.picture, 0)) if board.picture else None
        written["map"] = normalise_keys(written["map"]) | {
            "picture": ground,
            "storey_pictures": upper,
        }
    if any(picture.id not in inside for picture in board.pictures):
        notes.append("The picture is not in the file. It shows only if this table has it already.")

    ids = {}
    for old in {token.portrait for token in table.fight.tokens.values()} & set(inside):
        ids[old] = new_portrait_id()
        pictures[ids[old]] = portraits.portrait_from(_picture(inside, old))
    written["tokens"] = [
        normalise_keys(as_written) | {"portrait": ids.get(token.portrait, token.portrait)}
        for as_written, token in zip(written["tokens"], table.fight.tokens.values(), strict=True)
    ]
    found = f"{count_text(len(table.fight.tokens), 'token')}, with {layout.contents(board)}."
    yield ImportedMap(msgspec.json.encode(written), pictures, table.title, found, notes)


def _picture(inside: dict[str, str], key: str) -> bytes:
    if data := decode_embedded_picture(inside[key]):
        return data
    raise Refusal(f'The picture "{key}" is not a PNG, JPEG or WebP in base64.')


def _make_tiles(
    image: Image.Image, into: dict[str, bytes], base: float
) -> Generator[ImportProgress, None, str]:
    """Cuts a picture into tiles and returns its id. Equal pictures get the same id.

    Those of different storeys do not, since a tile is masked by what is explored of its storey.
    """
    tiles, count = {}, len(map_tiles.tile_addresses(image.size))
    for place, tile in map_tiles.tiles_of(image):
        tiles[place] = tile
        yield ImportProgress("Cutting the picture into tiles", len(tiles) / count)
    storey = f"{base:g}".encode() if base else b""
    picture_id = hashlib.sha256(storey + b"".join(tiles.values())).hexdigest()[:20]
    into |= {tile_id(picture_id, place): tile for place, tile in tiles.items()}
    return picture_id
