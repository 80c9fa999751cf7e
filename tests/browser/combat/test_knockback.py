"""Seeing a knockback coming, ruling on it, and watching it land."""

import re

import pytest
from playwright.sync_api import expect

# Thirty dice that all but never miss or fall short, against a target that shrugs them off.
CANNON = {"id": "cannon", "dice": "30d6", "ranged": True, "end": 0}
ALLEY = {
    "map": {
        "radius": 9,
        "walls": [
            {"id": "pane", "name": "shop window", "from": [2.25, -3], "to": [2.25, 3]}
            | {"material": "glass", "kind": "window"},
            {"id": "vault", "from": [5.25, -3], "to": [5.25, 3], "def": 99, "body": 9},
            {"id": "gate", "from": [-5.25, -0.7], "to": [-5.25, 0.7], "material": "wood"}
            | {"kind": "door"},
        ],
        "objects": [{"id": "crate", "at": [-2, 2], "def": 3, "body": 3, "height": 0.6}],
    },
    "tokens": [
        {"id": "hero", "at": [-4, 0], "owner": "ana"}
        | {"sheet": {"dex": 60, "flight": 10, "attacks": [CANNON]}},
        {"id": "foe", "at": [0, 0], "sheet": {"pd": 200, "stun": 77}},
        {"id": "sniper", "at": [-1, 3], "sheet": {"dex": 9}},
    ],
}


def shoot(gm, ana, target="foe"):
    """An 18 always misses, so it may take another shot."""
    for shots in range(1, 9):
        ana.attack(target, using="Cannon")
        expect(gm.log.get_by_text(re.compile("^hero (hits|misses)"))).to_have_count(shots)
        if gm.log.get_by_text("hero hits").count():
            return


def test_pointing_shows_cover_odds_and_the_fan(sit):
    gm, ana = sit(ALLEY, "ana")
    aim = ana.card("Aim")
    ana.point_at("sniper")
    expect(aim).to_contain_text(re.compile(r'Range6".*crate\d+%.*range 6"-2'))
    ana.click("foe")
    expect(aim).to_contain_text(re.compile("DCVhit.*into the shop window>99%.*Secret sheet"))
    expect(aim).not_to_contain_text("mean STUN")
    expect(ana.page.locator(".hazard").first).to_have_text(">99% into the shop window")
    expect(ana.page.locator(".fan")).to_contain_text(re.compile("9[89]%|100%"))

    ana.swing((0, -4))  # behind the arc, so it stops at its edge
    ana.swing((2, -4))
    expect(aim).not_to_contain_text("shop window")
    gm.click("foe")
    gm.button("Reveal sheet").click()
    expect(aim).to_contain_text(re.compile("DCV.*Needs28 or less.*to hit.*mean STUN0.0"))


def test_a_move_shows_range_and_cover_from_its_end(sit):
    _, ana = sit(ALLEY, "ana")
    ana.carry("hero", (-3, 1))
    expect(ana.page.locator(".outlook")).to_have_text(['3" clear', re.compile(r'4" \d\d% cover')])
    ana.press("Space")
    ana.point_at((-3, 0))
    expect(ana.page.locator(".ruler")).to_contain_text('3"')


@pytest.mark.animated
def test_a_ruling_survives_a_restart_and_one_undo_restores_the_wall(sit, own_server):
    gm, ana = sit(ALLEY, "ana", at=own_server)
    shoot(gm, ana)
    own_server.kill()
    own_server.start()
    gm.page.reload()
    ruling = gm.card("Knockback")
    expect(ruling).to_contain_text(re.compile("Through the shop window: 2d6.*Into the vault"))
    expect(ana.page.get_by_text("The GM is ruling on foe's knockback")).to_be_visible()

    gm.fill("Distance", 4)
    expect(ruling).not_to_contain_text("vault")
    gm.fill("Toughness of the shop window", 3)
    expect(ruling).to_contain_text("Through the shop window: 3d6")
    gm.press("Enter")
    ana.sees("foe", (3, 0))
    gm.click((1.1, 2.3))
    expect(gm.card("Details")).to_contain_text("holed")

    expect(ana.page.locator(".burst")).to_have_count(0)
    ana.watch_for(".burst")
    ana.button("Replay").click()
    ana.has_seen(".burst")

    gm.undo()
    ana.sees("foe", (0, 0))
    expect(gm.card("Details")).not_to_contain_text("holed")
    expect(ruling).to_be_hidden()


def test_the_gm_can_skip_steer_or_cancel(sit):
    gm, ana = sit(ALLEY, "ana")
    shoot(gm, ana)
    ruling = gm.card("Knockback")
    gm.button("Skip the shop window").click()
    expect(ruling).not_to_contain_text("Through")
    gm.fill("Distance", 3)
    gm.swing((0, -3))
    expect(ruling).to_contain_text("Lands on open ground: 1½d6")
    gm.button("Accept").click()
    ana.sees("foe", (0, -3))

    gm.button("Table settings").click()
    gm.select("A knockback waits for my ruling", "Always")
    gm.button("Close").click()
    for _ in range(8):
        before = gm.log.locator("article").count()
        ana.attack("foe", using="Cannon")
        expect(gm.log.locator("article")).to_have_count(before + 1)
        if "hits" in gm.log.locator("article").last.text_content():
            break
    gm.button("No knockback").click()
    expect(ana.log).to_contain_text("The GM cancels foe's knockback.")
    ana.sees("foe", (0, -3))


def test_objects_can_be_thrown_and_shot_and_doors_opened(sit):
    gm, ana = sit(ALLEY, "ana")
    gm.button("Knock back").click()
    gm.drag((-2, 2), (-2, 4))
    gm.press("Enter")
    expect(ana.log).to_contain_text('The crate lands 2" away')
    shoot(gm, ana, target=(-2, 4))
    expect(gm.log).to_contain_text("The crate breaks.")

    gm.click("hero")
    gm.drag("hero", (-5, 0))
    ana.sees("hero", (-5, 0))
    ana.click((-5.25 - 0.35, 0.7))
    ana.button("Open").click()
    expect(gm.log).to_contain_text("hero opens the gate.")


def test_altitude_and_elevation_are_read_and_changed_on_the_map(sit):
    gm, ana = sit(ALLEY, "ana")
    ana.page.get_by_label("Way to move").select_option('Flight 10"')
    ana.fill("Altitude to fly at", 3)
    ana.drag("hero", (-3, 0))
    expect(gm.page.locator(".name", has_text="hero")).to_have_text("hero ▲3")

    gm.button("Paint the ground").click()
    gm.fill("Elevation", 4)
    gm.click((0, 0))
    ana.point_at((0, 0))
    expect(ana.page.get_by_text('Elevation 4"')).to_be_visible()
    gm.button("Knock back").click()
    gm.drag("foe", (0, -2))
    expect(gm.card("Knockback")).to_contain_text('Falls 4": 4d6')


def overlapping(seat, selector):
    """The texts of each pair that share some pixels. A line of text is taller than its letters."""
    return seat.page.locator(selector).evaluate_all(
        """(all) => all.flatMap((one, n) => all.slice(n + 1).filter((other) => {
            const [a, b] = [one, other].map((each) => each.getBoundingClientRect());
            return Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
                && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
        }).map((other) => [one.textContent, other.textContent]))"""
    )


@pytest.mark.parametrize("radius", [6, 18], ids=["near", "far"])
def test_landing_percentages_keep_off_the_handle_and_each_other(sit, radius):
    hero, foe, _ = ALLEY["tokens"]
    hero = hero | {"sheet": {"dex": 60, "attacks": [CANNON | {"dice": "10d6"}]}}
    _, ana = sit({"map": {"radius": radius}, "tokens": [hero, foe]}, "ana")
    ana.click("foe")
    expect(ana.page.locator("[data-handle]")).to_be_visible()
    expect(ana.page.locator(".fan text").nth(3)).to_be_visible()
    assert not overlapping(ana, ".fan text, [data-handle] circle")


def test_a_door_that_crosses_a_tokens_hex_can_be_locked_and_attacked(sit):
    gate = {"id": "gate", "name": "gate", "kind": "door", "material": "wood"}
    gate |= {"from": [-4.2, -0.7], "to": [-4.2, 0.7]}
    gm, ana = sit(ALLEY | {"map": {"radius": 6, "walls": [gate]}}, "ana")
    end_of_the_gate = (-4.45, 0.5)
    gm.click(end_of_the_gate)
    gm.button("Lock").click()
    expect(gm.log).to_contain_text("locks the gate")
    gm.click("hero")
    expect(gm.card("Details").get_by_role("heading")).to_have_text("hero")

    ana.choose("Cannon")
    ana.click((-4.2, 0))
    expect(ana.card("Aim").get_by_role("heading").first).to_have_text(re.compile("gate", re.I))


def test_a_name_keeps_off_a_doors_button(sit):
    gate = {"id": "gate", "kind": "door", "material": "wood", "from": [-5, 0.7], "to": [-3, 0.7]}
    _, ana = sit(ALLEY | {"map": {"radius": 9, "walls": [gate]}}, "ana")
    expect(ana.page.locator("[data-door]")).to_be_visible()
    expect(ana.page.locator("text.name", has_text="hero")).to_be_visible()
    assert not overlapping(ana, "text.name, [data-door] circle")
