"""A player with only the invitation gets their seat back, and only when the GM says so."""

import pytest

from hexfall.store.seat_requests import MAX_PER_SEAT, MAX_PER_TABLE
from tests.server.client import YARD, Refused, Table, api, eventually, key_from, opens
from tests.server.routes import ANYBODY, ROUTES
from tests.server_process import Server, altered


def ask(table, seat="ann"):
    return api(table.server, "seat-requests", table.invitation, {"seat": seat})


def waiting(table):
    return api(table.server, "seat-requests", table.keys["gm"], method="GET").json()


def answer(table, request, let_in):
    given = {"id": request["id"], "let_in": let_in}
    return api(table.server, "seat-requests/answer", table.keys["gm"], given)


def test_the_gms_click_gives_the_seat_to_that_request_alone(server, table, sit, connect):
    assert opens(server, table.invitation).json()["players"] == {"ann": "Ann", "ben": "Ben"}
    impostor, ann = key_from(ask(table)), key_from(ask(table))
    assert len(table.gm.received("seat_requests")) == 2 and not table.ben.received("seat_requests")
    theirs, hers = waiting(table)
    assert opens(server, ann).json() == {
        "type": "returning",
        "code": hers["code"],
        "is_refused": False,
    }
    assert not answer(sit(YARD), hers, True).ok  # another table's GM
    with pytest.raises(Refused):
        connect(server, ann)

    assert answer(table, hers, True).ok and waiting(table) == [theirs]
    connect(server, ann).do("move", by="ace", to=[1, 0])
    table.ann.do("chat", text="My other device still works")

    assert answer(table, theirs, False).ok and opens(server, impostor).json()["is_refused"]
    assert not answer(table, theirs, True).ok and not waiting(table)
    with pytest.raises(Refused):
        connect(server, impostor)


def test_a_request_opens_no_route(server, table):
    refused, pending = key_from(ask(table)), key_from(ask(table))
    answer(table, waiting(table)[0], False)
    for name, route in ROUTES.items():
        method, path = name.split()
        if route.who != ANYBODY and path != "/api/key":
            path = "/".join("0" if "<" in part else part for part in path.split("/")[2:])
            for key in (refused, pending):
                assert api(server, path, key, method=method).status_code == 403, name


def test_only_a_players_seat_can_be_asked_for(server, table):
    api(server, "spectator-link", table.keys["gm"], {})
    assert "spectators" not in opens(server, table.invitation).json()["players"]
    for seat in ("spectators", "gm", "nobody", None):
        assert ask(table, seat).status_code == 400
    assert not waiting(table)


@pytest.fixture
def generous_server(tmp_path):
    """Its invitations may make more requests in a moment than any table of people would."""
    quota = "from hexfall.web.routes.http_quota import MAX_REQUESTS; MAX_REQUESTS['joins'] = 100"
    with Server(tmp_path, command=altered(quota)) as server:
        yield server


def test_requests_are_bounded_even_when_refused_and_then_expire(generous_server):
    server, seats = generous_server, [f"p{number}" for number in range(MAX_PER_TABLE)]
    tokens = [{"id": seat, "at": [n, 0], "owner": seat} for n, seat in enumerate(seats)]
    table = Table(server, YARD | {"tokens": tokens}, connect=lambda *_: None)
    first = [key_from(ask(table, "p0")) for _ in range(MAX_PER_SEAT)]
    for request in waiting(table):
        answer(table, request, False)
    assert "too often" in ask(table, "p0").json()["error"]
    assert sum(ask(table, seat).ok for seat in seats[1:]) == MAX_PER_TABLE - MAX_PER_SEAT

    late = waiting(table)[0]
    with server.database() as database:
        expire = "UPDATE keys SET expires = 1 WHERE table_id = ? AND expires IS NOT NULL"
        database.execute(expire, [table.id])
    assert not waiting(table) and opens(server, first[0]).status_code == 401
    assert "expired" in answer(table, late, True).json()["error"]
    assert ask(table, "p0").ok


@pytest.mark.parametrize("route", ["close-invitation", "remove-player"])
def test_closing_the_invitation_or_removing_the_player_ends_a_request(server, table, route):
    key, [request] = key_from(ask(table)), waiting(table)
    assert api(server, route, table.keys["gm"], {"seat": "ann"}).ok
    assert not answer(table, request, True).ok and opens(server, key).status_code == 401


def test_a_request_reaches_a_gm_on_another_worker(tmp_path, postgresql, redis_server, connect):
    with (
        Server(tmp_path, postgresql, redis_server.url) as one,
        Server(tmp_path, postgresql, redis_server.url) as other,
    ):
        table = Table(one, YARD, connect)
        assert table.gm.state
        key = key_from(api(other, "seat-requests", table.invitation, {"seat": "ann"}))
        eventually(lambda: table.gm.received("seat_requests"))
        assert answer(table, waiting(table)[0], True).ok
        assert connect(other, key).state["seat"] == "ann"
        opening = api(one, "sharing/tunnel", one.host_key, {"open": True})
        assert "Several workers" in opening.json()["error"]
