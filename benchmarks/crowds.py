"""Measures what grows with a crowd, a large board or a large question."""

import math
import random
import secrets
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from time import perf_counter

from benchmarks import maps
from benchmarks.clients import Client, keys_to, relayed, seated, side_by_side, table_of
from benchmarks.maps import Written
from benchmarks.measures import joining, round_trip, until_all_have_it
from benchmarks.result_rows import Measure, Row, medians
from hexfall.table.state import AnyTable
from hexfall_rules.board.hexes import ORIGIN, Hex, Point, within

HEXES_A_TOKEN = 3
DECLARATIONS = 7
_CELL = [[7.25, -15], [37.25, -15], [37.25, 15], [7.25, 15], [7.25, -15]]
"""A hall of 1,000 hexes with no door, around the hex [10, 0]."""


def joins() -> Iterator[Row]:
    with side_by_side() as (server, store, relay):
        keys = keys_to(store, table_of(maps.city(players=5)))

        def connecting() -> float:
            start = perf_counter()
            client = Client(relay.address, secrets.token_hex())
            took = perf_counter() - start
            client.close()
            return took

        ours = joining(server, keys[0], keys[-1])
        yield medians("Joining the large map", ours, "The relay's connection", connecting, 3, 10)


def _crowd(tokens: int, windows: int) -> Written:
    """A bomber, and a crowd among windows, in an area that is just large enough for it."""
    chance, radius = random.Random(1), math.ceil(math.sqrt(tokens * HEXES_A_TOKEN / 3))
    steps = range(-radius, radius + 1)
    cells = [cell for q in steps for r in steps if ORIGIN.steps_to(cell := Hex(q, r)) <= radius]
    crowd: list[Written] = [
        {"id": f"extra-{number}", "at": cell, "sheet": maps.SHEET}
        for number, cell in enumerate(chance.sample(cells, tokens))
    ]
    for token, player in zip(crowd, maps.PLAYERS, strict=False):
        token["owner"] = player
    panes = [
        {
            "kind": "window",
            "from": [x + 0.5, y - 0.4],
            "to": [x + 0.5, y + 0.4],
            "def": 1,
            "body": 1,
        }
        for x, y in (cell.centre for cell in chance.sample(cells, windows))
    ]
    bomb = {"id": "bomb", "dice": "6d6", "ranged": True, "area": {"radius": radius + 1}}
    sheet = maps.SHEET | {"dex": 30, "attacks": [bomb]}
    bomber = {"id": "bomber", "at": [radius + 3, 0], "sheet": sheet}
    return {"map": {"radius": 40, "walls": panes}, "tokens": [bomber, *crowd]}


def areas() -> Iterator[Row]:
    attack = {"do": "attack", "by": "bomber", "target": [0, 0], "with": "bomb"}
    large, small = table_of(_crowd(200, 100)), table_of(_crowd(20, 10))
    with side_by_side() as (server, store, _):

        def gm_first(table: AnyTable) -> list[Client]:
            return seated([server], keys_to(store, table)[::-1])

        def declared(table: AnyTable) -> tuple[float, list[Client]]:
            """Each is at a new table, where nothing of the area is cached."""
            clients = gm_first(table)
            until_all_have_it(clients, [{"do": "start_combat"}])()
            return 1000 * until_all_have_it(clients, [attack])(), clients

        times = [(declared(large)[0], declared(small)[0]) for _ in range(DECLARATIONS)]
        ours, theirs = map(median, zip(*times, strict=True))
        title = "Declaring an area attack on 200 tokens among 100 windows"
        yield Row(title, ours, "On 20 among 10", theirs, 15)

        answers = [{"do": "go_on", "by": f"extra-{number}"} for number in range(5, 200)]
        prompt = until_all_have_it(declared(large)[1], answers)
        to_and_fro = [{"do": "move", "by": "bomber", "to": [q, 0]} for q in (21, 18)]
        move = until_all_have_it(gm_first(large), to_and_fro)
        yield medians(
            "An answer to its prompt, until six have it", prompt, "A move there", move, 3, 4
        )


def refused(client: Client, query: Written) -> Measure:
    def measure() -> float:
        start = perf_counter()
        client.send(query)
        answer = client.await_event("431")
        took = perf_counter() - start
        assert "no way" in answer
        return took

    return measure


def _is_in_the_hall(point: Point) -> bool:
    (left, top), _, (right, bottom), *_ = _CELL
    return left < point.x < right and top < point.y < bottom


def queries() -> Iterator[Row]:
    cell = [{"from": a, "to": b, "def": 9, "body": 9} for a, b in pairwise(_CELL)]
    hall = [each for each in within(Hex(22, 0), 30) if _is_in_the_hall(each.centre)]
    roof = {"id": "roof", "hexes": hall, "elevation": 2, "def": 9, "body": 9}
    runner = {"id": "runner", "at": [0, 0], "sheet": maps.SHEET, "owner": maps.PLAYERS[0]}
    flyer = runner | {"sheet": maps.SHEET | {"running": 500, "flight": 500, "end": 9999}}
    duel: Written = maps.duel(crowded=False, walled=False) | {
        "options": {"hit_locations": "always"}
    }
    blaster = maps.SHEET | {"attacks": [maps.BLAST | {"dice": "60d6"}]}
    duel["tokens"] = [duel["tokens"][0] | {"sheet": blaster}, duel["tokens"][1]]
    cases: list[tuple[str, Written, Written]] = [
        (
            "A route to a hex that cannot be reached, on radius 200",
            {"map": {"radius": 200, "walls": cell}, "tokens": [runner]},
            {"do": "route", "by": "runner", "to": [10, 0]},
        ),
        (
            "The same, with a roof over that hall",
            {"map": {"radius": 200, "walls": cell, "floors": [roof]}, "tokens": [runner]},
            {"do": "route", "by": "runner", "to": [10, 0]},
        ),
        ("A preview of 60d6 with hit locations", duel, {"do": "aim", **maps.ATTACK}),
        (
            'The buttons of a character with 500" moves, on radius 200',
            {"map": {"radius": 200}, "tokens": [flyer]},
            {"do": "offers", "by": "runner"},
        ),
    ]
    with side_by_side() as (server, store, relay):
        for title, scenario, query in cases:
            player, gm = seated([server], keys_to(store, table_of(scenario)))
            gm.send({"do": "start_combat"})
            gm.await_answer()
            bare = round_trip(relayed(relay, 1)[0], query)
            ours = refused(player, query) if query["do"] == "route" else round_trip(player, query)
            target = 40 if "floors" in scenario["map"] else 20  # storeys may cost twice as much
            yield medians(title, ours, "The relay's round trip", bare, target, 3)
