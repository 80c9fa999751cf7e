"""What an edit of a sheet keeps, and who may make one."""

import pytest

from tests.server.test_roster import edit

OPEN_YARD = {
    "ruleset": "openhero",
    "tokens": [
        {"id": "ace", "at": [0, 0], "owner": "ann", "sheet": {"hp": 30, "pr": 40, "ar": 50}},
        {"id": "bolt", "at": [0, 3], "owner": "ben"},
    ],
}


@pytest.mark.parametrize("key", ["hp", "pr", "ar"])
def test_undoing_an_edit_restores_nothing_that_was_lost(sit, key):
    table = sit(OPEN_YARD)
    table.gm.do("set", target="ace", now={key: 10})
    seq = edit(table.ann, "ace", **{key: 5})
    assert table.ann.token("ace")[key] == 0
    table.ann.do("undo_edit", seq=seq)
    assert table.ann.token("ace")[key] == 10


def test_an_edit_and_its_undo_do_not_wake_the_unconscious(sit):
    table = sit(OPEN_YARD)
    table.gm.do("set", target="ace", now={"hp": 10, "conditions": ["unconscious"]})
    table.ann.do("undo_edit", seq=edit(table.ann, "ace", hp=5))
    assert "unconscious" in table.ann.token("ace")["conditions"]


def test_wounds_that_have_healed_do_not_come_back_with_an_edit(sit):
    table = sit(OPEN_YARD)
    table.gm.do("set", target="ace", now={"hp": 10})
    edit(table.ann, "ace", hp=5)
    table.gm.do("set", target="ace", now={"hp": 5})
    edit(table.ann, "ace", hp=30)
    assert table.ann.token("ace")["hp"] == 30


def test_undoing_an_edit_restores_no_spent_end(table):
    table.gm.do("set", target="ace", now={"end": 30})
    seq = edit(table.ann, "ace", end=20)
    assert table.ann.token("ace")["end"] == 0
    table.ann.do("undo_edit", seq=seq)
    assert table.ann.token("ace")["end"] == 30
