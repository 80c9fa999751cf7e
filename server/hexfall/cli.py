"""The command line. The server is imported only when it is needed, so `play` starts quickly."""

import sys
import threading
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click
import msgspec
import platformdirs

from hexfall import play as playing
from hexfall.scenario import MOST_BYTES, Scenario, read_scenario
from hexfall_rules.play.events import Refusal

if TYPE_CHECKING:
    from hexfall.store.store import Store

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 8000

Read = TypeVar("Read")

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: platformdirs.user_data_path("hexfall", appauthor=False),
    metavar="DIR",
    help="Where tables are kept.  [default: your user data folder]",
)


class WrongFile(click.ClickException):
    exit_code = 2


@click.group(invoke_without_command=True)
@click.version_option(package_name="hexfall")
@click.pass_context
def main(context: click.Context) -> None:
    """Hexfall: HERO System combat on a hex map, in the browser. With no command, it serves."""
    if not context.invoked_subcommand:
        serve.main([], prog_name="hexfall serve")


@main.command()
@click.option("--host", default=DEFAULT_HOST, show_default=True, help="The address to listen on.")
@click.option("--port", default=DEFAULT_PORT, show_default=True, type=click.IntRange(0, 65535))
@data_option
def serve(host: str, port: int, data: Path) -> None:
    """Run the server, and print the link to open."""
    from hexfall.store import backups, database
    from hexfall.store.keys import Access
    from hexfall.web import app, runtime

    try:
        listener = runtime.listen(host, port)
    except OSError as error:
        raise click.ClickException(runtime.explain(error, host, port)) from None
    store = _open_store(data)
    site = app.create(store)
    link = f"{runtime.address(listener)}/#{store.keys.issue(Access('host'))}"
    click.echo(f"Hexfall is running. Tables are kept in {data}")
    click.echo(f"Open this link, and keep it to yourself:\n\n    {link}\n")
    file = data / database.FILE_NAME
    threading.Thread(target=backups.keep_taking, args=[file], daemon=True).start()
    runtime.serve(listener, site)


@main.command()
@click.option("--from", "file", required=True, type=click.Path(path_type=Path), metavar="FILE")
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print the keys as JSON.")
def new(file: Path, data: Path, as_json: bool) -> None:
    """Make a table from a scenario's map and tokens, with a link for each seat."""
    from hexfall.store.keys import Access
    from hexfall.table.seats import with_every_seat_taken

    table = with_every_seat_taken(_read(file).table)
    store = _open_store(data)
    table_id = store.create(table)
    gm = store.keys.issue(Access("gm", table_id))
    seats = {seat: store.keys.issue(Access("player", table_id, seat)) for seat in table.seats}
    if as_json:
        click.echo(msgspec.json.encode({"table": table_id, "gm": gm, "seats": seats}))
        return
    _say(f'Made "{table.title}". If the server is at another address, change it in these links.')
    for who, key in (("GM", gm), *seats.items()):
        _say(f"{who}: http://{DEFAULT_HOST}:{DEFAULT_PORT}/join#{key}")


@main.command()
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


@main.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print what was found as JSON.")
def import_(file: Path, as_json: bool) -> None:
    """Read a character file, and say what came in and what was left out.

    It takes Hero Designer's .hdc files and Hexfall's own. Exits with 2 if it cannot read one.
    """
    from hexfall.importers import characters

    found = _read_with(characters.read_character, file, characters.MOST_BYTES)
    if as_json:
        notes = [*found.notes, *found.automated, *found.as_text]
        click.echo(msgspec.json.encode(found.facts | {"notes": notes}))
        return
    _say(f"# {found.name}")
    for heading, sentences in (
        ("Notes", found.notes),
        ("Ready to use", found.automated + ["A portrait."] * bool(found.portrait)),
        ("Kept as text", found.as_text),
    ):
        if sentences:
            click.echo(f"\n{heading}:")
        for sentence in sentences:
            _say(f"  - {sentence}")


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path) -> None:
    """Copy every table to one new file. The server may be running."""
    from hexfall.store.database import FILE_NAME

    _duplicate(data / FILE_NAME, file)
    _say(f"Every table is backed up in {file}")


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def restore(file: Path, data: Path) -> None:
    """Put a backup in a data folder that has no tables yet."""
    from hexfall.store.database import FILE_NAME

    _duplicate(file, data / FILE_NAME)
    _say(f"Restored. Serve it with --data {data}")


def _duplicate(file: Path, to: Path) -> None:
    from hexfall.store import database

    try:
        database.duplicate(file, to)
    except database.CannotOpen as error:
        raise click.ClickException(str(error)) from None


def _play(file: Path, as_json: bool) -> int:
    scenario, failed = _read(file), False
    if not as_json:
        _say(f"# {scenario.table.title}")
    try:
        for step in playing.play(scenario):
            if as_json:
                click.echo(msgspec.json.encode(step.line))
            else:
                _tell(step)
            for difference in step.unmet:
                failed = True
                _say(f"{file}, step {step.line['step']}: {difference}", err=True)
            if step.unmet and step.line["error"]:
                _say(f"  It was refused: {step.line['error']}", err=True)
    except Refusal as refusal:
        raise WrongFile(_printable(f"{file}: {refusal}")) from None
    return int(failed)


def _tell(step: playing.Played) -> None:
    line = step.line
    lines = [f"Refused: {line['error']}"] if line["error"] else []
    for told in step.told:
        lines.append(told.text)
        lines += (f"    {why.text} {list(why.faces) or ''}".rstrip() for why in told.why)
    if not lines:
        plain = {k: v for k, v in line["result"].items() if not isinstance(v, dict | list)}
        lines = [", ".join(f"{key} {value}" for key, value in plain.items()) or "Done."]
    for index, text in enumerate(lines):
        _say(f"{line['step']:>3}. {text}" if index == 0 else f"     {text}")


def _read(file: Path) -> Scenario:
    return _read_with(read_scenario, file, MOST_BYTES)


def _read_with(reader: Callable[[bytes], Read], file: Path, most_bytes: int) -> Read:
    try:
        with file.open("rb") as stream:
            return reader(stream.read(most_bytes + 1))
    except OSError as error:
        raise WrongFile(f"{file}: {error.strerror}.") from None
    except Refusal as refusal:
        raise WrongFile(_printable(f"{file}: {refusal}")) from None


def _open_store(data: Path) -> "Store":
    from hexfall.store.database import CannotOpen
    from hexfall.store.store import Store

    try:
        return Store(data)
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None


def _printable(text: str) -> str:
    """A name from a file must not be able to drive the terminal."""
    return "".join(" " if unicodedata.category(char) == "Cc" else char for char in text)


def _say(text: str, err: bool = False) -> None:
    click.echo(_printable(text), err=err)
