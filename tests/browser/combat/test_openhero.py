"""OpenHero, from the browsers of a GM and a player."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.seat import PHONE

HERO_TERMS = re.compile(r'Phase|Segment|STUN|BODY|[OD]CV|inch|\d"')
# Nothing can miss. The fling does no harm through DR 30, and the beam to the head must knock out.
ATTACKS = [
    {"id": "slam", "dice": "2d4+38", "base": 30},
    {"id": "beam", "dice": "2d4+60", "base": 30, "type": "energy", "ranged": True, "pr": 3},
]
YARD = {
    "ruleset": "openhero",
    "options": {"sure_rolls": False},
    "map": {
        "radius": 7,
        "walls": [{"id": "vault", "from": [4.25, -3], "to": [4.25, 3], "def": 99, "body": 9}],
    },
    "tokens": [
        {"id": "hero", "at": [0, 0], "facing": 1, "owner": "ana"}
        | {"sheet": {"agl": 60, "hp": 40, "pr": 50, "attacks": ATTACKS}},
        {"id": "foe", "at": [1, 0], "facing": 3}
        | {
            "sheet": {"agl": 0, "hp": 777, "pr": 50, "dr": 30}
            | {"attacks": [{"id": "jab", "dice": "1d4", "base": 30}]}
        },
    ],
}


@pytest.mark.animated
def test_a_snipe_a_fling_into_a_wall_and_a_knockout(sit):
    gm, ana = sit(YARD, "ana")
    gm.button("Start combat").click()
    expect(ana.page.get_by_role("list", name="TICK order")).to_contain_text(re.compile("TICK [67]"))

    ana.choose("Snipe")
    ana.click("foe")
    expect(gm.log).to_contain_text("hero takes aim at foe: +1 to hit.")
    expect(ana.button("Keep aiming")).to_be_visible()

    aim = ana.card("Aim")
    ana.choose("Fling")
    ana.click("foe")
    expect(aim).to_contain_text(re.compile(r"sniping\+1.*AChit.*into the vault100%"))
    ana.watch_for(".burst")
    aim.get_by_role("button", name="Attack").click()
    expect(gm.card("Knockback")).to_contain_text(re.compile("Into the vault.*1d2 × BLOCK"))
    gm.button("Accept").click()
    ana.sees("foe", (4, 0))
    ana.has_seen(".burst")
    expect(ana.log).to_contain_text("foe slams into the vault.")

    gm.undo()
    ana.sees("foe", (1, 0))
    gm.button("Redo").click()
    ana.sees("foe", (4, 0))

    ana.choose("Beam")
    ana.click("foe")
    ana.select("Special Attack", "At the head")
    expect(aim).to_contain_text("prone target-2")
    aim.get_by_role("button", name="Attack").click()
    expect(ana.page.get_by_text("foe may roll with the damage.")).to_be_visible()
    gm.button("Roll with it").click()
    expect(ana.log).to_contain_text("foe is knocked UNCONSCIOUS.")
    expect(gm.log).to_contain_text(re.compile(r"foe rolls with it and loses \d\d HP and 5 PR"))
    expect(ana.log).not_to_contain_text("loses")
    expect(ana.dock).to_contain_text("43/50")  # 2 and 5 PR, for attacks on later TICKs
    for seat in (gm, ana):
        expect(seat.page.locator("body")).not_to_contain_text(HERO_TERMS)


def test_a_player_turns_and_rolls_with_it(sit):
    gm, ana = sit(YARD, "ana")
    ana.swing((-3, 0))
    gm.click("foe")
    gm.attack("hero", using="Jab")
    expect(ana.card("Prompt")).to_contain_text("foe attacks hero from the rear.")
    ana.button("Turn to face them").click()
    ana.button("Roll with it").click()
    expect(ana.log).to_contain_text(re.compile(r"turns to face.*rolls with it and loses \d PR"))
    expect(ana.dock).to_contain_text("40/40")


def test_a_sheet_is_edited_and_a_bad_setting_is_refused(sit):
    gm, ana = sit(YARD, "ana")
    ana.page.get_by_title("Show the sheet").click()
    ana.fill("BLOCK", 6)
    ana.button("Add to Powers").click()
    ana.select("Effect", "Invisibility")
    expect(ana.page.get_by_role("dialog")).to_contain_text("Knocked back 1 m by12 damage")
    ana.button("Roll AGL").click()
    expect(gm.log).to_contain_text("hero's AGL save succeeds.")
    ana.button("Close").click()
    ana.choose("Power")
    expect(gm.log).to_contain_text("hero vanishes.")

    gm.button("Table settings").click()
    expect(gm.page.get_by_role("dialog")).not_to_contain_text(HERO_TERMS)
    gm.fill("To hit from a rear flank (our default: 2)", 9)
    expect(gm.page.get_by_text("To hit from a rear flank must be at most 4")).to_be_visible()


SLING = {"id": "sling", "dice": "2d10+8", "base": 10, "ranged": True}
HUDDLE = {
    "ruleset": "openhero",
    "map": {"radius": 20, "corners": [[-14, -9], [14, 9]]},
    "tokens": [
        {"id": "hero", "at": [-2, 0], "owner": "ana", "sheet": {"agl": 60, "attacks": [SLING]}},
        *(
            {"id": f"guard{n}", "name": f"Guard {n}", "at": at, "facing": 3, "sheet": {"agl": 0}}
            for n, at in enumerate([[1, 0], [2, 0], [1, 1], [1, -1], [2, -1], [-2, 3], [-3, 4]])
        ),
    ],
}
# A line of text is taller than its letters, so a few pixels are taken off each box.
LABELS = """(all) => all.map((each) => {
    const {left, top, right, bottom} = each.getBoundingClientRect();
    return [each.textContent, left + 1, top + 3, right - 1, bottom - 3];
})"""


def piled_up(seat):
    labels = seat.page.locator(".plane :is(.pin text, .tag)").evaluate_all(LABELS)
    return [
        (a[0], b[0])
        for a, b in combinations(labels, 2)
        if a[1] < b[3] and b[1] < a[3] and a[2] < b[4] and b[2] < a[4]
    ]


@pytest.mark.parametrize(
    "screen", [{"viewport": {"width": 1280, "height": 720}}, PHONE], ids=["laptop", "phone"]
)
def test_no_label_covers_another_when_foes_stand_together(sit, screen):
    gm, ana = sit(HUDDLE, "ana", **screen)
    gm.button("Start combat").click()
    expect(ana.now).to_contain_text("Your turn")
    expect(ana.button("Sling")).to_be_enabled()
    for target, label in ("guard0", "into Guard 1"), ("guard5", "flank"):
        ana.click(target)
        expect(ana.card("Aim")).to_contain_text(f"Guard {target[-1]}")
        expect(ana.page.locator(".plane")).to_contain_text(label)
        assert piled_up(ana) == []
        ana.press("Escape")

    ana.carry("hero", (-1, 1))
    expect(ana.page.locator(".outlook")).to_have_count(7)
    assert piled_up(ana) == []
