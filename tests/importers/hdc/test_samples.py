"""Real files. They are not ours to ship, so these tests are skipped where they are absent."""

import json
from pathlib import Path

import msgspec
import pytest

from hexfall.decoding import decode_text
from hexfall.importers.characters import read_character
from hexfall.importers.hdc.document import parse
from hexfall.importers.hdc.items import items_of
from hexfall_rules.hero.powers.effects.force_field import ForceField
from hexfall_rules.hero.powers.effects.other import ManualPower
from hexfall_rules.hero.powers.model import ConstantPower
from hexfall_rules.hero.short_forms import read_sheet
from hexfall_rules.hero.views.sheet_summary import summarise_sheet
from tests.importers.hdc_files import attacks_of, fight, has, options_for, powers_of, strike

SAMPLES = Path(__file__).parents[4] / "shared/samples/hdc"
if not SAMPLES.is_dir():
    pytest.skip(f"There are no Hero Designer samples in {SAMPLES}", allow_module_level=True)
PRICES = json.loads((SAMPLES / "prices.json").read_bytes())
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())


def sample(name):
    return read_character((SAMPLES / name).read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_the_expected_values(name):
    found, expected = sample(name), EXPECTED[name]
    for key in expected.keys() - {"attacks", "basis", "note"}:
        assert found.facts[key] == expected[key]
    for attack in expected["attacks"]:
        assert any(attack.items() <= each.items() for each in found.facts["attacks"]), attack
    assert read_sheet(found.sheet).figured(options_for(found.sheet)) == read_sheet(found.sheet)


@pytest.mark.parametrize("name", EXPECTED)
def test_every_attack_and_power_of_a_sample_can_be_used(name):
    written = sample(name).sheet
    for attack in attacks_of(written):
        if attack["damage_shield"]:
            [line] = fight(written, {"do": "power", "with": attack["id"]})
            assert line["ok"], line["error"]
        elif attack["kind"] != "dispel" and attack.get("affects") != "power":  # the foe has none
            assert strike(written, power=attack["id"])
    already_on = {power.id for power in read_sheet(written).powers if power.starts_on}
    for power in powers_of(written, ConstantPower | ManualPower):
        if power["id"] in already_on:
            continue
        ends = {"from": [3, 0], "to": [3, 0.5]} if {"def", "length"} & power.keys() else {}
        [line] = fight(written, {"do": "power", "with": power["id"], **ends})
        assert line["ok"], line["error"]


def test_movement_and_defenses_are_as_the_samples_notes_say():
    has(sample("5e-enforcer.hdc").sheet, running=13, leaping=11, pd=46, rpd=21)
    has(sample("5e-simple.hdc").sheet, running=27, swimming=28, leaping=29)
    has(powers_of(sample("5e-energy-projector.hdc").sheet, ForceField)[0], rpd=10, red=11, end=2)
    has(sample("5e-base.hdc").sheet, nature="base", body=4, rpd=15, red=15)
    assert "225 Active Points" in attacks_of(sample("5e-many-advantages.hdc").sheet)[0]["text"]


def test_extra_classes_add_to_a_martial_strike():
    written = sample("5e-martial-arts.hdc").sheet
    assert strike(written, maneuver="martial_strike")["dice"] == "27d6"


def test_a_swordsman_has_his_maneuvers_with_his_sword():
    written = sample("6e-henkle.hdc").sheet
    assert strike(written, maneuver="slash", power="long_sword")["dice"] == "2½d6"


@pytest.mark.parametrize("name", PRICES)
def test_a_sample_has_the_expected_prices(name):
    listed = msgspec.to_builtins(sample(name).facts["powers"])
    for power in PRICES[name]:
        assert any(power.items() <= each.items() for each in listed), power


@pytest.mark.parametrize("name", EXPECTED)
def test_a_power_costs_on_the_sheet_what_it_does_in_the_file(name):
    found = sample(name)
    sheet = read_sheet(found.sheet)
    in_file = {(each.name, each.active, each.real, each.end) for each in found.facts["powers"]}
    items = items_of(parse(decode_text((SAMPLES / name).read_bytes(), "")))
    not_powers = [each for each in items if each.section in ("SKILLS", "DISADVANTAGES")]
    unlisted = {text for each in not_powers for text in (each.name, each.title)}
    compounds = [each for each in sheet.frameworks if each.kind == "compound"]
    parts = {slot for each in compounds for slot in each.slots}  # their slot is priced as a whole
    for key, each in summarise_sheet(sheet, options_for(found.sheet), {}).powers.items():
        priced = (sheet.power(key).name, each.active_points, each.real_cost, each.end)
        if priced[0] in unlisted:
            continue
        if key in parts:
            assert any(row[:2] == priced[:2] and row[3] == priced[3] for row in in_file), priced
        elif sheet.power(key).kind == "characteristic":  # its END is paid as STR or a move is used
            assert priced[:3] in {row[:3] for row in in_file}
        else:
            assert priced in in_file


CHARACTERS = {
    5: ("enforcer", "martial-arts", "multipower", "old-format", "real-weapons", "resaved-utf8"),
    6: ("amadeus", "darci", "henkle"),
}
"""The samples that are real characters with powers, and not vehicles or assembled lists."""
NOT_FOUGHT_WITH = {
    *("COMPOUNDPOWER", "ENDURANCERESERVEREC"),  # counted in their parts, or with their reserve
    *("SKILL_LEVELS", "SURVIVAL"),  # tools, such as a cook set
    *("DETECT", "TRACKINGSENSE", "TELESCOPIC", "MICROSCOPIC"),  # senses that find no foe
    "IMAGES",  # in these files they are all lamps
}


@pytest.mark.parametrize("edition", CHARACTERS)
def test_nine_tenths_of_what_real_characters_fight_with_is_automated(edition):
    files = (sample(f"{edition}e-{name}.hdc") for name in CHARACTERS[edition])
    listed = (each for found in files for each in found.facts["powers"])
    fought_with = [each for each in listed if each.xmlid not in NOT_FOUGHT_WITH]
    left = [each.name for each in fought_with if not each.automated or each.unapplied]
    print(f"{len(fought_with) - len(left)} of {len(fought_with)}. Left: {left}")
    assert len(left) <= len(fought_with) / 10, left
