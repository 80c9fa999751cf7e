"""Finds stored tables for a command, and turns database errors into plain messages."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexfall.cli.common import open_store, printable
from hexfall_rules.engine.events import Refusal

if TYPE_CHECKING:
    from hexfall.store.store import Store, TableListing


def database_file(data: Path) -> Path:
    from hexfall.store.database import FILE_NAME

    if not (file := data / FILE_NAME).is_file():
        raise click.ClickException(f"There is no file {file}. Give the server's --data.")
    return file


@contextmanager
def open_existing_store(data: Path, database: str | None) -> Iterator["Store"]:
    """Opens an existing store. A mistyped folder is an error, and creates no new database."""
    if not database:
        database_file(data)
    with explain_database_errors(data):
        yield open_store(data, database)


@contextmanager
def explain_database_errors(place: Path) -> Iterator[None]:
    import sqlalchemy as sa

    from hexfall.store.database import CannotOpen, error_cause

    try:
        yield
    except (CannotOpen, Refusal) as error:
        raise click.ClickException(printable(str(error))) from None
    except OSError as error:
        raise click.ClickException(f"{place}: {error.strerror}.") from None
    except (sa.exc.DBAPIError, sqlite3.Error) as error:
        raise click.ClickException(f"The database failed: {error_cause(error)}.") from None


def list_stored_tables(store: "Store", deleted: bool) -> list["TableListing"]:
    from hexfall.store import deletion

    return deletion.deleted_tables(store) if deleted else store.listed()


def find_table(store: "Store", name: str, deleted: bool = False) -> "TableListing":
    wanted, every = name.strip().casefold(), list_stored_tables(store, deleted)
    found = [each for each in every if each.id == wanted] or [
        each for each in every if each.title.casefold() == wanted
    ]
    if len(found) == 1:
        return found[0]
    problem = (
        f'{len(found)} tables are called "{name}", so give an id.'
        if found
        else f'There is no {"deleted " if deleted else ""}table "{name}".'
    )
    raise click.ClickException(
        printable(f"{problem} See: hexfall tables{' --deleted' if deleted else ''}")
    )
