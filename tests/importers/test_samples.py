"""Real files. They are not ours to ship, so these tests are skipped where they are absent."""

import json
from pathlib import Path

import pytest

from hexfall.importers.characters import read_character
from hexfall_rules.hero5.sheet import Sheet
from hexfall_rules.play.reading import read

SAMPLES = Path(__file__).parents[2].parent / "shared/samples/hdc"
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
