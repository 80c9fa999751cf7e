"""Every released format still opens. `formats/` has a database in each, and what its GM saw.

Those files are never remade. Each holds fights that are stopped at a knockback ruling.
Format 2 adds fog, a shelved map, a save point, whispers, and a deleted table.
Format 3 has a Drain, a Flash and imported characters.
Format 4 has the same table, and a lasting address.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import requests

from hexfall.store import database
from hexfall.store.database import FILE_NAME
from hexfall.store.store import Store
from tests.server.client import TIMEOUT_SECONDS, api, key_from
from tests.server_process import Server

FORMATS = Path(__file__).with_name("formats")


@pytest.fixture(params=sorted(FORMATS.glob("*.sqlite3")), ids=lambda file: file.stem)
def old(request, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(request.param, tmp_path / "data" / FILE_NAME)
    server = Server(tmp_path)
    yield server, json.loads(request.param.with_suffix(".json").read_bytes())
    server.kill()


def holds(now, then):
    """A later version may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    return now == then


def test_an_old_fight_opens_whole_and_goes_on_and_back(old, connect):
    server, tables = old
    assert {each.id for each in Store(server.data).listed()} == tables.keys()
    for table, saw in tables.items():
        key = key_from(api(server, f"tables/{table}/gm-link", server.host_key, {}))
        gm = connect(server, key)
        state = gm.state
        assert (gm.lines, state["waiting"]["text"]) == (saw["lines"], saw["waiting"])
        assert list(state["tokens"]) == list(saw["tokens"])
        assert holds(state["tokens"], saw["tokens"])
        for token in saw["tokens"].values():
            if token["portrait"]:
                assert requests.get(
                    f"{server.url}/pictures/{token['portrait']}", timeout=TIMEOUT_SECONDS
                )

        assert holds(state, saw.get("state", {}))
        for seat, knew in saw.get("players", {}).items():
            player = connect(server, key, auth={"as": seat})
            tokens, walls = player.state["tokens"], player.state["map"]["walls"]
            assert {"lines": player.lines, "tokens": [*tokens], "walls": [*walls]} == knew

        gm.do("rule")
        assert gm.lines != saw["lines"]
        while gm.state["can_undo"]:
            gm.do("undo")
        assert gm.state["clock"] is None
        for seq in state["save_points"]:
            gm.do("rewind", seq=int(seq))
            assert gm.state["map"]["fog"] == saw["state"]["map"]["fog"]


def test_a_database_is_copied_before_its_format_changes(tmp_path):
    shutil.copy(FORMATS / "1.sqlite3", tmp_path / FILE_NAME)
    Store(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / "hexfall.format-1.backup")) as copy:
        assert copy.execute("SELECT * FROM alembic_version").fetchall() == [("1",)]


def test_every_format_has_its_database():
    assert {file.stem for file in FORMATS.glob("*.sqlite3")} == {*database.FORMATS}
