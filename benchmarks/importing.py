"""Import time and memory, at the size of a large real character and at ten times that."""

import base64
import random
import sys
import tracemalloc
from collections.abc import Callable
from statistics import median
from time import perf_counter

from hexfall.importers.characters import read_character

LARGE_BYTES = 200_000
TIMES = 10
TARGET = 13
ROUNDS = 7

# Hero Designer writes these on everything.
_USUAL = (
    'MULTIPLIER="1.0" GRAPHIC="Burst" COLOR="255 255 255" SFX="Default" SHOW_ACTIVE_COST="Yes" '
    'INCLUDE_NOTES_IN_PRINTOUT="Yes"'
)
_GROUP = f"""
<MULTIPOWER XMLID="GENERIC_OBJECT" ID="#" BASECOST="90.0" NAME="Arsenal #" {_USUAL}>
  <MODIFIER XMLID="FOCUS" BASECOST="-1.0" ALIAS="Focus" OPTIONID="OAF" {_USUAL}/>
</MULTIPOWER>
<POWER XMLID="ENERGYBLAST" PARENTID="#" LEVELS="9" NAME="Blast #" INPUT="ED" {_USUAL}>
  <ADDER XMLID="PLUSONEHALFDIE" BASECOST="3.0" {_USUAL}/>
  <MODIFIER XMLID="AOE" BASECOST="1.0" OPTIONID="RADIUS" {_USUAL}/>
</POWER>
<POWER XMLID="FORCEFIELD" PARENTID="#" PDLEVELS="9" EDLEVELS="9" NAME="Shield #" {_USUAL}/>
<POWER XMLID="HEALING" PARENTID="#" LEVELS="3" NAME="Salve #" {_USUAL}/>
<SKILL XMLID="COMBAT_LEVELS" LEVELS="1" OPTIONID="SINGLE" OPTION_ALIAS="Blast #" {_USUAL}/>
<SKILL XMLID="KNOWLEDGE_SKILL" ALIAS="KS" INPUT="Subject #" CHARACTERISTIC="INT" {_USUAL}/>
"""


def _file(body: str) -> bytes:
    return f"<CHARACTER><CHARACTERISTICS/>{body}</CHARACTER>".encode("utf-16")


def of_powers(size: int) -> bytes:
    groups = range(size // 2 // len(_GROUP) + 1)
    return _file(f"<POWERS>{''.join(_GROUP.replace('#', str(n)) for n in groups)}</POWERS>")


def of_portrait(size: int) -> bytes:
    picture = random.Random(0).randbytes(size * 3 // 8)
    return _file(f"<IMAGE>{base64.encodebytes(picture).decode()}</IMAGE>")


def milliseconds(data: bytes) -> float:
    start = perf_counter()
    read_character(data)
    return 1000 * (perf_counter() - start)


def peak_megabytes(data: bytes) -> float:
    tracemalloc.start()
    try:
        read_character(data)
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def _medians(measure: Callable[[bytes], float], files: list[bytes], rounds: int) -> list[float]:
    """They take turns, so that noise on the machine falls on each."""
    taken = [[measure(data) for data in files] for _ in range(rounds)]
    return [median(each) for each in zip(*taken, strict=True)]


def main() -> int:
    missed = False
    print(f"{'Importing':<50}{'2 MB':>7}{'200 kB':>10}{'ratio':>7}{'target':>8}")
    for what, make in (("Powers", of_powers), ("A portrait", of_portrait)):
        files = [make(TIMES * LARGE_BYTES), make(LARGE_BYTES)]
        for unit, measure, rounds in (("ms", milliseconds, ROUNDS), ("peak MB", peak_megabytes, 1)):
            larger, large = _medians(measure, files, rounds)
            over = larger / large > TARGET
            missed |= over
            figures = f"{larger:7.2f}{large:10.2f}{larger / large:7.2f}{TARGET:8g}"
            print(f"{f'{what}, {unit}':<50}{figures}  {'MISSED' if over else 'ok'}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
