"""Everything that a player is sent through a fight in the fog, over the socket and over HTTP."""

import base64
import io
import json

import numpy as np
from PIL import Image, ImageDraw

from hexfall.images.map_tiles import tile_addresses
from tests.rules.engine.test_fog import KEEP
from tests.server.client import api

LEFT, TOP, PIXELS_A_HEX, SIZE = -6, -5, 50, (1100, 800)
HIT = {"to_hit": [1, 1, 1], "damage": [4] * 12, "knockback": [3, 4], "impact": [3] * 3}
ROUTES = ["key", "replay?since=0", "log?since=0&sums=1&whispers=1", "log?format=bbcode"]
FORBIDDEN = ["scenario", "export", "character?id=hush_dragon", "replay?as=ben", "encounters"]


def picture():
    """Grey, but for the floor of the vault, which is the only red in it."""
    image, made = Image.new("RGB", SIZE, "grey"), io.BytesIO()
    vault = [(-3.9, 3.35), (3.9, 8.65)]
    pixels = [((x - LEFT) * PIXELS_A_HEX, (y - TOP) * PIXELS_A_HEX) for x, y in vault]
    ImageDraw.Draw(image).rectangle(pixels, "red")
    image.save(made, "PNG")
    return base64.b64encode(made.getvalue()).decode()


def painted_keep():
    right, bottom = LEFT + SIZE[0] / PIXELS_A_HEX, TOP + SIZE[1] / PIXELS_A_HEX
    corners = {"top_left": [LEFT, TOP], "top_right": [right, TOP], "bottom_left": [LEFT, bottom]}
    placed = {"id": "art", "width": SIZE[0], "height": SIZE[1], **corners}
    notes = [{"points": [[0, 0]], "text": "Hush: a trap", "hidden": True}]
    lurker = {"id": "hush_lurker", "at": [-2, 0], "hidden": True}
    ghost = {"id": "hush_ghost", "at": [2, -2], "now": {"conditions": ["invisible"]}}
    return {
        "map": KEEP["map"] | {"picture": placed, "drawings": notes},
        "tokens": [*KEEP["tokens"], lurker, ghost],
        "pictures": {"art": picture()},
    }


def fight(table):
    """It pauses after each step."""
    gm, ann, ben = table.gm, table.ann, table.ben
    yield gm.do("add_map", from_=None, title="Hush: the sequel")
    yield gm.do("save_point", name="Hush now")
    yield gm.do("chat", text="Hush, Ben", to="ben")
    yield gm.do("door", target="hush_door", state="locked")
    yield gm.do("start_combat")
    yield ann.do("move", by="ace", to=[4, 0])
    yield ann.do("door", target="door", state="open")
    yield ann.do("aim", by="ace", target="guard", with_="blast")
    yield ann.refused("attack", by="ace", target="nobody", with_="blast")
    yield gm.do("attack", by="ace", target="guard", with_="blast", dice=HIT, prompts=False)
    yield ben.do("pass", by="bolt")
    yield gm.do("move", by="hush_dragon", to=[-1, 7], force=True)
    yield gm.do("knockback", target="hush_dragon", hexes=4, toward=[-5, 7])
    yield gm.do("place", target="hush_safe", to=[-3, 5])
    for attacker in ("hush_ghost", "hush_lurker"):
        yield gm.do("attack", by=attacker, target="ace", force=True, prompts=False)
    yield gm.do("undo")
    yield gm.do("end_combat")
    yield ann.do("route", by="ace", to=[-3, 6])


def red_in_tiles(table, seat):
    """How many red pixels the seat can fetch, and how many of any colour."""
    picture_id = table.gm.state["map"]["picture"]["id"]
    red = every = 0
    for place in tile_addresses(SIZE):
        route = f"tiles/{picture_id}/{'/'.join(map(str, place))}"
        if tile := api(table.server, route, table.keys[seat], method="GET").content:
            pixels = np.array(Image.open(io.BytesIO(tile)).convert("RGBA"), int)
            red += (pixels[..., 0] - pixels[..., 1] > 60).sum()
            every += (pixels[..., 3] > 0).sum()
    return red, every


def test_a_player_is_sent_nothing_of_the_vault(sit):
    table, fetched, areas = sit(painted_keep()), [], []
    for step, _ in enumerate(fight(table)):
        if step % 6 == 0:
            red, every = red_in_tiles(table, "ann")
            assert not red
            areas.append(every)
    assert 0 < areas[0] < areas[-1]
    for route in (*ROUTES, *FORBIDDEN):
        response = api(table.server, route, table.keys["ann"], method="GET")
        assert response.ok == (route in ROUTES), route
        fetched.append(response.text.replace("hush_dragon", "", route in FORBIDDEN))  # its echo
    everything = json.dumps([table.ann.events, table.ann.heard, table.open("ann").events, fetched])
    assert "guard" in everything
    assert "Something unseen" in everything
    assert "hush" not in everything.lower()

    # The same checks do find the vault, once it is open.
    table.gm.do("place", target="ace", to=[-1, 2])
    table.gm.do("door", target="hush_door", state="open")
    assert "hush" in json.dumps(table.ann.view()).lower()
    assert red_in_tiles(table, "ann")[0]
