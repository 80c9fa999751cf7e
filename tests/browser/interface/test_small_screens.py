"""The table on phones, tablets and a small laptop."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.fights import ALLEY, BLAST, GALLERY, STREET
from tests.browser.seat import PHONE, Finger
from tests.server.client import api, key_from

# Controls that are off the screen, or under something else, with no scrolling to bring them out.
OUT_OF_REACH = """() => [...document.querySelectorAll("button,select,input,a")].filter((each) => {
    if (!each.checkVisibility({visibilityProperty: true}) || each.closest(".log")) return false;
    each.closest(".usual, .tools, .body, .pending") && each.scrollIntoView({block: "nearest"});
    const {x, y, width, height} = each.getBoundingClientRect();
    return !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map((each) => each.ariaLabel ?? each.textContent)"""

OVER_THE_MAP = """() => {
    const map = document.querySelector(".stage").getBoundingClientRect();
    return [...document.querySelectorAll(".card, .dock, .side")].filter((each) => {
        const box = each.getBoundingClientRect();
        return box.height && box.top < map.bottom - 1 && box.left < map.right - 1;
    }).map((each) => each.className);
}"""


def check_fit(seat):
    size = seat.page.locator("html").evaluate("(page) => [page.scrollWidth, page.scrollHeight]")
    assert size == list(seat.page.viewport_size.values())
    assert seat.page.evaluate(OUT_OF_REACH) == []
    assert seat.page.evaluate(OVER_THE_MAP) == []


def pixels_a_hex(seat):
    return seat.pixel((1, 0))[0] - seat.pixel((0, 0))[0]


@pytest.mark.parametrize(
    ("fight", "attack", "answer", "outcome"),
    [
        (ALLEY, "Blast", "Abort to Dodge", "Ace aborts to a Dodge"),
        (GALLERY, "Jab", "Roll with it", "Ace rolls with it"),
    ],
    ids=["hero5", "openhero"],
)
def test_a_whole_turn_and_a_prompt_by_touch(server, visit, fight, attack, answer, outcome):
    keys = server.new_table(fight)
    gm = visit(f"{server.url}/join#{keys['gm']}")
    ana = visit(f"{server.url}/join#{keys['seats']['ana']}", **PHONE)
    finger = Finger(ana)
    gm.button("Start combat").click()
    expect(ana.now).to_contain_text("Your turn")
    expect(ana.button(attack)).to_be_visible()
    check_fit(ana)
    ana.check_access()

    before = pixels_a_hex(ana)
    finger.pinch((-1, 0), 1.3)
    assert pixels_a_hex(ana) == pytest.approx(before * 1.3, rel=0.1)
    assert ana.page.evaluate("visualViewport.scale") == 1

    finger.drag("hero", (0, 0))
    ana.sees("hero", (0, 0))
    finger.tap("villain")
    expect(ana.card("Aim")).to_contain_text(attack)
    check_fit(ana)
    ana.check_access()
    ana.card("Aim").get_by_role("button", name="Attack").tap()
    if fight is ALLEY:
        gm.button("Let it land").click()
    expect(ana.log).to_contain_text(re.compile("Ace (hits|misses) Vex"))
    expect(ana.log).to_be_in_viewport()

    if fight is ALLEY:  # nobody can abort in a Segment in which they have acted
        for name in ("Vex", "Thug"):
            expect(gm.dock).to_contain_text(name)
            gm.choose("End Phase")
        expect(gm.dock).to_contain_text("Vex")
    else:
        gm.button("End combat").click()
        gm.click("villain")
    gm.attack("hero", using=attack)
    expect(ana.card("Prompt")).to_contain_text(answer)
    expect(ana.page.get_by_label("Chat", exact=True)).to_be_in_viewport()
    check_fit(ana)
    ana.check_access()
    ana.card("Prompt").get_by_role("button", name=answer).first.tap()
    expect(ana.log).to_contain_text(outcome)
    expect(ana.dock).to_be_visible()


def test_a_phone_reads_the_log_before_it_answers(server, visit):
    keys = server.new_table(ALLEY)
    gm = visit(f"{server.url}/join#{keys['gm']}")
    ana = visit(f"{server.url}/join#{keys['seats']['ana']}", **PHONE)
    gm.button("Start combat").click()
    for name in ("Ace", "Vex", "Thug"):
        expect(gm.dock).to_contain_text(name)
        gm.choose("End Phase")
    expect(gm.dock).to_contain_text("Vex")
    gm.attack("hero", using="Blast")
    answer = ana.card("Prompt").get_by_role("button", name="Abort to Dodge")
    expect(answer).to_be_visible()

    for width, height in [(844, 390), (360, 640), (390, 844)]:
        ana.page.set_viewport_size({"width": width, "height": height})
        expect(ana.button("Log")).to_be_in_viewport(ratio=1)
        ana.button("Log").tap()
        expect(ana.log.get_by_text("Vex lets the Phase go by")).to_be_in_viewport()
        expect(answer).to_be_in_viewport()
        ana.button("Back").tap()
    ana.button("Log").tap()
    check_fit(ana)
    answer.tap()
    expect(ana.log).to_contain_text("Ace aborts to a Dodge")


@pytest.mark.parametrize("screen", [PHONE, {"viewport": {"width": 1280, "height": 720}}])
def test_a_crowded_dock_keeps_its_dice(sit, screen):
    names = ["Blast", "Throwing Disc", "Heat Vision", "Thunder Clap"]
    attacks = [
        BLAST | {"id": f"attack_{n}", "name": name, "dice": f"{10 + n}d6"}
        for n, name in enumerate(names)
    ]
    ace, *foes = ALLEY["tokens"]
    powers = {"attacks": attacks, "levels": [{"count": 2}], "force_fields": [{"id": "shield"}]}
    ace = ace | {"sheet": ace["sheet"] | powers}
    gm, ana = sit(ALLEY | {"tokens": [ace, *foes]}, "ana", **screen)
    gm.button("Start combat").click()
    expect(ana.now).to_contain_text("Your turn")
    for attack in attacks:
        expect(ana.button(attack["name"]).get_by_text(attack["dice"])).to_be_in_viewport(ratio=1)
    check_fit(ana)


def test_a_phone_opens_a_door_chats_and_learns_a_word(sit):
    _, ana = sit(ALLEY, "ana", **PHONE)
    ana.dock.locator(".vitals label").first.tap(position={"x": 12, "y": 7})
    expect(ana.page.get_by_role("tooltip")).to_contain_text("At 0 you are knocked out")

    Finger(ana).tap((3.25, 0))
    expect(ana.page.get_by_role("tooltip")).to_be_hidden()
    expect(ana.card("Details")).to_contain_text("DEF 1")
    check_fit(ana)
    ana.button("Put away").tap()
    Finger(ana).tap((-3.55, 0))
    expect(ana.log).to_contain_text("opens the gate")

    ana.button("Log").tap()
    ana.fill("Chat", "On my way")
    expect(ana.log).to_contain_text("On my way")
    check_fit(ana)
    ana.button("Back").tap()
    ana.button("More").tap()
    expect(ana.button("Standing order").first).to_be_attached()
    assert ana.page.locator("#more").evaluate("(menu) => menu.scrollWidth <= menu.clientWidth")


def test_no_dialog_scrolls_sideways_on_a_phone(sit):
    [gm] = sit(STREET, **PHONE)
    gm.button("Log").tap()
    for opener in ("Invite", "Maps", "Characters", "Table settings", "Help", "Post or", "Sound"):
        gm.button(opener).tap()
        dialog = gm.page.get_by_role("dialog")
        assert dialog.evaluate("(it) => it.scrollWidth <= it.clientWidth"), opener
        gm.press("Escape")  # its Close button moves as its contents arrive
        expect(dialog).to_have_count(0)


SCREENS = [(1280, 720), (1024, 768), (820, 1180), (844, 390), (360, 640)]


def test_the_gms_table_fits_every_screen(sit):
    [gm] = sit(STREET)
    gm.button("Start combat").click()
    expect(gm.dock).to_contain_text("Throwing Disc")
    for width, height in SCREENS:
        gm.page.set_viewport_size({"width": width, "height": height})
        check_fit(gm)
        stage = gm.page.locator(".stage").bounding_box()
        assert stage["width"] * stage["height"] > width * height * (0.5 if width > 900 else 0.25)

    # A laptop shows every tool, every usual deed, and who is next, with nothing cut short.
    gm.page.set_viewport_size({"width": 1280, "height": 720})
    for part in (".tools", ".usual", ".top", ".now > span:last-child"):
        assert gm.page.locator(part).evaluate(
            "(it) => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight"
        ), part
    assert gm.page.locator(".next").bounding_box()["width"] > 120


def test_a_spectator_and_a_gm_in_a_players_view_can_only_look(server, visit):
    keys = server.new_table(ALLEY)
    gm = visit(f"{server.url}/join#{keys['gm']}")
    gm.button("Start combat").click()
    expect(gm.now).to_contain_text("Ace")
    gm.page.get_by_role("button", name="online").click()
    gm.button("See their view").click()
    expect(gm.dock).to_contain_text(re.compile("Ace.*STUN.*only looking"))
    expect(gm.button("End Phase")).to_be_disabled()
    expect(gm.page).to_have_title("The alley · Hexfall")
    gm.button("End Phase").click(force=True)
    expect(gm.alert).to_contain_text("Go back to the GM's view")
    gm.check_access()

    link = key_from(api(server, "spectator-link", keys["gm"], {}))
    watcher = visit(f"{server.url}/join#{link}", **PHONE)
    expect(watcher.dock).to_contain_text("You are watching")
    expect(watcher.now).to_contain_text("Ace")
    check_fit(watcher)


def test_a_tablet_uses_its_width(sit):
    gm, ana = sit(ALLEY, "ana", **PHONE | {"viewport": {"width": 820, "height": 1180}})
    gm.button("Start combat").click()
    expect(ana.now).to_contain_text("Your turn")
    cut_short = ana.dock.locator(".usual small").evaluate_all(
        "all => all.filter((each) => each.scrollWidth > each.clientWidth).map((e) => e.textContent)"
    )
    assert not cut_short
    now, chart = ana.now.bounding_box(), ana.page.locator(".chart").bounding_box()
    assert chart["y"] >= now["y"] + now["height"]
    for seat in (gm, ana):
        check_fit(seat)


def test_a_complaint_keeps_off_the_dock_of_a_phone_on_its_side(sit):
    gm, ana = sit(ALLEY, "ana", **PHONE | {"viewport": {"width": 844, "height": 390}})
    gm.button("Pause the table").click()
    expect(ana.page.get_by_text("Paused")).to_be_visible()
    Finger(ana).drag("hero", (-1, 0))
    expect(ana.alert).to_contain_text("paused")
    complaint = ana.alert.locator("p").bounding_box()
    assert 0 <= complaint["x"] <= ana.dock.bounding_box()["x"] - complaint["width"]


def test_a_phone_says_in_full_who_is_holding(sit):
    tokens = [token | {"name": f"{token['name']} the Terrible"} for token in ALLEY["tokens"]]
    gm, ana = sit(ALLEY | {"tokens": tokens}, "ana", **PHONE)
    gm.button("Start combat").click()
    expect(ana.now).to_contain_text("Your turn")
    ana.button("Hold").tap()
    pending = ana.page.get_by_role("list", name="Held and pending")
    expect(pending).to_contain_text("Ace the Terrible")
    assert pending.evaluate("list => list.scrollWidth <= list.clientWidth")
