"""What a player reads on a power's button, on its aim card and on the printed sheet."""

import pytest

from hexfall_rules.hero.editions import FIFTH, SIXTH
from hexfall_rules.hero.powers.modifiers import Modifiers
from hexfall_rules.hero.powers.registry import ATTACK_KINDS, EFFECTS
from hexfall_rules.hero.powers.wording import modifiers_text
from hexfall_rules.hero.views.power_forms import editor_forms
from tests.rules.hero.test_play_sheet import FIELD, lines, offers, table_with

BLAST = {"id": "blast", "kind": "normal", "dice": "8d6", "ranged": True}


def aim(table, power, target="foe"):
    return table.send("ann", {"do": "aim", "by": "ace", "with": power, "target": target})


def terms(card, key="terms"):
    return {term["label"]: term["value"] for term in card[key]}


def button(table, label):
    return next(offer for offer in offers(table) if offer["label"] == label)


@pytest.mark.parametrize("kind", ATTACK_KINDS)
def test_every_attack_has_a_button_that_aims_it(kind):
    table = table_with(powers=[{"id": "it", "kind": kind, "dice": "3d6"}])
    assert button(table, "It")["targets"] == "thing"
    assert aim(table, "it")["terms"]


def test_a_suppress_is_dropped_by_a_button_once_it_has_hit():
    table = table_with(powers=[{"id": "damp", "kind": "suppress", "dice": "3d6"}])
    table.send("ann", button(table, "Damp")["command"] | {"target": "foe"})
    assert table.fight.tokens["foe"].now.effects
    table.send("ann", button(table, "Drop Damp")["command"])
    assert not table.fight.tokens["foe"].now.effects


def test_a_maneuver_is_offered_with_an_attack_that_can_be_used():
    empty = BLAST | {"id": "empty", "modifiers": {"charges": 0}}
    mine = BLAST | {"id": "mine", "modifiers": {"trigger": True}}
    table = table_with(powers=[mine, empty, BLAST])
    assert button(table, "Haymaker")["command"]["with"] == "blast"
    assert [offer["label"] for offer in offers(table)][:4] == ["Empty", "Blast", "Punch", "Mine"]


def test_the_sheet_lists_every_way_to_move_with_its_end():
    table = table_with(
        flight=10,
        move_end=[{"mode": "flight", "inches": 4, "end": "zero"}],
        powers=[{"id": "wings", "kind": "gliding", "levels": 8}],
    )
    moves = lines(table, "Movement")
    assert (moves["Flight"]["text"], moves["Gliding"]["cells"]) == ('4" at no END', ['8"', '16"'])


def test_find_weakness_has_its_odds_without_a_secret_lack_of_weakness():
    table = table_with(powers=[{"id": "eye", "kind": "find_weakness", "roll": 12}])
    lack = {"powers": [{"id": "solid", "kind": "lack_of_weakness", "levels": 2}]}
    table.send(None, {"do": "save_character", "target": "foe", "token": {"sheet": lack}})
    assert button(table, "Eye")["targets"] == "thing"
    assert terms(aim(table, "eye"))["Their defense ÷ 2"] == "74%"
    table.send(None, {"do": "set", "target": "foe", "revealed": True})
    assert terms(aim(table, "eye"))["Their defense ÷ 2"] == "50%"
    table.send("ann", {"do": "attack", "by": "ace", "with": "eye", "target": "foe"})
    assert terms(aim(table, "eye"))["Their defense ÷ 4"] == "26%"
    assert "another character" in aim(table, "eye", "ace")["why_not"]


def test_a_trigger_is_set_on_a_hex_and_knocks_nobody_back_yet():
    card = aim(table_with(powers=[BLAST | {"modifiers": {"trigger": True}}]), "blast")
    assert (card["verb"], card["area"], card["fan"]) == ("Set the Trigger", [[1, 0]], None)


def test_an_aid_names_what_it_raises_and_not_the_wounds_that_it_leaves():
    table = table_with(powers=[{"id": "boost", "kind": "aid", "dice": "2d6", "affects": "str"}])
    table.send(None, {"do": "set", "target": "ace", "now": {"body": 4}})
    assert terms(aim(table, "boost", "ace"), "chances") == {"mean effect": "7.0", "on": "STR"}


def test_a_flash_has_its_segments_without_a_secret_flash_defense():
    flash = {"id": "flare", "kind": "flash", "dice": "2d6", "ranged": True}
    both = flash | {"id": "bang", "groups": ["sight", "hearing"]}
    burst = flash | {"id": "burst", "modifiers": {"area": {"radius": 1}}}
    table = table_with(powers=[flash, both, burst])
    lenses = {"special_defenses": {"flash": 2}}
    table.send(None, {"do": "save_character", "target": "foe", "token": {"sheet": lenses}})
    undefended = {"mean Segments, before defense": "2.0"}
    assert terms(aim(table, "flare"), "chances") == undefended
    table.send(None, {"do": "set", "target": "foe", "revealed": True})
    # Of 36 rolls, 8 count 3 BODY and 1 counts 4.
    assert terms(aim(table, "flare"), "chances") == {"mean Segments": "0.3", "to Flash": "25%"}
    assert terms(aim(table, "bang"), "chances") == {
        "mean Segments of sight": "0.3",
        "mean Segments of hearing": "2.0",
        "to Flash": "97%",
    }
    assert terms(aim(table, "burst"), "chances") == undefended


def test_an_entangle_has_its_body_and_def():
    web = {"id": "web", "kind": "entangle", "dice": "1d6", "extra_body": 1, "extra_def": 2}
    card = aim(table_with(powers=[web]), "web")
    assert terms(card, "chances") == {"mean BODY": "2.0", "DEF": "3", "to Entangle": "97%"}


def test_a_multipower_says_which_slot_has_its_points_for_this_phase():
    belt = {"id": "belt", "reserve": 40, "slots": {"blast": 0, "shell": 0}}
    table = table_with(powers=[BLAST, FIELD], frameworks=[belt])
    table.send(None, {"do": "start_combat"})
    table.send("ann", {"do": "power", "by": "ace", "with": "shell"})
    assert button(table, "Change Belt")["why_not"] == "ace gave Belt's points to Shell this Phase."


def test_the_token_shows_the_charges_that_are_left():
    table = table_with(powers=[BLAST | {"modifiers": {"charges": 3}}])
    table.send("ann", {"do": "attack", "by": "ace", "with": "blast", "target": "foe"})
    [effect] = table.seen_by("ann")["state"]["tokens"]["ace"]["effects"]
    assert (effect["label"], effect["detail"]) == ("Blast", "2 charges left")


@pytest.mark.parametrize(
    "power, text",
    [
        ({"kind": "end_reserve", "end": 30, "rec": 5}, "END Reserve, 30 END, REC 5"),
        (BLAST | {"reserve": "cell"}, "END from Cell"),
        ({"kind": "dispel", "dice": "4d6", "against": "force_field"}, "only on Force Field"),
        ({"kind": "gliding", "levels": 8}, 'Gliding, 8"'),
        (
            {"kind": "change_environment", "radius": 2, "changes": {"dcv": -2}, "amount": -1},
            '2" radius, -2 DCV, -1 OCV (',
        ),
    ],
)
def test_a_write_up_has_each_field_in_plain_words(power, text):
    cell = {"id": "cell", "kind": "end_reserve", "end": 9}
    assert text in lines(table_with(powers=[power | {"id": "it"}, cell]), "Powers")["It"]["text"]


def test_a_modifier_with_no_rule_is_on_the_aim_card_for_the_gm_to_judge():
    table = table_with(powers=[BLAST | {"modifiers": {"other": [{"name": "Sticky"}]}}])
    assert "Sticky (the GM judges)" in terms(aim(table, "blast"))


@pytest.mark.parametrize(("edition", "width"), [(FIFTH, '2"'), (SIXTH, "4m")])
def test_modifiers_that_count_hexes_are_read_and_typed_in_the_tables_unit(edition, width):
    power = EFFECTS["normal"](id="it", dice="3d6", modifiers=Modifiers(area="line", line_width=2))
    assert f"Line width {width}" in modifiers_text(power, edition)
    controls = {field.key: field.control for field in editor_forms(edition).modifiers}
    assert controls["line_width"] == controls["extra_reach"] == "hexes"
