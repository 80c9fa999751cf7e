"""The Invite dialog: who a link works for, and stopping links."""

import re

from playwright.sync_api import expect

from tests.server.client import YARD, api
from tests.server_process import Server, altered
from tests.tunnel import TWO_ADAPTERS, needs_more_loopback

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


def test_a_gm_who_is_not_the_host_cannot_open_the_server(sit):
    [gm] = sit(YARD)
    gm.button("Invite").click()
    dialog = gm.page.get_by_role("dialog")
    expect(dialog).to_contain_text("works only on this computer")
    expect(dialog).to_contain_text("Only the host can open Hexfall")
    expect(gm.button("Open to").or_(gm.page.get_by_role("img", name="QR code"))).to_have_count(0)


@needs_more_loopback
def test_the_host_opens_the_network_and_sets_a_lasting_address_on_a_phone(tmp_path, visit):
    with Server(tmp_path, command=altered(*TWO_ADAPTERS)) as server:
        server.new_table(YARD)
        gm = visit(server.link, **PHONE)
        gm.button("The yard").click()
        gm.button("Invite").click()
        dialog, link = gm.page.get_by_role("dialog"), gm.page.get_by_label("Invitation")
        gm.button("Open to my network").click()
        expect(link).to_have_value(re.compile(rf"^http://127\.0\.0\.2:{server.port}/join#"))
        gm.page.get_by_text("If the link does not open for them").click()
        gm.button("127.0.0.3").click()
        expect(link).to_have_value(re.compile(r"^http://127\.0\.0\.3:"))

        ann = visit(link.input_value(), **PHONE)
        expect(ann.button("Take a seat")).to_be_visible()
        ann.check_access()
        ann.button("I am ann").click()
        expect(dialog.get_by_role("button", name="Let in")).to_be_visible()
        assert dialog.evaluate("it => it.scrollWidth <= it.clientWidth")
        gm.check_access()
        dialog.get_by_role("button", name="Let in").click()
        expect(ann.dock).to_contain_text("Ace")
        gm.button("Stop sharing").click()
        expect(ann.page.get_by_text("The server cannot be reached")).to_be_visible()
        expect(link).to_have_value(re.compile(f"^{server.url}/join#"))

        gm.page.get_by_text("I have an address that lasts").click()
        for typed, origin, words in (
            ("javascript://x", server.url, "not a web address"),
            ("http://203.0.113.5:8000", "http://203.0.113.5:8000", "It is not HTTPS"),
            ("http://study.local:81", "http://study.local:81", "on your local network"),
            (" Some-Words.example.org/ ", "https://some-words.example.org", "for friends anywhere"),
        ):
            gm.fill("Lasting address", typed)
            expect(dialog).to_contain_text(words)
            expect(link).to_have_value(re.compile(f"^{origin}/join#."))
        press(gm, "ben", "Lost their link?")
        expect(gm.page.get_by_label("ben's link")).to_have_value(re.compile(f"^{origin}/join#."))
        expect(gm.page.get_by_role("img", name="QR code")).to_have_count(2)


def test_the_spectators_are_not_offered_as_a_characters_player(server, visit):
    keys = server.new_table(YARD)
    api(server, "spectator-link", keys["gm"], {})
    gm = visit(f"{server.url}/join#{keys['gm']}")
    gm.click("brute")
    players = gm.card("Details").get_by_role("combobox", name="Player")
    expect(players.get_by_role("option")).to_have_text(["GM", "ann", "ben", "Free to take"])
    gm.button("Characters").click()
    players = gm.page.get_by_role("listitem", name="Brute").get_by_label("Player")
    expect(players.get_by_role("option")).to_have_text(["GM", "ann", "ben", "Free to take"])
