"""Long polling loses no packet, and a request's body may come in chunks."""

import json
import socket

import pytest
import requests

from hexfall.web.polling import MAX_PACKETS
from hexfall.web.routes.http_quota import SMALL_BODY
from hexfall.web.sockets.connections import MAX_MESSAGE_BYTES
from tests.server.client import TIMEOUT_SECONDS, YARD, api, key_from


def in_chunks(text):
    data = text.encode() if isinstance(text, str) else text
    return (data[at : at + 1000] for at in range(0, len(data), 1000))


@pytest.fixture
def post(server, table):
    """Sends a body in a polling session at Ann's seat, and gives the status."""
    url = f"{server.url}/socket.io/?EIO=4&transport=polling"
    sid = json.loads(requests.get(url, timeout=TIMEOUT_SECONDS).text[1:])["sid"]

    def post(body):
        return requests.post(f"{url}&sid={sid}", body, timeout=TIMEOUT_SECONDS).status_code

    assert post("40" + json.dumps({"key": table.keys["ann"]})) == 200
    return post


@pytest.mark.parametrize("sent", [str, in_chunks])
def test_every_packet_of_a_long_request_is_carried_out(table, post, sent):
    said = [f"Line {number}" for number in range(40)]
    commands = ({"do": "chat", "id": text, "text": text} for text in said)
    assert post(sent("\x1e".join(f"42{json.dumps(['command', each])}" for each in commands))) == 200
    log = json.dumps(table.gm.view()["log"])
    assert all(f'{text}"' in log for text in said)


@pytest.mark.parametrize(
    "body",
    [b"4\xff", b"3\x1e\x1e3", b"3\x1e" * MAX_PACKETS + b"3", b"4" * (MAX_MESSAGE_BYTES + 1)],
    ids=["not UTF-8", "an empty packet", "too many", "too large"],
)
def test_a_request_that_is_not_read_fails_and_ends_its_session(post, body):
    assert post(in_chunks(body)) == 400
    assert post("3") == 400


def test_uploads_and_small_requests_may_come_in_chunks(server, table):
    key_from(api(server, "tables/from-file", server.host_key, data=in_chunks(json.dumps(YARD))))
    file = api(server, "export", table.keys["gm"], method="GET").content
    key_from(api(server, "tables/import", server.host_key, data=in_chunks(file)))
    joining = json.dumps({"name": "Cat"})
    padded = in_chunks(joining.ljust(SMALL_BODY + 1))
    assert api(server, "join", table.invitation, data=padded).status_code == 413
    key_from(api(server, "join", table.invitation, data=in_chunks(joining.ljust(SMALL_BODY))))


def test_a_broken_chunk_is_a_bad_request(server):
    with socket.create_connection(("127.0.0.1", server.port), TIMEOUT_SECONDS) as line:
        line.sendall(
            f"POST /api/tables/from-file HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n"
            f"Authorization: Bearer {server.host_key}\r\n\r\nnot a length\r\n0\r\n\r\n".encode()
        )
        assert line.recv(100).split()[1] == b"400"
