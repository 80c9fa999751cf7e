"""A GM and two players fight the street's fight to its end, with the mouse."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.fights import STREET
from tests.server_process import Server, altered

# Every die of damage shows 6, and every other die shows 3.
LOADED_DICE = """
from hexfall_rules.engine.dice import Dice
roll = Dice.roll
def loaded(dice, purpose, *arguments, **options):
    dice.chance = lambda sides: sides - 1 if purpose in ("damage", "impact") else 2
    return roll(dice, purpose, *arguments, **options)
Dice.roll = loaded
"""
VILLAINS = ("slagheap", "tumbler_jack", "thug_1", "thug_2", "thug_3", "thug_4")


@pytest.fixture
def loaded_server(tmp_path):
    with Server(tmp_path, command=altered(LOADED_DICE)) as server:
        yield server
    assert "Traceback" not in server.errors.read_text(encoding="utf-8")


def answer(seat, question, choice):
    expect(seat.card("Prompt")).to_contain_text(question)
    seat.card("Prompt").get_by_role("button", name=choice).click()


def rule_on_knockback(gm, name):
    expect(gm.card("Knockback")).to_contain_text(name)
    gm.press("Enter")


def is_up(seat, name):
    expect(seat.now).to_contain_text(name)
    expect(seat.dock).to_contain_text(name)


def test_the_streets_fight_with_an_interruption_aborts_and_a_dropped_captive(sit, loaded_server):
    everyone = gm, ana, ben = sit(STREET, "anvil", "vesper", at=loaded_server)
    gm.button("Start combat").click()

    # Segment 12. The GM plays Kestrel, whose disc knocks one thug into another.
    is_up(gm, "Kestrel")
    gm.attack("thug_2", using="Throwing Disc")
    rule_on_knockback(gm, "Thug 2")
    expect(ana.log).to_contain_text("Thug 3 is struck by Thug 2")

    # Vesper holds, and interrupts Tumbler Jack. He aborts, which costs him his attack.
    is_up(ben, "Vesper")
    ben.choose("Hold")
    is_up(gm, "Tumbler Jack")
    gm.attack("anvil", using="Concussion Charge")
    expect(ana.now).to_have_text(re.compile("Waiting for.*Vesper"))
    answer(ben, "Tumbler Jack is about to attack", "Interrupt")
    expect(ben.card("Prompt")).to_contain_text("Vesper has interrupted")
    ben.attack("tumbler_jack", using="Starlight Blast")
    answer(gm, "Vesper attacks Tumbler Jack", "Abort to Dodge")
    rule_on_knockback(gm, "Tumbler Jack")
    expect(ana.log).to_contain_text("Tumbler Jack has given up the attack.")
    expect(ana.log).not_to_contain_text("Concussion Charge")

    # Anvil holds too, but spends his held Phase on a Dodge.
    is_up(ana, "Anvil")
    ana.choose("Hold")
    is_up(gm, "Slagheap")
    gm.drag("slagheap", (1, -1))
    gm.sees("slagheap", (1, -1))
    gm.attack("anvil", using="Molten Spit")
    answer(ana, "Slagheap is about to attack", "Keep holding")
    # The view has followed Tumbler Jack to the map's edge, and no further.
    pane = ana.page.locator(".map").bounding_box()
    assert ana.pixel("tumbler_jack")[1] < pane["y"] + pane["height"] / 4
    answer(ana, "It costs the held Phase", "Abort to Dodge")
    expect(ben.log).to_contain_text(re.compile("Anvil aborts to a Dodge.*Slagheap misses Anvil"))

    # The hidden thug comes out of the bank.
    is_up(gm, "Thug 1")
    gm.choose("End Phase")
    is_up(gm, "Thug 4")
    expect(ana.now).to_contain_text("The GM")
    expect(ana.page.locator("body")).not_to_contain_text("Thug 4")
    gm.click("thug_4")
    gm.button("Hidden from players").click()
    expect(ana.now).to_contain_text("Thug 4")
    gm.drag("thug_4", (3, -4))
    gm.sees("thug_4", (3, -4))
    gm.choose("End Phase")

    # Segments 2 and 3. Vesper Grabs a thug, and Anvil runs Slagheap through the bank's wall.
    is_up(gm, "Kestrel")
    gm.attack("thug_4", using="Throwing Disc")
    rule_on_knockback(gm, "Thug 4")
    is_up(ben, "Vesper")
    ben.drag("vesper", (-2, 2))
    ben.sees("vesper", (-2, 2))
    ben.attack("thug_1", using="Grab")
    answer(ben, "Vesper has Grabbed Thug 1", "Just hold")
    is_up(ana, "Anvil")
    ana.attack("slagheap", using="Move Through")
    answer(gm, "Anvil attacks Slagheap", "Take it")
    rule_on_knockback(gm, "Slagheap")
    expect(ana.log).to_contain_text("Anvil feels the impact too, and takes 14 STUN")

    # Segments 4 and 5. Vesper climbs with her captive, and lets go.
    for name in ("Kestrel", "Thug 1"):
        is_up(gm, name)
        gm.choose("End Phase")
    is_up(ben, "Vesper")
    ben.select("Way to move", "Flight")
    ben.fill("Altitude to fly at", 6)
    ben.button("Climb").click()
    expect(ana.page.locator(".name .altitude", has_text="▲")).to_have_text([" ▲6"] * 2)
    ben.choose("Let go")
    expect(gm.log).to_contain_text('Thug 1 falls 6" for 6d6, and takes 27 STUN, 3 BODY.')
    expect(ana.page.locator(".name .altitude", has_text="▲")).to_have_count(1)

    gm.button("End the combat").click()
    for seat in everyone:
        expect(seat.log).to_contain_text("Combat ends.")
        seat.press("PageDown")  # Vesper is above the roofs, which hide the bank
        for villain in VILLAINS:
            expect(seat.token(villain)).to_have_accessible_name(re.compile("knocked out"))
    for player in (ana, ben):
        expect(player.log).to_contain_text('Thug 1 falls 6"')
        expect(player.log).not_to_contain_text("27 STUN")
