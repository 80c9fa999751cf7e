"""A player who can see none of the map is told why."""

import math

from playwright.sync_api import expect

from tests.browser.fights import ALLEY
from tests.browser.seat import PHONE
from tests.server.client import api, eventually, key_from


def under(fog, tokens):
    return ALLEY | {"map": ALLEY["map"] | {"fog": fog}, "tokens": tokens}


def test_a_player_and_a_spectator_with_no_eyes_on_the_map(server, visit):
    keys = server.new_table(under("sight", ALLEY["tokens"][1:]))
    invitation = key_from(api(server, "invitation", keys["gm"], {}))
    links = {
        "gm": keys["gm"],
        "ana": key_from(api(server, "join", invitation, {"name": "Ana", "seat": None})),
        "watcher": key_from(api(server, "spectator-link", keys["gm"], {})),
    }
    gm, watcher = (visit(f"{server.url}/join#{links[who]}") for who in ("gm", "watcher"))
    ana = visit(f"{server.url}/join#{links['ana']}", **PHONE)
    expect(ana.card("In the dark")).to_contain_text("you have nobody on this map")
    expect(watcher.card("In the dark")).to_contain_text("what the players' characters see")
    ana.check_access()

    gm.click("villain")
    expect(gm.card("In the dark")).to_have_count(0)
    gm.card("Details").get_by_role("combobox", name="Player").select_option(label="Ana")
    for seat in (ana, watcher):
        seat.sees("villain", (1, 0))
        expect(seat.card("In the dark")).to_have_count(0)


def test_a_map_that_the_gm_has_not_uncovered(sit):
    _, ana = sit(under("brush", ALLEY["tokens"]), "ana")
    expect(ana.card("In the dark")).to_contain_text("The GM has not uncovered")
    ana.drag("hero", (-2, 0))
    ana.sees("hero", (-2, 0))


def test_a_phone_that_is_handed_a_character_goes_to_them(server, visit):
    far_off = ALLEY["tokens"][1] | {"at": [20, 0]}
    keys = server.new_table({"map": {"radius": 30, "fog": "sight"}, "tokens": [far_off]})
    invitation = key_from(api(server, "invitation", keys["gm"], {}))
    key = key_from(api(server, "join", invitation, {"name": "Ana", "seat": None}))
    gm, ana = visit(f"{server.url}/join#{keys['gm']}"), visit(f"{server.url}/join#{key}", **PHONE)
    expect(ana.card("In the dark")).to_be_visible()

    gm.click("villain")
    gm.select("Player", "Ana")
    expect(ana.token("villain")).to_be_in_viewport(ratio=1)
    eventually(lambda: math.dist(ana.pixel((0, 0)), ana.pixel((1, 0))) > 33)
    expect(ana.token("villain")).to_be_in_viewport(ratio=1)
