"""The contributors' page says that a maneuver is one row."""

import re
from pathlib import Path

from msgspec.structs import replace

from hexfall_rules.hero import maneuvers
from tests.rules.tables import Table

PAGE = Path(__file__).parents[3] / "docs" / "contributing.md"


def test_the_row_in_the_manual_gives_a_button_a_preview_and_an_attack(monkeypatch):
    [row] = re.findall(r"^\+ +(Maneuver\(.*\)),$", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
    maneuver = replace(eval(row, vars(maneuvers)), martial=False)
    monkeypatch.setitem(maneuvers.STANDARD, maneuver.id, maneuver)
    tokens = [{"id": "ace", "at": [0, 0], "sheet": {"str": 15}}, {"id": "foe", "at": [1, 0]}]
    table = Table({"tokens": tokens}, lambda _: 0, "hero5")
    offers = table.send(None, {"do": "offers", "by": "ace"})["offers"]
    [button] = [offer for offer in offers if offer["label"] == "Shoulder Check"]
    assert button["detail"] == "-1 OCV · -2 DCV · +1 DC"
    attack = button["command"] | {"target": "foe"}
    assert table.send(None, attack | {"do": "aim"})["to_hit"] == "50%"
    assert table.send(None, attack)["dice"] == "4d6"
    assert table.fight.tokens["foe"].prone
