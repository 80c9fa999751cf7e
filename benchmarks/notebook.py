"""Measures play at a table with a long campaign's journal, against one with no pages."""

import secrets
from collections.abc import Iterator
from time import perf_counter

import requests

from benchmarks import maps
from benchmarks.clients import TIMEOUT_SECONDS, keys_to, seated, side_by_side, table_of
from benchmarks.measures import joining, until_all_have_it
from benchmarks.result_rows import Measure, Row, medians
from hexfall.notebook.pages import Page, Pin, WholePage
from hexfall.store.notebooks import page_row
from hexfall.store.schema import notebook_pages
from hexfall.store.store import Store
from hexfall_rules.board.hexes import Hex

PAGES = 2000
TEXT = "The heroes followed the trail to the docks, and found it cold. " * 80
PINS_ON_A_MAP = 10


def pages() -> Iterator[Row]:
    street = maps.street()
    with side_by_side() as (server, store, _):
        full, empty = (keys_to(store, table_of(street)) for _ in range(2))
        _fill(store, full[-1])
        clients = [seated([server], keys) for keys in (full, empty)]
        ours, theirs = (until_all_have_it(each, maps.pacing(street)) for each in clients)
        yield medians(f"A move with {PAGES:,} pages", ours, "With none", theirs, 1.2)
        for client in (*clients[0], *clients[1]):
            client.close()

        def with_pins(keys: list[str]) -> Measure:
            join = joining(server, keys[0], keys[-1])
            ask = _request(f"http://{server.address}/api/notebook/overview", keys[0])
            return lambda: join() + ask()

        title = f"Joining with {PAGES:,} pages, and fetching the pins"
        yield medians(title, with_pins(full), "With none", with_pins(empty), 1.2, rounds=10)
        ours, theirs = (
            _request(f"http://{server.address}/api/notebook/pages?search=absent", keys[-1])
            for keys in (full, empty)
        )
        yield medians("Searching all of them", ours, "With none", theirs, None, rounds=1)


def _fill(store: Store, key: str) -> None:
    """Half of the pages are for everyone, and every tenth is pinned."""
    access = store.keys.find(key)
    assert access
    rows = []
    for number in range(PAGES):
        pin = Pin(f"map-{1 + number // 10 // PINS_ON_A_MAP}", Hex(number // 10 % PINS_ON_A_MAP, 0))
        page = Page(
            id=secrets.token_hex(16),
            title=f"Page {number}",
            folder=f"Year {number % 5}/Month {number % 12}",
            sharing="gm" if number % 20 < 10 else "everyone",
            pin=None if number % 10 else pin,
        )
        rows.append(page_row(WholePage(page, TEXT)) | {"table_id": access.table_id})
    with store.engine.begin() as connection:
        connection.execute(notebook_pages.insert(), rows)


def _request(url: str, key: str) -> Measure:
    session = requests.Session()
    session.headers["Authorization"] = f"Bearer {key}"

    def measure() -> float:
        start = perf_counter()
        session.get(url, timeout=TIMEOUT_SECONDS).raise_for_status()
        return perf_counter() - start

    return measure
