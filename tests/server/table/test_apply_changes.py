"""Applying another worker's journal entry gives exactly the state that the worker had."""

import json
import random
from pathlib import Path

import msgspec
import pytest

from hexfall.scenarios import scenario_runner
from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.table.state import JournalEntry, apply_to_table, rebuild_table
from tests.server.client import YARD

SCENARIOS = sorted((Path(__file__).parents[2] / "scenarios").glob("*/*.json"))
BACKSTAGE = [
    {"do": "remove", "target": "ace"},
    {"do": "undo"},
    {"do": "fog", "mode": "sight"},
    {"do": "save_point", "name": "Before"},
    {"do": "move", "by": "bolt", "to": [2, 3]},
    {"do": "save_character", "token": {"name": "Cy", "sheet": {"dex": 12}}},
    {"do": "add_map", "from": "street"},
    {"do": "change_map", "to": "warehouse"},
    {"do": "start_combat"},
    {"do": "rewind", "seq": 4},
    {"do": "undo"},
]


def followed(text, monkeypatch):
    """The follower's table at each step."""
    scenario, decide = read_scenario(text), scenario_runner.decide
    tables = [scenario.table]

    def follow(*arguments):
        table, entry, result = decide(*arguments)
        if entry:
            stored = msgspec.json.decode(msgspec.json.encode(entry), type=JournalEntry)
            tables.append(apply_to_table(tables[-1], stored.changes))
            assert tables[-1] == rebuild_table(json.loads(msgspec.json.encode(table)), ())
            assert in_order(tables[-1]) == in_order(table)
        return table, entry, result

    monkeypatch.setattr(scenario_runner, "decide", follow)
    list(scenario_runner.play(scenario, random.Random(1).randrange))
    monkeypatch.undo()
    return tables


def in_order(table):
    return json.loads(msgspec.json.encode(table), object_pairs_hook=list)


@pytest.mark.parametrize("game", sorted({path.parent.name for path in SCENARIOS}))
def test_every_scenario_can_be_followed(game, monkeypatch):
    paths = [path for path in SCENARIOS if path.parent.name == game]
    assert sum(len(followed(path.read_bytes(), monkeypatch)) for path in paths) > len(paths)


def test_the_gms_work_can_be_followed_and_what_did_not_change_is_kept(monkeypatch):
    tables = followed(json.dumps(YARD | {"steps": BACKSTAGE}).encode(), monkeypatch)
    assert len(tables) == 1 + len(BACKSTAGE)
    before, after = tables[4].fight, tables[5].fight
    assert after.board is before.board
    assert after.tokens["ace"] is before.tokens["ace"]
