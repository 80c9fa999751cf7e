"""Who gets in, and with which link."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest
import requests
from ifaddr import IP, Adapter

from hexfall.store.database import FILE_NAME
from hexfall.store.keys import STARTUP_KEY_SECONDS, Access
from hexfall.store.store import Store
from hexfall.web.addresses import ServerAddresses, network_addresses, server_addresses
from tests.server.client import TIMEOUT_SECONDS, YARD, Refused, api, key_from, opens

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


@pytest.mark.parametrize(("seat", "route"), [("ann", "seat-link"), ("gm", "renew-gm-link")])
def test_renewing_stops_one_seats_links_and_sockets(server, table, sit, connect, seat, route):
    other = sit(YARD)
    new = key_from(api(server, route, table.keys["gm"], {"seat": seat, "renew": True}))
    assert getattr(table, seat).shown_out.wait(TIMEOUT_SECONDS)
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
    assert table.ann.shown_out.wait(TIMEOUT_SECONDS)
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


def test_spectators_share_a_link_that_can_be_renewed_and_stopped(server, table, connect):
    def link(**body):
        return key_from(api(server, "spectator-link", table.keys["gm"], body))

    first, second = link(), link()
    early = connect(server, first)
    table.ann.do("move", by="ace", to=[1, 0])
    assert early.token("ace")["at"] == connect(server, second).token("ace")["at"] == [1, 0]
    assert "only watch" in table.gm.refused("hand_over", target="ace", seat="spectators")
    late = connect(server, renewed := link(renew=True))
    assert early.shown_out.wait(TIMEOUT_SECONDS)
    assert [opens(server, key).ok for key in (first, second, renewed)] == [False, False, True]
    assert api(server, "stop-spectators", table.keys["gm"]).ok
    assert late.shown_out.wait(TIMEOUT_SECONDS)
    assert table.gm.state["seats"].keys() == {"ann", "ben"}
    assert [opens(server, key).ok for key in (link(), renewed, table.invitation)] == [
        True,
        False,
        True,
    ]


def test_the_printed_link_lapses_and_a_browsers_own_key_does_not(tmp_path, monkeypatch):
    keys = Store(tmp_path).keys
    printed, kept = keys.issue_startup_key(), keys.issue(Access("host"))
    started = time.time()
    for hours, working in ((23, {printed, kept}), (25, {kept})):
        monkeypatch.setattr(time, "time", lambda hours=hours: started + hours * 3600)
        assert keys.working([printed, kept]) == working
        assert bool(keys.find(printed)) == (printed in working)


def test_it_is_a_lapsing_link_that_the_server_prints(server, monkeypatch):
    traded = key_from(api(server, "host-key", server.host_key))
    keys, later = Store(server.data).keys, time.time() + STARTUP_KEY_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    assert keys.working([server.host_key, traded]) == {traded}


def test_a_gm_on_this_machine_learns_where_the_server_listens(server, table):
    reach = api(server, "reach", table.keys["gm"], method="GET").json()
    assert (reach["is_open"], reach["port"]) == (False, int(server.port))
    assert server_addresses("0.0.0.0", 80) == ServerAddresses(True, 80, reach["addresses"])
    assert server_addresses("10.1.2.3", 80) == ServerAddresses(True, 80, ["10.1.2.3"])


def test_the_address_that_friends_are_likeliest_to_reach_comes_first():
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "tailscale0": "100.70.1.2",
        "eth1": "169.254.3.4",
        "tun0": "10.8.0.2",
        "eth0": ("fe80::1", 0, 0),
        "wlan0": "192.168.1.20",
    }
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in found.items()]
    assert network_addresses(adapters) == ["192.168.1.20", "10.8.0.2", "100.70.1.2", "172.17.0.1"]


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


def test_no_key_is_stored_or_logged_even_when_things_go_wrong(doomed, connect):
    server, gm = doomed.server, doomed.keys["gm"]
    made = [
        key_from(api(server, "host-key", server.host_key)),
        key_from(api(server, "spectator-link", gm, {})),
        key_from(api(server, "seat-link", gm, {"seat": "ann", "renew": True})),
    ]
    every = [server.host_key, doomed.invitation, *doomed.keys.values(), *made]
    for key in every:
        api(server, f"nowhere/{key}?key={key}", key)
        api(server, "join", key, data="{")
        api(server, "key", key, method="GET", headers={"Origin": ELSEWHERE})
        requests.get(f"{server.url}/socket.io/?EIO=4&transport=polling&key={key}")
        with suppress(Refused):
            connect(server, key).call_with_text("{")
    with closing(sqlite3.connect(server.data / FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert api(server, "invitation", gm).status_code == 503
    server.process.terminate()
    printed_later = server.process.stdout.read().encode()
    files = (*filter(Path.is_file, server.data.iterdir()), server.errors)
    stored = printed_later + b"".join(file.read_bytes() for file in files)
    assert doomed.id.encode() in stored and server.errors.read_text(encoding="utf-8")
    for key in every:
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
    seats = connect(server, key).state["seats"]
    assert {seat: each["name"] for seat, each in seats.items()} == {"ben": "Zoë"}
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
        (b'{"name": "  "}', "Name cannot be empty"),
        (b'{"name": "A", "seat": "brute"}', "not free"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_wrong_request_names_its_cause(server, invitation, body, cause):
    answer = api(server, "join", invitation, data=body)
    assert answer.status_code == 400
    assert cause in answer.json()["error"]
