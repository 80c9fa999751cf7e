"""Over HTTP, a link that asks for too much is refused at once, and nobody else is."""

import socket
from contextlib import ExitStack

import pytest
from flask import Flask
from werkzeug.exceptions import TooManyRequests

from hexfall.store.keys import Access
from hexfall.web.rate_limit import RateLimiter
from hexfall.web.routes import http_quota
from hexfall.web.routes.http_quota import MAX_CONCURRENT_FILES, MAX_REQUESTS, SMALL_BODY, HttpQuota
from tests.server.client import TIMEOUT_SECONDS, api, eventually
from tests.server.routes import PICTURE, ROUTES

ANN, BEN = Access("player", "yard", "ann"), Access("player", "yard", "ben")
LARGE = {"method": "POST", "data": bytes(SMALL_BODY + 1)}
IN_PIECES = {"method": "POST", "headers": {"Transfer-Encoding": "chunked"}}


@pytest.mark.parametrize(
    ("access", "request_", "most"),
    [
        (ANN, {"method": "GET"}, 1000),
        (ANN, {"method": "POST"}, 100),
        (ANN, LARGE, 60),
        (ANN, IN_PIECES, 60),
        (Access("invitation", "yard"), {"method": "POST"}, 30),
        (Access("invitation", "yard"), IN_PIECES, 30),
        (Access("host"), LARGE, 600),
    ],
)
def test_each_kind_of_request_has_its_rate(monkeypatch, access, request_, most):
    now = 0
    monkeypatch.setattr(http_quota, "RateLimiter", lambda: RateLimiter(lambda: now))
    HttpQuota(site := Flask(__name__))

    def ask(who):
        with site.test_request_context(**request_):
            http_quota.spend(who)

    for _ in range(most):
        ask(access)
    with pytest.raises(TooManyRequests, match=f"allowed {most} "):
        ask(access)
    ask(BEN)
    now = 10
    ask(access)


def test_a_flood_of_joins_is_told_when_to_come_back(server, table):
    answers = (api(server, "join", table.invitation, {}) for _ in range(10 * MAX_REQUESTS["joins"]))
    refusal = next(answer for answer in answers if answer.status_code == 429)
    assert "too fast" in refusal.json()["error"] and refusal.headers["Retry-After"] == "10"
    assert api(server, "invitation", table.keys["gm"]).ok


def begin_upload(server, path, key, size):
    line = socket.create_connection(("127.0.0.1", server.port), TIMEOUT_SECONDS)
    head = (
        f"POST {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {key}\r\nContent-Length: {size}"
    )
    line.sendall(f"{head}\r\n\r\n".encode())
    return line


def test_a_seats_stalled_uploads_hold_up_only_its_own(server, table):
    def upload(seat):
        return api(server, "portraits", table.keys[seat], data=PICTURE + bytes(SMALL_BODY))

    with ExitStack() as stalled:
        for _ in range(MAX_CONCURRENT_FILES):
            stalled.enter_context(begin_upload(server, "/api/portraits", table.keys["ann"], 10**6))
        eventually(lambda: "files on the way" in upload("ann").text)
        assert upload("ben").ok
    eventually(lambda: upload("ann").ok)


@pytest.mark.parametrize("name", [name for name, route in ROUTES.items() if route.body])
def test_an_oversized_body_is_refused_before_any_of_it_is_sent(server, table, name):
    keys = table.keys | {"host": server.host_key, "invitation": table.invitation}
    with begin_upload(server, name.split()[1], keys[min(ROUTES[name].who)], 3 * 10**9) as line:
        answer = b""
        while not answer.endswith(b"}"):
            answer += line.recv(1000) or pytest.fail(f"It hung up after {answer}")
    assert answer.split()[1] in (b"400", b"413") and b" at most " in answer
