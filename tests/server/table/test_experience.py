"""Awarding experience, spending it, and taking an award back."""

import pytest

from tests.importers.hdc_files import document
from tests.server.client import api
from tests.server.routes import YARDS


def points(table):
    """Earned, spent and left, by character."""
    party = table.gm.do("experience")["characters"]
    return {each["id"]: tuple(each["experience"].values()) for each in party}


def edit_sheet(browser, target, **changes):
    sheet = browser.do("character", target=target)["token"]["sheet"]
    browser.do("save_character", target=target, token={"sheet": sheet | changes})


@pytest.mark.parametrize(
    ("ruleset", "purchase"),
    [("hero5", {"pre": 12}), ("hero6", {"pre": 12}), ("openhero", {"experience_spent": 2})],
)
def test_the_party_earns_and_spends_and_an_award_is_taken_back(sit, ruleset, purchase):
    table = sit(YARDS[ruleset])
    spare = table.ann.do("save_character", token={"name": "Spare"})["id"]
    first = table.gm.do("award_experience", points=3, reason="the bank")["seq"]
    assert table.ben.lines[-1] == "The GM awards 3 experience points to Ace and Bolt: the bank"
    table.gm.do("award_experience", points=1, targets=["ace", spare, "ace"])
    assert "Spare" in table.ann.lines[-1] and "Spare" not in str(table.ben.heard)
    edit_sheet(table.ann, "ace", **purchase)
    assert points(table) == {"ace": (4, 2, 2), "bolt": (3, 0, 3), spare: (1, 0, 1)}

    table.gm.do("take_back_award", seq=first)
    assert points(table) == {"ace": (1, 2, -1), "bolt": (0, 0, 0), spare: (1, 0, 1)}
    assert table.ben.lines[-1] == "The GM takes back 3 experience points from Ace and Bolt."
    assert "no such award" in table.gm.refused("take_back_award", seq=first)
    assert [each["points"] for each in table.gm.do("experience")["awards"]] == [1]


def test_an_award_outlasts_undo_and_a_kill_and_is_on_the_sheet(doomed):
    doomed.ann.do("move", by="ace", to=[0, -1])
    doomed.gm.do("award_experience", points=5)
    doomed.gm.do("undo")
    doomed.crash()
    sections = doomed.ann.do("sheet", target="ace")["sheet"]["sections"]
    [lines] = [each["lines"] for each in sections if each["title"] == "Experience"]
    shown = {line["name"]: line["cells"] for line in lines}
    assert shown == {"Earned": ["5"], "Spent": ["0"], "Left": ["5"]}
    assert len(doomed.gm.do("experience")["awards"]) == 1


def test_a_newer_file_that_includes_an_award_does_not_count_it_twice(table):
    def imported(earned, **query):
        budget = f'<BASIC_CONFIGURATION BASE_POINTS="0" DISAD_POINTS="50" EXPERIENCE="{earned}"/>'
        file = document().replace("</CHARACTER>", f"{budget}</CHARACTER>").encode("utf-16")
        answer = api(table.server, "characters", table.keys["ann"], data=file, params=query)
        return answer.json()["id"]

    hero = imported(7)
    assert points(table)[hero][0] == 7
    table.gm.do("award_experience", points=3, targets=[hero])
    for in_file, expected in ((7, 10), (10, 10), (12, 12)):
        imported(in_file, over=hero)
        assert points(table)[hero][0] == expected
