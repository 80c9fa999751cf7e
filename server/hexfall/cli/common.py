"""Helpers that the commands share: the database options, and safe printing."""

import io
import sys
import time
import unicodedata
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import platformdirs

if TYPE_CHECKING:
    from hexfall.store.store import Store

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 8000
LOCAL_ADDRESS = f"http://{DEFAULT_HOST}:{DEFAULT_PORT}"

_data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: platformdirs.user_data_path("hexfall", appauthor=False),
    envvar="HEXFALL_DATA",
    show_envvar=True,
    metavar="DIR",
    help="Where tables are kept.  [default: your user data folder]",
)
_database_option = click.option(
    "--database",
    envvar="HEXFALL_DATABASE",
    show_envvar=True,
    metavar="URL",
    help="Keep tables in PostgreSQL instead: postgresql://USER:PASSWORD@HOST/NAME",
)


def store_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the `data` and `database` options, which `open_store` takes, to a command."""

    @wraps(command)
    def guarded(*arguments: Any, **options: Any) -> None:
        from sqlalchemy.exc import DBAPIError

        from hexfall.store.database import error_cause

        try:
            command(*arguments, **options)
        except DBAPIError as error:
            raise click.ClickException(f"The database failed: {error_cause(error)}.") from None

    return _data_option(_database_option(guarded))


def open_store(
    data: Path, database: str | None = None, pause: Callable[[float], None] = time.sleep
) -> "Store":
    from hexfall.store.database import CannotOpen
    from hexfall.store.store import Store

    try:
        store = Store(data, database, pause)
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None
    click.get_current_context().call_on_close(store.close)
    return store


def link_address(store: "Store") -> str:
    """Returns the address for a printed link."""
    return store.host_settings.get("lasting_address") or LOCAL_ADDRESS


def write_utf8() -> None:
    """Redirected output would otherwise use Windows' code page, which lacks signs such as −."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def printable(text: str) -> str:
    """Returns the text without control characters, so that a file cannot control the terminal."""
    return "".join(" " if unicodedata.category(char) == "Cc" else char for char in text)


def echo(text: str, err: bool = False) -> None:
    click.echo(printable(text), err=err)
