"""What a 6th Edition table offers, refuses, prices and previews. Its rolls are in scenarios."""

import msgspec
import pytest

from hexfall.games import GAMES
from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.state import Character
from tests.rules.tables import Table, plain

BLAST = {"id": "blast", "dice": "6d6", "vs": "ed", "ranged": True}
SHOT = {"by": "ann", "target": "bob", "with": "blast"}
ADDED = {"Multiple Attack", "Shove", "Throw", "Trip", "Choke", "Strafe", "Block with a shield"}


def table_for(ann=None, bob=None, others=(), ruleset="hero6"):
    tokens = [
        {"id": "ann", "at": [0, 0], "owner": "ann", "sheet": ann or {"attacks": [BLAST]}},
        {"id": "bob", "at": [1, 0], "side": "them", "sheet": bob or {}},
        *others,
    ]
    return Table({"tokens": tokens}, lambda _: 2, ruleset)


def summary_of(sheet, ruleset="hero6"):
    return GAMES[ruleset].summarise_sheet(table_for(ruleset=ruleset).fight, sheet, {})


def buttons(table, by="ann"):
    return {each["label"]: each for each in table.send(None, {"do": "offers", "by": by})["offers"]}


def test_each_edition_offers_its_own_house_rules():
    fifth, sixth = ({r.key for r in GAMES[name].about.house_rules} for name in ("hero5", "hero6"))
    assert fifth - sixth == {"killing_stun", "haymaker_killing", "stun_includes_body"}
    assert sixth - fifth == {"damage_cap"}
    assert all(preset.keys() == sixth for preset in GAMES["hero6"].about.presets.values())


def test_each_edition_offers_its_own_maneuvers():
    fifth, sixth = (buttons(table_for(ruleset=name)).keys() for name in ("hero5", "hero6"))
    assert (fifth - sixth, sixth - fifth) == ({"Sweep", "Rapid Fire"}, ADDED)


def test_each_edition_offers_its_own_powers():
    fifth, sixth = (summary_of({}, name).forms.effects for name in ("hero5", "hero6"))
    assert sixth.keys() - fifth.keys() == {"barrier", "damage_negation", "deflection", "reflection"}
    assert fifth.keys() - sixth.keys() == {
        *("find_weakness", "lack_of_weakness", "transfer"),
        *("force_field", "force_wall", "missile_deflection"),
    }
    assert (sixth["ego"].label, sixth["armor"].label) == ("Mental Blast", "Resistant Protection")
    assert "damage_over_time" in set(sixth["normal"].modifiers) - set(fifth["normal"].modifiers)


def test_what_a_converted_sheet_has_can_still_be_edited():
    sheet = {"edition": 6, "powers": [{"id": "ward", "kind": "damage_negation"}]}
    assert "damage_negation" in summary_of(sheet, "hero5").forms.effects


@pytest.mark.parametrize(
    ("power", "words"),
    [
        ({"kind": "transfer", "dice": "2d6"}, "no Transfer. Use a Drain and an Aid"),
        ({"kind": "find_weakness"}, "no Find Weakness"),
        ({"kind": "lack_of_weakness"}, "no Lack of Weakness"),
        ({"kind": "force_wall"}, "Use Barrier"),
        ({"kind": "missile_deflection"}, "Use Deflection"),
        ({"kind": "absorption", "dice": "2d6"}, "no dice"),
    ],
)
def test_a_power_that_is_gone_is_refused(power, words):
    with pytest.raises(Refusal, match=words):
        table_for({"powers": [{"id": "old"} | power]})


def test_characteristics_and_moves_have_their_own_prices():
    summary = summary_of(
        {"str": 20, "dex": 15, "con": 20, "ego": 12, "ocv": 6, "dcv": 5, "omcv": 4, "dmcv": 2}
        | {"spd": 4, "pd": 8, "rec": 6, "end": 40, "body": 12, "stun": 30}
        | {"running": 16, "leaping": 10, "flight": 20}
    )
    assert {row.key: row.cost for row in summary.characteristics} == {
        "str": 10, "dex": 10, "con": 10, "int": 0, "ego": 2, "pre": 0, "ocv": 15, "dcv": 10,
        "omcv": 3, "dmcv": -3, "spd": 20, "pd": 6, "ed": 0, "rec": 2, "end": 4, "body": 2,
        "stun": 5,
    }  # fmt: skip
    assert summary.totals.total == 96 + 4 + 3 + 20
    assert not summary.flags


@pytest.mark.parametrize(
    ("power", "active", "end"),
    [
        ({"kind": "barrier", "pd": 10, "ed": 6, "body": 5, "length": 10, "height": 4}, 44, 4),
        ({"kind": "damage_negation", "pd": 2, "ed": 4}, 30, 0),
        ({"kind": "deflection"}, 20, 2),
        ({"kind": "reflection", "levels": 60}, 40, 4),
        ({"kind": "armor", "rpd": 10, "red": 10}, 30, 0),
        ({"kind": "darkness", "radius": 8}, 40, 4),
        ({"kind": "drain", "dice": "3d6"}, 30, 3),
        (BLAST | {"kind": "normal", "modifiers": {"reduced_negation": 3}}, 36, 4),
        (BLAST | {"kind": "normal", "modifiers": {"area": {"radius": 8}}}, 45, 4),
        (
            BLAST | {"kind": "normal", "modifiers": {"area": {"radius": 32, "explosion": True}}},
            45,
            4,
        ),
    ],
)
def test_a_power_has_its_own_price(power, active, end):
    costs = summary_of({"powers": [power | {"id": "it"}]}).powers["it"]
    assert (costs.active_points, costs.end) == (active, end)


def test_a_sheet_is_the_same_after_it_is_written_and_read():
    drain = {"kind": "drain", "dice": "1d6"}
    powers = [drain | {"id": "far"}, drain | {"id": "touch", "ranged": False}]
    table = table_for({"running": 6, "attacks": [BLAST | {"area": "explosion"}], "powers": powers})
    game, ann = table.state.game, table.fight.tokens["ann"]
    written = plain(game.write_token(table.fight, ann)) | {"id": "ann", "at": [0, 0]}
    assert game.read_token(table.fight, written).sheet == ann.sheet
    assert [power.ranged for power in ann.sheet.attacks] == [True, True, False]
    assert (ann.sheet.attacks[0].area.size, ann.sheet.attacks[0].area.explosion) == (12, True)


def test_a_character_stored_at_a_fifth_edition_table_stays_in_inches():
    powers = [
        BLAST | {"kind": "normal", "modifiers": {"area": {"radius": 4}}},
        {"id": "sap", "kind": "drain", "dice": "1d6"},
        {"id": "gloom", "kind": "darkness", "radius": 3},
        {"id": "fast", "kind": "characteristic", "affects": "running", "levels": 8},
    ]
    table = table_for({"edition": 6, "running": 7, "powers": powers}, ruleset="hero5")
    stored = plain(table.fight.tokens["ann"])
    del stored["sheet"]["table_edition"]
    ann = msgspec.convert(stored, Character)
    assert ann.move_rate("running") == 11
    assert [power.price(ann.sheet.priced_by).active for power in ann.sheet.powers] == [
        45,
        10,
        30,
        8,
    ]
    assert ann.maneuver("sweep")
    assert not ann.sheet.power("sap").ranged


def test_the_aim_card_shows_a_shove_and_the_dice_that_negation_leaves():
    table = table_for({"str": 30, "attacks": [BLAST]}, {"damage_negation": {"ed": 2}})
    shove = table.send(None, {"do": "aim", "by": "ann", "target": "bob", "maneuver": "shove"})
    assert shove["area"] == [[2, 0], [3, 0], [4, 0]]
    assert "after Negation" in str(table.send(None, {"do": "aim"} | SHOT))
    assert "Negation" not in str(table.send("ann", {"do": "aim"} | SHOT))


def test_a_secret_sheet_keeps_its_negation_out_of_the_log():
    table = table_for(bob={"damage_negation": {"ed": 2}})
    table.send("ann", {"do": "attack"} | SHOT)
    assert "Damage Negation takes off 2 DC, leaving 4d6" in str(table.seen_by(None))
    assert "Negation" not in str(table.seen_by("ann"))


def test_the_odds_against_a_secret_giant_count_their_size():
    table = table_for(bob={"powers": [{"id": "big", "kind": "growth", "on": True}]})
    by_dcv = table.send("ann", {"do": "odds"} | SHOT)["by_dcv"]
    assert by_dcv["3"] == table.send(None, {"do": "odds"} | SHOT)["hit"]


def test_an_ally_with_deflection_is_asked_and_changes_the_odds():
    guard = {"ocv": 6, "powers": [{"id": "ward", "kind": "deflection"}]}
    cat = {"id": "cat", "at": [3, 0], "side": "them", "sheet": guard}
    table = table_for({"dex": 20, "attacks": [BLAST]}, {"dex": 15}, [cat])
    table.send(None, {"do": "start_combat"})
    guarded = table.send(None, {"do": "odds", "aborts": [{"by": "cat", "with": "ward"}]} | SHOT)
    assert guarded["hit"] == pytest.approx(135 / 216 * 20 / 216)

    table.send(None, {"do": "attack", "prompts": True} | SHOT)
    choices = {each["label"]: each for each in table.seen_by(None)["state"]["waiting"]["choices"]}
    assert "shield" in choices["Abort to Block"]["detail"]
    table.send(None, choices["Take it"]["command"])
    _, deflect, _ = table.seen_by(None)["state"]["waiting"]["choices"]
    assert table.send(None, deflect["command"])["deflected"]


def test_the_preview_of_a_knockback_has_the_dice_that_are_rolled():
    table = table_for(bob={"damage_negation": {"pd": 1}})
    throw = {"target": "bob", "hexes": 7, "toward": [2, 0]}
    assert "open ground: 2d6" in str(table.send(None, {"do": "trace"} | throw))
    [impact] = table.send(None, {"do": "knockback"} | throw)["knockback"]["impacts"]
    assert impact["dice"] == "2d6"
