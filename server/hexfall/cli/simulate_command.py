"""`hexfall simulate`: plays an encounter many times, with the computer playing everyone."""

import os
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec

from hexfall.cli.common import echo, printable
from hexfall.cli.files import WrongFile, read_with
from hexfall_rules.engine.events import Refusal

if TYPE_CHECKING:
    from hexfall_rules.engine.autopilot.reports import RehearsalReport

MAX_FIGHTS = 100_000
MAX_PROCESSES = 32
JSON_KEYS = ("fights", "wins", "draws", "turns", "characters")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--fights", type=click.IntRange(1, MAX_FIGHTS), default=200, show_default=True)
@click.option("--seed", type=int, help="The same seed gives the same output.  [default: random]")
@click.option("--plain", multiple=True, metavar="SIDE", help="A side that plays without tactics.")
@click.option(
    "--processes",
    type=click.IntRange(1, MAX_PROCESSES),
    default=lambda: min(MAX_PROCESSES, os.cpu_count() or 1),
    help="The most processes to use.  [default: one for each processor]",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def simulate(
    file: Path, fights: int, seed: int | None, plain: tuple[str, ...], processes: int, as_json: bool
) -> None:
    """Play a scenario's encounter to its end many times, with the computer playing everyone.

    FILE can also be the name of a bundled encounter, such as street or street-6e. The scenario's
    steps are left out. Exits with 2 if the file is wrong.
    """
    from hexfall.scenarios.rehearsal import Rehearsal, rehearse
    from hexfall.scenarios.scenario_reader import bundled_encounters, read_scenario
    from hexfall.table.characters.called_characters import FixedRoster

    bundled = None if Path(file).is_file() else bundled_encounters().get(str(file))
    table = (bundled or read_with(read_scenario, file)).table
    seed = secrets.randbelow(10**6) if seed is None else seed
    try:
        rehearsal = Rehearsal(table.ruleset, table.fight, seed, plain, {}, FixedRoster(table))
    except Refusal as refusal:
        raise WrongFile(printable(f"{file}: {refusal}")) from None
    with click.progressbar(length=fights, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        for report in rehearse(rehearsal, fights, processes):
            bar.update(report.fights - bar.pos)
    if as_json:
        click.echo(msgspec.json.encode({key: getattr(report, key) for key in JSON_KEYS}))
        return
    echo(f"# {table.title}")
    for line in _lines(report, table.fight.tokens):
        echo(line)


def _lines(report: "RehearsalReport", tokens: dict[str, Any]) -> Iterator[str]:
    fights = report.fights
    yield f"Fights: {fights}, with seed {report.seed}. Median Turns: {report.turns:g}."
    for side, wins in report.wins.items():
        yield f"  {side}: wins {wins / fights:.0%} ± {report.margins[side]:.0%}"
    yield f"  draws: {report.draws / fights:.0%}"
    yield from ("", "Who goes down:")
    for key, fate in report.characters.items():
        killed = f", killed in {fate.killed:.0%}" if fate.killed else ""
        yield f"  {tokens[key].name}: {fate.knocked_out:.0%}{killed}"
    if report.harmless:
        yield from ("", "Attacks that cannot hurt:")
    for each in report.harmless:
        targets = ", ".join(tokens[key].name for key in each.targets)
        yield f"  {tokens[each.by].name}'s {each.attack}: {targets}"
    if report.unused:
        yield from ("", "Powers that the computer did not use:")
    for key, names in report.unused.items():
        yield f"  {tokens[key].name}: {', '.join(names)}"
    yield from ("", "People play differently from the computer, so take this as a guide.")
