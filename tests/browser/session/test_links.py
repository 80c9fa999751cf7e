"""The Invite dialog: who a link works for, and stopping links."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.server.client import YARD, api

STOPPED = "This link has stopped working"
PHONE = {"viewport": {"width": 390, "height": 844}}


def press(gm, row, button, agreeing=None):
    invite = gm.page.get_by_role("dialog", name="Invite your players")
    invite.get_by_role("group", name=row, exact=True).get_by_role("button", name=button).click()
    if agreeing:
        gm.page.locator(".confirmation").get_by_role("button", name=agreeing).click()


def test_the_gm_renews_links_and_removes_a_player(sit, visit):
    gm, ann, ben = sit(YARD, "ann", "ben")
    gm.button("Invite").click()
    anns_row = gm.page.get_by_role("dialog").get_by_role("group", name="ann")

    press(gm, "ann", "Renew", agreeing="Cancel")
    expect(anns_row).to_contain_text("online")
    press(gm, "ann", "Renew", agreeing="Stop the old link")
    expect(ann.page.get_by_text(STOPPED)).to_be_visible()
    expect(anns_row).to_contain_text("away")
    ann = visit(gm.page.get_by_label("ann's link").input_value())
    expect(anns_row).to_contain_text("online")

    press(gm, "ben", "Remove", agreeing="Remove ben")
    expect(ben.page.get_by_text(STOPPED)).to_be_visible()
    expect(ann.log).to_contain_text("ben leaves the table.")
    gm.button("Invite again").click()
    expect(gm.page.get_by_label("Invitation")).to_have_value(re.compile("/join#."))

    old_link = gm.page.url
    press(gm, "You", "Renew your link", agreeing="Stop the old links")
    expect(gm.page).not_to_have_url(old_link)
    expect(gm.button("Start combat")).to_be_visible()
    expect(visit(old_link).page.get_by_text("This link did not open")).to_be_visible()


def test_a_spectator_watches_until_the_gm_says_no_more(sit, visit):
    [gm] = sit(YARD)
    gm.button("Invite").click()
    press(gm, "Spectators", "Get a link to watch")
    watcher = visit(gm.page.get_by_label("Spectators' link").input_value())
    watcher.sees("ace", (0, 0))
    press(gm, "Spectators", "Stop", agreeing="Show them out")
    expect(watcher.page.get_by_text(STOPPED)).to_be_visible()
    expect(gm.page.get_by_label("Spectators' link")).to_have_count(0)


def test_the_dialog_says_what_to_do_when_the_link_works_only_here(server, sit):
    [gm] = sit(YARD)
    gm.button("Invite").click()
    dialog, code = gm.page.get_by_role("dialog"), gm.page.get_by_role("img", name="QR code")
    expect(dialog).to_contain_text("works only on this computer")
    expect(dialog).to_contain_text(f"hexfall serve --host 0.0.0.0 --port {server.port}")
    expect(code).to_have_count(0)
    gm.check_access()

    gm.button("On the internet").click()
    expect(dialog).to_contain_text(f"--url {server.url}")
    for typed, origin, words in (
        (" Some-Words.example.org/ ", "https://some-words.example.org", "for friends anywhere"),
        ("http://203.0.113.5:8000", "http://203.0.113.5:8000", "It is not HTTPS"),
        ("http://study.local:81", "http://study.local:81", "on your local network"),
        ("javascript://x", server.url, "not a web address"),
    ):
        gm.page.get_by_label("Paste the address").fill(typed)
        expect(gm.page.get_by_label("Invitation")).to_have_value(re.compile(f"^{origin}/join#."))
        expect(dialog).to_contain_text(words)
    gm.check_access()


@pytest.mark.parametrize("options", [{}, PHONE], ids=["laptop", "phone"])
def test_an_open_server_gives_its_network_address_and_a_code(sit, visit, server, options):
    """Only the server's answer is made up, so that the test listens on nothing but loopback."""
    [gm] = sit(YARD, **options)
    reach = {"is_open": True, "port": 8000, "addresses": ["192.168.1.20", "10.8.0.2"]}
    gm.page.route("**/api/reach", lambda route: route.fulfill(json=reach))
    gm.button("Invite").click()
    link, code = gm.page.get_by_label("Invitation"), gm.page.locator(".qr path")
    expect(link).to_have_value(re.compile(r"^http://192\.168\.1\.20:8000/join#"))
    first = code.get_attribute("d")
    gm.page.get_by_text("If the link does not open for them").click()
    gm.button("10.8.0.2").click()
    expect(link).to_have_value(re.compile(r"^http://10\.8\.0\.2:8000/join#"))
    expect(code).not_to_have_attribute("d", first)
    assert gm.page.get_by_role("dialog").evaluate("it => it.scrollWidth <= it.clientWidth")
    gm.check_access()

    guest = visit(f"{server.url}/join#{urlsplit(link.input_value()).fragment}", **options)
    expect(guest.button("Take a seat")).to_be_visible()
    guest.check_access()


def test_the_spectators_are_not_offered_as_a_characters_player(server, visit):
    keys = server.new_table(YARD)
    api(server, "spectator-link", keys["gm"], {})
    gm = visit(f"{server.url}/join#{keys['gm']}")
    gm.click("brute")
    players = gm.card("Details").get_by_role("combobox", name="Player")
    expect(players.get_by_role("option")).to_have_text(["GM", "ann", "ben", "Free to take"])
    gm.button("Characters").click()
    players = gm.page.get_by_role("listitem", name="Brute").get_by_label("Player")
    expect(players.get_by_role("option")).to_have_text(["GM", "ann", "ben"])
