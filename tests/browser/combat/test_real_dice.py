"""A GM who types in real dice, and leaves some of them to the server."""

from playwright.sync_api import expect

from tests.browser.combat.test_hero_combat import ARENA, type_dice, use_real_dice


def test_roll_for_me_is_rolled_by_the_server_and_logged_so(sit):
    [gm] = sit(ARENA)
    use_real_dice(gm)
    gm.fill("Chat", "/roll 3d6")
    gm.button("Roll for me").click()
    expect(gm.log).to_contain_text("3d6")
    expect(gm.log).not_to_contain_text("supplied by the GM")

    gm.click("hero")
    gm.attack("boss", using="Punch")
    type_dice(gm, "3d6: to hit", "1 1 1")
    expect(gm.page.get_by_role("dialog")).to_contain_text("damage")
    gm.button("Roll for me").click()
    expect(gm.log).to_contain_text("hero hits boss")
    expect(gm.log).to_contain_text("Some dice supplied by the GM, the rest rolled by Hexfall")
