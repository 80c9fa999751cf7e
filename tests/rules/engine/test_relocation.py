import ast
from pathlib import Path

import pytest

import hexfall
import hexfall_rules
from tests.rules.tables import Table

RULES, SERVER = Path(hexfall_rules.__file__).parent, Path(hexfall.__file__).parent


def changes_of_place(source):
    """The lines on which `put` or `replace` is given `at` or `altitude`."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call):
            name = ast.unparse(node.func).split(".")[-1]
            keywords = {keyword.arg for keyword in node.keywords}
            if name in ("put", "replace") and keywords & {"at", "altitude"}:
                yield node.lineno


def test_only_relocate_changes_a_tokens_place():
    """`test_scenarios.py` also checks this as the rules run, which catches indirect changes."""
    found = {
        path
        for path in (*RULES.rglob("*.py"), *SERVER.rglob("*.py"))
        if any(changes_of_place(path.read_text(encoding="utf-8")))
    }
    move_things = {RULES / "board" / "features.py", RULES / "board" / "lights.py"}
    assert found == {RULES / "engine" / "relocation.py", *move_things}


@pytest.mark.parametrize("ruleset", ["hero5", "openhero"])
def test_a_flyer_keeps_an_exact_altitude_over_uneven_ground(ruleset):
    ground = [{"hexes": [[1, 0]], "elevation": 1.3}]
    flyer = {"id": "ann", "at": [0, 0], "altitude": 2.3, "sheet": {"flight": 10}}
    table = Table({"map": {"ground": ground}, "tokens": [flyer]}, lambda _: 0, ruleset)
    assert table.send(None, {"do": "move", "by": "ann", "to": [1, 0]}) == {"hexes": 1}
    assert table.fight.tokens["ann"].altitude == 1
