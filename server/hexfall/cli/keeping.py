"""The host's care of stored tables."""

from pathlib import Path

import click

from hexfall.cli.common import data_option, say


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path) -> None:
    """Copy every table to one new file. The server may be running."""
    from hexfall.store.database import FILE_NAME

    _duplicate(data / FILE_NAME, file)
    say(f"Every table is backed up in {file}")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def restore(file: Path, data: Path) -> None:
    """Put a backup in a data folder that has no tables yet."""
    from hexfall.store.database import FILE_NAME

    _duplicate(file, data / FILE_NAME)
    say(f"Restored. Serve it with --data {data}")


def _duplicate(file: Path, to: Path) -> None:
    from hexfall.store import database

    try:
        database.duplicate(file, to)
    except database.CannotOpen as error:
        raise click.ClickException(str(error)) from None


COMMANDS = (backup, restore)
