"""Imports an exported table as a new one, completely or not at all. The file is untrusted."""

import io
import re
import struct
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec
import sqlalchemy as sa
from PIL import Image

from hexfall.decoding import decode_text
from hexfall.games import GAMES
from hexfall.images import map_tiles
from hexfall.notebook.pages import WholePage
from hexfall.store import deletion, notebook_files, notebooks
from hexfall.store.export_table import FORMAT, JOURNAL, PICTURES, TABLE, JournalLine, Manifest
from hexfall.store.schema import journal, notebook_pages, notebook_pictures, pictures
from hexfall.store.store import Store
from hexfall.store.stored_json import stored_entry
from hexfall.store.upgrade_export import STEPS, upgrade_export
from hexfall.table.state import AnyTable, UndoHeads, rebuild_table
from hexfall.table.views import SeatView
from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import as_json

MAX_BYTES = 2_000_000_000
MAX_PARTS = 100_000
MAX_STATE_BYTES = MAX_ENTRY_BYTES = 200_000_000
MAX_PICTURE_BYTES = 2_000_000
MAX_SIDE = 512
# A journal compresses about 20 times. Small files may compress more, so they get free bytes.
MAX_COMPRESSION_RATIO, FREE_BYTES = 100, 50_000_000
BYTES_AT_ONCE = 500_000

TOO_BIG = f"A table's file is at most {MAX_BYTES // 10**9} GB."
_NOT_A_TABLE = "This is not a table that Hexfall exported."
_NEWER = "This table is from a newer Hexfall. Upgrade to import it."
_PICTURE = re.compile(rf"{PICTURES}([0-9a-f][0-9a-f.]{{0,63}})\.webp")

Row = dict[str, Any]


def import_archive(store: Store, stream: IO[bytes]) -> str:
    """Imports an exported table, and returns the new table's id."""
    if (size := stream.seek(0, io.SEEK_END)) > MAX_BYTES:
        raise Refusal(TOO_BIG)
    with _opened(stream) as file, TemporaryFile() as scratch:
        parts = _parts_of(file, size)
        contents = _contents(file, parts)
        _require_known_game(contents.state)
        found = {
            named[1]: part for name, part in parts.items() if (named := _PICTURE.fullmatch(name))
        }
        if JOURNAL not in parts:
            raise _damaged(f"it has no {JOURNAL}")
        if len(found) != contents.pictures:
            raise _damaged(f"it should have {contents.pictures} pictures, and has {len(found)}")
        state, lines = contents.state, _lines(file, parts[JOURNAL])
        for old_format in range(contents.hexfall_table, FORMAT):
            with _reading("the table"):
                state, lines = upgrade_export(STEPS[old_format](), state, lines, scratch)
        table = _table(state)
        with deletion.unlisted_table(store, table) as table_id:
            _insert(store, table_id, journal, _entries(lines, table))
            _insert(store, table_id, pictures, _pictures(file, found))
            _insert(store, table_id, notebook_pages, _pages(file, parts, contents.pages))
            page_pictures = _page_pictures(file, parts, contents.page_pictures)
            _insert(store, table_id, notebook_pictures, page_pictures)
    return table_id


def _damaged(how: str) -> Refusal:
    return Refusal(f"The file is damaged: {how[:200].rstrip('.')}. Nothing was imported.")


@contextmanager
def _opened(stream: IO[bytes]) -> Iterator[ZipFile]:
    stream.seek(0)
    if stream.read(2) != b"PK":
        raise Refusal(f"{_NOT_A_TABLE} A scenario, a map or a backup is opened another way.")
    try:
        with ZipFile(stream) as file:
            yield file
    except (
        BadZipFile,
        EOFError,
        OSError,
        zlib.error,
        struct.error,
        NotImplementedError,
        ValueError,
    ):
        raise _damaged("it is cut short, or some of its bytes have changed") from None


def _parts_of(file: ZipFile, packed: int) -> dict[str, ZipInfo]:
    """Returns the ZIP's members after checking their declared sizes, which bound all reads."""
    every = file.infolist()
    if len(every) > MAX_PARTS:
        raise Refusal(f"A table's file has at most {MAX_PARTS:,} parts.")
    size = sum(part.file_size for part in every)
    if size > MAX_COMPRESSION_RATIO * packed + FREE_BYTES:
        raise Refusal(
            f"The file would unpack to {size // 10**6:,} MB, more than any table its size."
        )
    if any(
        part.flag_bits & 1 or part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in every
    ):
        raise Refusal("The file has been packed again with a password, or with an unusual method.")
    # Unzipping and zipping again usually puts everything inside one folder.
    roots = [name.removesuffix(TABLE) for name in file.namelist() if Path(name).name == TABLE]
    if len(roots) != 1:
        raise Refusal(f"{_NOT_A_TABLE} It must hold one {TABLE}.")
    return {part.filename.removeprefix(roots[0]): part for part in every}


def _read(file: ZipFile, part: ZipInfo, most: int) -> bytes:
    if part.file_size > most:
        raise Refusal(f"{part.filename[:100]} is larger than the limit of {most // 10**6} MB.")
    with file.open(part) as stream:
        return stream.read(part.file_size + 1)


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # a state that was edited by hand can raise anything in the rules
        if isinstance(error, msgspec.ValidationError) and "unknown field" in str(error):
            raise Refusal(f"{_NEWER} ({str(error)[:120]})") from None
        raise _damaged(f"{what} cannot be read ({str(error)[:120]})") from None


def _contents(file: ZipFile, parts: dict[str, ZipInfo]) -> Manifest:
    data = _read(file, parts[TABLE], MAX_STATE_BYTES)
    with _reading(TABLE):
        document = msgspec.json.decode(decode_text(data), type=dict[str, Any])
    if not isinstance(written_in := document.get("hexfall_table"), int) or written_in < 1:
        raise Refusal(_NOT_A_TABLE)
    if written_in > FORMAT:
        raise Refusal(_NEWER)
    with _reading(TABLE):
        return msgspec.convert(document, Manifest)


def _require_known_game(state: Row) -> None:
    if (ruleset := str(state.get("ruleset"))) not in GAMES:
        raise Refusal(f'This table plays "{ruleset[:100]}", which this Hexfall does not.')


def _table(state: Row) -> AnyTable:
    with _reading("the table"):
        # Rebuild it twice, because a default may be a value that cannot be read back.
        table = rebuild_table(as_json(rebuild_table(state)))
        if not 0 <= table.seq < 2**31:
            raise ValueError("its count of entries is wrong")
        for seat in (None, *table.seats):
            SeatView.of(table, seat)
        _require_earlier(table.history, table.seq + 1)
    return table


def _require_earlier(history: UndoHeads, seq: int) -> None:
    """Refuses undo links that do not point to earlier entries, so that undo always ends."""
    if not all(each is None or 1 <= each < seq for each in (history.done, history.undone)):
        raise ValueError("its undo points at no earlier entry")


def _lines(file: ZipFile, part: ZipInfo) -> Iterator[bytes]:
    with io.TextIOWrapper(file.open(part), "utf-8-sig") as stream:
        lines = iter(lambda: stream.readline(MAX_ENTRY_BYTES), "")
        yield from (line.encode() for line in lines if line.strip())


def _entries(lines: Iterable[bytes], table: AnyTable) -> Iterator[tuple[Row, int]]:
    gm, decode, seq = SeatView.of(table, None), msgspec.json.Decoder(JournalLine).decode, 0
    for seq, line in enumerate(lines, 1):
        with _reading(f"entry {seq} of the journal"):
            dated = decode(line)
            if dated.entry.seq != seq or not all(each.path for each in dated.entry.changes):
                raise ValueError("it is out of place")
            _require_earlier(dated.entry.history, seq)
            gm.read([dated.entry])
            row = {
                "seq": seq,
                "at": dated.at,
                "entry": stored_entry(msgspec.json.encode(dated.entry)),
            }
        yield row, len(line)
    if seq != table.seq:
        raise _damaged(f"its journal should have {table.seq} entries, and has {seq}")


def _pictures(file: ZipFile, found: dict[str, ZipInfo]) -> Iterator[tuple[Row, int]]:
    for picture_id, part in found.items():
        data, made = _read(file, part, MAX_PICTURE_BYTES), io.BytesIO()
        try:
            with Image.open(io.BytesIO(data), formats=["WEBP"]) as picture:
                if max(picture.size) > MAX_SIDE:
                    raise Image.DecompressionBombError
                bare = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
        except Image.DecompressionBombError:
            raise _damaged(f"the picture {picture_id} is over {MAX_SIDE} pixels a side") from None
        except map_tiles.UNREADABLE:
            raise _damaged(f"the picture {picture_id} is not a whole WebP picture") from None
        bare.info.clear()
        bare.save(made, "WEBP", quality=90, method=2)
        yield {"id": picture_id, "data": made.getvalue()}, made.tell()


def _pages(file: ZipFile, parts: dict[str, ZipInfo], expected: int) -> Iterator[tuple[Row, int]]:
    part, ids = parts.get(notebook_files.PAGES), set[str]()
    for number, line in enumerate(_lines(file, part) if part else (), 1):
        with _reading(f"page {number}"):
            whole = msgspec.json.decode(line, type=WholePage)
            if whole.page.id in ids:
                raise ValueError("it is there twice")
        ids.add(whole.page.id)
        yield notebooks.page_row(whole), len(line)
    if len(ids) != expected:
        raise _damaged(f"it should have {expected} pages, and has {len(ids)}")


def _page_pictures(
    file: ZipFile, parts: dict[str, ZipInfo], expected: int
) -> Iterator[tuple[Row, int]]:
    found = list(filter(None, map(notebook_files.PICTURE_NAME.fullmatch, parts)))
    if len(found) != expected:
        raise _damaged(f"its pages should have {expected} pictures, and have {len(found)}")
    for named in found:
        data = _read(file, parts[named[0]], notebook_files.MAX_PICTURE_BYTES)
        with _reading(f"the picture {named[1]}"):
            notebook_files.check_picture(data)
        yield notebooks.picture_row(named[1], data), len(data)


def _insert(store: Store, table_id: str, into: sa.Table, rows: Iterable[tuple[Row, int]]) -> None:
    """Inserts rows in batches of limited size, so that each transaction is short."""
    batch: list[Row] = []
    size = 0

    def flush() -> None:
        with store.engine.begin() as connection:
            connection.execute(into.insert(), batch)

    for row, more in rows:
        batch.append(row | {"table_id": table_id})
        if (size := size + more) >= BYTES_AT_ONCE:
            flush()
            batch, size = [], 0
    if batch:
        flush()
