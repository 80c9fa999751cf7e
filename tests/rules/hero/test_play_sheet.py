"""The sheet that is played from, and the buttons that its lines stand for."""

import pytest

from hexfall_rules.hero.powers.registry import EFFECTS
from tests.rules.tables import Table

BLAST = {"id": "blast", "dice": "8d6", "vs": "ed", "ranged": True}
BOMB = {
    "id": "bomb",
    "kind": "normal",
    "dice": "8d6",
    "ranged": True,
    "modifiers": {"area": "radius", "charges": 4},
}
FIELD = {"id": "shell", "kind": "force_field", "rpd": 10, "red": 10}


def table_with(**sheet):
    tokens = [
        {"id": "ace", "at": [0, 0], "owner": "ann", "sheet": {"dex": 20} | sheet},
        {"id": "foe", "at": [1, 0], "sheet": {"con": 90, "pd": 90, "ed": 90, "notes": "A spy"}},
    ]
    return Table({"tokens": tokens}, lambda _: 2, "hero5")


def sections(table, target="ace"):
    sheet = table.send("ann", {"do": "sheet", "target": target})["sheet"]
    return {section["title"]: section for section in sheet["sections"]}


def lines(table, title):
    return {line["name"]: line for line in sections(table)[title]["lines"]}


def offers(table):
    return table.send("ann", {"do": "offers", "by": "ace"})["offers"]


def test_a_power_is_written_up_with_its_area_its_modifiers_and_its_costs():
    line = lines(table_with(powers=[BOMB]), "Powers")["Bomb"]
    assert line["text"].endswith(
        '8d6, against PD, range 400", Area of Effect, 4" radius (+1) (80 Active Points); '
        "Charges 4 (−1)"
    )
    assert line["cells"] == ["40", "[4]"]


@pytest.mark.parametrize("kind", EFFECTS)
def test_every_effect_has_a_write_up(kind):
    dice = {"dice": "2d6"} if "dice" in EFFECTS[kind].editable else {}
    line = lines(table_with(powers=[{"id": "it", "kind": kind, **dice}]), "Powers")["It"]
    assert EFFECTS[kind].label in line["text"]
    assert "Active Point" in line["text"]


def test_the_total_names_what_it_leaves_out():
    perk = {"name": "Wealth", "points": 5}
    table = table_with(powers=[BOMB, FIELD], flight=10, talents=[perk], skills={"stealth": 13})
    assert {name: line["cells"][0] for name, line in lines(table, "Points").items()} == {
        "Characteristics": "30",
        "Movement": "20",
        "Powers": "60",
        "Other abilities": "5",
        "Total": "115",
    }
    assert sections(table)["Points"]["note"] == "Not counted: skills."


def test_a_martial_maneuver_shows_its_own_dice():
    table = table_with(str=20, maneuvers=["offensive_strike"], extra_dc=1)
    line = lines(table, "Martial arts")["Offensive Strike"]
    assert (line["cells"], line["text"][:3]) == (["½", "-2", "+1"], "9d6")


def test_each_power_and_martial_maneuver_has_the_key_of_its_button():
    table = table_with(powers=[BOMB, FIELD], maneuvers=["martial_strike", "martial_dodge"])
    labels = {offer["key"]: offer["label"] for offer in offers(table)}
    for title in ("Powers", "Martial arts"):
        assert all(labels[line["key"]] == name for name, line in lines(table, title).items())


def test_the_largest_powers_and_martial_arts_start_in_the_dock():
    fields = [FIELD | {"id": f"field_{n}", "rpd": n} for n in (1, 40, 30, 20)]
    table = table_with(powers=fields, maneuvers=["martial_strike"])
    main = {offer["label"] for offer in offers(table) if offer["is_main"]}
    assert main == {"Field 40", "Field 30", "Field 20", "Martial Strike"}


def test_a_secret_sheet_is_refused_as_if_it_did_not_exist():
    table = table_with()
    assert table.send("ann", {"do": "sheet", "target": "foe"}) == 'You have no character "foe".'
    table.send(None, {"do": "set", "target": "foe", "revealed": True})
    assert "Characteristics" in sections(table, "foe")
    table.send(None, {"do": "set", "target": "foe", "hidden": True})
    assert table.send("ann", {"do": "sheet", "target": "foe"}) == 'You have no character "foe".'


def test_a_held_phase_is_not_listed_while_its_attack_waits_for_a_ruling():
    table = table_with(attacks=[BLAST | {"dice": "20d6"}])
    table.send(None, {"do": "start_combat"})
    table.send("ann", {"do": "hold", "by": "ace"})
    assert table.seen_by("ann")["state"]["tokens"]["ace"]["pending"] == ["holds a Phase"]
    table.send(None, {"do": "settings", "rulings": "always"})
    table.send("ann", {"do": "attack", "by": "ace", "target": "foe", "with": "blast"})
    table.send(None, {"do": "go_on", "by": "foe"})
    seen = table.seen_by(None)["state"]
    assert seen["waiting"]["throw"]
    assert seen["tokens"]["ace"]["pending"] == []


def test_the_aim_card_says_that_a_guess_sets_ocv_to_0():
    aim = {"do": "aim", "by": "ace", "target": [-3, 0], "with": "blast"}
    terms = table_with(attacks=[BLAST]).send("ann", aim)["terms"]
    assert {"label": "a guess", "value": "sets OCV to 0"} in terms
