"""The table's settings and its roster, with OpenHero's values."""

import pytest

from hexfall_rules.openhero.game import OpenHero
from tests.rules.tables import Table

ABOUT = OpenHero.about
READY = ABOUT.stock | ABOUT.archetypes


@pytest.fixture
def table():
    hero = {"id": "hero", "at": [0, 0], "owner": "ann", "sheet": {"hp": 30}, "now": {"hp": 20}}
    return Table({"tokens": [hero]}, lambda _: 0)


@pytest.mark.parametrize("key", [rule.key for rule in ABOUT.house_rules])
def test_a_bad_setting_is_refused_by_name(table, key):
    assert f'"{key}"' in table.send(None, {"do": "options", "options": {key: "nonsense"}})


@pytest.mark.parametrize("name", READY)
def test_a_ready_character_can_be_put_on_the_map(table, name):
    added = table.send(None, {"do": "add", "token": READY[name] | {"name": name, "at": [1, 0]}})
    assert table.fight.tokens[added["id"]].conscious


def test_an_edit_keeps_wounds(table):
    edit = {"do": "save_character", "target": "hero", "token": {"sheet": {"hp": 40, "ar": 25}}}
    assert table.send("ann", edit) == {"id": "hero"}
    now = table.fight.tokens["hero"].now
    assert (now.hp, now.ar) == (30, 25)


def test_a_sheet_over_a_limit_is_flagged(table):
    table.send(None, {"do": "settings", "limits": {"damage": 20}})
    sheet = {"attacks": [{"id": "slam", "dice": "4d10"}, {"id": "jab", "dice": "1d6"}]}
    flags = table.send("ann", {"do": "appraise", "sheet": sheet})["flags"]
    assert flags == ["Slam's mean damage is 22, over the table's limit of 20."]


@pytest.mark.parametrize("formula", ["1001d6", "2d0", "d", "2d6-1d4", "3½d6"])
def test_bad_dice_are_refused(table, formula):
    assert table.send("ann", {"do": "roll", "formula": formula}).startswith("That cannot be rolled")


def test_the_log_says_when_combat_begins(table):
    table.send(None, {"do": "start_combat"})
    events = table.seen_by("ann")["log"][-1]["events"]
    assert [event["text"] for event in events if "text" in event] == ["Combat begins.", "Turn 1"]
