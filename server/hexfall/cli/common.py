"""What the commands share: where tables are kept, and safe printing."""

import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING

import click
import platformdirs

if TYPE_CHECKING:
    from hexfall.store.store import Store

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 8000

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: platformdirs.user_data_path("hexfall", appauthor=False),
    metavar="DIR",
    help="Where tables are kept.  [default: your user data folder]",
)


def open_store(data: Path) -> "Store":
    from hexfall.store.database import CannotOpen
    from hexfall.store.store import Store

    try:
        return Store(data)
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None


def printable(text: str) -> str:
    """A name from a file must not be able to drive the terminal."""
    return "".join(" " if unicodedata.category(char) == "Cc" else char for char in text)


def say(text: str, err: bool = False) -> None:
    click.echo(printable(text), err=err)
