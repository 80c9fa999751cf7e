"""The command line. The server is imported only when it is needed, so `play` starts quickly."""

import click

from hexfall.cli import admin, files
from hexfall.cli.common import write_utf8
from hexfall.cli.serve_command import serve
from hexfall.cli.simulate_command import simulate


@click.group(
    invoke_without_command=True, commands=[serve, *files.COMMANDS, simulate, *admin.COMMANDS]
)
@click.version_option(package_name="hexfall")
@click.pass_context
def main(context: click.Context) -> None:
    """Hexfall: HERO System combat on a hex map, in the browser. With no command, it serves."""
    write_utf8()
    if not context.invoked_subcommand:
        serve.main([], prog_name="hexfall serve")
