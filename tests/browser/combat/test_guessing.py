"""A player attacks the hex where they guess an invisible foe to be."""

import pytest
from playwright.sync_api import expect

from tests.browser.fights import ALLEY, GALLERY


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
