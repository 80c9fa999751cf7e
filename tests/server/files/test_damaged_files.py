"""Every file reader, given a corrupted file, reads it or says why it cannot."""

import json
import random
import re
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from PIL.ExifTags import Base as Tag

from hexfall.images import map_tiles, portraits
from hexfall.importers.characters import read_character
from hexfall.importers.maps import jobs
from hexfall.scenarios import scenario_reader
from hexfall.table.state import rebuild_table
from hexfall.table.views import SeatView
from hexfall_rules.engine.events import Refusal
from tests.importers import hdc_files
from tests.importers.map_files import foundry, quarters, saved, uvtt
from tests.server.client import TOUGH
from tests.server.fuzzing import SCRAPS, flaws, scuffed, spoiled, tries
from tests.server.routes import PICTURE, YARDS


def as_a_table(data):
    """What has been read must also be fit to show, to store and to load."""
    table = scenario_reader.read_scenario(data).table
    for seat in (None, "ann"):
        msgspec.json.encode(SeatView.of(table, seat).view)
    assert rebuild_table(msgspec.json.decode(msgspec.json.encode(table)), ()) == table


def as_a_map(data):
    as_a_table(jobs.final_result(jobs.import_map(jobs.MapUpload(data))).scenario)


def as_a_character(data):
    found = read_character(data)
    token = {"id": "new", "at": [0, 0], "name": found.name, "sheet": found.sheet, **found.looks}
    as_a_table(json.dumps({"ruleset": found.ruleset, "tokens": [token]}).encode())


MAP = {
    "radius": 20,
    "corners": [[-9, -9], [9, 9]],
    "fog": "sight",
    "walls": [{"from": [2, -2], "to": [2, 2], "material": "brick", "kind": "door", "secret": True}],
    "objects": [{"at": [1, 2], "def": 1, "body": 1, "width": 1, "height": 1}],
    "ground": [{"hexes": [[1, 1]], "elevation": 1, "cost": 2, "water": True}],
    "scenery": [{"look": "grass", "points": [[0, 0], [3, 3]]}],
    "drawings": [{"id": "note", "points": [[0, 0]], "text": "Here"}],
}
HERO_DESIGNER = hdc_files.document(
    hdc_files.power("ENERGYBLAST", 8, hdc_files.mod("ARMORPIERCING", 0.5, levels=1), input="ED"),
    hdc_files.power("ARMOR", 10, pdlevels=5, edlevels=5),
    hdc_files.power("FLIGHT", 10, hdc_files.adder("IMPROVEDNONCOMBAT", 5, levels=1)),
    stats={"str": 10, "dex": 8, "spd": 2},
    skills=[hdc_files.skill("COMBAT_LEVELS", 2, option="ALL")],
    martialarts=[hdc_files.maneuver("Kick", "[NORMALDC] Strike", 4, ocv="-2", dcv="+1")],
)
EXPORTED = {"hexfall_character": 1, "ruleset": "hero5", "name": "Ace", "sheet": TOUGH}

DOCUMENTS = {
    **{name: (as_a_map, yard | {"map": MAP}) for name, yard in YARDS.items()},
    "uvtt": (as_a_map, json.loads(uvtt(picture=PICTURE))),
    "foundry": (as_a_map, json.loads(foundry({"door": 1, "ds": 2}, {"sight": 0, "move": 20}))),
    "character": (as_a_character, EXPORTED),
}
FILES = {
    **{name: (reader, json.dumps(each).encode()) for name, (reader, each) in DOCUMENTS.items()},
    **{
        f"{kind} {use}": (reader, saved(quarters((80, 60)), kind))
        for use, reader, kinds in (
            ("portrait", portraits.portrait_from, portraits.FORMATS),
            ("map", as_a_map, ("PNG", "JPEG", "WEBP")),
        )
        for kind in kinds
    },
    "hdc": (as_a_character, HERO_DESIGNER.encode("utf-16")),
}

pytestmark = pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")


@pytest.mark.parametrize("name", FILES)
def test_a_file_cut_short_or_with_bytes_changed(name):
    reader, data = FILES[name]
    reader(data)

    @tries(15)
    @given(st.integers(0, 10**6))
    def read(seed):
        with suppress(Refusal):
            reader(scuffed(data, seed))

    read()


@pytest.mark.filterwarnings("ignore::UserWarning")  # Pillow's, about the same damage
@pytest.mark.parametrize("kind", map_tiles.FORMATS)
@pytest.mark.parametrize("reader", [portraits.portrait_from, map_tiles.decode_image])
def test_a_picture_whose_exif_is_damaged_anywhere(reader, kind):
    exif = Image.Exif()
    exif.update({Tag.Orientation: 6, Tag.Make: "Acme", Tag.XResolution: 72.0})
    whole, chance, read = exif.tobytes(), random.Random(1), 0
    for at in range(len(b"Exif\0\0"), len(whole)):
        damaged = whole[:at] + bytes([chance.randrange(13)]) + whole[at + 1 :]
        for written in (damaged, whole[:at]):
            with suppress(Refusal):
                read += bool(reader(saved(quarters((8, 6)), kind, exif=written)))
    assert read > len(whole)


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document_with_junk_at_any_place(name):
    reader, document = DOCUMENTS[name]

    @tries(100)
    @given(flaws(document))
    def read(flaw):
        with suppress(Refusal):
            reader(json.dumps(spoiled(document, flaw)).encode())

    read()


def test_a_hero_designer_file_with_junk_in_any_attribute():
    values = [found.span() for found in re.finditer(r'(?<==")[^"]*', HERO_DESIGNER)]

    @tries(150)
    @given(st.sampled_from(values), st.sampled_from(SCRAPS))
    def read(span, scrap):
        text = f"{HERO_DESIGNER[: span[0]]}{scrap}{HERO_DESIGNER[span[1] :]}"
        with suppress(Refusal):
            as_a_character(text.encode("utf-16", "surrogatepass"))

    read()
