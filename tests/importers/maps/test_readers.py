"""Universal VTT, Foundry scenes and plain pictures: read rightly, or refused with the cause."""

import base64
import json
import math
from pathlib import Path

import pytest
from PIL import Image

from hexfall.images import map_tiles
from hexfall.importers.maps.files import facts_of, read_map
from hexfall.importers.maps.layout import ImportOptions, PlanTransform, lay_out
from hexfall.importers.maps.plan import MAX_WALLS
from hexfall.importers.reports import report_on
from hexfall.scenarios import scenario_reader
from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.events import Refusal
from tests.importers.map_files import ROW, claiming, foundry, hex_paper, quarters, saved, uvtt
from tests.server_process import hexfall

SAMPLES = Path(__file__).parents[4] / "shared/samples/maps"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes()) if SAMPLES.is_dir() else {}
ROOM = {"squares": [8, 6], "pixels": [800, 600], "wall_length": 19, "doors": 1, "windows": 0}
PNG = saved(quarters())

needs_samples = pytest.mark.skipif(not EXPECTED, reason=f"There are no map samples in {SAMPLES}")


def facts(data):
    return {key: value for key, value in facts_of(read_map(data)).items() if key != "name"}


def notes(data, name="map"):
    return " ".join(report_on(data, name).notes)


def ends(data, **options):
    return [[*each.start, *each.end] for each in read_map(data, **options).segments]


@needs_samples
@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_the_expected_values(name):
    report = report_on((SAMPLES / name).read_bytes(), name)
    assert EXPECTED[name].items() <= report.facts.items()
    assert "no step leads" not in " ".join(report.notes)


@needs_samples
def test_a_cropped_sample_says_how_many_walls_were_dropped():
    assert "351 of 441 wall segments" in notes((SAMPLES / "red-tower-base.dd2vtt").read_bytes())


def test_the_command_reads_a_map_or_names_the_cause(tmp_path):
    (file := tmp_path / "back_room.dd2vtt").write_bytes(uvtt(lights=[{}, {}]))
    found = json.loads(hexfall("import", file, "--json").stdout)
    assert found.items() >= (ROOM | {"name": "Back room"}).items()
    assert "Unreadable, and so left out: 2 lights." in " ".join(found["notes"])
    assert "8 by 6 hexes, with 5 walls, 1 door" in hexfall("import", file).stdout
    file.write_bytes(uvtt()[:-200])
    done = hexfall("import", file, "--json")
    assert (done.returncode, done.stdout, "cut short" in done.stderr) == (2, "", True)


@pytest.mark.parametrize(
    "data",
    [
        uvtt(origin=(2, 12.5)),
        uvtt(format=0.2, objects_line_of_sight=None),
        uvtt(format="1.0"),
        uvtt(picture=saved(quarters(), "JPEG")),
        uvtt(picture=saved(quarters(), "WEBP")),
        uvtt(image=f"data:image/png;base64,{base64.b64encode(PNG).decode()}"),
        uvtt(image=base64.urlsafe_b64encode(PNG).decode()),
        uvtt(image=base64.encodebytes(PNG).decode().rstrip("=\n")),
        uvtt(resolution={"pixels_per_grid": 100}),
        uvtt().replace(b'"x": 7', b'"X": "7"').replace(b"portals", b"Portals"),
        uvtt().decode().encode("utf-16"),
        uvtt().decode().encode("utf-8-sig"),
    ],
    ids=lambda _: "",
)
def test_each_way_of_writing_a_map_reads_alike(data):
    assert facts(data) == ROOM
    assert ends(data) == ends(uvtt())


def test_walls_are_cut_to_the_picture_and_those_on_its_edge_count():
    walls = [[(-2, 1), (3, 1)], [(8, 0), (8, 6)], [(9, 0), (9, 6)], [(4, 4), (4, 4)]]
    doors = [[(7.7, 1), (8.7, 1)], [(7.3, 2), (8.3, 2)]]
    data = uvtt(walls, doors, objects=[[(2, 2), (2, 2.5)]])
    assert facts(data) == ROOM | {"wall_length": 9.5}
    for note in (
        "out: 1 of 5 wall segments",
        "length, and so left out: 1 wall",
        "out: 1 of 2 doors",
    ):
        assert note in notes(data)


@pytest.mark.parametrize(
    ("keys", "pixels", "note"),
    [
        ({"format": 7}, [800, 600], "version is 7, which is unknown"),
        ({"format": None}, [800, 600], "version is not given"),
        ({"image": ""}, None, "The picture is not in the file"),
        ({"image": None}, None, "The picture is not in the file"),
        ({"image": "C:\\maps\\inn.png"}, None, 'The picture, "inn.png", is not in the file'),
        ({"picture": PNG[:900]}, None, "cut short or damaged"),
        ({"picture": saved(quarters(), "GIF")}, None, "not a whole PNG, JPEG or WebP"),
        ({"picture": saved(quarters((800, 200)))}, [800, 200], "stretched to fit"),
    ],
)
def test_what_is_there_is_read_and_the_rest_is_named(keys, pixels, note):
    assert facts(uvtt(**keys)) == ROOM | {"pixels": pixels}
    assert note in notes(uvtt(**keys))


def test_a_path_in_a_file_is_never_opened(tmp_path):
    (file := tmp_path / "there.png").write_bytes(PNG)
    for named in (str(file), file.as_uri()):
        for data in (uvtt(image=named), foundry(background={"src": named})):
            assert (read_map(data).art, read_map(data).picture_name) == (None, "there.png")


def test_one_spoiled_wall_does_not_lose_the_rest():
    data = foundry({}, {"c": [0, None, 1, 1]}, {"c": [0, math.nan, 1, 1]})
    assert facts(data)["wall_length"] == 2
    assert "Unreadable, and so left out: 2 walls. Number 2" in notes(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "is empty"),
        (b"%PDF-1.7", "not a map"),
        (b"[1, 2]", "not a map"),
        (b"```json\n" + foundry() + b"\n```", "Markdown fence at line 1"),
        (b'{"name": "a spell"}', "not a map"),
        (b'{"header": {}, "world": {}}', "Export it from there as Universal VTT"),
        (b'{"a":' * 100_000, "nested too deeply"),
        (PNG[:900], "cut short or damaged"),
        (saved(quarters(), "JPEG")[:900], "cut short or damaged"),
        (saved(quarters(), "WEBP")[:-50], "cut short or damaged"),
        (claiming(13_300, 13_300), "at most 175 million pixels"),
        (uvtt(picture=claiming(60_000, 60_000)), "at most 175 million pixels"),
        (uvtt([[(n, 1) for n in range(MAX_WALLS + 2)]]), "at most 50,000 wall segments"),
        (foundry(*[{}] * (MAX_WALLS + 1)), "at most 50,000 wall segments"),
        (uvtt([[(0, 0), (400, 300)] * 300], size=(400, 300)), "250,000 squares long"),
        (uvtt(size=(0, 6)), "map_size.x"),
        (uvtt(size=(8, math.inf)), "map_size.y"),
        (uvtt(resolution={}, image=""), "does not say how big"),
        (foundry(grid=0), "grid"),
        (foundry(width=None), '"width"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_names_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        report_on(data, "map.dd2vtt")


def test_a_file_cut_anywhere_says_so():
    data = uvtt(image="", title="é", lights=[{"on": True, "range": -1.5e-7, "color": None}])
    for length in range(1, len(data)):
        with pytest.raises(Refusal, match="cut short"):
            read_map(data[:length])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b"{".ljust(scenario_reader.MAX_BYTES + 1), "at most 150 MB"),
        (lambda: b'{"walls": [' + b"0," * scenario_reader.MAX_VALUES, "10 million values"),
        (lambda: b'{"tokens": [], "title": "%b"}' % (b"a" * 21 * 10**6), "at most 20 MB"),
    ],
)
def test_a_file_past_a_limit_of_size_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_map(data())


OLD = {"grid": 100, "background": None, "img": "maps/old%20cellar.webp"}
LEVELS = [{"_id": "a", "name": "Cellar", "background": {"src": "old cellar.webp"}}]


@pytest.mark.parametrize(
    ("keys", "corner"),
    [
        ({}, (200, 200)),
        ({"padding": 0}, (0, 0)),
        ({"padding": 0.3}, (300, 200)),
        (OLD | {"padding": None}, (200, 200)),
        (OLD | {"shiftX": 20, "shiftY": -10}, (180, 210)),
        ({"background": {"src": "old cellar.webp", "offsetX": 20, "offsetY": -10}}, (180, 210)),
        ({"background": None, "levels": LEVELS, "shiftX": 20}, (180, 200)),
        ({"grid": {"type": 2, "size": 100}}, (200, 200 * ROW)),
        ({"grid": {"type": 3, "size": 100}, "padding": 0.1}, (150, 100 * ROW)),
        ({"grid": {"type": 4, "size": 100}}, (300 * ROW, 250)),
        ({"grid": {"type": 5, "size": 100}, "flags": {"core": {"legacyHex": True}}}, (200, 200)),
    ],
)
def test_foundrys_padding_and_shift_come_off_in_every_version(keys, corner):
    x, y = (3 - pixels / 100 for pixels in corner)
    assert ends(foundry(**keys)) == [pytest.approx([x, y, x + 2, y])]
    assert read_map(foundry(**keys)).picture_name == "old cellar.webp"


def test_foundrys_padding_is_rounded_as_foundry_rounds_it():
    wall = {"c": [1200, 1200, 1350, 1200]}
    scene = foundry(wall, width=4200, height=4200, grid={"type": 1, "size": 150})
    assert ends(scene) == [pytest.approx([0, 0, 1, 0])]


@pytest.mark.parametrize(
    ("wall", "read_as"),
    [
        ({"move": 1, "sense": 1}, ("wall", "closed", False)),
        ({"move": 1, "sense": 2}, ("wall", "closed", False)),
        ({"move": 1, "sense": 0}, ("window", "closed", False)),
        ({"move": 20, "sight": 10, "dir": 1}, ("wall", "closed", False)),
        ({"move": 0, "sight": 20}, ("wall", "closed", False)),
        ({"move": 20, "sight": 30}, ("window", "closed", False)),
        ({"sight": 0, "door": 1}, ("door", "closed", False)),
        ({"door": 1, "ds": 1}, ("door", "open", False)),
        ({"door": 2, "ds": 2}, ("door", "locked", True)),
    ],
)
def test_foundrys_walls_go_by_the_fields_that_they_have(wall, read_as):
    assert [each[2:5] for each in read_map(foundry(wall)).segments] == [read_as]


def test_a_scene_that_lacks_its_grid_or_its_padding_says_what_was_assumed():
    assert "no padding, so it was read as 25%" in notes(foundry(padding=None))
    assert "no grid, so it was read as 100 pixels" in notes(foundry(grid=None))
    assert "was read as" not in notes(foundry(padding=0))


def test_what_a_scene_leaves_out_is_counted_whatever_its_case():
    assert "Left out: 2 tokens." in notes(foundry(Tokens=[{}, {}]))


def test_a_title_is_one_plain_line():
    assert read_map(foundry(name=" Old\ncellar\0")).title == "Old cellar"
    assert read_map(foundry(name="Studio 👩\u200d🎨")).title == "Studio 👩\u200d🎨"
    assert read_map(foundry(name=None), "old_inn.json").title == "Old inn"


def test_one_level_of_a_scene_can_be_chosen():
    levels = [*LEVELS, {"_id": "b", "name": "Loft", "background": {"src": "loft.png"}}]
    data = foundry({"levels": ["a"]}, {"levels": ["b"], "door": 1}, {"levels": []}, levels=levels)
    loft = read_map(data, level=2)
    assert [each.kind for each in loft.segments] == ["door", "wall"]
    assert (loft.levels, loft.picture_name, len(ends(data))) == (["Cellar", "Loft"], "loft.png", 3)


@pytest.mark.parametrize(
    ("kind", "centre"), [(2, (0, 0.577)), (3, (0.5, 0.577)), (4, (0.577, 0)), (5, (0.577, 0.5))]
)
def test_a_hex_scene_keeps_its_own_hexes(kind, centre):
    plan = read_map(foundry(grid={"type": kind, "size": 100}, padding=0))
    point = PlanTransform(plan.grid, plan.size)(centre)
    assert math.dist(point, Hex.containing(point).centre) < 0.001
    assert lay_out(plan, ImportOptions()).scenario["map"]["flat_topped"] == (kind > 3)


def test_a_huge_picture_is_scaled_down_and_nothing_drifts():
    def board(width):
        picture = saved(Image.new("L", (width, width // 30)))
        return lay_out(read_map(uvtt(size=(90, 3), picture=picture)), ImportOptions())

    (huge, _, told), (small, *_) = board(9000), board(900)
    assert "from 9000 by 300 pixels to 8192 by 273" in told[0]
    small["map"]["picture"] |= {"width": 8192, "height": 273}
    assert huge == small


def _turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(quarters().transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif)


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        (_turned(), (220, 30, 30)),
        (saved(quarters().convert("CMYK"), "JPEG"), (220, 30, 30)),
        (saved(quarters().quantize(4)), (220, 30, 30)),
        (saved(Image.new("I;16", (800, 600), 0x8080)), (128, 128, 128)),
        (saved(Image.new("RGBA", (800, 600), (255, 0, 0, 0))), (20, 24, 31)),
    ],
    ids=["turned", "cmyk", "palette", "16 bits", "clear"],
)
def test_a_picture_looks_as_a_viewer_shows_it(data, colour):
    image, pixels, _ = map_tiles.decode_image(data)
    assert (pixels, image.getpixel((9, 9))) == ((800, 600), pytest.approx(colour, abs=4))


@pytest.mark.parametrize(
    ("across", "options"),
    [
        (41.3, {}),
        (23.7, {"ink": "white"}),
        (88.4, {"is_flat": True}),
        (36.6, {"is_flat": True, "stretch": 1.07}),
    ],
)
def test_a_printed_grid_is_found_to_its_far_corners(across, options):
    picture, centres = hex_paper((900, 640), across, **options)
    plan = read_map(saved(picture, "JPEG"))
    assert plan.has_hexes and plan.grid.flat_topped == options.get("is_flat", False)
    points = list(map(PlanTransform(plan.grid, plan.size), centres))
    assert max(math.dist(point, Hex.containing(point).centre) for point in points) < 0.05
    assert len(set(map(Hex.containing, points))) == len(centres)


def test_a_picture_without_hexes_is_sized_by_its_name():
    squares = Image.new("L", (800, 600), 200)
    for at in range(0, 800, 40):
        squares.paste(0, (at, 0, at + 1, 600))
        squares.paste(0, (0, at, 800, at + 1))
    for name, hexes in (("Inn [20x15].png", 20), ("Inn 1920x1080.png", 30), ("800x600.png", 30)):
        plan = read_map(saved(squares), name)
        assert (plan.has_hexes, 800 / plan.grid.q[0]) == (False, pytest.approx(hexes))
