"""What a player's browser fetches to show a table, and what it leaves for later."""

from pathlib import Path

from playwright.sync_api import expect

from hexfall.web.app import PAGE
from tests.byte_counter import counting_relay

STREET = Path(__file__).parents[3] / "maps" / "street.json"
BUDGET_BYTES = 200_000
# A text that only that part of the page has.
ON_DEMAND = {
    "the map editor": b"cut a door in it",
    "the map import": b"Prepare it unseen",
    "the sheet's dialog": b"Closing saves too.",
    "HERO's sheet editor": b"Maneuvers of their own",
    "the lobby": b"Start a fight",
    "the replay": b"Step forward",
    "the settings": b"Name of the save point",
    "the invitations": b"Open to the internet",
}


def parts_in(scripts):
    code = b"".join(script.read_bytes() for script in scripts)
    return {part for part, text in ON_DEMAND.items() if text in code}


def test_a_player_opens_the_street_within_the_budget_and_with_no_editor(server, visit):
    key = server.new_table(STREET)["seats"]["anvil"]
    with counting_relay(server.url) as (url, sizes):
        # The worse case: over plain HTTP on a local network, a browser does not accept Brotli.
        ann = visit(f"{url}/join#{key}", extra_http_headers={"Accept-Encoding": "gzip"})
        expect(ann.token("anvil")).to_be_visible()
        ann.page.wait_for_load_state("networkidle")
        print(f"{sum(sizes):,} bytes")
        assert sum(sizes) < BUDGET_BYTES, "Load the new feature on demand: see docs/contributing.md"

        urls = ann.page.evaluate("performance.getEntriesByType('resource').map((it) => it.name)")
        names = [url.rpartition("/")[2] for url in urls if url.endswith(".js")]
        assert parts_in((PAGE / "assets").glob("*.js")) == set(ON_DEMAND)
        assert not parts_in(PAGE / "assets" / name for name in names)

        # After an upgrade, the server no longer has the files that this page asks for.
        ann.page.route("**/assets/*", lambda route: route.fulfill(status=404), times=1)
        ann.button("House rules").click()
        expect(ann.page.get_by_role("alert")).to_contain_text("could not be loaded")
        with ann.page.expect_navigation():
            ann.button("Reload").click()
        ann.button("House rules").click()
        expect(ann.page.get_by_role("dialog")).to_be_visible()
