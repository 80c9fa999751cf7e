"""The `hexfall serve` command."""

import logging
import threading
from pathlib import Path

import click

from hexfall.cli.common import DEFAULT_HOST, DEFAULT_PORT, open_store, store_options
from hexfall_rules.engine.events import Refusal

log = logging.getLogger(__name__)


@click.command()
@click.option(
    "--host",
    default=DEFAULT_HOST,
    show_default=True,
    envvar="HEXFALL_HOST",
    show_envvar=True,
    help="The address to listen on.",
)
@click.option(
    "--port",
    default=DEFAULT_PORT,
    show_default=True,
    type=click.IntRange(0, 65535),
    help="The port to listen on.",
)
@store_options
@click.option(
    "--message-queue",
    envvar="HEXFALL_MESSAGE_QUEUE",
    show_envvar=True,
    metavar="URL",
    help="For several workers, the Redis that they share: redis://HOST:6379/0",
)
def serve(
    host: str, port: int, data: Path, database: str | None, message_queue: str | None
) -> None:
    """Run the server, and print the link to open."""
    from sqlalchemy.exc import DBAPIError

    from hexfall.store import backups, deletion, upkeep
    from hexfall.store.database import CannotOpen, display_name, error_cause
    from hexfall.web import app, runtime

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("hexfall").setLevel(logging.INFO)
    try:
        listener = runtime.listen(host, port)
    except OSError as error:
        raise click.ClickException(runtime.explain_listen_error(error, host, port)) from None
    if database or message_queue:
        runtime.make_drivers_green()
    store = open_store(data, database, runtime.pause)
    try:
        deletion.clear_abandoned(store)
    except (DBAPIError, Refusal) as error:
        log.warning(
            "An erasure or an import that was cut short is not cleared: %s", error_cause(error)
        )
    try:
        site = app.create(store, listener.getsockname()[:2], message_queue)
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None
    link = f"{runtime.address(listener)}/#{store.keys.issue_startup_key()}"
    kept = display_name(store.engine) if database else data

    def ready() -> None:
        click.echo(f"Hexfall is running. Tables are kept in {kept}")
        click.echo(f"Open this link within a day, and keep it to yourself:\n\n    {link}\n")

    threading.Thread(
        target=backups.run_daily_backups, args=[store.engine.url, data], daemon=True
    ).start()
    with upkeep.checkpointing(store.engine.url):
        runtime.serve(listener, site, ready, site.extensions["hall"].close)
    store.close()
    log.info("Hexfall has stopped. Every table is saved.")
