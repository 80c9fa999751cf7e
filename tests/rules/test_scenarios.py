import traceback
from pathlib import Path

import pytest

from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.scenarios.scenario_runner import play
from hexfall_rules.engine.action_context import ActionContext
from hexfall_rules.engine.relocation import relocate

SCENARIOS = Path(__file__).parent.parent / "scenarios"


@pytest.fixture(autouse=True)
def only_relocate_moves_tokens(monkeypatch):
    update = ActionContext.update

    def checked_update(context, **changes):
        for key, token in changes.get("tokens", {}).items():
            before = context.tokens.get(key, token)
            if (token.at, token.altitude) != (before.at, before.altitude):
                callers = [frame.name for frame in traceback.extract_stack(limit=3)]
                assert relocate.__name__ in callers
        update(context, **changes)

    monkeypatch.setattr(ActionContext, "update", checked_update)


@pytest.mark.parametrize(
    "path", sorted(SCENARIOS.glob("*/*.json")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_scenario(path):
    steps = list(play(read_scenario(path.read_bytes())))
    unmet = [(step.line["step"], step.unmet, step.line["error"]) for step in steps if step.unmet]
    assert steps
    assert not unmet
