"""The typed keywords of each state change are the fields of the struct that it changes."""

from typing import get_type_hints

import pytest

from hexfall_rules.board import board
from hexfall_rules.engine import fight
from hexfall_rules.hero import state as hero
from hexfall_rules.openhero import state as openhero


@pytest.mark.parametrize(
    ("keywords", "struct", "fixed"),
    [
        (board.DecorChanges, board.Board, ("walls", "objects", "floors", "ground")),
        (fight.FightChanges, fight.Fight, ()),
        (fight.TokenChanges, fight.Token, ("id", "at", "altitude")),
        (hero.CombatStateChanges, hero.CombatState, ()),
        (hero.PhaseUsageChanges, hero.PhaseUsage, ()),
        (openhero.CombatStateChanges, openhero.CombatState, ()),
    ],
)
def test_the_keywords_have_the_names_and_types_of_the_fields(keywords, struct, fixed):
    types = get_type_hints(struct)
    fields = {name: types[name] for name in struct.__struct_fields__ if name not in fixed}
    assert get_type_hints(keywords) == fields
