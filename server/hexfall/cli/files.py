"""The commands that read a file: a scenario, a character or a map."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click
import msgspec

from hexfall import play as playing
from hexfall.cli.common import DEFAULT_HOST, DEFAULT_PORT, open_store, printable, say, store_options
from hexfall.scenario import MOST_BYTES, read_scenario
from hexfall_rules.play.events import Refusal

Read = TypeVar("Read")


class WrongFile(click.ClickException):
    exit_code = 2


@click.command()
@click.option("--from", "file", required=True, type=click.Path(path_type=Path), metavar="FILE")
@store_options
@click.option("--json", "as_json", is_flag=True, help="Print the keys as JSON.")
def new(file: Path, data: Path, database: str | None, as_json: bool) -> None:
    """Make a table from a scenario's map and tokens, with a link for each seat."""
    from hexfall.importers.maps.arrival import arrived, scenario_arriving
    from hexfall.store.keys import Access
    from hexfall.table.arrivals import with_seats_awaited
    from hexfall.table.seats import with_every_seat_taken

    arrival = _read_with(lambda data: arrived(scenario_arriving(data)), file)
    table = with_seats_awaited(with_every_seat_taken(read_scenario(arrival.scenario).table))
    store = open_store(data, database)
    table_id = store.create(table)
    store.pictures.keep_all(table_id, arrival.pictures)
    gm = store.keys.issue(Access("gm", table_id))
    seats = {seat: store.keys.issue(Access("player", table_id, seat)) for seat in table.seats}
    if as_json:
        click.echo(msgspec.json.encode({"table": table_id, "gm": gm, "seats": seats}))
        return
    say(f'Made "{table.title}". If the server is at another address, change it in these links.')
    for who, key in (("GM", gm), *seats.items()):
        say(f"{who}: http://{DEFAULT_HOST}:{DEFAULT_PORT}/join#{key}")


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

    report = _read_with(lambda data: report_on(data, file.name), file)
    if as_json:
        notes = [*report.notes, *report.ready, *report.as_text]
        click.echo(msgspec.json.encode(report.facts | {"notes": notes}))
        return
    say(f"# {report.name}")
    for heading, sentences in (
        ("Notes", report.notes),
        ("Ready to use", report.ready + report.pictures),
        ("Kept as text", report.as_text),
    ):
        if sentences:
            click.echo(f"\n{heading}:")
        for sentence in sentences:
            say(f"  - {sentence}")


def _play(file: Path, as_json: bool) -> int:
    scenario, failed = _read_with(read_scenario, file), False
    if not as_json:
        say(f"# {scenario.table.title}")
    try:
        for step in playing.play(scenario):
            if as_json:
                click.echo(msgspec.json.encode(step.line))
            else:
                _tell(step)
            for difference in step.unmet:
                failed = True
                say(f"{file}, step {step.line['step']}: {difference}", err=True)
            if step.unmet and step.line["error"]:
                say(f"  It was refused: {step.line['error']}", err=True)
    except Refusal as refusal:
        raise WrongFile(printable(f"{file}: {refusal}")) from None
    return int(failed)


def _tell(step: playing.Played) -> None:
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
        say(f"{line['step']:>3}. {text}" if index == 0 else f"     {text}")


def _read_with(reader: Callable[[bytes], Read], file: Path) -> Read:
    try:
        with file.open("rb") as stream:
            return reader(stream.read(MOST_BYTES + 1))
    except OSError as error:
        raise WrongFile(f"{file}: {error.strerror}.") from None
    except Refusal as refusal:
        raise WrongFile(printable(f"{file}: {refusal}")) from None


COMMANDS = (new, play, import_)
