"""What one client may send, hold open, and leave unread."""

import json
import queue
import resource
import time
from contextlib import closing, suppress
from itertools import islice

import pytest
import requests
import websocket

from hexfall.web.sockets.connections import MAX_MESSAGE_BYTES
from hexfall.web.sockets.packets import MAX_DEPTH
from hexfall.web.sockets.rooms import MAX_PER_SEAT
from hexfall.web.sockets.socket_server import RESYNC_RATE, SIGNAL_RATE
from tests.server.client import TIMEOUT_SECONDS, YARD, Refused, Table, eventually
from tests.server_process import Server, altered

PROXIED = {"X-Forwarded-For": "192.0.2.1"}


class Bare:
    """A WebSocket with no client library round it, which reads only when it is told to."""

    def __init__(self, server, key=None, headers=()):
        url = f"{server.url.replace('http', 'ws')}/socket.io/?EIO=4&transport=websocket"
        self.ws = websocket.create_connection(
            url, TIMEOUT_SECONDS, header=dict(headers), skip_utf8_validation=True
        )
        self.ws.recv()
        if key:
            self.ws.send("40" + json.dumps({"key": key}))
            while not (frame := self.ws.recv()).startswith(("40", "44")):
                pass
            self.refusal = frame.startswith("44") and json.loads(frame[2:])

    def is_hung_up_on(self):
        with suppress(websocket.WebSocketConnectionClosedException, ConnectionError):
            while self.ws.recv():
                pass
        return True  # or the read has timed out

    def close(self):
        self.ws.shutdown()


@pytest.fixture
def bare():
    opened = []
    yield lambda *arguments: opened.append(Bare(*arguments)) or opened[-1]
    for each in opened:
        each.close()


def is_of_table(frame):
    return frame.startswith(('42["snapshot"', '42["update"'))


def gone(table, seat):
    eventually(lambda: seat not in table.gm.received("online")[-1])


def test_a_message_that_is_too_large_ends_its_line_however_it_comes(table, server, bare):
    table.ann.close()
    assert "longer than" in table.ben.refused("chat", text="x" * (MAX_MESSAGE_BYTES - 200))
    chat = "42" + json.dumps(["command", {"do": "chat", "id": 1, "text": "x" * MAX_MESSAGE_BYTES}])

    with closing(bare(server, table.keys["ann"])) as whole, suppress(ConnectionError):
        whole.ws.send(chat)
        assert whole.is_hung_up_on()
    gone(table, "ann")

    endless = bare(server, table.keys["ann"])
    with suppress(ConnectionError):
        for opcode in (websocket.ABNF.OPCODE_TEXT, *[websocket.ABNF.OPCODE_CONT] * 7):
            endless.ws.send_frame(websocket.ABNF.create_frame(chat[:100_000], opcode, fin=0))
    assert endless.is_hung_up_on()
    gone(table, "ann")

    polling = table.open("ann", transport="polling")
    url = f"{server.url}/socket.io/?EIO=4&transport=polling&sid={polling.io.eio.sid}"
    assert requests.post(url, chat, timeout=TIMEOUT_SECONDS).status_code == 400
    gone(table, "ann")


def test_nesting_is_limited(table):
    def nested(depth):
        return table.ann.call_with_text('{"do": "chat", "text": ' + "[" * depth + "]" * depth + "}")

    assert "is not right" in nested(MAX_DEPTH - 2)["error"]
    for depth in (MAX_DEPTH + 1, 100_000):
        assert "nested too deeply" in nested(depth)["error"]


@pytest.mark.parametrize(
    "frame", ["", "x", "4", "49", "42", "42{}", "42[]", "42[[]]", "4" + "[" * 5000, '451-["a"]']
)
def test_nonsense_ends_its_line(table, server, bare, frame):
    table.ann.close()
    bare(server, table.keys["ann"]).ws.send(frame)
    gone(table, "ann")


def test_events_named_as_socket_ios_own_seat_nobody(table, sit):
    other = sit(YARD)
    table.ann.io.emit("connect", ({}, {"key": other.keys["gm"]}))
    assert table.ann.state["seat"] == "ann"
    table.ann.io.emit("disconnect")
    assert "has left" in table.ann.send("chat", text="Hello?")["error"]


@pytest.mark.parametrize(
    ("event", "payload", "most"),
    [("signal", {"kind": "ruler", "points": []}, SIGNAL_RATE), ("resync", None, RESYNC_RATE)],
)
def test_other_events_have_rates_too(table, event, payload, most):
    table.gm.close()
    answers, sent = queue.Queue(), 0
    while True:  # a count starts again every ten seconds
        for _ in range(most // 5):
            table.ann.io.emit(event, payload, callback=lambda answer=None: answers.put(answer))
        batch, sent = (
            [answers.get(timeout=TIMEOUT_SECONDS) for _ in range(most // 5)],
            sent + most // 5,
        )
        if refusals := [answer["error"] for answer in batch if answer and not answer["ok"]]:
            break
        assert sent < 10 * most
    assert sent > most
    assert f"may send {most} {event}s" in refusals[0]
    assert table.ben.call("signal", {"kind": "ruler", "points": []})["ok"]


def test_a_slow_browser_gets_everything_in_order_and_a_stalled_one_is_dropped(
    own_server, connect, bare
):
    scenery = [
        {"id": f"wall-{n}", "from": [n / 100, 10], "to": [n / 100, 11], "def": 1, "body": 1}
        for n in range(3000)
    ]
    table = Table(own_server, YARD | {"map": {"walls": scenery}}, connect)
    table.ann.close()
    slow = bare(own_server, table.keys["ben"])
    for number in range(12):  # more than the network will hold
        slow.ws.send('42["resync"]')
        table.gm.do("chat", text=str(number))
    events = [json.loads(frame[2:]) for frame in islice(filter(is_of_table, slow.ws), 24)]
    assert [name for name, _ in events].count("snapshot") == 12
    numbers = [payload["seq"] for _, payload in events]
    assert numbers == sorted(numbers) and numbers[-1] == table.gm.seq

    stalled = bare(own_server, table.keys["ann"])
    with suppress(ConnectionError):
        for _ in range(RESYNC_RATE):
            stalled.ws.send('42["resync"]')
    eventually(lambda: "it has stopped reading" in own_server.errors.read_text(encoding="utf-8"))
    gone(table, "ann")
    table.ben.do("chat", text="Still here")


def test_a_seat_has_only_so_many_browsers_but_a_thousand_fit_from_this_machine(doomed, bare):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 4096), most_files))
    server, key = doomed.server, doomed.keys["ann"]
    refusals = [bare(server, key, PROXIED).refusal for _ in range(MAX_PER_SEAT)]
    assert not any(refusals[:-1])
    assert refusals[-1]["data"] == {"retry": True}
    assert not bare(server, doomed.keys["ben"], PROXIED).refusal

    crowd = [bare(server, key) for _ in range(1000)]
    assert not any(each.refusal for each in crowd)
    doomed.open("gm").do("chat", text="All of you")
    while "All of you" not in crowd[-1].ws.recv():
        pass


def test_a_table_and_a_worker_have_only_so_many_browsers(tmp_path, connect):
    small = altered("rooms.MAX_PER_TABLE = 4", "socket_server.MAX_BROWSERS = 5")
    with Server(tmp_path, command=small) as server:
        table = Table(server, YARD, connect)
        table.open("ann", headers=PROXIED)
        with pytest.raises(Refused, match="This table is open in 4 browsers"):
            table.open("ben", headers=PROXIED)
        table.open("ben")
        with pytest.raises(Refused, match="This server has 5 browsers"):
            table.open("ben")


def test_those_who_show_no_key_are_dropped_and_keep_nobody_out(tmp_path, connect, bare):
    strict = altered("connections.MAX_UNAUTHENTICATED = 3", "connections.AUTH_TIMEOUT_SECONDS = 3")
    with Server(tmp_path, command=strict) as server:
        idlers = [bare(server) for _ in range(4)]
        table = Table(server, YARD, connect)
        assert all(idler.is_hung_up_on() for idler in idlers)
        table.ann.do("chat", text="We got in")
    log = server.errors.read_text(encoding="utf-8")
    assert "too many have shown no key" in log and "it showed no key" in log


def test_a_script_whose_pong_is_stuck_behind_its_commands_is_not_given_up(tmp_path, bare):
    with Server(tmp_path, command=altered("connections.PING_INTERVAL_SECONDS = 0.2")) as server:
        script, pings = bare(server, server.new_table(YARD)["gm"]), 0
        deadline = time.monotonic() + TIMEOUT_SECONDS / 2
        while pings < 3:  # each comes only once the last is taken to be answered
            assert time.monotonic() < deadline
            script.ws.send('421["earlier",0]')
            while not (frame := script.ws.recv()).startswith("431"):
                pings += frame == "2"
