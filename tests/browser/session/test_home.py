"""The host's home page."""

import pytest
from playwright.sync_api import expect

from tests.browser.session.test_links import PHONE, STOPPED
from tests.server.client import YARD
from tests.server_process import hexfall


def fits(seat):
    return seat.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("options", [{}, PHONE], ids=["laptop", "phone"])
def test_a_table_is_exported_deleted_brought_back_and_imported(own_server, sit, visit, options):
    host = visit(own_server.link, **options)
    tables = host.card("Your tables")
    expect(tables).to_contain_text("No tables yet")
    assert fits(host)
    host.check_access()

    title = "<img src=x> yard\\" + "W" * 60
    _, ann = sit(YARD | {"title": title}, "ann", at=own_server)
    host.page.reload()
    with host.page.expect_download() as download:
        host.button("Export <img").click()
    assert download.value.suggested_filename.endswith(".hexfall")

    host.button("Delete <img").click()
    host.button("Delete the table").click()
    expect(ann.page.get_by_text(STOPPED)).to_be_visible()
    tables.get_by_text("Deleted tables (1)").click()
    assert fits(host)
    host.check_access()
    host.button("Bring back").click()
    expect(tables).to_contain_text("is back")
    ann.page.reload()
    ann.sees("ace", (0, 0))

    picker = tables.locator("input[type=file]")
    picker.set_input_files({"name": "a.hexfall", "mimeType": "text/plain", "buffer": b"PK"})
    expect(host.alert).to_contain_text("cut short")
    picker.set_input_files(download.value.path())
    expect(host.button("<img src=x> yard")).to_have_count(2)
    assert fits(host)
    host.check_access()
    host.button("<img src=x> yard").first.click()
    host.sees("ace", (0, 0))


def test_a_blank_map_is_a_starting_point(server, visit):
    host = visit(server.link)
    host.card("OpenHero").get_by_role("button", name="A blank map").click()
    expect(host.page.get_by_role("group", name="Map", exact=True)).to_be_visible()
    expect(host.page.locator("[data-token]")).to_have_count(0)


def test_the_browser_keeps_a_key_of_its_own_until_the_host_renews(own_server, visit):
    host = visit(own_server.link)
    expect(host.card("Your tables")).to_be_visible()
    assert host.page.evaluate("localStorage['hexfall.host']") != own_server.host_key
    host.page.goto(f"{own_server.url}/#a-printed-link-that-has-lapsed")
    expect(host.page).to_have_url(f"{own_server.url}/")
    expect(host.card("Your tables")).to_be_visible()

    hexfall("host-link", "--renew", "--data", own_server.data)
    host.page.reload()
    expect(host.page.get_by_text("hexfall host-link")).to_be_visible()
    host.check_access()


def test_a_player_finds_their_seats_and_can_forget_one_that_has_stopped(server, visit):
    made = server.new_table(YARD)
    ann = visit(f"{server.url}/join#{made['seats']['ann']}")
    ann.sees("ace", (0, 0))
    ann.page.goto(server.url)
    expect(ann.page.get_by_role("link", name="Carry on as ann")).to_be_visible()
    hexfall("delete", made["table"], "--data", server.data)
    ann.page.reload()
    ann.button("Forget The yard").click()
    expect(ann.page.get_by_text("Your seats")).to_have_count(0)


def test_it_says_when_the_server_is_gone_and_carries_on_when_it_is_back(own_server, visit):
    host = visit(own_server.link)
    gone = host.page.get_by_text("The server cannot be reached")
    expect(host.card("Your tables")).to_be_visible()
    own_server.kill()
    host.button("A blank map").first.click()
    expect(gone).to_be_visible()
    own_server.start()
    expect(gone).to_have_count(0)

    host.page.route("**/api/key", lambda route: route.fulfill(status=502, body="Bad Gateway"))
    host.page.reload()
    expect(gone).to_be_visible()
    host.check_access()
    host.page.unroute("**/api/key")
    expect(host.card("Your tables")).to_be_visible()


def test_the_gm_names_a_table_and_the_home_page_lists_it_so(own_server, sit, visit):
    gm, ann = sit(YARD, "ann", at=own_server)
    gm.button("Table settings").click()
    gm.fill("This table's name", "Tuesday <b>Titans")
    expect(ann.page).to_have_title("Tuesday <b>Titans · Hexfall")
    expect(visit(own_server.link).button("Tuesday <b>Titans")).to_be_visible()
