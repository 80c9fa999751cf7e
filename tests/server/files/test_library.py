"""The library that the host's tables share."""

import json
from base64 import b64decode
from datetime import date

import pytest
import requests

from hexfall.store import backups, library, restore_backup
from hexfall.store.library import Library, NewItem
from hexfall.store.store import Store
from hexfall_rules.engine.events import Refusal
from tests.importers.hdc_files import document
from tests.importers.map_files import uvtt
from tests.server.client import TIMEOUT_SECONDS, YARD, Table, api
from tests.server.routes import PICTURE, YARDS


def share(table, **thing):
    answer = api(table.server, f"tables/{table.id}/to-library", table.server.host_key, thing)
    assert answer.status_code == 201, answer.text
    return answer.json()


def get(table, route, **query):
    return api(table.server, route, table.keys["gm"], method="GET", params=query)


def take_map(table, item):
    return api(table.server, "library/take-map", table.keys["gm"], {"id": item["id"]})


def test_items_and_their_pictures_outlast_their_table_and_a_kill(doomed, connect):
    server, gm = doomed.server, doomed.keys["gm"]
    portrait = api(server, "portraits", gm, data=PICTURE).json()["id"]
    doomed.gm.do("save_character", target="brute", token={"portrait": portrait})
    lair = api(server, "maps", gm, data=uvtt(picture=PICTURE)).json()["id"]
    doomed.gm.do("change_map", to=lair)
    doomed.gm.do("deploy", target="brute", at=doomed.gm.token("ace")["at"])
    tile = f"tiles/{doomed.gm.state['map']['picture']['id']}/0/0/0"
    tile_bytes = get(doomed, tile).content
    other = Table(server, YARD, connect)
    empty = get(other, "library").json()
    assert empty["items"] == []
    assert empty["systems"]["hero5"] == empty["systems"]["hero6"] != empty["systems"]["openhero"]

    share(doomed, character="brute")
    brute, shared_map = share(doomed, character="brute"), share(doomed, map=lair)
    for verb in ("delete", "erase"):
        assert api(server, f"tables/{doomed.id}/{verb}", server.host_key, {}).ok
    other.crash()
    assert {each["id"] for each in get(other, "library").json()["items"]} == {
        brute["id"],
        shared_map["id"],
    }

    def picture(key):
        return requests.get(f"{server.url}/pictures/{key}", timeout=TIMEOUT_SECONDS)

    file = get(other, "library/character", id=brute["id"])
    assert b64decode(file.json()["portrait"]) == picture(brute["portrait"]).content
    copy = api(server, "characters", other.keys["gm"], data=file.content).json()["id"]
    assert other.gm.do("character", target=copy)["token"]["sheet"]["dex"] == 14
    added = take_map(other, shared_map).json()["id"]
    for item in (brute, shared_map):
        assert api(server, "library/remove", server.host_key, {"id": item["id"]}).ok
    assert picture(brute["portrait"]).status_code == 404
    assert "not in the library" in take_map(other, shared_map).json()["error"]

    [villain] = other.open("gm", auth={"map": added}).state["tokens"].values()
    assert villain["name"] == "Brute" and picture(villain["portrait"]).ok
    other.gm.do("change_map", to=added)
    assert get(other, tile).content == tile_bytes


def test_a_character_of_another_edition_asks_first_and_a_map_brings_its_tokens(sit):
    fifth, sixth = sit(YARD), sit(YARDS["hero6"])
    server = fifth.server
    file = document().encode("utf-16")
    item = api(server, "library/characters", server.host_key, data=file).json()
    exported = get(sixth, "library/character", id=item["id"]).content
    before = sixth.gm.seq
    assert "changes" in api(server, "characters?ask", sixth.keys["gm"], data=exported).json()
    assert sixth.gm.seq == before

    yard = share(fifth, map="map-1")
    added = take_map(sixth, yard).json()
    assert "converted to HERO System 6th Edition" in added["notes"][0]
    [brute] = sixth.open("gm", auth={"map": added["id"]}).state["tokens"].values()
    running = fifth.gm.token("brute")["sheet"]["running"]
    assert (brute["name"], brute["at"], brute["sheet"]["running"]) == ("Brute", [4, 0], 2 * running)
    assert "does not play" in take_map(sit(YARDS["openhero"]), yard).json()["error"]


def test_a_character_is_listed_with_its_chosen_look(table):
    for look in ({"icon": "skull", "colour": "#112233"}, {"icon": "", "colour": None}):
        table.gm.do("save_character", target="brute", token=look)
        shared = share(table, character="brute")["id"]
        [row] = [each for each in get(table, "library").json()["items"] if each["id"] == shared]
        assert look.items() <= row.items()


def item(name, **pictures):
    return NewItem("map", name, "hero5", name, json.dumps(name).encode(), pictures)


def test_a_backup_has_the_library_even_with_no_tables(tmp_path):
    store = Store(tmp_path / "data")
    shelf, folder = Library(store.engine), tmp_path / "backups"
    for day, name in enumerate(("Docks", "Lair"), 1):
        added = shelf.add(item(name, tile=b"pixels"))
        backups.take_daily_backup(store.engine.url, folder, date(2027, 1, day))
    store.close()
    restore_backup.restore(folder / "hexfall.2027-01-02.backup", tmp_path / "new", None)
    restored = Store(tmp_path / "new")
    assert Library(restored.engine).read(added.id, "map") == (added, b'"Lair"', {"tile": b"pixels"})
    restored.close()


def test_an_addition_that_is_cut_short_or_over_the_limit_changes_nothing(tmp_path, monkeypatch):
    def die():
        raise SystemExit

    store = Store(tmp_path)
    shelf = Library(store.engine)
    first = shelf.add(item("Docks", tile=b"old"))
    with pytest.raises(SystemExit):
        Library(store.engine, die).add(item("Docks", tile=b"new"))
    monkeypatch.setattr(library, "MAX_ITEMS", 1)
    with pytest.raises(Refusal, match="at most 1 characters and maps"):
        shelf.add(item("Lair"))
    assert (shelf.listed(), shelf.read(first.id, "map")[2]) == ([first], {"tile": b"old"})
    assert [shelf.add(item("Docks"))] == shelf.listed()
    store.close()


def test_the_library_moves_to_postgresql_and_works_there(tmp_path, postgresql):
    store = Store(tmp_path / "data")
    first = Library(store.engine).add(item("Docks", face=b"old")._replace(portrait="face"))
    backups.back_up(store.engine.url, tmp_path / "moving.backup")
    store.close()
    restore_backup.restore(tmp_path / "moving.backup", tmp_path / "new", postgresql)
    moved = Store(tmp_path / "new", postgresql)
    shelf = Library(moved.engine)
    assert (shelf.listed(), shelf.portrait("face")) == ([first], b"old")
    second = shelf.add(item("Docks\0", tile=b"new"))
    assert (shelf.listed(), shelf.read(second.id, "map")[2]) == ([second], {"tile": b"new"})
    moved.close()
