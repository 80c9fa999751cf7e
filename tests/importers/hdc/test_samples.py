"""Real files. They are not ours to ship, so these tests are skipped where they are absent."""

import json
from pathlib import Path

import pytest

from hexfall.importers.characters import read_character
from hexfall_rules.engine.parsing import read
from hexfall_rules.hero.sheet import Sheet
from tests.importers.hdc_files import fight, has, strike

SAMPLES = Path(__file__).parents[4] / "shared/samples/hdc"
if not SAMPLES.is_dir():
    pytest.skip(f"There are no Hero Designer samples in {SAMPLES}", allow_module_level=True)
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
    assert read(found.sheet, Sheet, "It").figured() == read(found.sheet, Sheet, "It")


@pytest.mark.parametrize("name", EXPECTED)
def test_every_attack_and_power_of_a_sample_can_be_used(name):
    written = sample(name).sheet
    for attack in written["attacks"]:
        assert strike(written, power=attack["id"])
    for power in (*written["powers"], *written["force_fields"]):
        [line] = fight(written, {"do": "power", "with": power["id"]})
        assert line["ok"], line["error"]


def test_movement_and_defenses_are_as_the_samples_notes_say():
    has(sample("5e-enforcer.hdc").sheet, running=13, leaping=11, pd=46, rpd=21)
    has(sample("5e-simple.hdc").sheet, running=27, swimming=28, leaping=29)
    has(sample("5e-energy-projector.hdc").sheet["force_fields"][0], rpd=10, red=11, end=2)
    has(sample("5e-base.hdc").sheet, nature="base", body=4, rpd=15, red=15)
    assert "225 Active Points" in sample("5e-many-advantages.hdc").sheet["attacks"][0]["text"]


def test_extra_classes_add_to_a_martial_strike():
    written = sample("5e-martial-arts.hdc").sheet
    assert strike(written, maneuver="martial_strike")["dice"] == "27d6"


def test_a_swordsman_has_his_maneuvers_with_his_sword():
    written = sample("6e-henkle.hdc").sheet
    assert strike(written, maneuver="slash", power="long_sword")["dice"] == "2d6+1"
