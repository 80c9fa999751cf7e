import json
import re
from pathlib import Path

from hexfall.play import play
from hexfall.scenario import read_scenario

ROOT = Path(__file__).parent.parent


def test_the_manuals_scenario_plays():
    example = re.search(r"```json\n(.*?)```", (ROOT / "docs/scenarios.md").read_text(), re.DOTALL)[
        1
    ]
    assert json.loads(example)["steps"][0]["expect"]
    assert [step.unmet for step in play(read_scenario(example.encode()))] == [[]]


def test_the_manuals_links_lead_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
            assert (page.parent / link).exists(), f"{page.name} links to {link}"
