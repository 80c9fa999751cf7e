"""How well the autopilot plays mirror matches of the bundled casts, and what its fights cost."""

import random
from collections.abc import Iterator
from statistics import mean
from time import process_time
from typing import Any

from msgspec.structs import replace

from benchmarks.result_rows import Row
from hexfall.scenarios.encounter_files import encounter_documents
from hexfall.scenarios.rehearsal import Rehearsal
from hexfall.scenarios.scenario_reader import scenario_from
from hexfall.table.commands import Envelope, ParsedCommand
from hexfall.table.decide import decide
from hexfall.table.state import AnyTable, JournalEntry
from hexfall_rules.engine.autopilot.simulation import Run

SIDES = ("west", "east")
COSTED = {"street": 10, "street-6e": 10, "museum": 20}


def mirror(document: dict[str, Any], side: str) -> AnyTable:
    """Returns an encounter in which one side's cast stands in both sides' places."""
    cast = [token for token in document["tokens"] if token["side"] == side]
    others = [token for token in document["tokens"] if token["side"] != side]
    tokens = [
        {"id": f"{name}_{token['id']}", "side": name, "sheet": token["sheet"]}
        | {key: place[key] for key in ("at", "altitude", "facing") if key in place}
        for token, *places in zip(cast, cast, others, strict=False)
        for name, place in zip(SIDES, places, strict=True)
    ]
    return scenario_from(document | {"tokens": tokens}).table


def mirror_matches() -> Iterator[AnyTable]:
    """Yields a match for each cast, on the first map that has it."""
    casts = []
    for document in encounter_documents().values():
        for side in dict.fromkeys(token["side"] for token in document["tokens"]):
            cast = [token["sheet"] for token in document["tokens"] if token["side"] == side]
            if cast not in casts:
                casts.append(cast)
                yield mirror(document, side)


def replay(table: AnyTable, run: Run) -> None:
    journal: dict[int, JournalEntry] = {}
    for command, dice, _ in run.played:
        parsed = ParsedCommand(command, Envelope(dice=dice))
        table = decide(table, None, parsed, random.randrange, journal.__getitem__).table


def _strength() -> Iterator[Row]:
    """Each match is played once from each end, against the plain player and against itself."""
    beats_plain, first_wins = [], []
    for seed, table in enumerate(mirror_matches()):
        for number, (own, other) in enumerate((SIDES, SIDES[::-1])):
            rehearsal = Rehearsal(table.ruleset, table.fight, seed, plain=(other,))
            beats_plain.append(rehearsal.run(number).winner == own)
            tokens = sorted(table.fight.tokens.items(), key=lambda each: each[1].side != own)
            fight = replace(table.fight, tokens=dict(tokens))
            if winner := Rehearsal(table.ruleset, fight, seed).run(number).winner:
                first_wins.append(winner == own)
    title = f"Mirror matches won against the plain player, of {len(beats_plain)}"
    yield Row(title, 100 * mean(beats_plain), "All", 100, 0.7, "%", at_least=True)
    rarer, commoner = sorted((mean(first_wins), 1 - mean(first_wins)))
    title = f"Against itself, the side that wins less, of {len(first_wins)} that are won"
    yield Row(title, 100 * rarer, "The other side", 100 * commoner, 0.5, "%", at_least=True)


def _cost() -> Iterator[Row]:
    for name, fights in COSTED.items():
        table = scenario_from(encounter_documents()[name]).table
        rehearsal, simulated, replayed = Rehearsal(table.ruleset, table.fight, 0), 0.0, 0.0
        for number in range(fights):
            start = process_time()
            run = rehearsal.run(number)
            simulated += (middle := process_time()) - start
            replay(table, run)
            replayed += process_time() - middle
        ours, theirs = (1000 * seconds / fights for seconds in (simulated, replayed))
        yield Row(f"A simulated fight: {name}", ours, "Replaying its commands", theirs, 5)


def autopilot() -> Iterator[Row]:
    yield from _cost()
    yield from _strength()
