"""Measures the response times of a single table."""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice
from statistics import median

from benchmarks import maps, openhero
from benchmarks.clients import Client, keys_to, relayed, seated, side_by_side, table_of
from benchmarks.maps import Written
from benchmarks.measures import attack, joining, opening, round_trip, until_all_have_it
from benchmarks.result_rows import TIMES_PER_ROUND, Measure, Row, medians, milliseconds, p99
from hexfall.table.commands import parse
from hexfall.table.decide import decide
from hexfall.table.state import AnyTable, JournalEntry
from hexfall_rules.board.hexes import Hex, distance
from hexfall_rules.engine.events import Refusal

CAMPAIGN = 20_000
FOG_ROUNDS = 15


def moves() -> Iterator[Row]:
    street, city = maps.street(), maps.city(players=5)
    with side_by_side() as (server, store, relay):

        def on(scenario: Written) -> Measure:
            clients = seated([server], keys_to(store, table_of(scenario)))
            return until_all_have_it(clients, maps.pacing(scenario))

        bare = until_all_have_it(relayed(relay, 6), maps.pacing(street))
        ours, theirs = milliseconds(on(street), bare, rounds=100)
        yield Row("A move, until six have it", median(ours), "The relay", median(theirs), 1.5)
        yield Row("The same, 99th percentile", p99(ours), "The relay", p99(theirs), 2)
        yield medians("A move on the large map", on(city), "On the street", on(street), 1.5)
        long_sheets = on(maps.street_with_long_sheets())
        yield medians("A move with long sheets", long_sheets, "On the street", on(street), 1.5)


def campaign() -> Iterator[Row]:
    street = maps.street()
    pacing = maps.pacing(street)
    with side_by_side() as (server, store, _):
        old = keys_to(store, table_of(street))
        _play(Client(server.address, old[-1]), pacing, CAMPAIGN)
        new = keys_to(store, table_of(street))
        veterans = seated([server], old)
        after, fresh = (
            until_all_have_it(each, pacing) for each in (veterans, seated([server], new))
        )
        yield medians(f"A move after {CAMPAIGN:,} commands", after, "At a new table", fresh, 1.2)

        for client in veterans:
            client.close()
        new = keys_to(store, table_of(street))
        yield medians(
            f"Joining after {CAMPAIGN:,} commands",
            joining(server, old[0], old[-1]),
            "At a new table",
            joining(server, new[0], new[-1]),
            1.2,
            rounds=10,
        )
        first, first_new = (opening(store, keys[0]) for keys in (old, new))
        yield medians("Reading that table from disk", first, "A new table", first_new, None, 2)


def _play(gm: Client, commands: list[Written], times: int) -> None:
    upcoming = cycle(commands)
    for _ in range(times // 50):
        for command in islice(upcoming, 50):
            gm.send(command)
        for _ in range(50):
            gm.await_answer()
    gm.close()


def fog() -> Iterator[Row]:
    table = table_of(maps.city(players=6, fog="sight"))
    walk = list(islice(_wandering(table), (FOG_ROUNDS + 1) * TIMES_PER_ROUND))
    with side_by_side() as (server, store, relay):
        clients = seated([server], keys_to(store, table))
        turns = (
            until_all_have_it([clients[mover], *clients[:mover], *clients[mover + 1 :]], [move])
            for mover, move in walk
        )
        yield medians(
            "A move in line-of-sight fog, until seven have it",
            lambda: next(turns)(),
            "The relay's round trip",
            round_trip(relayed(relay, 1)[0], walk[0][1]),
            10,
            FOG_ROUNDS,
        )


def _wandering(table: AnyTable) -> Iterator[tuple[int, Written]]:
    """Each player in turn makes a half move to a hex where nobody has yet stood."""
    chance, visited = random.Random(1), set[Hex]()
    journal: dict[int, JournalEntry] = {}
    for mover, seat in cycle(enumerate(table.seats)):
        token = next(token for token in table.fight.tokens.values() if token.owner == seat)
        steps = range(-maps.INCHES, maps.INCHES + 1)
        near = (Hex(token.at.q + q, token.at.r + r) for q in steps for r in steps)
        fresh = [to for to in near if to not in visited and distance(token.at, to) == maps.INCHES]
        for to in chance.sample(fresh, len(fresh)):
            move = {"do": "move", "by": token.id, "to": to}
            with suppress(Refusal):
                order = parse(table.game, move)
                table, entry, _ = decide(table, seat, order, chance.randrange, journal.__getitem__)
                if entry:
                    visited.add(to)
                    yield mover, move
                    break


def attacks() -> Iterator[Row]:
    open_flight, through = attack(crowded=True, walled=False), attack(crowded=True, walled=True)
    empty, two_walls = attack(crowded=False, walled=False), attack(crowded=False, walled=True)
    title = "An attack on the large map"
    yield medians(f"{title}, flying over open ground", open_flight, "On an empty map", empty, 3)
    title += ", past cover and through a wall"
    yield medians(title, through, "With only those two walls", two_walls, 3)
    yield medians("The same", through, "On an empty map, with nothing to hit", empty, 3)
    yield medians("The same in OpenHero", openhero.attack(), "In HERO", through, 1)
    aim = {"do": "aim", **maps.ATTACK}
    with side_by_side() as (server, store, relay):
        player, _ = seated([server], keys_to(store, table_of(maps.duel(crowded=True, walled=True))))
        yield medians(
            "A preview with odds and fan, on the large map",
            round_trip(player, aim, must_have="fan"),
            "The relay's round trip",
            round_trip(relayed(relay, 1)[0], aim),
            10,
        )
