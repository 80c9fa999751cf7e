"""A 6th Edition table speaks only of metres, whatever is done at it."""

import json
import re
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from hexfall.games import GAMES
from hexfall.scenarios.scenario_reader import bundled_encounters, read_scenario, scenario_from
from hexfall.table.commands import parse
from hexfall.table.conversion import converted_table
from hexfall.table.decide import decide
from hexfall.table.views import SeatView
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.visibility.knowledge import Knowledge
from tests.rules.hero.test_random_fights import BRAWL, Brawl
from tests.rules.tables import Table

COMMANDS = 120
FIFTH_EDITION_WORDS = re.compile(r"\d[\"″]|\b[Ii]nch(es)?\b|\bECV\b|\bDisadvantage|\bCOM\b")
SCENARIOS = Path(__file__).parents[2] / "scenarios/hero5"


def texts_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)


def assert_sixth_edition(sent):
    # A quoted name may end in a digit.
    texts = (re.sub(r'(?<!\d)"[^"]*"', "", text) for text in texts_in(msgspec.to_builtins(sent)))
    assert [text for text in texts if FIFTH_EDITION_WORDS.search(text)] == []


class SixthEditionBrawl(Brawl):
    def __init__(self, seed, table=None):
        super().__init__(seed)
        table = table or converted_table(read_scenario(BRAWL).table, "hero6")
        self.table = replace(table, seats=self.table.seats)
        self.distances = 0

    def send(self, seat, command):
        try:
            order = parse(self.table.game, msgspec.to_builtins(command))
            self.table, entry, result = decide(
                self.table, None, order, self.random.randrange, self.journal.__getitem__
            )
        except Refusal as refusal:
            assert_sixth_edition(str(refusal))
            return None
        if entry:
            self.journal[entry.seq] = entry
        sent = [result, Knowledge().events(entry.events) if entry else ()]
        assert_sixth_edition(sent)
        self.distances += len(re.findall(rb"\dm\b", msgspec.json.encode(sent)))
        return result

    def other(self, _, token):
        return super().other(None, token)

    def edit(self):
        token = self.random.choice(list(self.fight.tokens.values()))
        throw = {"target": token.id, "hexes": 5, "toward": self.near(token)}
        self.send(None, throw | {"do": "trace"})
        return None, throw | {"do": "knockback"}


@pytest.mark.parametrize("start", [0, 1, "rooftop-6e", "warehouse-6e"])
def test_a_random_fight_has_no_inch_mark(start):
    encounter = bundled_encounters().get(start)
    brawl = SixthEditionBrawl(start if isinstance(start, int) else 2, encounter and encounter.table)
    for number in range(COMMANDS):
        if number % 30 == 0 and not brawl.fight.agenda:
            brawl.carry_off()
        brawl.step()
        assert_sixth_edition(brawl.table.game.show_waiting(brawl.fight, Knowledge()))
    assert_sixth_edition(SeatView.of(brawl.table, None).view)
    assert brawl.distances > COMMANDS


def test_every_5th_edition_sheet_converts_and_is_shown_in_metres():
    """The scenarios have every power and modifier between them."""
    sheets = {}
    for file in sorted(SCENARIOS.glob("*.json")):
        for token in json.loads(file.read_bytes())["tokens"]:
            if {"powers", "attacks", "force_walls"} & token.get("sheet", {}).keys():
                sheets[json.dumps(token["sheet"])] = token["sheet"]
    fifth, game = scenario_from({"tokens": []}).table.fight, GAMES["hero6"]
    for written in sheets.values():
        sheet, changes = game.converted_sheet(written, fifth)
        table = Table({"tokens": [{"id": "hero", "at": [0, 0], "sheet": sheet}]}, None, "hero6")
        shown = game.play_sheet(table.fight, table.fight.tokens["hero"])
        assert_sixth_edition([shown, [each for each in changes if "COM" not in each]])
    assert len(sheets) > 50


def test_the_editor_and_the_house_rules_are_those_of_6th_edition():
    game = GAMES["hero6"]
    summary = game.summarise_sheet(
        scenario_from({"ruleset": "hero6", "tokens": []}).table.fight, {}, {}
    )
    assert_sixth_edition(
        [summary.forms.effects, summary.forms.modifiers, summary.combat_values, game.about]
    )
    assert {"barrier", "damage_negation"} <= summary.forms.effects.keys()
    assert (
        not {"transfer", "force_wall", "force_field", "find_weakness"}
        & summary.forms.effects.keys()
    )
