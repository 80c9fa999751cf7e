"""Files as people write them: read rightly, or refused with the cause."""

import json

import pytest

from hexfall.scenarios.scenario_reader import bundled_encounters, read_scenario
from hexfall.scenarios.scenario_runner import play
from hexfall.store.store import Store
from hexfall_rules.engine.events import Refusal
from tests.server.client import YARD
from tests.server_process import hexfall

ANN = {"id": "ann", "at": [0, 0]}
WALL = {"id": "north", "from": [0, 1], "to": [2, 1], "def": 1, "body": 1}
MOVE = {"do": "move", "by": "ann", "to": [2, 0]}


def file(**keys):
    return json.dumps({"tokens": [ANN]} | keys).encode()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b'{\n"tokens": [],\n}', "trailing comma"),
        (b'{\n"tokens": [] // nobody yet\n}', "Take out the comment at line 2, column 14."),
        ("{“tokens”: []}".encode(), "Use straight double quotes at line 1, column 2."),
        (b'{"tokens" []}', "Expecting ':' delimiter at line 1, column 11."),
        (b'{"tokens": [%b]}' % (b"1" * 5000), "too many digits"),
        (b"[" * 100_000, "nested too deeply"),
        (b"[]", 'expected "object"'),
        (b"{}", 'missing required field "tokens"'),
        (b'{"tokens": [], "tokens": []}', '"tokens" is given twice'),
        (file(ruleset="chess"), 'ruleset "chess" is unknown'),
        (file(options={"flying_pigs": True}), "flying_pigs"),
        (file(tokens=[ANN, ANN]), '"ann" is used 2 times'),
        (file(tokens=[ANN | {"id": "ground"}]), '"ground" is taken'),
        (file(tokens=[ANN | {"at": [51, 0]}]), '"ann" is at [51, 0], which is off the map'),
        (file(tokens=[ANN | {"sheet": {"dexx": 20}}]), 'unknown field "dexx"'),
        (file(tokens=[ANN | {"sheet": {"dex": None}}]), "sheet.dex"),
        (file(tokens=[ANN | {"now": {"conditions": ["sleepy"]}}]), '"sleepy" is not a condition'),
        (file(map={"walls": [WALL | {"to": [0, 1]}]}), '"north" is not right: its two ends'),
        (file(map={"walls": [WALL | {"height": float("nan")}]}), "height"),
        (file(map={"walls": [WALL | {"worn": [[float("nan"), 1, 0]]}]}), '"worn" stretch'),
        (file(map={"walls": [WALL | {"worn": [[0, "inf", 0]]}]}), '"worn" stretch'),
        (file(map={"objects": [{"at": [1, 1], "material": "cheese"}]}), "needs def and body"),
        (file(steps=[MOVE, MOVE | {"too": [1, 1]}]), 'Step 2: That "move" is not right'),
        (file(steps=[MOVE | {"TO": [1, 1]}]), 'Step 1: "to" is given twice'),
        (file(steps=[MOVE | {"expect": []}]), 'Step 1: "expect" must be'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_names_the_cause(data, cause):
    with pytest.raises(Refusal) as refusal:
        list(play(read_scenario(data)))
    assert cause in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_saved_by_notepad(encoding):
    text = json.dumps(YARD | {"title": "Café"}, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read_scenario(text.encode(encoding)).table.title == "Café"


def test_case_blanks_quoted_numbers_and_null_text_are_forgiven():
    token = {"ID": " ann ", "name": None, "At": ["1", 0.0], "sheet": {"KB Resistance": "3"}}
    table = read_scenario(file(title=None, ruleset=" HERO5", tokens=[token])).table
    ann = table.fight.tokens["ann"]
    assert (table.title, ann.name, ann.at, ann.sheet.kb_resistance) == (
        "Untitled",
        "ann",
        (1, 0),
        3,
    )


def test_a_null_id_or_material_is_one_that_is_not_given():
    nameless = {"id": None, "material": None}
    written = {"walls": [WALL | nameless], "drawings": [{"id": None, "points": [[0, 0], [1, 1]]}]}
    board = read_scenario(file(map=written)).table.fight.board
    assert (board.walls["wall_1"].material, list(board.drawings)) == ("", ["drawing_1"])


def test_a_query_is_told_without_its_empty_values(tmp_path):
    (path := tmp_path / "route.json").write_bytes(file(steps=[MOVE | {"do": "route"}]))
    assert hexfall("play", path).stdout.endswith("  1. hexes 2, altitude 0.0\n")


@pytest.mark.parametrize(("hexes", "met"), [("2", True), ("3", False), ("two", False)])
def test_an_expected_number_may_be_in_quotes(hexes, met):
    [step] = play(read_scenario(file(steps=[MOVE | {"expect": {"result": {"hexes": hexes}}}])))
    assert (not step.unmet) == met


def test_each_bundled_encounter_loads_again_as_it_was_stored(tmp_path):
    store = Store(tmp_path)
    assert "street" in bundled_encounters()
    for encounter in bundled_encounters().values():
        assert store.load(store.create(encounter.table)) == encounter.table


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16", "utf-16-le"])
def test_accents_survive_any_usual_encoding(encoding):
    data = '{"title": "Café ½", "tokens": []}'.encode(encoding)
    assert read_scenario(data).table.title == "Café ½"
