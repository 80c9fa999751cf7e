"""Measures how much a rehearsal slows a table on the same server."""

import json
from collections.abc import Iterator
from statistics import median
from time import sleep
from urllib.request import Request, urlopen

from benchmarks import maps
from benchmarks.clients import keys_to, seated, side_by_side, table_of
from benchmarks.measures import until_all_have_it
from benchmarks.result_rows import Row

ROUNDS = 5
MOVES_PER_ROUND = 300
SECONDS_TO_STOP = 1


def rehearsing() -> Iterator[Row]:
    street = maps.street()
    with side_by_side() as (server, store, _):
        gm = keys_to(store, rehearsed := table_of(street))[-1]
        asked = json.dumps({"map": rehearsed.map_id, "fights": 500}).encode()
        rehearse = Request(f"http://{server.address}/api/rehearse", asked)
        rehearse.add_header("Authorization", f"Bearer {gm}")
        clients = seated([server], keys_to(store, table_of(street)))
        move = until_all_have_it(clients, maps.pacing(street))
        quiet: list[float] = []
        beside: list[float] = []
        for _round in range(ROUNDS):
            quiet += (1000 * move() for _ in range(MOVES_PER_ROUND))
            with urlopen(rehearse) as progress:
                assert "cast" in json.loads(next(line for line in progress if line.strip()))
                beside += (1000 * move() for _ in range(MOVES_PER_ROUND))
            sleep(SECONDS_TO_STOP)
        title = "A move while another table rehearses, median"
        yield Row(title, median(beside), "In peace", median(quiet), 1.2)
