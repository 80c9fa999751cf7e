"""The commands that read a file: a scenario, a character or a map."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click
import msgspec

from hexfall.cli.common import (
    echo,
    link_address,
    open_store,
    printable,
    store_options,
)
from hexfall_rules.engine.events import Refusal

if TYPE_CHECKING:
    from hexfall.scenarios.scenario_runner import StepResult

Read = TypeVar("Read")


class WrongFile(click.ClickException):
    exit_code = 2


@click.command()
@click.option("--from", "file", required=True, type=click.Path(path_type=Path), metavar="FILE")
@store_options
@click.option("--json", "as_json", is_flag=True, help="Print the keys as JSON.")
def new(file: Path, data: Path, database: str | None, as_json: bool) -> None:
    """Make a table from a scenario's map and tokens, with a link for each seat."""
    from hexfall.importers.maps.jobs import final_result, import_scenario
    from hexfall.scenarios.scenario_reader import read_scenario
    from hexfall.store.keys import Access
    from hexfall.table.arrivals import with_seats_awaited
    from hexfall.table.seats import with_every_seat_taken

    imported_map = read_with(lambda data: final_result(import_scenario(data)), file)
    table = with_seats_awaited(with_every_seat_taken(read_scenario(imported_map.scenario).table))
    store = open_store(data, database)
    table_id = store.create(table)
    store.pictures.save_all(table_id, imported_map.pictures)
    gm = store.keys.issue(Access("gm", table_id))
    seats = {seat: store.keys.issue(Access("player", table_id, seat)) for seat in table.seats}
    if as_json:
        click.echo(msgspec.json.encode({"table": table_id, "gm": gm, "seats": seats}))
        return
    echo(f'Made "{table.title}". If the server is at another address, change it in these links.')
    for who, key in (("GM", gm), *seats.items()):
        echo(f"{who}: {link_address(store)}/join#{key}")


@click.command()
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE..."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line for each step.")
def play(files: tuple[Path, ...], as_json: bool) -> None:
    """Play scenarios through the rules, with no server.

    Exits with 1 if a step is not as it expects, and 2 if a file is wrong.
    """
    status = 0
    for file in files:
        try:
            status = max(status, _play(file, as_json))
        except WrongFile as wrong:
            wrong.show()
            status = wrong.exit_code
    sys.exit(status)


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print what was found as JSON.")
def import_(file: Path, as_json: bool) -> None:
    """Read a map or a character file, and say what came in and what was left out.

    It takes Universal VTT, Foundry scenes, pictures, scenarios, Hero Designer's .hdc files and
    Hexfall's own characters. Exits with 2 if it cannot read one.
    """
    from hexfall.importers.reports import report_on

    report = read_with(lambda data: report_on(data, file.name), file)
    if as_json:
        notes = [*report.notes, *report.ready, *report.as_text]
        click.echo(msgspec.json.encode(report.facts | {"notes": notes}))
        return
    echo(f"# {report.name}")
    for heading, sentences in (
        ("Notes", report.notes),
        ("Ready to use", report.ready + report.pictures),
        ("Kept as text", report.as_text),
    ):
        if sentences:
            click.echo(f"\n{heading}:")
        for sentence in sentences:
            echo(f"  - {sentence}")


def _play(file: Path, as_json: bool) -> int:
    from hexfall.scenarios import scenario_runner
    from hexfall.scenarios.scenario_reader import read_scenario

    scenario, failed = read_with(read_scenario, file), False
    if not as_json:
        echo(f"# {scenario.table.title}")
    try:
        for step in scenario_runner.play(scenario):
            if as_json:
                click.echo(msgspec.json.encode(step.line))
            else:
                _print_step(step)
            for difference in step.unmet:
                failed = True
                echo(f"{file}, step {step.line['step']}: {difference}", err=True)
            if step.unmet and step.line["error"]:
                echo(f"  It was refused: {step.line['error']}", err=True)
    except Refusal as refusal:
        raise WrongFile(printable(f"{file}: {refusal}")) from None
    return int(failed)


def _print_step(step: "StepResult") -> None:
    line = step.line
    lines = [f"Refused: {line['error']}"] if line["error"] else []
    for told in step.told:
        lines.append(told.text)
        lines += (f"    {why.text} {list(why.faces) or ''}".rstrip() for why in told.why)
    if not lines:
        plain = (
            f"{key} {value}"
            for key, value in line["result"].items()
            if isinstance(value, str | int | float) and value != ""
        )
        lines = [", ".join(plain) or "Done."]
    for index, text in enumerate(lines):
        echo(f"{line['step']:>3}. {text}" if index == 0 else f"     {text}")


def read_with(reader: Callable[[bytes], Read], file: Path) -> Read:
    from hexfall.scenarios.scenario_reader import MAX_BYTES

    try:
        with file.open("rb") as stream:
            return reader(stream.read(MAX_BYTES + 1))
    except OSError as error:
        raise WrongFile(f"{file}: {error.strerror}.") from None
    except Refusal as refusal:
        raise WrongFile(printable(f"{file}: {refusal}")) from None


COMMANDS = (new, play, import_)
