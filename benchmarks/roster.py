"""Measures play at a table with a long campaign's roster, against one with none."""

from collections.abc import Iterator

from msgspec.structs import replace

from benchmarks import maps
from benchmarks.clients import keys_to, seated, side_by_side, table_of
from benchmarks.measures import joining, until_all_have_it
from benchmarks.result_rows import Row, medians
from hexfall.table.characters.roster import editable_entry
from hexfall.table.state import AnyTable

CHARACTERS = 2000


def with_full_roster(table: AnyTable) -> AnyTable:
    model = replace(editable_entry(table, None, next(iter(table.fight.tokens))), owner=None)
    entries = {
        f"extra-{number}": replace(
            model, token=model.token | {"name": f"Extra {number}"}, folder=f"Year {number % 5}"
        )
        for number in range(CHARACTERS)
    }
    return replace(table, roster=entries)


def characters() -> Iterator[Row]:
    street = maps.street()
    with side_by_side() as (server, store, _):
        tables = with_full_roster(table_of(street)), table_of(street)
        both = [keys_to(store, table) for table in tables]
        clients = [seated([server], keys) for keys in both]
        ours, theirs = (until_all_have_it(each, maps.pacing(street)) for each in clients)
        yield medians(f"A move with {CHARACTERS:,} characters", ours, "With none", theirs, 1.2)
        for client in (*clients[0], *clients[1]):
            client.close()
        for who, joins, waits in (("A player", 0, -1), ("The GM", -1, 0)):
            ours, theirs = (joining(server, keys[joins], keys[waits]) for keys in both)
            title = f"{who} joining with {CHARACTERS:,} characters"
            yield medians(title, ours, "With none", theirs, 1.2, rounds=5)
