"""An imported sheet's total has its file's costs for skills, perks and martial arts."""

import pytest

from hexfall_rules.hero.options import Options
from hexfall_rules.hero.short_forms import read_sheet
from hexfall_rules.hero.views.sheet_summary import summarise_sheet
from tests.importers.hdc_files import adder, imported, maneuver, power, skill, tag

LORE = {"characteristic": "GENERAL", "basecost": 2, "alias": "Lore", "input": "Runes"}
SCHOLAR = tag("SCHOLAR", xmlid="SCHOLAR", basecost=3, id=7)


@pytest.mark.parametrize(
    "section, items, total",
    [
        ("skills", [skill("STEALTH", 2, characteristic="DEX", basecost=3)], 7),
        ("skills", [skill("KNOWLEDGE_SKILL", 2, **LORE)], 4),
        ("skills", [SCHOLAR, skill("KNOWLEDGE_SKILL", 2, parentid=7, **LORE)], 3 + 3),
        ("skills", [skill("LANGUAGES", basecost=4, native_tongue="Yes")], 0),
        ("skills", [skill("COMBAT_LEVELS", 2, optionid="HTHRANGED")] * 2, 24),
        ("perks", [tag("PERK", adder("USEFUL", 1), xmlid="CONTACT", levels=2)], 3),
        ("perks", [tag("PERK", xmlid="FOLLOWER", basepoints=25, number=16)], 25),
        ("martialarts", [maneuver("Jab", "[NORMALDC] Strike", basecost=3)], 3),
        ("martialarts", [tag("EXTRADC", xmlid="EXTRADC", levels=2)], 8),
        ("powers", [power("KBRESISTANCE", 5)], 10),
    ],
)
def test_each_thing_is_counted_once(section, items, total):
    character = imported(*items) if section == "powers" else imported(**{section: items})
    totals = summarise_sheet(read_sheet(character.sheet), Options(), {}).totals
    assert (totals.total, totals.uncounted) == (total, ())
