"""The view follows the action, on a map that is much larger than the screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.fights import BLAST, TOUGH
from tests.browser.seat import PHONE, Finger

pytestmark = pytest.mark.animated

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
AVENUE = {
    "map": {"radius": 70, "corners": [[-50, -25], [50, 25]]},
    "tokens": [
        {"id": "hero", "name": "Ace", "at": [0, 0], "owner": "ana", "side": "heroes",
         "sheet": TOUGH | {"dex": 9}},
        {"id": "villain", "name": "Vex", "at": [22, 0], "side": "villains",
         "sheet": TOUGH | {"dex": 60, "attacks": [BLAST | {"dice": "8d6"}]}},
    ],
}  # fmt: skip

IS_SHOWN = """(id) => {
    const disc = document.querySelector(`[data-token="${id}"] .disc`);
    if (!disc) return false;
    const {x, y, width, height} = disc.getBoundingClientRect();
    return !!document.elementFromPoint(x + width / 2, y + height / 2)?.closest(".map");
}"""


def is_shown(seat, token):
    return seat.page.evaluate(IS_SHOWN, token)


def comes_into_view(seat, token):
    seat.page.wait_for_function(IS_SHOWN, arg=token)


def set_clock(seat, seconds):
    """Stops the page's clock, so long after it was first stopped.

    Keep that under 20: Socket.IO would take more as a missed heartbeat, and reconnect.
    """
    seat.page.evaluate(
        """(ms) => {
            window.stoppedAt ??= Date.now();
            Date.now = () => stoppedAt + ms;
        }""",
        1000 * seconds,
    )


@pytest.fixture
def seat_ana(server, visit):
    """Ana's clock stands still unless a test moves it."""

    def seat_ana(**options):
        keys = server.new_table(AVENUE)
        gm = visit(f"{server.url}/join#{keys['gm']}", reduced_motion="reduce")
        ana = visit(f"{server.url}/join#{keys['seats']['ana']}", **options)
        set_clock(ana, seconds=0)
        comes_into_view(ana, "hero")
        gm.button("Start combat").click()
        expect(gm.button("Blast")).to_be_enabled()
        expect(ana.now).to_contain_text("Vex")
        assert not is_shown(ana, "villain")
        return gm, ana

    return seat_ana


def knock(gm, token, to):
    gm.button("Knock back").click()
    gm.drag(token, to)
    gm.button("Throw").click()
    gm.wait_for_answers()


@pytest.mark.parametrize(
    "options", [PHONE, PHONE | {"reduced_motion": "reduce"}], ids=["gliding", "reduced"]
)
def test_a_phone_sees_a_move_a_long_flight_and_then_its_own_phase(seat_ana, options):
    gm, ana = seat_ana(**options)
    gm.drag("villain", (20, 1))
    ana.sees("villain", (20, 1))
    comes_into_view(ana, "villain")
    assert not is_shown(ana, "hero")

    knock(gm, "hero", (-4, 0))
    ana.sees("hero", (-4, 0))
    comes_into_view(ana, "hero")
    knock(gm, "villain", (6, 1))
    ana.sees("villain", (6, 1))
    comes_into_view(ana, "villain")
    assert not is_shown(ana, "hero")

    gm.choose("End Phase")
    comes_into_view(ana, "hero")


def test_a_prompt_does_not_hide_whoever_it_is_about(seat_ana):
    gm, ana = seat_ana(**LAPTOP)
    pane, (x, y) = ana.page.locator(".map").bounding_box(), ana.pixel((0, 3))
    ana.page.mouse.move(x, y)
    ana.page.mouse.down()
    ana.page.mouse.move(x, y - (ana.pixel("hero")[1] - pane["y"] - 50), steps=3)
    ana.page.mouse.up()
    gm.attack("hero", using="Blast")
    expect(ana.card("Prompt")).to_be_visible()
    assert not is_shown(ana, "hero")  # she has only just panned
    set_clock(ana, seconds=5)
    comes_into_view(ana, "hero")


def test_the_view_stays_under_a_finger_and_where_it_was_just_put(seat_ana):
    gm, ana = seat_ana(**PHONE)
    finger = Finger(ana)
    finger.drag((0, -2), (-1, -2))
    before = ana.pixel("hero")
    gm.drag("villain", (21, 0))
    ana.sees("villain", (21, 0))
    assert ana.pixel("hero") == before

    set_clock(ana, seconds=5)
    finger._touch("Start", ana.pixel((0, -2)), ana.pixel((0, 2)))
    gm.drag("villain", (20, 0))
    ana.sees("villain", (20, 0))
    assert ana.pixel("hero") == before

    finger._touch("End")
    set_clock(ana, seconds=10)
    gm.sees("villain", (20, 0))
    knock(gm, "villain", (18, 0))
    ana.sees("villain", (18, 0))
    comes_into_view(ana, "villain")
