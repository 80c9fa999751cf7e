"""Prints each measure beside its baseline. Exits with 1 if a target is missed.

Name some groups to run only those: `python -m benchmarks moves crowd`.
"""

import resource
import sys

import click

from benchmarks import (
    autopilot,
    crowds,
    file_import,
    fog_costs,
    fog_tiles,
    many_tables,
    notebook,
    overrides,
    panning,
    previews,
    rehearsing,
    roster,
    single_table,
    storeys,
)
from benchmarks.result_rows import HEADING

ROWS = (
    *(single_table.moves, single_table.campaign, single_table.fog, single_table.attacks),
    *(previews.previews, storeys.storeys, notebook.pages, roster.characters),
    *(fog_costs.fog_storage, fog_costs.fog_storeys, fog_tiles.fog_tiles),
    *(crowds.joins, crowds.areas, crowds.queries),
    many_tables.busy_table,
    *(many_tables.crowd, many_tables.idle, many_tables.neighbours, many_tables.workers),
    overrides.overrides,
    *(autopilot.autopilot, rehearsing.rehearsing),
)
REPORTS = {"importing": file_import.main, "panning": panning.main}
GROUPS = [*(rows.__name__ for rows in ROWS), *REPORTS]


@click.command(help=__doc__)
@click.argument("groups", nargs=-1, type=click.Choice(GROUPS))
def main(groups: tuple[str, ...]) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 4096), most_files))
    wanted, missed = groups or GROUPS, False
    if chosen := [rows for rows in ROWS if rows.__name__ in wanted]:
        print(HEADING, flush=True)
    for rows in chosen:
        for row in rows():
            missed |= row.is_missed
            print(row, flush=True)
    for name, report in REPORTS.items():
        if name in wanted:
            print()
            missed |= bool(report())
    sys.exit(missed)


if __name__ == "__main__":
    main()
