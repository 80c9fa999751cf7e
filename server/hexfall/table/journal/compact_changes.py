"""Shortens the changes that fog makes with every step, before they go into the journal.

A mask's change is stored as the cells that it gained and lost, and a floor's as its new hexes.
"""

import base64
import re
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import UNSET

from hexfall.table.journal.changes import Change
from hexfall_rules.board.sight.cell_mask import BLOCK_BYTES, KEY_PATTERN

# More than the masks of the largest map, so that an imported journal cannot fill the memory.
MAX_MASK_BYTES = 100_000_000

_is_block_key = re.compile(KEY_PATTERN).match
_Bits = dict[str, int]


def compacted(changes: Iterable[Change]) -> Iterator[Change]:
    masks: dict[tuple[str, ...], tuple[_Bits, _Bits]] = {}
    for change in changes:
        path, either = change.path, change.old if change.new is UNSET else change.new
        if isinstance(either, bytes | str) and _is_block_key(path[-1]):
            gained, lost = masks.setdefault(path[:-1], ({}, {}))
            new, old = _bits(change.new), _bits(change.old)
            gained[path[-1]], lost[path[-1]] = new & ~old, old & ~new
        elif path[-1] == "hexes" and change.new and change.old:
            kept = min(len(change.new), len(change.old))
            if change.new[:kept] == change.old[:kept]:
                yield Change(path, change.new[kept:], change.old[kept:], kept, "tail")
            else:
                yield change
        else:
            yield change
    for path, (gained, lost) in masks.items():
        yield Change(path, _packed(gained), _packed(lost), form="cells")


def with_cells_changed(mask: dict[str, Any], change: Change, as_json: bool) -> dict[str, Any]:
    """Returns a mask with the cells of `change.new` added, and those of `change.old` removed."""
    mask = dict(mask)
    gained, lost = _unpacked(change.new), _unpacked(change.old)
    for key in gained | lost:
        if bits := (_bits(mask.get(key, UNSET)) | gained.get(key, 0)) & ~lost.get(key, 0):
            block = bits.to_bytes(BLOCK_BYTES)
            mask[key] = base64.b64encode(block).decode() if as_json else block
        else:
            mask.pop(key, None)
    return mask


def _bits(block: Any) -> int:
    if block is UNSET:
        return 0
    return int.from_bytes(block if isinstance(block, bytes) else base64.b64decode(block))


def _packed(blocks: _Bits) -> str:
    if not (found := {key: bits.to_bytes(BLOCK_BYTES) for key, bits in blocks.items() if bits}):
        return ""
    data = msgspec.msgpack.encode((" ".join(found), b"".join(found.values())))
    return base64.b64encode(zlib.compress(data)).decode()


def _unpacked(text: str) -> _Bits:
    if not text:
        return {}
    try:
        packed = zlib.decompressobj().decompress(base64.b64decode(text), MAX_MASK_BYTES)
    except zlib.error as error:
        raise ValueError(f"a mask cannot be read: {error}") from None
    keys, data = msgspec.msgpack.decode(packed, type=tuple[str, bytes])
    blocks = (data[at : at + BLOCK_BYTES] for at in range(0, len(data), BLOCK_BYTES))
    return dict(zip(keys.split(), map(int.from_bytes, blocks), strict=True))
