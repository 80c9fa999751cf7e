"""The GM stops links from the Invite dialog."""

import re

from playwright.sync_api import expect

from tests.server.playing import YARD

STOPPED = "This link has stopped working"


def test_the_gm_renews_links_and_removes_a_player(sit, visit):
    gm, ann, ben = sit(YARD, "ann", "ben")
    gm.page.on("dialog", lambda question: question.accept())
    gm.button("Invite").click()

    gm.page.get_by_role("group", name="ann").get_by_role("button", name="Renew").click()
    expect(ann.page.get_by_text(STOPPED)).to_be_visible()
    ann = visit(gm.page.get_by_label("ann's link").input_value())

    gm.page.get_by_role("group", name="ben").get_by_role("button", name="Remove").click()
    expect(ben.page.get_by_text(STOPPED)).to_be_visible()
    expect(ann.log).to_contain_text("ben leaves the table.")
    gm.button("Invite again").click()
    expect(gm.page.get_by_label("Invitation")).to_have_value(re.compile("/join#."))

    old_link = gm.page.url
    gm.button("Renew your link").click()
    expect(gm.page).not_to_have_url(old_link)
    expect(gm.button("Start combat")).to_be_visible()
    expect(visit(old_link).page.get_by_text("This link did not open")).to_be_visible()
