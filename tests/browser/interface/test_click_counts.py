"""Counts the clicks and key presses that the commonest actions take."""

import re

from playwright.sync_api import expect

from tests.browser.fights import ALLEY

COUNTER = """() => {
    window.presses = 0;
    for (const kind of ["pointerdown", "keydown"])
        addEventListener(kind, (event) => (window.presses += event.isTrusted), true);
}"""


def counting(*seats):
    for seat in seats:
        seat.page.evaluate(COUNTER)


def spent(seat):
    """Since it was last asked. A drag is one press."""
    return seat.page.evaluate("() => { const was = presses; presses = 0; return was; }")


def move_and_attack(gm, ana, foe, from_hex, answer):
    """Only an 18 misses, and then the GM undoes it for another go."""
    next_phase = gm.now.filter(has_text="Vex").filter(has_not_text="Your answer")
    for _ in range(5):
        expect(ana.now).to_contain_text("Your turn")
        expect(ana.button("Blast")).to_be_enabled()
        spent(ana), spent(gm)
        ana.drag("hero", from_hex)
        ana.sees("hero", from_hex)
        ana.click(foe)
        ana.card("Aim").get_by_role("button", name="Attack").click()
        expect(answer.or_(next_phase)).to_be_visible()
        if answer.is_visible():
            answer.click()
        expect(next_phase).to_be_visible()
        expect(gm.now).not_to_contain_text("Ace")
        expect(ana.now).to_contain_text("Vex")
        if "smashes through" in ana.log.inner_text():
            return spent(ana), spent(gm)
        gm.undo()
        gm.undo()
        ana.sees("hero", (-3, 0))
    raise AssertionError("Five blasts knocked nobody through the wall.")


def test_a_move_and_an_attack_that_knocks_a_thug_through_a_wall(sit):
    gm, ana = sit(ALLEY, "ana")
    gm.button("Start combat").click()
    counting(gm, ana)
    accept = gm.card("Knockback").get_by_role("button", name="Accept")
    assert move_and_attack(gm, ana, "thug", (-3, 3), accept) == (3, 1)


def test_the_same_against_a_villain_who_could_abort(sit):
    gm, ana = sit(ALLEY, "ana")
    gm.button("Start combat").click()
    counting(gm, ana)
    assert move_and_attack(gm, ana, "villain", (-1, 0), gm.button("Let it land")) == (3, 1)


def test_a_thugs_whole_phase_and_an_abort(sit):
    hero, _, thug = ALLEY["tokens"]
    gm, ana = sit(
        ALLEY
        | {"tokens": [hero, thug | {"sheet": {"dex": 70, "str": 5, "spd": 2, "running": 10}}]},
        "ana",
    )
    gm.button("Start combat").click()
    expect(gm.dock).to_contain_text("Punch")
    counting(gm, ana)
    gm.drag("thug", (-2, 0))
    gm.sees("thug", (-2, 0))
    gm.click("hero")
    gm.card("Aim").get_by_role("button", name="Attack").click()
    ana.card("Prompt").get_by_role("button", name="Abort to Dodge").click()
    expect(gm.log).to_contain_text(re.compile("aborts to a Dodge.*Thug (hits|misses) Ace"))
    expect(gm.page.locator(".chart")).not_to_contain_text("Turn 0")
    assert (spent(gm), spent(ana)) == (3, 1)
