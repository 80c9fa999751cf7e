"""Upgrades the state and the journal of a table that an earlier version exported."""

from collections.abc import Iterable, Iterator
from typing import IO

import msgspec

from hexfall.upgrades.format_3 import ToFormat3
from hexfall.upgrades.format_4 import ToFormat4
from hexfall.upgrades.rebuild import Json, Step, upgrade_table

STEPS: dict[int, type[Step]] = {1: ToFormat3, 2: ToFormat4}
"""By the exported format that each upgrades."""


def upgrade_export(
    step: Step, state: Json, lines: Iterable[bytes], scratch: IO[bytes]
) -> tuple[Json, Iterator[bytes]]:
    """Returns the upgraded state and lines, in order.

    The journal may be too large for memory and is read backwards, so it is kept in `scratch`.
    """

    def keep(line: bytes) -> tuple[int, int]:
        return scratch.seek(0, 2), scratch.write(line)

    def kept(place: tuple[int, int]) -> bytes:
        scratch.seek(place[0])
        return scratch.read(place[1])

    def line_of(seq: int) -> Json:
        return msgspec.json.decode(kept(old[seq - 1]), type=Json)

    old = list(map(keep, lines))
    if len(old) != state["seq"]:
        raise ValueError(f"its journal should have {state['seq']} entries, and has {len(old)}")
    latest, entries = upgrade_table(step, state, len(old), lambda seq: line_of(seq)["entry"])
    new = [keep(msgspec.json.encode(line_of(each["seq"]) | {"entry": each})) for each in entries]
    return latest, map(kept, reversed(new))
