"""The host's commands for stored tables: list, export, import, delete, links and backups."""

import time
from pathlib import Path

import click
import msgspec

from hexfall.cli.common import (
    LOCAL_ADDRESS,
    echo,
    link_address,
    open_store,
    printable,
    store_options,
)
from hexfall.cli.files import WrongFile
from hexfall.cli.lookup import (
    database_file,
    explain_database_errors,
    find_table,
    list_stored_tables,
    open_existing_store,
)
from hexfall_rules.engine.events import Refusal

file_argument = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
table_argument = click.argument("table")
address_option = click.option(
    "--address",
    default="",
    envvar="HEXFALL_ADDRESS",
    show_default=f"the lasting address, or {LOCAL_ADDRESS}",
    show_envvar=True,
    metavar="URL",
    callback=lambda _, __, text: text.strip().rstrip("/"),
    help="Where browsers find the server, for the link.",
)


@click.command("tables")
@click.option("--deleted", is_flag=True, help="List the deleted tables instead.")
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON.")
@store_options
def list_tables(deleted: bool, as_json: bool, data: Path, database: str | None) -> None:
    """List the tables, the last played first."""
    with open_existing_store(data, database) as store:
        found = list_stored_tables(store, deleted)
    if as_json:
        click.echo(msgspec.json.encode(found))
        return
    for each in found:
        played = time.strftime("%Y-%m-%d %H:%M", time.localtime(each.last_played))
        echo(f"{each.id}  {played}  {each.title}")
    if not found:
        echo(f"There are no {'deleted ' if deleted else ''}tables.", err=True)


@click.command()
@table_argument
@file_argument
@store_options
def export(table: str, file: Path, data: Path, database: str | None) -> None:
    """Write one table to a new file, with its pictures and its log, and no keys.

    TABLE is an id or a title from `hexfall tables`. The server may be running.
    """
    from hexfall.store import backups, export_table, restore_backup

    with open_existing_store(data, database) as store, explain_database_errors(file):
        chosen = find_table(store, table)
        restore_backup.require_unused(file)
        with backups.atomic_file(file) as draft:
            export_table.export(store, chosen.id, draft)
    echo(f'"{chosen.title}" is in {file}')


@click.command("import-table")
@file_argument
@address_option
@click.option("--json", "as_json", is_flag=True, help="Print the id and the GM's key as JSON.")
@store_options
def import_table(file: Path, address: str, as_json: bool, data: Path, database: str | None) -> None:
    """Add an exported table as a new one, and print its GM's link.

    Exits with 2, having added nothing, if the file is wrong.
    """
    from hexfall.store.import_table import import_archive
    from hexfall.store.keys import Access

    if not file.is_file():
        raise WrongFile(f"There is no file {file}.")
    store = open_store(data, database)
    with explain_database_errors(file), file.open("rb") as stream:
        try:
            table_id = import_archive(store, stream)
        except Refusal as refusal:
            raise WrongFile(printable(f"{file}: {refusal}")) from None
        key = store.keys.issue(Access("gm", table_id))
    if as_json:
        click.echo(msgspec.json.encode({"table": table_id, "gm": key}))
        return
    title = find_table(store, table_id).title
    echo(f'Imported "{title}". Its Invite dialog has the players\' links.')
    echo(f"GM: {address or link_address(store)}/join#{key}")


@click.command()
@table_argument
@store_options
def delete(table: str, data: Path, database: str | None) -> None:
    """Delete a table, which stops its links. It can be brought back."""
    with open_existing_store(data, database) as store:
        chosen = find_table(store, table)
        store.delete(chosen.id)
    echo(f'Deleted "{chosen.title}". To bring it back: hexfall undelete {chosen.id}')


@click.command()
@table_argument
@store_options
def undelete(table: str, data: Path, database: str | None) -> None:
    """Bring back a deleted table. Its links work again."""
    with open_existing_store(data, database) as store:
        chosen = find_table(store, table, deleted=True)
        store.undelete(chosen.id)
    echo(f'"{chosen.title}" is back.')


@click.command()
@table_argument
@click.option("--yes", is_flag=True, help="Do not ask first.")
@store_options
def erase(table: str, yes: bool, data: Path, database: str | None) -> None:
    """Remove a deleted table for good."""
    from hexfall.store import deletion

    with open_existing_store(data, database) as store:
        chosen = find_table(store, table, deleted=True)
        if not yes:
            click.confirm(printable(f'Erase "{chosen.title}" for good?'), abort=True)
        deletion.erase(store, chosen.id)
    echo(f'Erased "{chosen.title}".')


@click.command("gm-link")
@table_argument
@click.option("--renew", is_flag=True, help="Stop the table's earlier GM links.")
@address_option
@store_options
def gm_link(table: str, renew: bool, address: str, data: Path, database: str | None) -> None:
    """Print a new GM's link to a table, for one that was lost."""
    from hexfall.store.keys import Access

    with open_existing_store(data, database) as store:
        access = Access("gm", find_table(store, table).id)
        if renew:
            store.keys.revoke(access)
        echo(f"{address or link_address(store)}/join#{store.keys.issue(access)}")


@click.command("host-link")
@click.option("--renew", is_flag=True, help="Stop every earlier host link, in browsers too.")
@address_option
@store_options
def host_link(renew: bool, address: str, data: Path, database: str | None) -> None:
    """Print a link to the home page that works until it is renewed."""
    from hexfall.store.keys import Access

    with open_existing_store(data, database) as store:
        if renew:
            store.keys.revoke(Access("host"))
        echo(f"{address or link_address(store)}/#{store.keys.issue(Access('host'))}")


@click.command()
@file_argument
@store_options
def backup(file: Path, data: Path, database: str | None) -> None:
    """Copy every table, with its links, to one new file. The server may be running."""
    from hexfall.store import backups, restore_backup

    # Copy SQLite's file without opening it, since opening would upgrade its format.
    url = (
        open_store(data, database).engine.url
        if database
        else backups.sqlite_url(database_file(data))
    )
    with explain_database_errors(file):
        restore_backup.require_unused(file)
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        backups.back_up(url, file)
    echo(f"Every table is backed up in {file}")


@click.command()
@file_argument
@store_options
def restore(file: Path, data: Path, database: str | None) -> None:
    """Put a backup in a data folder, or a database, that has no tables yet."""
    from hexfall.store import restore_backup

    with explain_database_errors(data):
        restore_backup.restore(file, data, database)
    echo(f"Restored. Serve it with {'the same --database' if database else f'--data {data}'}")


COMMANDS = (
    *(list_tables, export, import_table, delete, undelete, erase),
    *(gm_link, host_link, backup, restore),
)
