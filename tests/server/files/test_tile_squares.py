"""Under fog, a browser can ask for only some squares of its tiles, and never gets more by it."""

import base64

import numpy as np

from tests.importers.map_files import quarters
from tests.server.client import api
from tests.server.files.test_map_files import GREEN, HALVES, pixels, play_on, tile

EVERY = [0, 255] * 16 + [0, 16]


def ask(table, seat, picture, runs_by_tile, level=0, **query):
    tiles = [
        {"column": column, "row": row, "runs": base64.b64encode(bytes(runs)).decode()}
        for (column, row), runs in runs_by_tile.items()
    ]
    route, body = f"tiles/{picture}/squares", {"level": level, "tiles": tiles}
    return api(table.server, route, table.keys[seat], body, params=query)


def test_squares_of_several_tiles_come_in_order(table):
    picture = play_on(table, HALVES)
    # The second tile is cut short by the picture's edges.
    runs = {(0, 0): [255, 0] * 9 + [54, 10, 54, 10], (1, 1): [64, 36]}
    sent = pixels(ask(table, "ann", picture, runs))
    whole = np.array(quarters().convert("RGBA"), int)
    assert sent.shape == (8 * (4 + 3), 512, 4)
    assert abs(sent[8:24, 360:440] - whole[288:304, 360:440]).mean() < 10
    assert abs(sent[40:48, :288] - whole[520:528, 512:]).mean() < 10


def test_squares_show_what_the_masked_tile_does_and_no_more(table):
    picture = play_on(table, HALVES)
    table.gm.do("place", target="ace", to=[-2, 0])
    table.gm.do("place", target="bolt", to=[2, 0])
    table.gm.do("fog", mode="sight")
    masked = pixels(tile(table, "ann", picture))
    is_opaque = masked[..., 3] == 255
    assert 0 < is_opaque.mean() < 1

    def has_green(image):
        return (abs(image[..., :3] - GREEN).max(-1) < 30).any()

    assert has_green(pixels(ask(table, "ben", picture, {(0, 0): EVERY})))
    for seat, query in (("ann", {}), ("ann", {"as": "ben"}), ("gm", {"as": "ann"})):
        sent = pixels(ask(table, seat, picture, {(0, 0): EVERY}, **query))
        assert abs(sent[8:-8] - masked)[is_opaque].mean() < 2 and not has_green(sent)
        assert not has_green(pixels(ask(table, seat, picture, {(0, 0): EVERY}, 1, **query)))
    assert not pixels(ask(table, "ann", picture, {(1, 0): EVERY}))[..., :3].any()


def test_wrong_squares_are_refused(table):
    picture = play_on(table, HALVES)
    for runs in ([], [5], [5, 0], [*EVERY, 0, 1]):
        assert "4096 squares" in ask(table, "ann", picture, {(0, 0): runs}).json()["error"]
    assert ask(table, "ann", picture, {(2, 0): [0, 1]}).status_code == 404
    assert ask(table, "ann", picture, {(0, 0): [0, 1]}, level=9999).status_code == 404
    for count in (0, 17):
        assert ask(table, "ann", picture, {(n, 0): [0, 1] for n in range(count)}).status_code == 400
