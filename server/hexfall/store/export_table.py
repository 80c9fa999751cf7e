"""Exports one table as a ZIP file of its state, journal, notebook and pictures, with no keys."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Annotated, Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
import sqlalchemy as sa
from msgspec import Meta

from hexfall.store.notebook_files import add_notebook
from hexfall.store.notebooks import Notebook
from hexfall.store.schema import journal, pictures
from hexfall.store.store import Store
from hexfall.table.chat import byline
from hexfall.table.state import JournalEntry
from hexfall.table.views import SeatView
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.visibility.knowledge import ShownLine
from hexfall_rules.values import Value

FORMAT = 3
TABLE, JOURNAL, LOG, PICTURES = "table.json", "journal.jsonl", "log.txt", "pictures/"
PAGE = 500


class Manifest(Value, frozen=True):
    hexfall_table: int
    """The version of the format."""
    pictures: int
    state: dict[str, Any]
    """The table's state after the journal's last entry."""
    pages: int = 0
    page_pictures: int = 0


class JournalLine(Value, frozen=True):
    """One journal entry with its time, as a line of the exported journal."""

    at: Annotated[float, Meta(ge=0, le=1e11)]
    entry: JournalEntry


def export(store: Store, table_id: str, to: Path | IO[bytes]) -> None:
    """Writes a table to a ZIP file. Play may continue: the journal is cut at the exported state."""
    try:
        _write(store, table_id, to)
    except (ValueError, LookupError, msgspec.MsgspecError) as error:
        raise Refusal(f"This table is damaged, and cannot be exported: {error}.") from None


def _write(store: Store, table_id: str, to: Path | IO[bytes]) -> None:
    table = store.load(table_id)
    with ZipFile(to, "w", ZIP_DEFLATED) as file:
        with file.open(JOURNAL, "w", force_zip64=True) as lines:
            for dated in _journal(store, table_id, table.seq):
                lines.write(msgspec.json.encode(dated) + b"\n")
        with file.open(LOG, "w", force_zip64=True) as lines:
            gm = SeatView.of(table, None)
            for dated in _journal(store, table_id, table.seq):
                lines.write(_log_text(gm, dated).encode())
        kept = _add_pictures(store, table_id, file)
        of_notebook = add_notebook(Notebook(store.engine, table_id), file)
        contents = Manifest(FORMAT, kept, msgspec.to_builtins(table), *of_notebook)
        file.writestr(TABLE, msgspec.json.encode(contents))


def _journal(store: Store, table_id: str, last: int) -> Iterator[JournalLine]:
    for first in range(1, last + 1, PAGE):
        end = min(first + PAGE - 1, last)
        mine = (journal.c.table_id == table_id, journal.c.seq.between(first, end))
        with store.engine.connect() as connection:
            query = sa.select(journal.c.at).where(*mine).order_by(journal.c.seq)
            times = connection.scalars(query).all()
        yield from map(JournalLine, times, store.entries(table_id, first, end))


def _log_text(gm: SeatView, dated: JournalLine) -> str:
    """Returns log text for people to read. Importing ignores it, and uses the journal."""
    when = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(dated.at))
    lines = (
        " ".join(f"{when} [{byline(entry)}] {event.text}".split())
        for entry in gm.read([dated.entry])
        for event in entry.events
        if isinstance(event, ShownLine)
    )
    return "".join(f"{line}\n" for line in lines)


def _add_pictures(store: Store, table_id: str, file: ZipFile) -> int:
    query = sa.select(pictures.c.id, pictures.c.data).where(pictures.c.table_id == table_id)
    added = 0
    with store.engine.connect().execution_options(yield_per=20) as connection:
        for picture_id, data in connection.execute(query):
            file.writestr(f"{PICTURES}{picture_id}.webp", data, compresslevel=0)
            added += 1
    return added
