"""The sheet that is played from, and the buttons that its lines stand for."""

import pytest

from hexfall_rules.engine.parsing import read
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers.registry import EFFECTS
from hexfall_rules.hero.sheet import Sheet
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
        "4 Charges (−1)"
    )
    assert line["cells"] == ["40", "[4]"]


@pytest.mark.parametrize("kind", EFFECTS)
def test_every_effect_has_a_write_up(kind):
    dice = {"dice": "2d6"} if "dice" in EFFECTS[kind].editable else {}
    line = lines(table_with(powers=[{"id": "it", "kind": kind, **dice}]), "Powers")["It"]
    assert EFFECTS[kind].label in line["text"]
    assert "Active Point" in line["text"]


def points(**sheet):
    return {
        name: int(row["cells"][0]) for name, row in lines(table_with(**sheet), "Points").items()
    }


def test_the_total_counts_everything_on_the_sheet():
    assert points(
        powers=[BOMB, FIELD],
        flight=10,
        move_end=[{"mode": "flight", "inches": 4, "end": "zero"}],
        talents=[{"name": "Wealth", "points": 5}],
        skills={"Stealth": 14, "KS: Opera": 13, "Tactics": 8, "Deduction": 11},
        costs={"skill deduction 11": 2},
        levels=[{"count": 2}, {"count": 1, "scope": "bomb"}],
        maneuvers=["martial_strike", "legsweep", "dodge"],
        extra_dc=1,
        rpd=2,
        red=2,
        kb_resistance=3,
    ) == {
        "Characteristics": 30,
        "Movement": 12 + 12,
        "Powers": 60,
        "Skills": 5 + 4 + 1 + 2 + 16 + 2,
        "Martial arts": 4 + 3 + 4,
        "Defenses and talents": 2 + 6,
        "Other abilities": 5,
        "Total": 168,
    }


def test_the_total_names_a_perk_that_has_no_cost():
    table = table_with(talents=[{"name": "Wealth"}])
    assert sections(table)["Points"]["note"] == "No cost is given for: Wealth."


def test_a_framework_is_priced_with_its_modifiers_and_its_slots_with_their_powers():
    belt = {"id": "belt", "reserve": 40, "slots": {"bolt": 0, "flight": 0}}
    bolt = {"id": "bolt", "kind": "normal", "dice": "8d6", "ranged": True}
    sheet = {"powers": [bolt], "flight": 10}
    assert points(**sheet, frameworks=[belt])["Movement"] == 2
    parts = points(**sheet, frameworks=[belt | {"modifiers": {"focus": "accessible"}}])
    assert (parts["Frameworks"], parts["Powers"]) == (20, 2)
    figured = read(sheet | {"frameworks": [belt]}, Sheet, "The sheet").figured(Options())
    assert figured.frameworks[0].slots == {"bolt": 40, "flight": 20}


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


def test_a_write_up_reads_as_a_printed_sheet_and_not_as_the_editors_fields():
    modifiers = {
        "skill_roll": "Magic", "skill_points": 20, "extra_time": "turn", "concentration": "half",
        "focus": "accessible", "only": "Does not work under water",
    }  # fmt: skip
    line = lines(table_with(powers=[FIELD | {"modifiers": modifiers}]), "Powers")["Shell"]
    assert line["text"].endswith(
        "Requires a Roll (Magic), at −1 for each 20 Active Points (−¼), Extra Time (1 Turn) (−1¼), "
        "Concentration (½ DCV) (−¼), Accessible Focus (−1), Does not work under water (−¼)"
    )


def test_a_helmet_does_not_add_to_the_defense_of_the_chest():
    coat = {"id": "coat", "kind": "armor", "rpd": 5, "red": 5, "locations": "7-14"}
    helmet = coat | {"id": "helmet", "rpd": 6, "locations": "head"}
    shown = lines(table_with(pd=4, powers=[coat, helmet]), "Defenses")
    assert shown["PD with powers on"]["cells"] == ["9"]


@pytest.mark.parametrize(("skills", "roll"), [({}, "13-"), ({"Perception": 15}, "15-")])
def test_everybody_can_roll_perception_from_the_sheet(skills, roll):
    table = table_with(int=20, skills=skills)
    [line] = sections(table)["Skills"]["lines"]
    assert (line["name"], line["cells"]) == ("Perception", [roll])
    assert table.send("ann", line["roll"])
