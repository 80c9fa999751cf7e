"""Every released format still opens. `formats/` has a database in each, and what its GM saw.

Those files are never remade. Each holds a fight in each game, stopped at a knockback ruling.
"""

import json
import shutil
from pathlib import Path

import pytest
import requests

from hexfall.store.database import FILE_NAME
from tests.server.playing import PATIENCE, api, key_from
from tests.serving import Server

FORMATS = Path(__file__).with_name("formats")


@pytest.fixture(params=sorted(FORMATS.glob("*.sqlite3")), ids=lambda file: file.stem)
def old(request, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(request.param, tmp_path / "data" / FILE_NAME)
    server = Server(tmp_path)
    yield server, json.loads(request.param.with_suffix(".json").read_bytes())
    server.kill()


def test_an_old_fight_opens_whole_and_goes_on_and_back(old, connect):
    server, tables = old
    for table, saw in tables.items():
        gm = connect(server, key_from(api(server, f"tables/{table}/gm-link", server.host_key, {})))
        state = gm.state
        assert (gm.lines, state["waiting"]["text"]) == (saw["lines"], saw["waiting"])
        assert list(state["tokens"]) == list(saw["tokens"])
        for key, token in saw["tokens"].items():
            assert {part: state["tokens"][key][part] for part in token} == token
            if token["portrait"]:
                assert requests.get(f"{server.url}/pictures/{token['portrait']}", timeout=PATIENCE)

        gm.do("rule")
        assert gm.lines != saw["lines"]
        while gm.state["can_undo"]:
            gm.do("undo")
        assert gm.state["clock"] is None
