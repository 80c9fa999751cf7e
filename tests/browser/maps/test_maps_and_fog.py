"""Fog, a second map, save points and whispers, as the GM and a player meet them."""

from playwright.sync_api import expect

from tests.rules.engine.test_fog import KEEP
from tests.server.client import YARD

ACE, _, BRUTE = YARD["tokens"]


def darkness(seat, place):
    """How much fog is painted over a hex, of 255."""
    return seat.page.locator("canvas.fog").evaluate(
        """(canvas, [x, y]) => new Promise((done) => requestAnimationFrame(() => {
            const box = canvas.getBoundingClientRect();
            done(canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data[3]);
        }))""",
        seat.pixel(place),
    )


def test_a_player_explores_and_the_gm_looks_over_their_shoulder(sit):
    gm, ann = sit(KEEP, "ann")
    expect(ann.page.locator("[data-token]")).to_have_count(1)
    ann.drag("ace", (4, 0))
    ann.sees("ace", (4, 0))
    assert (darkness(ann, (2, 0)), darkness(ann, (6, 0))) == (0, 255)
    door = ann.page.locator('[data-door="door"]')
    door.click(force=True)
    ann.sees("guard", (9, 0))
    door.click(force=True)
    expect(ann.token("guard")).to_have_count(0)
    darkness(ann, (6, 0))  # lets a frame go by
    assert 0 < darkness(ann, (6, 0)) < 255

    gm.page.get_by_role("button", name="2 online").click()
    gm.check_access()
    gm.page.get_by_role("listitem", name="ann").get_by_text("See their view").click()
    expect(gm.page.get_by_text("Seeing the table as ann")).to_be_visible()
    expect(gm.page.locator("[data-token]")).to_have_count(1)
    gm.button("Back to the GM's view").click()
    expect(gm.page.locator("[data-token]")).to_have_count(4)


def test_the_gm_prepares_a_map_unseen_and_brings_the_players(sit):
    gm, ann = sit(YARD, "ann")
    gm.press("k")
    gm.drag("brute", (4, 3))
    gm.button("Throw").click()
    replay = ann.log.get_by_role("button", name="Replay")
    expect(replay).to_be_visible()
    gm.button("Maps").click()
    gm.button("Hold-up on Meridian Street").click()
    expect(gm.button("Prepare")).to_be_visible()
    gm.check_access()
    gm.button("Prepare").click()
    expect(gm.page.get_by_text("Only you see")).to_be_visible()
    q, r = gm.hex_of("slagheap")
    gm.drag("slagheap", (q, r + 2))
    gm.sees("slagheap", (q, r + 2))
    ann.drag("ace", (1, 0))
    ann.sees("ace", (1, 0))
    expect(ann.token("slagheap")).to_have_count(0)
    ann.fill("Chat", "Ready")
    expect(gm.log).to_contain_text("Ready")  # or the change of map could be stale
    gm.button("Bring them here").click()
    ann.sees("slagheap", (q, r + 2))
    expect(gm.page.get_by_text("Only you see")).to_have_count(0)
    expect(ann.page.get_by_role("heading", level=1)).to_contain_text("Meridian Street")
    expect(replay).to_have_count(0)  # that flight was on the other map

    gm.button("Maps").click()
    gm.page.get_by_role("listitem", name="The yard").get_by_label("Discard").click()
    gm.button("Bring it back").click()
    gm.button("Bring the players").click()
    ann.sees("ace", (1, 0))

    gm.button("Maps").click()
    gm.page.get_by_role("listitem", name="Meridian Street").get_by_label("Discard").click()
    gm.page.get_by_label("Erase for good").click()
    with gm.page.expect_request("**/erase-map") as erasing:
        gm.button("Erase it for good").click()
    expect(gm.page.get_by_role("list", name="Discarded maps")).to_have_count(0)

    # A proxy keeps a table on one worker by these.
    table_id = erasing.value.headers["hexfall-table"]
    with gm.page.expect_websocket() as opening:
        gm.page.reload()
    assert f"table={table_id}&" in opening.value.url


def test_rewinding_to_a_save_point(sit):
    gm, ann = sit(YARD, "ann")
    gm.page.get_by_label("Table settings").click()
    gm.fill("Name of the save point", "Before the <b>fall</b>")
    expect(gm.card("Save points")).to_contain_text("Before the <b>fall</b>")
    gm.check_access()
    ann.drag("ace", (2, 0))
    gm.sees("ace", (2, 0))
    gm.button("Rewind").click()
    ann.sees("ace", (0, 0))


def test_whispers(sit):
    gm, ann, ben = sit(YARD, "ann", "ben")
    ann.fill("Chat", "/w GM I pocket the gem")
    expect(gm.log).to_contain_text("to the GM: I pocket the gem")
    for slip in ("/w nobody gem", "/gm gem", "/wisper gm gem"):
        ann.fill("Chat", slip)
        expect(ann.alert).to_contain_text("That was not sent")
        expect(ann.page.get_by_label("Chat", exact=True)).to_have_value(slip)
    gm.page.get_by_role("button", name="3 online").click()
    gm.page.get_by_role("listitem", name="ann").get_by_text("Whisper").click()
    gm.fill("Chat", "It is cursed")
    expect(ann.log).to_contain_text("to ann: It is cursed")
    gm.fill("Chat", "Moving on")
    expect(ben.log).to_contain_text("Moving on")
    expect(ben.log).not_to_contain_text("gem")
    expect(ben.log).not_to_contain_text("cursed")


def test_a_villain_handed_to_a_player_can_aim_at_the_others(sit):
    villains = [
        BRUTE | {"side": "villains"},
        BRUTE | {"id": "rat", "at": [7, -3], "side": "villains"},
    ]
    gm, ann = sit({"tokens": [ACE | {"at": [-5, 0]}, *villains]}, "ann")
    gm.click("brute")
    gm.card("Details").get_by_role("combobox", name="Player").select_option("ann")
    expect(gm.card("Details").get_by_label("Side", exact=True)).to_have_value("ace")
    ann.click("brute")
    ann.click("rat")
    expect(ann.card("Aim")).to_contain_text("Range")
