"""While the table waits for somebody: the keys, the top bar, and what is on the screen."""

import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.fights import ALLEY, BLAST, TOUGH
from tests.browser.interface.test_small_screens import check_fit
from tests.browser.seat import PHONE, Finger

LAPTOP = {"viewport": {"width": 1024, "height": 700}}

# Pairs of banners, cards and bars that share any of the screen.
OVERLAPS = """() => {
    const all = [...document.querySelectorAll(".banner, .card, .dock, .side, .top, .tools")]
        .map((each) => [each.className, each.getBoundingClientRect()]);
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return all.flatMap(([name, box], n) =>
        all.slice(n + 1).filter(([, other]) => meet(box, other)).map(([other]) => [name, other]));
}"""


def seats(server, visit, fight=ALLEY, **screen):
    keys = server.new_table(fight)
    gm = visit(f"{server.url}/join#{keys['gm']}", **LAPTOP)
    ana = visit(f"{server.url}/join#{keys['seats']['ana']}", **screen)
    gm.button("Start combat").click()
    expect(ana.now).to_contain_text("Your turn")
    return gm, ana


def end_phases(gm, *names):
    for name in names:
        expect(gm.dock).to_contain_text(name)
        gm.choose("End Phase")


def vex_attacks_ace(gm):
    end_phases(gm, "Ace", "Vex", "Thug")
    expect(gm.dock).to_contain_text("Vex")
    gm.attack("hero", using="Blast")
    expect(gm.card("Prompt")).to_contain_text("Vex attacks Ace")


def ace_holds_until_it_lapses(gm, ana):
    ana.choose("Hold")
    for name in ("Vex", "Thug", "Vex"):
        end_phases(gm, name)
    expect(ana.card("Prompt")).to_contain_text("about to lapse")


def test_the_keys_use_a_held_phase_and_never_give_it_up(server, visit):
    gm, ana = seats(server, visit, **LAPTOP)
    ace_holds_until_it_lapses(gm, ana)
    expect(ana.now).to_have_text(re.compile("Your answer.*Ace"))
    expect(gm.now).to_have_text(re.compile("Waiting for.*Ace"))
    expect(ana.button("Let it lapse")).not_to_have_attribute("aria-keyshortcuts", "1")
    expect(ana.button("Blast")).to_have_attribute("aria-keyshortcuts", "1")

    ana.press("Enter")
    ana.press("1")
    expect(ana.button("Blast")).to_have_attribute("aria-pressed", "true")
    ana.click("thug")
    expect(ana.card("Aim")).to_contain_text("Thug")
    assert ana.page.evaluate(OVERLAPS) == []
    ana.card("Aim").get_by_role("button", name="Attack").click()
    expect(ana.log).to_contain_text(re.compile("Ace (hits|misses) Thug"))
    expect(ana.log).not_to_contain_text("lapses")


def test_a_phone_has_its_dock_for_a_held_phase(server, visit):
    gm, ana = seats(server, visit, **PHONE)
    ace_holds_until_it_lapses(gm, ana)
    expect(ana.button("Bomb")).to_be_in_viewport(ratio=1)
    check_fit(ana)
    Finger(ana).tap("thug")
    expect(ana.card("Aim").get_by_role("button", name="Attack")).to_be_in_viewport(ratio=1)
    check_fit(ana)


def test_one_key_too_many_from_the_gm_leaves_a_players_phase_alone(server, visit):
    gm, ana = seats(server, visit)
    expect(gm.button("End Phase")).to_be_enabled()
    gm.press("e")
    expect(gm.alert).to_contain_text("plays Ace")
    gm.fill("Chat", "Still yours")
    expect(ana.log).to_contain_text("Still yours")
    expect(ana.now).to_contain_text("Your turn")

    ana.page.close()
    expect(gm.button("End Phase")).to_have_attribute("aria-keyshortcuts", "E")
    gm.press("e")
    expect(gm.now).to_contain_text("Vex")


def test_r_follows_the_mobs_new_target(sit):
    sheet = TOUGH | {"attacks": [BLAST | {"dice": "1d6"}], "kb_resistance": 9}
    tokens = [
        {"id": f"thug{n}", "at": [n, 2], "minion": True, "side": "mob"}
        | {"sheet": sheet | {"dex": 20 - n}}
        for n in range(2)
    ]
    still = {"order": "never", "side": "heroes", "sheet": sheet | {"spd": 1, "dex": 5}}
    tokens += [{"id": "ace", "at": [0, 0]} | still, {"id": "bolt", "at": [2, 0]} | still]
    [gm] = sit({"map": {"radius": 5}, "tokens": tokens})
    gm.button("Start combat").click()
    for target in ("ace", "bolt"):
        expect(gm.dock).to_contain_text("thug0")
        gm.attack(target, using="Blast")
        expect(gm.dock).to_contain_text(re.compile(f"thug1.*Again.*at {target}"))
        gm.press("r")
        expect(gm.log).to_contain_text(re.compile(f"thug1 (hits|misses) {target}"))


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_question_during_a_replay_leaves_the_way_back(server, visit, screen):
    gm, ana = seats(server, visit, **screen)
    if screen is PHONE:
        ana.button("Log").tap()
    ana.button("Step through the fight").click()
    expect(ana.dock).to_contain_text("Step 0")
    vex_attacks_ace(gm)
    expect(ana.page.locator(".banners")).to_contain_text("Vex attacks Ace")
    expect(ana.button("Step forward")).to_be_in_viewport(ratio=1)
    assert ana.page.evaluate(OVERLAPS) == []
    ana.button("Back to the table: your answer").click()
    ana.card("Prompt").get_by_role("button", name="Abort to Dodge").click()
    expect(ana.log).to_contain_text("Ace aborts to a Dodge")


def test_nothing_covers_a_question_or_a_banner_and_catch_up_outlasts_a_reload(own_server, visit):
    gm, ana = seats(own_server, visit, **LAPTOP)
    link = ana.page.url
    ana.page.goto("about:blank")
    vex_attacks_ace(gm)
    ana.page.clock.set_system_time(datetime.now() + timedelta(days=1))
    ana.page.goto(link)
    expect(ana.button("Catch up")).to_be_visible()
    ana.page.reload()
    expect(ana.button("Catch up")).to_be_visible()

    gm.button("Build").click()
    own_server.kill()
    for seat in (gm, ana):
        expect(seat.page.locator(".banner.bad")).to_be_visible()
        expect(seat.button("Take it")).to_be_in_viewport(ratio=1)
        assert seat.page.evaluate(OVERLAPS) == []
    ana.button("Catch up").click()
    expect(ana.page.get_by_role("dialog")).to_contain_text("Thug lets the Phase go by")


def test_whisper_opens_the_chat_on_a_phone(sit):
    gm, ana = sit(ALLEY, "ana", **PHONE)
    ana.page.get_by_role("button", name="online").tap()
    ana.button("Whisper").tap()
    expect(ana.page.get_by_label("Chat", exact=True)).to_be_focused()
    ana.fill("Chat", "Psst")
    expect(gm.log).to_contain_text("to the GM: Psst")
