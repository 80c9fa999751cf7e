"""Skills and talents are used from the dock and the aim card."""

from playwright.sync_api import expect

TALENTS = [
    {"id": "bow", "kind": "killing", "dice": "1d6", "ranged": True},
    {"id": "deadeye", "kind": "penalty_levels", "levels": 2},
    {"id": "ambush", "kind": "deadly_blow"},
    {"id": "luck", "kind": "luck", "dice": "3d6"},
]
FIELD = {
    "map": {"radius": 7},
    "tokens": [
        {
            "id": "scout",
            "at": [0, 0],
            "owner": "ana",
            "sheet": {"skills": {"Paramedics": 30}, "powers": TALENTS},
        },
        {"id": "pal", "at": [0, 1], "now": {"body": -2}},
        {"id": "foe", "at": [5, 0]},
    ],
}


def test_a_player_uses_talents(sit):
    gm, ana = sit(FIELD, "ana")
    ana.click("scout")
    ana.choose("Luck")
    expect(gm.log).to_contain_text("scout rolls Luck")
    ana.choose("Stabilise")
    ana.click("pal")
    ana.press("Enter")
    expect(gm.log).to_contain_text("stabilise")
    ana.choose("Ambush")
    ana.choose("Bow")
    ana.click("foe")
    expect(ana.card("Aim")).to_contain_text("Bow 2d6")
    expect(ana.card("Aim")).to_contain_text("Deadeye")
