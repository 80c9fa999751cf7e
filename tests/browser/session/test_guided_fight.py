"""The guided fight, and the states in which there is no table to show."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.fights import ALLEY
from tests.browser.seat import PHONE, Finger

pytestmark = pytest.mark.animated


def begin(visit, server, **options):
    seat = visit(server.link, **options)
    seat.button("Play the one-minute fight").click()
    expect(seat.card("Guide")).to_contain_text("Press Start combat")
    return seat, seat.card("Guide")


def test_following_the_guide_knocks_the_villain_through_the_wall(server, visit):
    seat, guide = begin(visit, server, **PHONE)
    finger = Finger(seat)
    seat.check_access()
    seat.button("Start combat").tap()
    expect(guide).to_contain_text("Drag Sledge")
    finger.drag("hero", (-1, 0))
    for _ in range(5):
        expect(guide).to_contain_text("tap Gloat")
        finger.tap("villain")
        expect(guide).to_contain_text("Press Attack")
        seat.card("Aim").get_by_role("button", name="Attack").tap()
        expect(guide).to_contain_text(re.compile("Press Accept|Try again"))
        if "Accept" in guide.inner_text():
            seat.button("Accept").tap()
            expect(guide).to_contain_text(re.compile("Through the wall|Try again"))
        if "Through the wall" in guide.inner_text():
            break
        seat.button("Try again").tap()
    expect(seat.log).to_contain_text("Gloat smashes through the brick wall")
    seat.button("Pick a real fight").tap()
    expect(seat.button("Hold-up on Meridian Street").first).to_be_visible()


def test_a_miss_or_a_wasted_phase_is_taken_back_and_the_guide_can_be_skipped(server, visit):
    seat, guide = begin(visit, server)
    seat.button("Start combat").click()
    seat.choose("End Phase")
    seat.button("Try again").click()
    expect(guide).to_contain_text("Drag Sledge")
    seat.drag("hero", (-1, 0))

    seat.button("Table settings").click()
    seat.page.get_by_label("I roll real dice").check()
    seat.button("Close").click()
    seat.attack("villain", using="Wallop")
    seat.page.get_by_label("The faces rolled").fill("6 6 6")
    seat.check_access()
    seat.press("Enter")
    expect(guide).to_contain_text("A miss!")
    seat.button("Try again").click()
    expect(guide).to_contain_text("tap Gloat")

    seat.page.reload()
    seat.button("Skip").click()
    expect(guide).to_be_hidden()
    seat.page.reload()
    expect(seat.now).to_contain_text("Sledge")
    expect(guide).to_be_hidden()


def test_dropping_the_hero_on_the_villain_is_taken_back(server, visit):
    seat, guide = begin(visit, server)
    for lesson in ("Press Start combat", "Drag Sledge"):
        seat.drag("hero", (0, 0))
        expect(guide).to_contain_text("They are in the same hex")
        seat.button("Try again").click()
        expect(guide).to_contain_text(lesson)
        seat.sees("hero", (-4, 0))
        if lesson == "Press Start combat":
            seat.button("Start combat").click()
            expect(guide).to_contain_text("Drag Sledge")


def test_a_table_that_cannot_be_reached_says_so_and_opens_when_it_can(own_server, visit):
    def answer_and_die(route):
        response = route.fetch()
        own_server.kill()
        route.fulfill(response=response)

    keys, seat = own_server.new_table(ALLEY), visit("about:blank")
    seat.page.route("**/api/key", answer_and_die, times=1)
    seat.page.goto(f"{own_server.url}/join#{keys['gm']}")
    expect(seat.page.get_by_role("heading", name="The server cannot be reached")).to_be_visible()
    seat.check_access()
    own_server.start()
    expect(seat.token("hero")).to_be_visible()


def test_an_empty_map_says_what_to_do(sit):
    [gm] = sit({"tokens": []})
    expect(gm.dock).to_contain_text("Nobody is on this map yet")
    gm.button("Step through the fight").click()
    expect(gm.alert).to_contain_text("nothing to step through")
    gm.check_access()
    gm.button("Make or import a character").click()
    expect(gm.page.get_by_role("dialog", name="Characters")).to_be_visible()
