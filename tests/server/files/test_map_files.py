"""Maps in and out over HTTP, and who is sent which pixels of a picture."""

import io
import json
import math
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from hexfall.images import map_tiles, tile_fog, tile_squares
from hexfall.importers.maps.plan import MAX_WALLS
from hexfall_rules.board.decor import Picture
from hexfall_rules.board.hexes import Point
from hexfall_rules.board.sight.cell_mask import CellGrid
from tests.importers.map_files import claiming, foundry, quarters, saved, uvtt
from tests.server.client import YARD, api, key_from

RED, GREEN = (220, 30, 30), (30, 200, 30)
# A wall with a door runs from north to south. All of the picture's green is east of it.
HALVES = uvtt([[(3.5, 0), (3.5, 2)], [(3.5, 3), (3.5, 6)]], [[(3.5, 2), (3.5, 3)]])


def bring(table, data, key="gm", route="maps", headers=(), **query):
    key = table.keys.get(key, key)
    return api(table.server, route, key, data=data, params=query, headers=dict(headers))


def brought(table, data, **query):
    response = bring(table, data, **query)
    assert response.status_code == 201, response.text
    return response.json()


def play_on(table, data):
    table.gm.do("change_map", to=brought(table, data)["id"])
    return table.gm.state["map"]["picture"]["id"]


def tile(table, seat, picture, place=(0, 0, 0), **query):
    route = "/".join(map(str, ("tiles", picture, *place)))
    return api(table.server, route, table.keys.get(seat, seat), method="GET", params=query)


def pixels(response):
    return np.array(Image.open(io.BytesIO(response.content)).convert("RGBA")).astype(int)


def shows(table, seat, picture, colour, **query):
    sent = (
        tile(table, seat, picture, place, **query) for place in map_tiles.tile_addresses((800, 600))
    )
    rgbs = (pixels(each)[..., :3] for each in sent if each.status_code == 200)
    return any((abs(rgb - colour).max(-1) < 30).any() for rgb in rgbs)


def test_an_imported_wall_breaks_at_once(table):
    heard = len(table.ann.received("update"))
    report = brought(table, HALVES, name="the_hall.dd2vtt", choices='{"scale": 2}')
    assert report["found"] == "16 by 12 hexes, with 2 walls, 1 door and 0 windows."
    assert table.gm.state["maps"][report["id"]] == "The hall"
    assert "The hall" not in json.dumps(table.ann.received("update")[heard:])

    table.gm.do("change_map", to=report["id"])
    table.gm.do("place", target="ace", to=[-5, 3])
    flight = table.gm.do("knockback", target="ace", hexes=12, toward=[4, 3], prompts=False)
    [impact] = flight["knockback"]["impacts"]
    assert (impact["dice"], impact["broke"]) == ("8d6", True)
    assert table.ann.state["map"]["walls"][impact["with"]]["worn"]


def test_a_preview_stores_nothing_and_a_scene_takes_its_picture(table):
    before, context = table.gm.view()["seq"], foundry()
    preview = bring(table, context, route="map-preview").json()
    assert (preview["picture"], preview["picture_name"]) == (None, "old cellar.webp")
    assert preview["segments"] == [[[1, 1], [3, 1], "wall", "closed", False, False, False, 0, 2]]
    assert table.gm.view()["seq"] == before
    report = brought(table, context + saved(quarters(), "JPEG"), picture_at=len(context))
    table.gm.do("change_map", to=report["id"])
    assert shows(table, "ann", table.ann.state["map"]["picture"]["id"], RED)


def test_progress_comes_in_lines_and_so_does_a_refusal(table):
    def lines(data):
        response = bring(table, data, headers={"Accept": "application/x-ndjson"})
        return [json.loads(line) for line in response.text.splitlines()]

    *progress, report = lines(HALVES)
    assert [each["fraction"] for each in progress] == [None, 0.2, 0.4, 0.6, 0.8, 1, None]
    assert report["id"] in table.gm.state["maps"]
    assert "cut short" in lines(HALVES[:-9])[-1]["error"]


def test_a_refused_file_changes_nothing(table):
    before = table.gm.view()["seq"]
    for data, query, cause in (
        (b"milk, eggs", {}, "not a map"),
        (claiming(40_000, 40_000), {}, "175 million pixels"),
        (HALVES, {"choices": '{"scale": 0}'}, "Scale must be at least 0.01."),
        (HALVES, {"choices": "{"}, "cut short"),
        (json.dumps({"ruleset": "openhero", "tokens": []}), {}, "this table does not play"),
    ):
        response = bring(table, data, **query)
        assert response.status_code == 400 and cause in response.json()["error"]
    for key in ("ann", table.invitation):
        assert {bring(table, HALVES, key, r).status_code for r in ("maps", "map-preview")} == {403}
        assert (
            api(table.server, "scenario", table.keys.get(key, key), method="GET").status_code == 403
        )
    assert table.gm.view()["seq"] == before


def test_the_host_starts_a_table_from_a_map(table, connect):
    choices = '{"ruleset": "openhero", "title": "Inn"}'
    key = brought(table, HALVES, key=table.server.host_key, choices=choices)["key"]
    state = connect(table.server, key).state
    assert (state["title"], state["ruleset"], len(state["map"]["walls"])) == ("Inn", "openhero", 3)
    assert shows(table, key, state["map"]["picture"]["id"], GREEN)


def test_another_table_plays_on_through_an_import(sit):
    busy, other = sit(YARD), sit(YARD)
    chance, moves = random.Random(0), 0
    starts = [(chance.uniform(0, 300), chance.uniform(0, 300)) for _ in range(MAX_WALLS // 10)]
    data = uvtt([[(x, y), (x + 1, y)] for x, y in starts], size=(300, 300))
    with ThreadPoolExecutor(1) as pool:
        importing = pool.submit(brought, busy, data)
        while not importing.done() and moves < 20:
            other.gm.do("place", target="ace", to=[0, -1 - (moves := moves + 1) % 2])
        assert moves == 20
    assert importing.result()["id"] in busy.gm.state["maps"]


def test_a_picture_is_only_for_the_seats_that_may_see_its_map(table, sit, connect):
    map_id = brought(table, HALVES)["id"]
    picture = connect(table.server, table.keys["gm"], auth={"map": map_id}).state["map"]["picture"]
    assert tile(table, "gm", picture["id"], map=map_id).headers["Content-Type"] == "image/webp"
    assert tile(table, "ann", picture["id"], map=map_id).status_code == 404
    assert tile(table, "gm", picture["id"], map=map_id, **{"as": "ann"}).status_code == 404

    table.gm.do("change_map", to=map_id)
    keys = {"ann": 200, table.invitation: 403, table.server.host_key: 403, "nobody": 401}
    assert {key: tile(table, key, picture["id"]).status_code for key in keys} == keys
    for named in (picture["id"], f"{picture['id']}.0.0.0"):
        assert api(table.server, f"../pictures/{named}", "", method="GET").status_code == 404

    thief = sit(YARD | {"map": {"picture": picture}})
    assert thief.gm.state["map"]["picture"] == picture
    assert tile(thief, "gm", picture["id"]).status_code == 404
    assert "pictures" not in api(thief.server, "scenario", thief.keys["gm"], method="GET").json()


def test_under_fog_a_player_gets_the_picture_as_they_explore_it(table):
    picture = play_on(table, HALVES)
    table.gm.do("place", target="ace", to=[-2, 0])
    table.gm.do("place", target="bolt", to=[2, 0])
    table.gm.do("fog", mode="sight")
    assert shows(table, "ann", picture, RED) and shows(table, "ben", picture, GREEN)
    assert shows(table, "gm", picture, GREEN)
    for seat, query in (("ann", {}), ("ann", {"as": "ben"}), ("gm", {"as": "ann"})):
        assert not shows(table, seat, picture, GREEN, **query)
    assert "Hexfall-Partial" in tile(table, "ann", picture).headers

    [door] = (key for key, wall in table.gm.state["map"]["walls"].items() if wall["kind"] == "door")
    table.gm.do("door", target=door, state="open")
    assert shows(table, "ann", picture, GREEN)


@pytest.mark.parametrize("angle", [0, -30])
@pytest.mark.parametrize("hexes", [12, 400])
def test_no_level_holds_a_trace_of_what_is_unexplored(angle, hexes):
    way = complex(math.cos(math.radians(angle)), math.sin(math.radians(angle))) * hexes / 1100
    corners = [Point(at.real, at.imag) for at in (0j, 1100 * way, 700j * way)]
    picture = Picture("art", 1100, 700, *corners)
    patch = CellGrid.between(Point(-1, -hexes), Point(2 * hexes, hexes))
    xs, ys = (each / hexes for each in patch.centres())
    patch = patch._replace(cells=(np.sin(xs * 17) + np.cos(ys * 13 + xs * 5) > 0.2) & (xs < 0.8))
    patch.cells[::61, ::47] = False
    spots = (np.arange(1100) + 0.5 + 1j * (np.arange(700)[:, None] + 0.5)) * way
    explored = patch.holds(spots.real, spots.imag)

    def sent(secret):
        image = Image.fromarray(np.where(explored[..., None], 128, secret).astype(np.uint8))
        for place, whole in map_tiles.tiles_of(image):
            masked = tile_fog.mask_tile(whole, picture, place, area)
            wanted = [tile_squares.TileSquares(place, whole, np.arange(64 * 64))]
            packed = tile_squares.pack_squares(wanted, picture, area)
            for data in (masked or saved(Image.new("RGBA", (1, 1))), packed):
                yield np.array(Image.open(io.BytesIO(data)).convert("RGBA"), int)

    area = patch.area()
    dark, light = list(sent((0, 0, 0))), list(sent((255, 255, 255)))
    # Compression differs by a little. A pixel that was a quarter unexplored would differ by 64.
    assert max(abs(one - other).max() for one, other in zip(dark, light, strict=True)) < 25
    is_shown = dark[0][..., 3] > 0
    assert not (is_shown & ~explored[:512, :512]).any()
    assert is_shown.sum() > 0.5 * explored[:512, :512].sum()


def test_an_export_opens_on_another_server_with_its_pictures(table, own_server, connect):
    play_on(table, HALVES)
    portrait = api(table.server, "portraits", table.keys["gm"], data=saved(quarters())).json()["id"]
    table.gm.do("add", token={"id": "host", "at": [2, 1], "portrait": portrait, "hidden": True})
    table.gm.do("knockback", target="ace", hexes=12, toward=[9, 1], prompts=False)
    exported = api(table.server, "scenario", table.keys["gm"], method="GET")
    assert (
        api(table.server, "scenario?map=nowhere", table.keys["gm"], method="GET").status_code == 400
    )

    key = key_from(api(own_server, "tables/from-file", own_server.host_key, data=exported.content))
    was, now = table.gm.state, connect(own_server, key).state
    picture, copied = now["map"]["picture"]["id"], now["tokens"]["host"]["portrait"]
    for part in ("map", "objects", "tokens", "options"):
        text = json.dumps(now[part]).replace(copied, portrait)
        assert json.loads(text.replace(picture, was["map"]["picture"]["id"])) == was[part]
    assert api(own_server, f"../pictures/{copied}", "", method="GET").status_code == 200
    sent = api(own_server, f"tiles/{picture}/0/0/0", key, method="GET")
    assert abs(pixels(sent) - pixels(tile(table, "gm", was["map"]["picture"]["id"]))).mean() < 1
