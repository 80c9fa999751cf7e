"""A player attacks the hex where they guess an invisible foe to be."""

import pytest
from playwright.sync_api import expect

from tests.browser.fights import ALLEY, GALLERY
from tests.browser.seat import PHONE, Finger


@pytest.mark.parametrize(("fight", "attack"), [(ALLEY, "Blast"), (GALLERY, "Jab")])
def test_a_player_guesses_a_hex(sit, fight, attack):
    hero, villain, *_ = fight["tokens"]
    unseen = villain | {"now": {"conditions": ["invisible"]}}
    gm, ana = sit(fight | {"tokens": [hero, unseen]}, "ana")
    expect(gm.token("villain")).to_be_visible()
    expect(ana.token("hero")).to_be_visible()
    expect(ana.token("villain")).to_have_count(0)

    ana.choose(f"{attack} at a hex")
    ana.click((-2, 0))
    expect(ana.card("Aim")).to_contain_text("A guess")
    ana.card("Aim").get_by_role("button", name="Attack").click()
    expect(ana.log).to_contain_text(f"Ace attacks a hex with {attack}, and hits nobody")


def test_a_phone_is_told_to_tap_a_hex(sit):
    _, ana = sit(ALLEY, "ana", **PHONE)
    ana.choose("Blast at a hex")
    expect(ana.card("Blast at a hex")).to_contain_text("Tap a hex.")
    Finger(ana).tap((-1, 0))
    expect(ana.card("Aim")).to_contain_text("A guess")
    expect(ana.card("Blast at a hex")).to_have_count(0)
