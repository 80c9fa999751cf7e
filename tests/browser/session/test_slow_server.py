"""What people do while the server has not yet answered is neither lost nor done twice."""

import signal
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.seat import PHONE
from tests.server.client import YARD

OVERDUE = "Still waiting for the server"
CRATE = {"id": "crate", "at": [-2, 2], "def": 3, "body": 3}


@contextmanager
def hung(server, *seats):
    for seat in seats:
        seat.wait_for_answers()
    server.process.send_signal(signal.SIGSTOP)
    yield
    server.process.send_signal(signal.SIGCONT)
    for seat in seats:
        seat.wait_for_answers()


def test_a_server_that_does_not_answer_is_waited_for(own_server, sit):
    gm, ann = sit(YARD, "ann", at=own_server)
    gm.button("Start combat").click()
    expect(ann.button("End Phase")).to_be_enabled()
    expect(gm.now).to_contain_text("Ace")
    with hung(own_server):
        ann.fill("Chat", "Anyone there?")
        # It begins with a query, and not a command. `drag` would wait for earlier answers.
        gm.point_at("ace")
        gm.page.mouse.down()
        gm.point_at((1, 0))
        gm.page.mouse.up()
        for seat in (ann, gm):
            expect(seat.page.get_by_text(OVERDUE)).to_be_visible()
        ann.check_access()
    ann.sees("ace", (1, 0))
    expect(gm.log).to_contain_text("Anyone there?")
    for seat in (ann, gm):
        expect(seat.page.get_by_text(OVERDUE)).to_have_count(0)


def test_pressing_again_while_waiting_does_not_do_it_twice(own_server, sit):
    [gm] = sit(YARD, at=own_server)
    gm.button("Table settings").click()
    gm.button("Let time pass").click()
    with hung(own_server):
        gm.button("Go").dblclick()
    gm.fill("Chat", "Done")  # commands go in order, so a second would come before this
    expect(gm.log).to_contain_text("Done")
    expect(gm.log.get_by_role("article")).to_have_count(2)


def test_a_sheet_that_does_not_come_can_be_closed(own_server, sit):
    _, ann = sit(YARD, "ann", at=own_server, **PHONE)
    ann.page.get_by_title("Show the sheet").tap()
    ann.button("Close").tap()
    ann.page.reload()  # which forgets the sheet, and leaves its script in the cache
    ann.sees("ace", (0, 0))
    with hung(own_server):
        ann.page.get_by_title("Show the sheet").tap()
        ann.button("Close").tap()
        expect(ann.page.get_by_role("dialog")).to_have_count(0)


def test_the_dock_takes_no_second_action_until_the_first_is_answered(own_server, sit):
    [gm] = sit(YARD, at=own_server)
    gm.button("Start combat").click()
    end = gm.button("End Phase")
    with hung(own_server, gm):
        end.click()
        expect(end).to_be_disabled()
        end.press("Enter")
    expect(gm.now).to_contain_text("Bolt")
    expect(end).to_be_enabled()
    expect(gm.log.get_by_text("lets the Phase go by")).to_have_count(1)


def test_quick_changes_to_a_token_add_up(own_server, sit):
    gm, ann = sit(YARD, "ann", at=own_server)
    gm.click("ace")
    details = gm.card("Details")
    expect(details.get_by_label("Altitude", exact=True)).to_have_value("0")
    with hung(own_server, gm):
        for name in ("prone", "stunned", *["More: Carried light"] * 3):
            details.get_by_role("button", name=name, exact=True).click()
    expect(ann.dock.locator(".states")).to_have_text("prone, stunned")
    expect(details.get_by_label("Carried light", exact=True)).to_have_value("3")


def test_quick_changes_to_the_limits_and_the_maps_size_add_up(own_server, sit):
    [gm] = sit(YARD | {"map": {"radius": 20, "corners": [[-5, -5], [5, 5]]}}, at=own_server)
    gm.button("Table settings").click()
    limits = gm.page.locator("h3:has-text('Limits') + fieldset")
    expect(limits).to_be_visible()
    with hung(own_server, gm):
        for nth in (0, 1, 1):
            limits.get_by_role("button", name="More").nth(nth).click()
    for nth in (0, 1):
        expect(limits.get_by_role("spinbutton").nth(nth)).to_have_value(str(nth + 1))

    gm.button("Close").click()
    gm.button("Build").click()
    gm.card("Build").get_by_role("button", name="Map", exact=True).click()
    with hung(own_server, gm):
        for side in ("across", "down", "down"):
            gm.button(f"More: Hexes {side}").click()
    expect(gm.page.get_by_label("Hexes across", exact=True)).to_have_value("12")
    expect(gm.page.get_by_label("Hexes down", exact=True)).to_have_value("14")


def test_delete_straight_after_a_duplicate_leaves_the_original(own_server, sit):
    [gm] = sit(YARD | {"map": {"radius": 6, "objects": [CRATE]}}, at=own_server)
    gm.click((-2, 2))
    duplicate = gm.button("Duplicate")
    expect(duplicate).to_be_visible()
    with hung(own_server, gm):
        duplicate.click()
        gm.page.keyboard.press("Delete")
    expect(gm.log.get_by_role("article").last).to_contain_text("copies")


def test_a_late_answer_leaves_a_whisper_and_an_error_alone(own_server, sit):
    gm, ann, ben = sit(YARD, "ann", "ben", at=own_server)
    online = ann.page.get_by_role("button", name="3 online")
    expect(online).to_be_visible()
    with hung(own_server, ann):
        ann.fill("Chat", "Hello all")
        ann.fill("Chat", "/wisper")
        online.click()
        ann.button("Whisper").first.click()
    expect(ann.alert).to_contain_text("That was not sent")
    ann.fill("Chat", "I pocket the gem")
    expect(gm.log).to_contain_text("to the GM: I pocket the gem")
    gm.fill("Chat", "Go on")
    expect(ben.log).to_contain_text("Go on")
    expect(ben.log).not_to_contain_text("gem")


def test_two_players_who_walk_at_the_same_moment_both_arrive(own_server, sit):
    gm, ann, ben = sit(YARD, "ann", "ben", at=own_server)
    ann.carry("ace", (1, 0))
    ben.carry("bolt", (1, 3))
    with hung(own_server, ann, ben):
        for seat in (ann, ben):
            seat.page.mouse.up()
    gm.sees("ace", (1, 0))
    gm.sees("bolt", (1, 3))
