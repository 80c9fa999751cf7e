"""The `hexfall serve` command."""

import logging
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexfall.cli.common import DEFAULT_HOST, DEFAULT_PORT, echo, open_store, store_options
from hexfall_rules.engine.events import Refusal

if TYPE_CHECKING:
    from hexfall.store.store import Store

OPEN_THIS = "Open this link within a day, and keep it to yourself:\n\n    {}\n"
SEND_THIS = "Press Invite at a table for the link to send, and its QR code."

log = logging.getLogger(__name__)


def _host_link(address: str, store: "Store") -> str:
    return f"{address}/#{store.keys.issue_startup_key()}"


def _share_running(address: str, host_link: str) -> None:
    from hexfall.cli import launch

    try:
        launch.open_tunnel(address, host_link.partition("#")[2])
    except OSError as error:
        raise click.ClickException(f"It could not be asked to open a tunnel: {error}") from None
    click.echo(f"It is opening a tunnel. {SEND_THIS}")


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
@click.option(
    "--browser/--no-browser",
    default=None,
    help="Open the link in a browser.  [default: when started from a terminal]",
)
@click.option("--share", is_flag=True, help="Open a tunnel to the internet, with cloudflared.")
@click.option(
    "--cloudflared",
    envvar="HEXFALL_CLOUDFLARED",
    show_envvar=True,
    metavar="FILE",
    help="The tunnel program.  [default: on PATH, or where its installer puts it]",
)
def serve(
    host: str,
    port: int,
    data: Path,
    database: str | None,
    message_queue: str | None,
    browser: bool | None,
    share: bool,
    cloudflared: str | None,
) -> None:
    """Run the server, and open it in a browser. If it is running already, open that one."""
    from sqlalchemy.exc import DBAPIError

    from hexfall.cli import launch
    from hexfall.store import backups, deletion, upkeep
    from hexfall.store.database import CannotOpen, display_name, error_cause
    from hexfall.web import app, runtime

    if share and message_queue:
        raise click.UsageError("--share is for one server. Several workers need a proxy.")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("hexfall").setLevel(logging.INFO)
    opens_browser = launch.is_at_a_desktop() if browser is None else browser
    setup = launch.setup_of(host, database, message_queue)
    try:
        listener = runtime.listen(host, port)
    except OSError as error:
        if address := launch.running_address(data, port, setup):
            link = _host_link(address, open_store(data, database))
            click.echo("Hexfall is already running.")
            click.echo(OPEN_THIS.format(link))
            if share:
                _share_running(address, link)
            if opens_browser:
                launch.open_browser(link).join(launch.ANSWER_SECONDS)
            return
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
    running = launch.Running(runtime.address(listener), site.config["INSTANCE"], setup)
    link = _host_link(running.address, store)
    kept = display_name(store.engine) if database else data
    sharing = site.extensions["sharing"]
    sharing.tunnel.program = cloudflared

    def ready() -> None:
        with suppress(OSError):  # the output may go to a file on a full disk
            click.echo(f"Hexfall is running. Tables are kept in {kept}")
            click.echo(OPEN_THIS.format(link))
        if opens_browser:
            launch.open_browser(link)
        if share:
            click.echo(SEND_THIS)
            sharing.tunnel.report = echo
            sharing.tunnel.start()

    def close() -> None:
        site.extensions["socket_server"].close()
        sharing.close()

    threading.Thread(
        target=backups.run_daily_backups, args=[store.engine.url, data], daemon=True
    ).start()
    with (
        launch.recorded(data, listener.getsockname()[1], running),
        upkeep.checkpointing(store.engine.url),
    ):
        runtime.serve(listener, site, ready, close)
    store.close()
    log.info("Hexfall has stopped. Every table is saved.")
