"""Whole fights that the computer plays, and what is reported of them."""

import json

import pytest
from msgspec.structs import replace

from hexfall.games import GAMES
from hexfall.scenarios.encounter_files import encounter_documents
from hexfall.scenarios.rehearsal import Rehearsal, rehearse
from hexfall.scenarios.scenario_reader import scenario_from
from hexfall.scenarios.scenario_runner import play
from hexfall_rules.engine.autopilot import simulation
from hexfall_rules.engine.autopilot.reports import harmless_attacks
from hexfall_rules.engine.autopilot.simulation import STALE_TURNS
from tests.rules.autopilot.test_planner import BLASTER, BRICK, SHEETS, SLOW, token, wall
from tests.rules.hero.test_random_powers import brawl_of
from tests.rules.tables import plain
from tests.server_process import hexfall

DUEL = {
    "map": {"radius": 8},
    "tokens": [token("ann", [0, 0], BLASTER), token("bob", [5, 0], BRICK)],
}


def rehearsal_of(document, seed=1, **more):
    table = scenario_from(document).table
    return Rehearsal(table.ruleset, table.fight, seed, **more)


@pytest.mark.parametrize("name", ["street", "rooftop-6e", "museum"])
def test_a_run_is_reproduced_from_its_seed_and_replays_at_a_table(name):
    document = encounter_documents()[name]
    rehearsal = rehearsal_of(document)
    rehearsal.run(0)  # what it has cached must not change the next
    run = rehearsal.run(1)
    steps = json.loads(json.dumps(rehearsal_of(document).steps(1)))
    assert [step["dice"] for step in steps] == [each.dice for each in run.played]
    lines = [step.line for step in play(scenario_from(document | {"steps": steps}))]
    assert [line["error"] for line in lines if not line["ok"]] == []
    up = {key for key, each in lines[-1]["tokens"].items() if each["health"] != "down"}
    assert {rehearsal.fight.tokens[key].side for key in up} == {run.winner}


@pytest.mark.parametrize("ruleset", SHEETS)
@pytest.mark.parametrize("sides", [(), ("ann", "bob")])
def test_foes_who_cannot_reach_each_other_draw(ruleset, sides):
    tokens = [token("ann", [0, 0], SHEETS[ruleset][0]), token("bob", [3, 0], SHEETS[ruleset][0])]
    board = {"radius": 4, "walls": [wall([1.3, -9], [1.3, 9], height=50)]}
    run = rehearsal_of({"ruleset": ruleset, "map": board, "tokens": tokens}, plain=sides).run(0)
    assert run.winner is None
    assert run.turns <= STALE_TURNS + 3


def test_sides_find_each_other_in_fog():
    board = {"radius": 9, "fog": "sight", "walls": [wall([0.3, -4], [0.3, 4])]}
    tokens = [token("ann", [-6, 0], BLASTER), token("bob", [6, 0], BRICK)]
    assert rehearsal_of({"map": board, "tokens": tokens}).run(0).winner


def test_the_report_says_who_won_who_fell_and_what_was_useless():
    talk = {"id": "talk", "name": "Small Talk", "kind": "telepathy", "dice": "2d6"}
    bob = token("bob", [3, 0], SLOW | {"powers": [talk]})
    tokens = [token("ann", [0, 0], BLASTER), bob]
    reports = list(rehearse(rehearsal_of({"map": {"radius": 8}, "tokens": tokens}), 4))
    assert [report.fights for report in reports] == [1, 2, 3, 4]
    report = reports[-1]
    assert (report.wins, report.draws) == ({"ann": 4, "bob": 0}, 0)
    assert report.margins["ann"] == pytest.approx(0.49, abs=0.01)
    assert [fate.knocked_out for fate in report.characters.values()] == [0, 1]
    assert sum(spot.count for spot in report.falls if spot.side == "bob") == 4
    assert ("bob", "Punch", ("ann",)) in [(e.by, e.attack, e.targets) for e in report.harmless]
    assert report.unused == {"bob": ("Small Talk",)}


@pytest.mark.parametrize("area", [{"cone": 7}, {"line": 7}, {"radius": 3}, "explosion"])
@pytest.mark.parametrize("ranged", [False, True])
def test_an_area_is_reported_as_harmless_only_to_those_whom_it_cannot_hurt(area, ranged):
    wave = {"id": "wave", "name": "Wave", "dice": "4d6", "ranged": ranged, "area": area}
    tokens = [
        token("ann", [0, 0], {"attacks": [wave]}),
        token("bob", [3, 0], {"pd": 30, "ed": 30}),
        token("cat", [0, 3], {}),
    ]
    fight = rehearsal_of({"tokens": tokens}).fight
    harmless = harmless_attacks(GAMES["hero5"].tactics, fight)
    assert [each.targets for each in harmless if each.attack == "Wave"] == [("bob",)]


def test_simulate_gives_the_same_output_with_any_number_of_processes(tmp_path):
    frail = [each | {"now": {"stun": 10}} for each in DUEL["tokens"]]
    (file := tmp_path / "duel.json").write_text(json.dumps(DUEL | {"tokens": frail}), "utf-8")
    options = ("simulate", file, "--fights", 50, "--seed", 3, "--plain", "bob", "--json")
    report = json.loads(hexfall(*options, "--processes", 2).stdout)
    *_, alone = rehearse(rehearsal_of(DUEL | {"tokens": frail}, 3, plain=("bob",)), 50)
    assert report == {key: plain(alone)[key] for key in report}
    assert list(report) == ["fights", "wins", "draws", "turns", "characters"]
    assert sum(report["wins"].values()) + report["draws"] == report["fights"] == 50
    assert report["characters"]["ann"].keys() == {"knocked_out", "killed"}
    wrong = hexfall("simulate", file, "--plain", "cat")
    assert wrong.returncode == 2
    assert 'There is no side "cat". The sides are: ann, bob.' in wrong.stderr


def test_simulate_takes_a_bundled_encounters_name():
    report = json.loads(
        hexfall("simulate", "street-6e", "--fights", 2, "--seed", 3, "--json").stdout
    )
    *_, here = rehearse(rehearsal_of(encounter_documents()["street-6e"], 3), 2)
    assert report == {key: plain(here)[key] for key in report}


def test_characters_with_every_power_and_modifier_are_played(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_TURNS", 1)
    table = brawl_of(1, monkeypatch).table
    run = Rehearsal(table.ruleset, table.fight, 1).run(0)
    assert any(each.command.__struct_config__.tag == "attack" for each in run.played)


@pytest.mark.parametrize("ruleset", SHEETS)
def test_sides_fight_in_the_dark(ruleset):
    own, theirs = SHEETS[ruleset]
    lamp = {"light": 4, "light_on": False} if ruleset != "hero5" else {}  # or else by hearing
    tokens = [token("ann", [-3, 0], own, **lamp), token("bob", [3, 0], theirs)]
    board = {"radius": 6, "light": "dark", "fog": "sight"}
    assert rehearsal_of({"ruleset": ruleset, "map": board, "tokens": tokens}).run(0).winner


def test_a_long_approach_is_no_stalemate():
    tokens = [token("ann", [-48, 0], BRICK | {"spd": 1}), token("bob", [48, 0], {"running": 0})]
    run = rehearsal_of({"tokens": tokens}).run(0)
    assert (run.winner, run.turns > STALE_TURNS + 1) == ("ann", True)


def test_a_bystander_is_no_foe_and_no_side():
    fight = rehearsal_of(DUEL | {"tokens": [*DUEL["tokens"], token("cat", [0, 1], SLOW)]}).fight
    fight = replace(fight, tokens=fight.tokens | {"cat": replace(fight.tokens["cat"], side="")})
    rehearsal = Rehearsal("hero5", fight, 1)
    attacks = [step for step in rehearsal.steps(0) if step["do"] == "attack"]
    assert {key for step in attacks for key in (step["by"], step["target"])} == {"ann", "bob"}
    [report] = rehearse(rehearsal, 1)
    assert (list(report.wins), report.draws) == (["ann", "bob"], 0)
