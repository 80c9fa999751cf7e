import json
import socket

import pytest
import requests

from hexfall.cli import serve
from tests.server.client import YARD
from tests.server_process import Server, hexfall

MOVE = {"do": "move", "by": "ace", "to": [2, 0]}


@pytest.fixture
def file(tmp_path):
    def file(*steps, name="fight.json"):
        path = tmp_path / name
        path.write_text(json.dumps(YARD | {"steps": steps}), encoding="utf-8")
        return path

    return file


def test_serve_listens_on_loopback_by_default_and_is_healthy(server):
    assert server.url.startswith("http://127.0.0.1:")  # read from the bound socket
    assert requests.get(f"{server.url}/healthz").status_code == 200
    assert {option.name: option.default for option in serve.params}["port"] == 8000


def test_a_port_that_another_hexfall_has_is_a_clear_error(server, tmp_path):
    done = hexfall("serve", "--port", server.port, "--data", tmp_path)
    assert done.returncode == 1
    assert done.stderr == (
        f"Error: Port {server.port} is already in use. "
        "Stop what is using it, or choose another with --port.\n"
    )


def test_the_listener_does_not_delay_small_messages():
    from hexfall.web.runtime import listen

    with listen("127.0.0.1", 0) as listener:
        assert listener.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_new_while_the_server_runs(server, connect):
    made = server.new_table(YARD)
    assert made.keys() == {"table", "gm", "seats"}
    assert made["seats"].keys() == {"ann", "ben"}
    assert connect(server, made["gm"]).state["seat"] is None
    assert connect(server, made["seats"]["ben"]).state["seat"] == "ben"


def test_new_before_the_server_runs_prints_links(file, tmp_path, connect):
    done = hexfall("new", "--from", file(), "--data", tmp_path / "data")
    links = dict(line.split(": ") for line in done.stdout.splitlines()[1:])
    assert links.keys() == {"GM", "ann", "ben"}
    address, key = links["ann"].split("#")
    assert address == "http://127.0.0.1:8000/join"
    server = Server(tmp_path)
    try:
        assert connect(server, key).state["title"] == "The yard"
    finally:
        server.kill()


def test_new_from_a_missing_file_makes_nothing(tmp_path):
    done = hexfall("new", "--from", tmp_path / "gone.json", "--data", tmp_path / "data")
    assert done.returncode == 2
    assert "gone.json: No such file" in done.stderr
    assert not (tmp_path / "data").exists()


def test_play_prints_a_json_line_for_each_step_refused_or_not(file):
    refused = MOVE | {"by": "nobody", "expect": {"ok": False}}
    done = hexfall("play", file(refused, MOVE, {"do": "start_combat"}), "--json")
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 0
    assert first.keys() == {"step", "ok", "error", "result", "clock", "tokens", "objects", "floors"}
    assert (first["step"], first["ok"]) == (1, False)
    assert first["error"] == 'There is no token "nobody".'
    assert (second["result"], second["clock"]) == ({"hexes": 2}, None)
    assert second["tokens"]["ace"]["at"] == [2, 0]
    assert second["tokens"]["ace"].keys() >= {
        "altitude",
        "conditions",
        "stun",
        "body",
        "end",
        "dcv",
    }
    assert second["objects"] == {"crate": {"body": 3, "broken": False}}
    assert third["clock"] == {"turn": 0, "segment": 12, "acting": "ace"}


def test_play_tells_the_fight_and_exits_1_on_an_unmet_expectation(file):
    done = hexfall("play", file(MOVE | {"expect": {"result": {"hexes": 3}}}))
    assert done.returncode == 1
    assert done.stdout == '# The yard\n  1. Ace moves 2".\n'
    assert "step 1: result.hexes is 2, not 3" in done.stderr


def test_play_exits_2_on_a_wrong_file_and_still_plays_the_rest(file):
    done = hexfall("play", file({"do": "dance"}, name="wrong.json"), file(MOVE), "--json")
    assert done.returncode == 2
    assert 'wrong.json: Step 1: There is no command "dance".' in done.stderr
    assert json.loads(done.stdout)["ok"]
