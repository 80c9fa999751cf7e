"""Import time and memory, at the size of a large real file and at ten times that."""

import base64
import gc
import io
import json
import math
import random
import sys
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from urllib.request import Request, urlopen

from PIL import Image

from benchmarks import maps
from benchmarks.clients import Client, hexfall, keys_to, table_of
from hexfall.importers.characters import read_character
from hexfall.importers.maps.jobs import MapUpload, final_result, import_map
from hexfall.store.store import Store

LARGE_BYTES = 200_000
LARGE_WALLS = 480
"""The segments, doors and windows of the real map that has the most."""
LARGE_PIXELS = 2_100_000
MAX_WAIT = 0.1
"""Of another table, as a share of the time that an import takes."""
TIMES = 10
TARGET = 13
ROUNDS = 5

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


def of_walls(count: int, pixels: int = 0) -> bytes:
    """Universal VTT: square rooms, each with a door, and with ends that all need welding."""
    chance, side = random.Random(0), math.ceil(math.sqrt(count / 4))

    def line(x: int, y: int, *corners: float) -> list[dict[str, float]]:
        a, b, c, d = (at + chance.uniform(-0.04, 0.04) for at in corners)
        return [{"x": 4 * x + a, "y": 4 * y + b}, {"x": 4 * x + c, "y": 4 * y + d}]

    rooms = [divmod(number, side) for number in range(count // 4)]
    walls = ((0, 0, 4, 0), (0, 0, 0, 1), (0, 2, 0, 4))
    picture = io.BytesIO()
    if across := math.isqrt(pixels):
        grain = Image.frombytes("RGB", (across // 8,) * 2, chance.randbytes(3 * (across // 8) ** 2))
        grain.resize((across, across)).save(picture, "JPEG")
    document = {
        "format": 0.3,
        "resolution": {"map_size": {"x": 4 * side, "y": 4 * side}},
        "line_of_sight": [line(*room, *wall) for room in rooms for wall in walls],
        "portals": [{"bounds": line(*room, 0, 1, 0, 2), "closed": True} for room in rooms],
        "image": base64.b64encode(picture.getvalue()).decode(),
    }
    return json.dumps(document).encode()


def read_map(data: bytes) -> object:
    return final_result(import_map(MapUpload(data)))


Reader = Callable[[bytes], object]
KINDS: tuple[tuple[str, Reader, Callable[[int], bytes], int], ...] = (
    ("A character's powers", read_character, of_powers, LARGE_BYTES),
    ("A character's portrait", read_character, of_portrait, LARGE_BYTES),
    ("A map's walls", read_map, of_walls, LARGE_WALLS),
    ("A map's picture", read_map, lambda pixels: of_walls(4, pixels), LARGE_PIXELS),
)


def milliseconds(read: Reader, data: bytes) -> float:
    gc.disable()  # as it is in the process that reads a file
    start = perf_counter()
    read(data)
    took = perf_counter() - start
    gc.enable()
    return 1000 * took


def peak_megabytes(read: Reader, data: bytes) -> float:
    tracemalloc.start()
    try:
        read(data)
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def longest_wait(data: bytes) -> tuple[float, float]:
    """The slowest move at one table while another imports this, and the import, in ms."""
    street = maps.street()
    hero = street["tokens"][0]
    with TemporaryDirectory() as folder, hexfall(folder) as server, ThreadPoolExecutor(1) as pool:
        store = Store(Path(folder))
        importer, player = (keys_to(store, table_of(street))[-1] for _ in range(2))
        watching, mover = Client(server.address, importer), Client(server.address, player)
        upload = Request(f"http://{server.address}/api/maps", data)
        upload.add_header("Authorization", f"Bearer {importer}")
        places, longest = cycle(([hero["at"][0] - 1, hero["at"][1]], hero["at"])), 0.0
        start, importing = perf_counter(), pool.submit(lambda: urlopen(upload).read())
        while not importing.done():
            sent = perf_counter()
            mover.send({"do": "place", "target": hero["id"], "to": next(places)})
            mover.await_answer()
            longest = max(longest, perf_counter() - sent)
            sleep(0.005)
        importing.result()
        watching.await_update()
        return 1000 * longest, 1000 * (perf_counter() - start)


def _is_missed(title: str, figure: float, baseline: float, target: float) -> bool:
    over = figure / baseline > target
    figures = f"{figure:8.1f}{baseline:9.1f}{figure / baseline:7.2f}{target:8g}"
    print(f"{title:<50}{figures}  {'MISSED' if over else 'ok'}", flush=True)
    return over


def main() -> int:
    missed = False
    print(f"{'Importing':<50}{f'× {TIMES}':>8}{'large':>9}{'ratio':>7}{'target':>8}")
    for what, read, make, size in KINDS:
        files = [make(TIMES * size), make(size)]
        for unit, measure, rounds in (("ms", milliseconds, ROUNDS), ("peak MB", peak_megabytes, 1)):
            # They take turns, so that noise on the machine falls on each.
            taken = [[measure(read, data) for data in files] for _ in range(rounds)]
            larger, large = (median(each) for each in zip(*taken, strict=True))
            missed |= _is_missed(f"{what}, {unit}", larger, large, TARGET)
    wait, whole = longest_wait(of_walls(TIMES * LARGE_WALLS, TIMES * LARGE_PIXELS))
    missed |= _is_missed("Another table's slowest move / the import, ms", wait, whole, MAX_WAIT)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
