"""Who gets in, and with which link."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.server.playing import PATIENCE, YARD, Refused, api, key_from, opens

ELSEWHERE = "http://elsewhere.example"


@pytest.fixture
def invitation(server):
    """To a table where nobody has sat down yet."""
    gm = key_from(api(server, "tables/from-file", server.host_key, YARD))
    return key_from(api(server, "invitation", gm))


def test_only_the_key_of_a_seat_opens_the_socket(server, table, connect):
    wrong = ["", "guess", table.keys["gm"][:-1], None, 7, ["x"], "\ud800"]
    for key in [*wrong, server.host_key, table.invitation]:
        with pytest.raises(Refused, match="does not open a seat"):
            connect(server, key)


def test_a_client_that_cannot_use_websockets_can_poll(server, table, connect):
    connect(server, table.keys["ann"], transport="polling").do("chat", text="Hello")
    assert table.gm.lines[-1] == "Hello"


def test_each_route_takes_only_its_own_kind_of_key(server, table):
    keys = table.keys | {"host": server.host_key, "invitation": table.invitation}
    routes = {
        "tables": ("host", {"encounter": "street"}),
        "tables/from-file": ("host", YARD),
        f"tables/{table.id}/gm-link": ("host", None),
        "invitation": ("gm", None),
        "seat-link": ("gm", {"seat": "ann"}),
        "join": ("invitation", {"name": "Cy"}),
    }
    for path, (allowed, body) in routes.items():
        got = {who: api(server, path, key, body).status_code for who, key in keys.items()}
        assert got == dict.fromkeys(keys, 403) | {allowed: 201}, path
        assert api(server, path, "guess", body).status_code == 401
        assert requests.post(f"{server.url}/api/{path}", json=body).status_code == 401


@pytest.mark.parametrize("route", ["close-invitation", "renew-gm-link", "remove-player"])
def test_only_the_gm_stops_a_link(server, table, route):
    for key in (server.host_key, table.invitation, table.keys["ben"]):
        assert api(server, route, key, {"seat": "ann"}).status_code == 403
    assert all(opens(server, key).ok for key in (table.invitation, *table.keys.values()))


@pytest.mark.parametrize(("seat", "route"), [("ann", "seat-link"), ("gm", "renew-gm-link")])
def test_renewing_stops_one_seats_links_and_sockets(server, table, sit, connect, seat, route):
    other = sit(YARD)
    new = key_from(api(server, route, table.keys["gm"], {"seat": seat, "renew": True}))
    assert getattr(table, seat).shown_out.wait(PATIENCE)
    assert opens(server, table.keys[seat]).status_code == 401
    connect(server, new).do("chat", text="Back again")
    assert table.ben.lines[-1] == "Back again"
    getattr(other, seat).do("chat", text="Undisturbed")
    assert opens(server, other.keys[seat]).ok


def test_a_closed_invitation_lets_nobody_else_in(server, table):
    assert api(server, "close-invitation", table.keys["gm"]).ok
    assert api(server, "join", table.invitation, {"name": "Cy"}).status_code == 401
    assert all(opens(server, key).ok for key in table.keys.values())


def test_a_removed_player_cannot_return_and_their_hero_is_free(server, table):
    assert api(server, "remove-player", table.keys["gm"], {"seat": "ann"}).ok
    assert table.ann.shown_out.wait(PATIENCE)
    assert [opens(server, key).status_code for key in (table.keys["ann"], table.invitation)] == [
        401,
        401,
    ]
    assert table.ben.lines[-1] == "Ann leaves the table."
    assert table.ben.state == table.snapshot_from_disk("ben")["state"]
    invitation = key_from(api(server, "invitation", table.keys["gm"]))
    assert [hero["name"] for hero in opens(server, invitation).json()["heroes"]] == ["Ace"]
    again = api(server, "remove-player", table.keys["gm"], {"seat": "ann"})
    assert again.json() == {"error": 'Nobody has the seat "ann".'}
    assert opens(server, invitation).ok


def test_only_the_host_sees_the_list_of_tables(server, table):
    assert table.id in [each["id"] for each in opens(server, server.host_key).json()["tables"]]
    assert opens(server, table.keys["gm"]).json() == {"type": "seat", "table": table.id}
    assert opens(server, "guess").status_code == 401


def test_other_origins_are_refused(server, table, connect):
    polling = f"{server.url}/socket.io/?EIO=4&transport=polling"
    for origin, over_http, on_socket in ((server.url, 201, 200), (ELSEWHERE, 403, 400)):
        headers = {"Origin": origin}
        assert api(server, "invitation", table.keys["gm"], headers=headers).status_code == over_http
        assert requests.get(polling, headers=headers).status_code == on_socket
    with pytest.raises(Refused):
        connect(server, table.keys["gm"], websocket_extra_options={"origin": ELSEWHERE})


def test_no_key_is_stored_or_logged(server, table):
    stored = b"".join(file.read_bytes() for file in (*server.data.iterdir(), server.errors))
    assert table.id.encode() in stored
    for key in (server.host_key, table.invitation, *table.keys.values()):
        assert len(key) >= 32
        assert key.encode() not in stored


def test_a_link_shown_again_is_a_new_key_and_the_old_one_still_works(server, table, connect):
    gm = key_from(api(server, f"tables/{table.id}/gm-link", server.host_key))
    ann = key_from(api(server, "seat-link", gm, {"seat": "ann"}))
    assert not {gm, ann} & set(table.keys.values())
    assert connect(server, gm).view() == table.open("gm").view()
    assert connect(server, ann).view() == table.open("ann").view()


def test_joining_takes_a_free_hero(server, invitation, connect):
    assert [hero["name"] for hero in opens(server, invitation).json()["heroes"]] == ["Ace", "Bolt"]
    key = key_from(api(server, "join", invitation, {"name": " Zoë ", "seat": "ben"}))
    assert connect(server, key).state["seats"] == {"ben": {"name": "Zoë"}}
    assert [hero["name"] for hero in opens(server, invitation).json()["heroes"]] == ["Ace"]


def test_someone_with_no_hero_can_be_given_one(server, table, connect):
    guest = connect(server, key_from(api(server, "join", table.invitation, {"name": "Cy"})))
    assert "not yours" in guest.refused("move", by="brute", to=[3, 0])
    table.gm.do("set", target="brute", owner=guest.state["seat"])
    guest.do("move", by="brute", to=[3, 0])


def test_of_those_who_race_for_a_hero_one_wins(server, invitation):
    def join(name):
        return api(server, "join", invitation, {"name": name, "seat": "ann"})

    with ThreadPoolExecutor(4) as pool:
        answers = sorted(pool.map(join, "ABCD"), key=lambda answer: answer.status_code)
    assert [answer.status_code for answer in answers] == [201, 400, 400, 400]
    assert "not free" in answers[-1].json()["error"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "not JSON"),
        (b"\xff", "not JSON"),
        (b'{"name": "\\ud800"}', "not JSON"),
        (b"[" * 5000, "not JSON"),
        (b'{"name": "  "}', "name"),
        (b'{"name": "A", "seat": "brute"}', "not free"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_wrong_request_names_its_cause(server, invitation, body, cause):
    answer = api(server, "join", invitation, data=body)
    assert answer.status_code == 400
    assert cause in answer.json()["error"]
