"""A GM and two friends, from the printed link to a restart, by clicking and dragging."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.animated

ANVIL, BESIDE_THUG, THUG = (-6, 3), (-4, 3), (-3, 3)


def join(visit, invitation, name, hero):
    friend = visit(invitation)
    friend.page.get_by_label("Your name").fill(name)
    friend.page.get_by_role("radio", name=hero).check()
    friend.button("Take a seat").click()
    expect(friend.dock).to_contain_text(hero)
    return friend


def punch_until_it_flies(gm, player):
    """The dice are real, so the GM undoes each punch that does not reach the lamp post."""
    for _ in range(60):
        player.attack("thug_1", using="Punch")
        expect(gm.card("Knockback").or_(gm.now.filter(has_not_text="Anvil"))).to_be_visible()
        if gm.card("Knockback").is_visible():
            return
        gm.undo()
        expect(player.now).to_contain_text("Anvil")
        player.sees("thug_1", THUG)
    raise AssertionError("Sixty punches knocked nobody into the lamp post.")


def test_an_evening(own_server, visit):
    # The host makes a table, and is its GM.
    gm = visit(own_server.link)
    gm.button("Hold-up on Meridian Street").click()
    expect(gm.token("thug_4")).to_have_accessible_name(re.compile("hidden"))

    # Two friends come by the invitation.
    gm.button("Invite").click()
    expect(gm.page.get_by_label("Invitation")).to_have_value(re.compile("/join#."))
    gm.button("Copy").click()
    invitation = gm.page.evaluate("navigator.clipboard.readText()")
    gm.button("Close").click()
    ana = join(visit, invitation, "Ana", "Anvil")
    ben = join(visit, invitation, "Ben", "Vesper")
    everyone = (gm, ana, ben)
    expect(ben.token("thug_4")).to_have_count(0)
    next_week = visit(ben.page.url)
    expect(next_week.dock).to_contain_text("Vesper")
    next_week.page.close()

    # Combat starts in Segment 12.
    gm.button("Start combat").click()
    for seat in everyone:
        segments = seat.page.get_by_role("list", name="Segments")
        expect(segments.get_by_role("listitem")).to_have_count(12)
        expect(segments.locator("[aria-current]")).to_have_text("12")
        expect(seat.now).to_contain_text("Kestrel")
        expect(seat.page.locator(".next")).to_contain_text("Vesper, Tumbler Jack, Anvil")
    gm.button("End Phase").click()

    # Ben moves, thinks better of it, and Dodges.
    expect(ben.now).to_contain_text("Your turn")
    ben.drag("vesper", (0, 0))
    ana.sees("vesper", (0, 0))
    ben.button("Take back move").click()
    ana.sees("vesper", (-2, 1))
    ben.button("Dodge").click()

    # A villain attacks Anvil, whose player is asked. The GM aborts for her, and undoes it all.
    expect(gm.dock).to_contain_text("Tumbler Jack")
    gm.attack("anvil", using="Concussion Charge")
    expect(ana.card("Prompt")).to_contain_text("Abort to Dodge")
    expect(ben.page.get_by_text("Will they abort?")).to_be_visible()
    gm.card("Prompt").get_by_role("button", name="Abort to Dodge").click()
    expect(ben.log).to_contain_text("Anvil aborts to a Dodge")
    gm.undo()
    expect(gm.now).to_contain_text("Tumbler Jack")
    expect(ana.token("anvil")).to_have_accessible_name("Anvil, unhurt")
    gm.button("End Phase").click()

    # Ana sees her reach, makes a half move, and looks at a thug.
    expect(ana.now).to_contain_text("Your turn")
    expect(ana.page.locator(".reach .near")).to_be_visible()
    expect(ana.page.locator(".reach .far")).to_be_visible()
    ana.carry("anvil", BESIDE_THUG)
    expect(ana.page.locator(".ruler")).to_have_text('2" half move · 1 END')
    ana.page.mouse.up()
    ben.sees("anvil", BESIDE_THUG)
    ana.point_at("thug_1")
    expect(ana.card("Aim")).to_contain_text(re.compile('Range1".*Covernone.*OCV.*lamp post'))

    # The punch sends him into the lamp post, once the GM has had a look.
    punch_until_it_flies(gm, ana)
    expect(ben.page.get_by_text("The GM is ruling")).to_be_visible()
    for seat in everyone:
        seat.watch_for(".burst")
    gm.press("Enter")
    for seat in everyone:
        seat.has_seen(".burst")
        expect(seat.token("thug_1")).to_have_accessible_name(re.compile("prone"))
        collision = seat.log.locator("details", has_text="the lamp post for").last
        collision.locator("summary").click()
        expect(collision.get_by_text("Strength")).to_be_visible()
    expect(gm.log).to_contain_text(re.compile(r"Thug 1 takes \d+ STUN"))
    expect(ana.log).not_to_contain_text(re.compile(r"Thug 1 takes"))

    # The GM's hand: any token, any value, new tokens, and a knockback from nowhere.
    gm.drag("thug_2", (-3, 0))
    ana.sees("thug_2", (-3, 0))
    gm.click("vesper")
    for label, value in (("STUN", 21), ("BODY", 9), ("END", 33)):
        gm.fill(label, value)
    gm.button("prone").click()
    expect(ben.dock).to_contain_text(re.compile("prone.*21/36.*9/11.*33/60"))
    gm.button("Add a token").click()
    gm.select("Who", "Brute")
    gm.click((3, 0))
    brute = ana.page.get_by_role("img", name="Brute")
    expect(brute).to_be_visible()
    gm.press("Escape")
    gm.click((3, 0))
    gm.button("Hidden from players").click()
    expect(brute).to_have_count(0)
    gm.button("Knock back").click()
    gm.drag("thug_2", (0, 0))
    gm.button("Throw").click()
    ben.sees("thug_2", (0, 0))
    gm.undo()
    ben.sees("thug_2", (-3, 0))
    gm.button("Redo").click()
    ben.sees("thug_2", (0, 0))

    # A pause stops the players' hands, but not their talk or their dice.
    gm.button("End combat").click()
    gm.button("Pause the table").click()
    expect(ana.page.get_by_text("Paused")).to_be_visible()
    ana.drag("anvil", ANVIL)
    expect(ana.alert).to_contain_text("paused")
    ana.fill("Chat", "<b>tea?</b>")
    ben.button("Dice").click()
    ben.button("Roll").click()
    expect(gm.log).to_contain_text("Ana <b>tea?</b>")
    expect(ana.log).to_contain_text(re.compile(r"Ben rolls 3d6: \d+"))
    gm.button("Resume the table").click()
    expect(ana.page.get_by_text("Paused")).to_be_hidden()

    # The server dies. The browsers come back by themselves, with everything.
    expect(ben.log).to_contain_text("resumes")
    told = [seat.log.text_content() for seat in everyone]
    own_server.kill()
    for seat in everyone:
        expect(seat.page.get_by_text("Trying again")).to_be_visible()
    own_server.start()
    for seat, before in zip(everyone, told, strict=True):
        expect(seat.page.get_by_text("Trying again")).to_be_hidden()
        assert seat.log.text_content() == before
        seat.sees("thug_2", (0, 0))
    ana.drag("anvil", ANVIL)
    gm.sees("anvil", ANVIL)
