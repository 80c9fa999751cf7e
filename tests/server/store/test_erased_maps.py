"""Erasing a discarded map frees its pictures, and none that the table can still show."""

import json
import shutil
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from hexfall.live.live_table import LiveTable
from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.store import map_pictures
from hexfall.store.database import FILE_NAME
from hexfall.store.pictures import tile_id
from hexfall.store.store import Store
from hexfall.table import erased_maps
from hexfall_rules.engine.events import Refusal
from tests.server.client import YARD, api
from tests.server.routes import PICTURE, stored

ART, FACE = "a" * 20, "f" * 32
PLACED = {"top_left": [0, 0], "top_right": [9, 0], "bottom_left": [0, 9]}
CAVE = {
    "title": "The cave",
    "map": {"radius": 9, "picture": {"id": ART, "width": 512, "height": 512, **PLACED}},
    "tokens": [{"id": "troll", "at": [5, 0], "portrait": FACE, "sheet": {}}],
}


class Game:
    def __init__(self, store):
        self.store, self.id = store, store.create(read_scenario(json.dumps(YARD).encode()).table)
        self.live = LiveTable(store, self.id, None)
        tiles = {tile_id(ART, (0, n, 0)): bytes(100_000) for n in range(30)}
        store.pictures.save_all(self.id, tiles | {FACE: b"a portrait"})
        self.cave = self.add()

    def do(self, do, **fields):
        return self.live.run_command(None, {"do": do, **fields})

    def add(self):
        return self.do("add_map", **{"from": CAVE})["id"]

    def erase(self, map_id):
        self.live.apply(
            lambda table: erased_maps.erase(table, map_id, partial(self.store.entry, self.id))
        )
        map_pictures.free(self.store, self.id)

    @property
    def kept(self):
        pictures = self.store.pictures
        return bool(pictures.tile(self.id, ART, (0, 29, 0))), bool(pictures.find(FACE))


@pytest.fixture
def game(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield Game(store)


@pytest.mark.parametrize("kind", ["new", "old", "postgresql"])
def test_the_pictures_go_and_the_file_shrinks(tmp_path, request, kind):
    if kind == "old":
        shutil.copy(Path(__file__).with_name("formats") / "2.sqlite3", tmp_path / FILE_NAME)
    url = request.getfixturevalue(kind) if kind == "postgresql" else None
    with closing(Store(tmp_path, url)) as store:
        game = Game(store)
        game.do("change_map", to=game.cave)
        game.do("save_point", name="In the cave")
        game.do("change_map", to="map-1")
        game.do("save_point", name="Prepared", map=game.cave)
        game.do("save_point", name="Home")
        with pytest.raises(Refusal, match="Only a discarded map"):
            game.erase(game.cave)
        discarded = game.do("discard_map", target=game.cave)["seq"]
        game.erase(game.cave)
        assert game.kept == (False, False)
        assert sum(file.stat().st_size for file in tmp_path.glob(f"{FILE_NAME}*")) < 1_000_000
        assert list(store.load(game.id).save_points.values()) == ["Home"]
        with pytest.raises(Refusal, match="erased for good"):
            game.do("restore_map", seq=discarded)


def test_a_picture_stays_until_its_last_map_is_erased(game):
    maps = [game.cave, game.add(), game.add()]
    for map_id in maps[:2]:
        game.do("discard_map", target=map_id)
    game.erase(maps[0])
    game.do("discard_map", target=maps[2])
    game.erase(maps[1])
    assert game.kept == (True, True)
    game.erase(maps[2])
    assert game.kept == (False, False)


def test_a_picture_stays_for_a_replaced_map_that_undo_can_bring_back(game):
    game.do("change_map", to=CAVE)
    game.do("change_map", to=YARD)
    game.do("discard_map", target=game.cave)
    game.erase(game.cave)
    assert game.kept == (True, True)


def test_a_portrait_stays_for_the_roster(game):
    game.do("remove", target="troll", map=game.cave)
    game.do("undo", map=game.cave)
    game.do("discard_map", target=game.cave)
    game.erase(game.cave)
    assert game.kept == (False, True)


def test_a_picture_stays_for_a_map_that_is_added_meanwhile(game):
    game.do("discard_map", target=game.cave)
    seq = game.live.table.seq
    game.add()
    map_pictures._delete(game.store, game.id, {ART, FACE}, seq)
    assert game.kept == (True, True)


def test_redo_does_not_bring_it_back(game):
    game.do("change_map", to=game.cave)
    saved = game.do("save_point", name="In the cave")["seq"]
    game.do("change_map", to="map-1")
    game.do("discard_map", target=game.cave)
    game.do("rewind", seq=saved)
    game.do("undo")
    game.erase(game.cave)
    with pytest.raises(Refusal, match="erased for good"):
        game.do("redo")


def test_the_gm_erases_one_and_players_learn_nothing(table):
    gm, server = table.keys["gm"], table.server
    map_id = api(server, "maps", gm, data=PICTURE).json()["id"]
    table.gm.do("discard_map", target=map_id)
    assert stored(server, table.id)[2]
    for _ in range(2):
        assert api(server, "erase-map", gm, {"target": map_id}).ok
    assert not stored(server, table.id)[2]
    assert table.gm.state["discarded_maps"] == {}
    assert table.gm.view() == table.snapshot_from_disk("gm")
    assert not table.ann.received("update")[-1]["patches"]
