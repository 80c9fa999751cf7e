"""Rehearsing a table's map, in a worker process."""

import json
from contextlib import ExitStack

import msgspec
import psutil
import pytest

from hexfall.scenarios import table_rehearsal
from hexfall.scenarios.scenario_reader import scenario_from
from hexfall.scenarios.table_rehearsal import RehearsalRequest, RunRequest
from hexfall.web.routes.rehearsal_routes import MAX_AT_ONCE
from hexfall_rules.engine.events import Refusal
from tests.server.client import BLAST, YARD, Table, api, apply_patches, eventually
from tests.server.routes import YARDS, stored

THUG = {
    "id": "thug",
    "name": "Thug",
    "side": "gang",
    "at": [3, 0],
    "sheet": {"attacks": [BLAST | {"dice": "1d6"}]},
}
ALLEY = {"title": "Alley", "map": {"radius": 10}, "tokens": [THUG]}


def lines(response):
    return [json.loads(line) for line in response.iter_lines() if line]


def test_a_prepared_map_is_rehearsed_with_the_party_and_nothing_changes(server, table):
    alley = table.gm.do("add_map", **{"from": ALLEY})["id"]
    table.gm.do("start_combat")
    before = stored(server, table.id)
    setup = {"map": alley, "seed": 1, "counts": {"thug": 3, "bolt": 0}}
    *_, result = lines(api(server, "rehearse", table.keys["gm"], setup | {"fights": 3}))
    assert {each["id"]: len(each["tokens"]) for each in result["cast"]} == {
        "thug": 3,
        "ace": 1,
        "bolt": 0,
    }
    report = result["report"]
    assert (report["wins"]["gang"], sum(report["wins"].values())) == (0, 3)
    assert {"by": "thug", "attack": "Blast", "targets": ["ace"]} in report["harmless"]

    asked = setup | {"run": 2, "fingerprint": result["fingerprint"]}
    replay = api(server, "rehearsed-fight", table.keys["gm"], asked).json()
    for step in replay["steps"]:
        apply_patches(replay["start"], step["patches"])
    assert not any(step["entry"]["manual_dice"] for step in replay["steps"] if step["entry"])
    tokens = replay["start"]["tokens"].values()
    assert [token["id"] for token in tokens if token["health"] != "down"] == ["ace"]
    assert stored(server, table.id) == before


@pytest.mark.parametrize(
    "wrong",
    [{"map": "map-9"}, {"fights": 501}, {"fights": 0}, {"counts": {"ace": 11}}, {"seed": -1}],
)
def test_a_wrong_request_is_refused(server, table, wrong):
    asked = {"map": "map-1", "fights": 1} | wrong
    assert api(server, "rehearse", table.keys["gm"], asked).status_code == 400


@pytest.mark.parametrize("ruleset", YARDS)
def test_a_fight_is_replayed_only_while_its_map_is_the_same(ruleset, monkeypatch):
    monkeypatch.setattr(table_rehearsal, "MAX_REPLAY_STEPS", 20)
    table = scenario_from(YARDS[ruleset]).table
    state = table_rehearsal.encoded_for(table, table.map_id)
    first = next(table_rehearsal.progress(state, RehearsalRequest(map=table.map_id, fights=1)))
    asked = RunRequest(map=table.map_id, run=0, fingerprint=json.loads(first)["fingerprint"])
    assert len(json.loads(table_rehearsal.replay_of_run(state, asked))["steps"]) == 20
    with pytest.raises(Refusal, match="has changed"):
        table_rehearsal.replay_of_run(state, msgspec.structs.replace(asked, counts={"brute": 2}))


def test_rehearsals_are_bounded_run_at_low_priority_and_stop_when_cancelled(own_server, connect):
    tables = [Table(own_server, YARD, connect) for _ in range(MAX_AT_ONCE + 1)]

    def workers():
        children = psutil.Process(own_server.process.pid).children(recursive=True)
        return [each for each in children if each.nice() != psutil.Process().nice()]

    with ExitStack() as stack:

        def start(table):
            asked = {"map": "map-1", "fights": 500}
            response = api(own_server, "rehearse", table.keys["gm"], asked, stream=True)
            rest = filter(None, stack.enter_context(response).iter_lines())
            return json.loads(next(rest)), rest

        started = [start(table) for table in tables]
        assert "Other tables" in started[-1][0]["error"]
        assert len(workers()) == MAX_AT_ONCE
    eventually(lambda: not workers())
