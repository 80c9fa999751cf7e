from pathlib import Path

import pytest

from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.scenarios.scenario_runner import play

SCENARIOS = Path(__file__).parent.parent / "scenarios"


@pytest.mark.parametrize(
    "path", sorted(SCENARIOS.glob("*/*.json")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_scenario(path):
    steps = list(play(read_scenario(path.read_bytes())))
    unmet = [(step.line["step"], step.unmet, step.line["error"]) for step in steps if step.unmet]
    assert steps
    assert not unmet
