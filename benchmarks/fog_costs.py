"""Measures line-of-sight fog: a table's size on disk, opening it, and a move among floors."""

import math
import random
import tracemalloc
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks import maps
from benchmarks.clients import keys_to, table_of
from benchmarks.maps import Written
from benchmarks.measures import opening
from benchmarks.result_rows import Measure, Row, medians
from benchmarks.storeys import BASELINE, STOREYS, at_night
from hexfall.live.audience import Viewpoint
from hexfall.live.live_table import LiveTable
from hexfall.store.store import SNAPSHOT_EVERY_IN_FOG, Store
from hexfall_rules.board.hexes import DIRECTIONS, Hex, Point

# The last move is the furthest from a snapshot that any is.
MOVES = 400 + SNAPSHOT_EVERY_IN_FOG - 1
WALL_LENGTH = 4


def field(radius: int, walls: int, players: int, fog: str) -> Written:
    """Scattered walls, and a hero for each player."""
    chance, built = random.Random(1), []
    for _ in range(walls):
        way, angle = chance.uniform(0, math.tau), chance.uniform(0, math.tau)
        away = 0.8 * radius * math.sqrt(chance.random())
        start = Point(away * math.cos(way), away * math.sin(way))
        end = start.x + WALL_LENGTH * math.cos(angle), start.y + WALL_LENGTH * math.sin(angle)
        built.append({"from": start, "to": end, "material": "brick"})
    tokens = [
        {"id": f"hero-{n}", "at": [3 * n, -n], "owner": f"player-{n}", "sheet": maps.SHEET}
        for n in range(1, players + 1)
    ]
    return {"map": {"radius": radius, "walls": built, "fog": fog}, "tokens": tokens}


def roam(live: LiveTable[str], moves: int) -> Iterator[str]:
    """Has the players take turns at half moves, mostly straight on. Yields each mover's seat."""
    chance, last = random.Random(1), live.table.seq + moves
    heroes = [token for token in live.table.fight.tokens.values() if token.owner]
    facing = {token.id: chance.randrange(6) for token in heroes}
    for number, hero in enumerate(cycle(heroes)):
        if live.table.seq == last:
            return
        at, step = live.table.fight.tokens[hero.id].at, DIRECTIONS[facing[hero.id] % 6]
        to = Hex(at.q + maps.INCHES * step.q, at.r + maps.INCHES * step.r)
        move = {"do": "move", "id": str(number), "by": hero.id, "to": to}
        seq = live.table.seq
        live.command(hero.owner, move | {"altitude": hero.altitude or None})
        has_moved = live.table.seq > seq
        facing[hero.id] += chance.choice((-1, 0, 0, 0, 1) if has_moved else (2, 3, 4))
        if has_moved:
            yield hero.owner


def new_store(stack: ExitStack) -> Store:
    return stack.enter_context(closing(Store(Path(stack.enter_context(TemporaryDirectory())))))


def loaded(store: Store, scenario: Written) -> tuple[LiveTable[str], list[str]]:
    """A new table, with each player's key and then the GM's."""
    keys = keys_to(store, table_of(scenario))
    access = store.keys.find(keys[0])
    assert access and access.table_id
    return LiveTable[str](store, access.table_id, send=lambda *_: None), keys


def _played(stack: ExitStack, scenario: Written) -> tuple[float, Measure]:
    """Returns the kilobytes by which each move grew a new file, and a measure of opening it."""
    store = new_store(stack)

    def size() -> int:
        with store.engine.connect() as connection:
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return int(connection.exec_driver_sql(query).scalar_one())

    live, keys = loaded(store, scenario)
    before, moves = size(), sum(1 for _ in roam(live, MOVES))
    return (size() - before) / moves / 1000, opening(store, keys[0])


def _peak_megabytes(measure: Measure) -> float:
    tracemalloc.start()
    measure()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def fog_storage() -> Iterator[Row]:
    modes = ("sight", "off")
    with ExitStack() as stack:
        (ours, _), (theirs, _) = (_played(stack, field(50, 100, 5, fog)) for fog in modes)
        yield Row("A move in line-of-sight fog, on disk", ours, "With no fog", theirs, 3, "kB")
        (_, fogged), (_, clear) = (_played(stack, field(200, 400, 8, fog)) for fog in modes)
        title = "Reading a wide fogged table from disk"
        yield medians(title, fogged, "With no fog", clear, 3, rounds=1)
        ours, theirs = _peak_megabytes(fogged), _peak_megabytes(clear)
        yield Row("The same, memory", ours, "With no fog", theirs, 3, "MB")


def _moving(stack: ExitStack, scenario: Written) -> Measure:
    """The processor's time for the next move, with every seat's update."""
    live, _ = loaded(new_store(stack), scenario)
    for seat in (None, *live.table.seats):
        live.watch(str(seat), Viewpoint(seat))
    moves = roam(live, MOVES)

    def measure() -> float:
        start = process_time()
        next(moves)
        return process_time() - start

    return measure


def fog_storeys() -> Iterator[Row]:
    flat = maps.city(players=6, fog="sight")
    night = at_night(flat)
    night["tokens"] = [each | {"light": 5} if "owner" in each else each for each in night["tokens"]]
    day = night | {"map": night["map"] | {"light": "day"}}
    title = f"A move in line-of-sight fog on {STOREYS} storeys"
    with ExitStack() as stack:
        for name, scenario in ((f"{title}, by day", day), ("The same, in the dark", night)):
            yield medians(name, _moving(stack, scenario), BASELINE, _moving(stack, flat), None, 2)
