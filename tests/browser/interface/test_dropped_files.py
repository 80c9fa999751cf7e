"""A dropped file goes to the right reader, or the page says where it belongs."""

from playwright.sync_api import expect

from tests.browser.combat.test_characters import drop_files
from tests.server.client import YARD, api

BACKUP = {"all.backup": b"SQLite format 3\0" + bytes(100)}


def test_tables_characters_and_backups_on_the_home_page_and_at_a_table(own_server, sit, visit):
    [gm] = sit(YARD, at=own_server)
    [table] = api(own_server, "tables", own_server.host_key, method="GET").json()["tables"]
    route = f"tables/{table['id']}/export"
    exported = api(own_server, route, own_server.host_key, method="GET").content

    drop_files(gm, {"yard.hexfall": exported})
    expect(gm.alert).to_contain_text("drop it on the home page")
    drop_files(gm, BACKUP)
    expect(gm.alert).to_contain_text("hexfall restore")

    host = visit(own_server.link)
    expect(host.button("The yard")).to_have_count(1)
    drop_files(host, {"yard.HEXFALL": exported, "renamed.zip": exported})
    expect(host.button("The yard")).to_have_count(3)
    expect(host.card("Your tables")).to_contain_text("renamed.zip is imported")
    drop_files(host, {"cut.hexfall": exported[:200]})
    expect(host.alert).to_contain_text("cut short")
    drop_files(host, {"b.json": b'{"hexfall_character": 9}'})
    expect(host.alert).to_contain_text("A newer Hexfall")
    drop_files(host, BACKUP)
    expect(host.alert).to_contain_text("hexfall restore")
    expect(host.page.get_by_role("dialog")).to_have_count(0)
