"""Whatever play has done to an encounter, its file opens as the same encounter."""

import json
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from hexfall.scenarios import scenario_writer
from hexfall.scenarios.scenario_reader import bundled_encounters, read_scenario, scenario_from
from hexfall.scenarios.scenario_runner import _read_step
from hexfall.scenarios.token_serialization import with_new_ids
from hexfall.table.decide import decide
from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import charges
from tests.server.client import YARD

SCENARIOS = sorted((Path(__file__).parents[2] / "scenarios").rglob("*.json"))


def again(table):
    return read_scenario(scenario_writer.scenario_file(msgspec.json.encode(table), {}, {})).table


def moments(file):
    table, _, steps = read_scenario(file.read_bytes())
    journal = {}
    for step in steps:
        order, _ = _read_step(table, 1, step)
        try:
            if not isinstance(order, Refusal):
                table, entry, _ = decide(table, None, order, lambda _: 2, journal.get)
                journal[table.seq] = entry or journal.get(table.seq)
                yield table
        except Refusal:
            pass


@pytest.mark.parametrize("name", bundled_encounters())
def test_a_bundled_encounter_comes_back_equal(name):
    assert again(bundled_encounters()[name].table) == bundled_encounters()[name].table


@pytest.mark.parametrize("folder", sorted({file.parent.name for file in SCENARIOS}))
def test_every_moment_of_the_rule_tests_comes_back(folder):
    tables = [table for file in SCENARIOS if file.parent.name == folder for table in moments(file)]
    assert len(tables) > 5
    for table in tables:
        was, now = table.fight, again(table).fight
        assert (now.board, now.options, list(now.tokens)) == (was.board, was.options, [*was.tokens])
        for key, token in was.tokens.items():
            back, token = now.tokens[key], replace(token, copy_of=None, revision=0)
            if was.clock:  # only what is timed by the clock is left behind
                assert back.now.states == token.now.states
                if isinstance(token, Character):  # an export ends the combat
                    token = charges.after_combat(token)
                for kept in ("stun", "body", "end", "hp", "pr", "on", "charges_used", "entangle"):
                    assert getattr(back.now, kept, 0) == getattr(token.now, kept, 0)
                back = replace(back, now=token.now)
            assert back == token


@pytest.mark.parametrize("folder", ["hero5", "openhero"])
def test_tokens_that_are_renamed_keep_their_holds_on_each_other(folder):
    ties = 0
    for table in (t for file in SCENARIOS if file.parent.name == folder for t in moments(file)):
        ids = {key: f"new-{number}" for number, key in enumerate(table.fight.tokens)}
        for token in table.fight.tokens.values():
            now = msgspec.json.encode(with_new_ids(table.game, token, ids).now).decode()
            # Two tokens have ids that are also words of the game, and those words must stay.
            assert {key for key in ids if f'"{key}"' in now} <= {"normal", "blind"}
            assert with_new_ids(table.game, token, ids).now.states == token.now.states
            ties += "new-" in now
    assert ties > 5


def test_fog_drawings_and_the_brush_come_back():
    written = {
        "fog": "brush",
        "flat_topped": True,
        "drawings": [{"points": [[1, 1]], "text": "Pit"}],
    }
    table = scenario_from(YARD | {"map": YARD["map"] | written}).table
    order, _ = _read_step(table, 1, {"do": "reveal", "points": [[0, 0]], "radius": 3})
    table = decide(table, None, order, None, None).table
    assert table.fight.revealed and again(table).fight == table.fight


@pytest.mark.parametrize(
    ("exactly", "cause"),
    [
        ({"id": "other"}, "may hold only"),
        ({"now": {"flashed": 10**9}}, "too large"),
        ({"now": {"flashed": "long"}}, "now.flashed"),
    ],
)
def test_a_wrong_exactly_names_the_cause(exactly, cause):
    with pytest.raises(Refusal, match=cause):
        read_scenario(
            json.dumps({"tokens": [{"id": "a", "at": [0, 0], "exactly": exactly}]}).encode()
        )
