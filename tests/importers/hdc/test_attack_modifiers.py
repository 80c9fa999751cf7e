"""Imported attacks play with their modifiers."""

from tests.importers.hdc.test_machines import reported
from tests.importers.hdc_files import adder, attacks_of, has, imported, mod, power, said, strike
from tests.rules.tables import Table


def only_attack(name):
    found = reported(name)
    assert not found.as_text
    return found.sheet, attacks_of(found.sheet)[0]["id"]


def test_standard_effect_counts_each_die_as_three():
    assert strike(*only_attack("standard-effect.hdc"))["rolled"] == {"stun": 18, "body": 6}


def test_stun_only_does_no_body_or_knockback():
    result = strike(*only_attack("no-body-or-knockback.hdc"))
    assert (result["taken"]["body"], result["knockback"]) == (0, None)


def test_an_increased_stun_multiplier_is_one_higher():
    rolled = strike(*only_attack("killing-modifier.hdc"))["rolled"]
    assert rolled["stun"] == 2 * rolled["body"]


def test_an_entangle_has_its_extra_def():
    sheet, web = only_attack("entangle-extra.hdc")
    tokens = [{"id": "hero", "at": [0, 0], "sheet": sheet}, {"id": "foe", "at": [1, 0]}]
    table = Table({"tokens": tokens}, lambda _: 1, "hero5")
    table.send(None, {"do": "attack", "by": "hero", "target": "foe", "with": web})
    entangle = table.fight.tokens["foe"].now.entangle
    assert (entangle.defense, entangle.body) == (6, 3)


def test_based_on_ecv_is_aimed_with_ego():
    sheet, blast = only_attack("based-on-ecv.hdc")
    assert strike(sheet | {"ego": 30, "dex": 3}, blast)["needs"] == 18


def test_a_link_follows_its_id_and_a_lost_one_is_reported():
    found = imported(
        power("RKA", 1, mod("LINKED", -0.5, linked_id=7), name="Spark"),
        power("ENERGYBLAST", 6, name="Gust", id=7),
        power("RKA", 1, mod("LINKED", -0.5, linked_id=8, alias="Linked"), name="Stray"),
    )
    links = {row["id"]: row["linked"] for row in attacks_of(found.sheet)}
    assert links == {"gust": "", "spark": "gust", "stray": ""}
    assert said(found.as_text, "Stray", "Linked")


def test_a_selective_area_and_a_limited_range():
    area = mod("AOE", 1, adder("SELECTIVETARGET", 0.25), optionid="RADIUS")
    found = imported(power("ENERGYBLAST", 6, area, mod("LIMITEDRANGE", -0.25, comments="20m")))
    has(attacks_of(found.sheet)[0], selective=True, range=10)
    assert not found.as_text
