"""Running the server."""

import threading
from pathlib import Path

import click

from hexfall.cli.common import DEFAULT_HOST, DEFAULT_PORT, open_store, store_options


@click.command()
@click.option("--host", default=DEFAULT_HOST, show_default=True, help="The address to listen on.")
@click.option("--port", default=DEFAULT_PORT, show_default=True, type=click.IntRange(0, 65535))
@store_options
def serve(host: str, port: int, data: Path, database: str | None) -> None:
    """Run the server, and print the link to open."""
    from hexfall.store import backups
    from hexfall.store.database import FILE_NAME
    from hexfall.store.keys import Access
    from hexfall.web import app, runtime

    try:
        listener = runtime.listen(host, port)
    except OSError as error:
        raise click.ClickException(runtime.explain(error, host, port)) from None
    store = open_store(data, database)
    site = app.create(store)
    link = f"{runtime.address(listener)}/#{store.keys.issue(Access('host'))}"
    click.echo(f"Hexfall is running. Tables are kept in {data}")
    click.echo(f"Open this link, and keep it to yourself:\n\n    {link}\n")
    file = data / FILE_NAME
    threading.Thread(target=backups.keep_taking, args=[file], daemon=True).start()
    runtime.serve(listener, site)
