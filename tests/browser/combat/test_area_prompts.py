"""An area attack asks the GM and the players at once."""

import re

from playwright.sync_api import expect

from tests.server.table.test_area_prompts import CROWD


def test_a_player_chooses_a_dive_while_the_gm_answers_for_several(sit):
    gm, ben = sit(CROWD, "ben")
    gm.button("Start combat").click()
    gm.attack((0, 0), "Bomb")
    card = gm.card("Prompt")
    expect(card).to_contain_text("catches One and Two.")
    ben.card("Prompt").get_by_role("button", name="Dive for Cover").click()

    card.get_by_role("button", name="Two").click()
    card.get_by_role("button", name="Dive for Cover").click()
    gm.click((0, -2))
    expect(card).to_contain_text("catches One.")
    ben.click((-3, 0))  # the GM's answer has not interrupted this
    expect(ben.page.get_by_text("Ace and One. Will they abort? Your abort is made")).to_be_visible()

    card.get_by_role("button", name="Take it").click()
    expect(card).to_contain_text("You can answer for them")
    card.get_by_role("button", name="Take it").click()
    expect(ben.log).to_contain_text(re.compile("Bolt dives.*Two dives"))
