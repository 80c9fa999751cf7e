"""Real Socket.IO clients at a real table, and a small fight for them to have."""

import json
import logging
import pickle
import queue
import threading
import time
import uuid
from functools import lru_cache

import engineio
import msgspec
import requests
import socketio

from hexfall.live.audience import Viewpoint
from hexfall.live.live_table import LiveTable
from hexfall.store.store import Store

TIMEOUT_SECONDS = 20

# A client whose server was killed complains half a minute later, in some other test.
_QUIET = logging.Logger("quiet", logging.CRITICAL)

_store = lru_cache(maxsize=1)(Store)

BLAST = {"id": "blast", "dice": "12d6", "vs": "ed", "ranged": True}
# Nobody here can be Stunned or knocked out by one blow, so random dice do not change whose turn
# it is. The order is Ace, Bolt, Brute, and in Segment 12 everyone has a Phase.
TOUGH = {"con": 90, "body": 50, "pd": 30, "ed": 30, "spd": 4, "stun": 500, "attacks": [BLAST]}
YARD = {
    "title": "The yard",
    "map": {
        "radius": 20,
        "walls": [
            {"id": "fence", "from": [6.25, -3], "to": [6.25, 3], "def": 2, "body": 2},
            {"id": "gate", "kind": "door", "from": [-0.5, -0.5], "to": [-0.5, 0.5],
             "def": 2, "body": 2},
        ],
        "objects": [{"id": "crate", "at": [-4, -4], "def": 3, "body": 3}],
    },
    "tokens": [
        {"id": "ace", "name": "Ace", "at": [0, 0], "owner": "ann", "sheet": TOUGH | {"dex": 26}},
        {"id": "bolt", "name": "Bolt", "at": [0, 3], "owner": "ben", "sheet": TOUGH | {"dex": 20}},
        {"id": "brute", "name": "Brute", "at": [4, 0], "sheet": TOUGH | {"dex": 14}},
    ],
}  # fmt: skip


def eventually(is_so):
    """For what happens without a command to wait for."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not is_so():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


def apply_patches(state, patches):
    for patch in patches:
        *parents, key = patch["path"]
        place = state
        for parent in parents:
            place = place[parent]
        if patch.get("append"):
            place[key] = place[key] + patch["value"]
        elif "value" in patch:
            place[key] = patch["value"]
        else:
            del place[key]


def _copy(value):
    """A deep copy, in a tenth of the time that `copy.deepcopy` takes."""
    return pickle.loads(pickle.dumps(value))


def yard_with(*tokens):
    return YARD | {"tokens": [*YARD["tokens"], *tokens]}


class _InOrder(engineio.Client):
    """The stock client starts a thread for each message, which would shuffle them."""

    def _trigger_event(self, event, *args, **_):
        return super()._trigger_event(event, *args, run_async=False)


class _Client(socketio.Client):
    def _engineio_client_class(self):
        return _InOrder


class Browser:
    """Keeps its state as the page does, and what it was ever sent of the table in `heard`.

    `events` has every event as (name, payload), and `auth` adds to the key.
    """

    def __init__(self, url, key, transport="websocket", auth=None, headers=None, **options):
        self.heard, self.events, self.refusal = [], [], None
        # The library checks UTF-8 byte by byte in Python. Decoding checks it again anyway.
        quick = {"skip_utf8_validation": True} | options.pop("websocket_extra_options", {})
        options["websocket_extra_options"] = quick
        self.io = _Client(
            reconnection=False, handle_sigint=False, engineio_logger=_QUIET, **options
        )
        self.shown_out = threading.Event()
        self.io.on("disconnect", lambda *_: self.shown_out.set())
        self.io.on("*", self._event)
        self.io.on("connect_error", lambda error: setattr(self, "refusal", error))
        try:
            auth = {"key": key, **(auth or {})}
            self.io.connect(url, headers or {}, auth, [transport], wait_timeout=TIMEOUT_SECONDS)
        except socketio.exceptions.ConnectionError as error:
            raise Refused(self.refusal) from error

    def _event(self, name, payload=None):
        self.events.append((name, payload))
        if name == "snapshot":
            self.heard.append(payload)
            self._snapshot(_copy(payload))
        elif name == "update":
            self.heard.append(payload)
            self._update(_copy(payload))

    def received(self, name):
        """The payload of each such event so far."""
        self._catch_up()
        return [payload for event, payload in self.events if event == name]

    def _snapshot(self, snapshot):
        self._seq, self._state, self._log = snapshot["seq"], snapshot["state"], snapshot["log"]

    def _update(self, update):
        assert update["seq"] == self._seq + 1
        self._seq = update["seq"]
        apply_patches(self._state, update["patches"])
        if update["log"] is not None:
            self._log = update["log"]
        elif update["entry"]:
            self._log.append(update["entry"])

    def call(self, event, data=None):
        answer = self.io.call(event, data, timeout=TIMEOUT_SECONDS)
        self.heard.append(answer)
        return answer

    def call_with_text(self, text):
        """Sends a command that no JSON encoder would write."""
        answers = queue.Queue()
        number = self.io._generate_ack_id("/", answers.put)
        self.io.eio.send(f'2{number}["command",{text}]')
        return answers.get(timeout=TIMEOUT_SECONDS)

    def send(self, do, **fields):
        """`with_` and `as_` stand for the fields that are Python keywords."""
        fields = {key.rstrip("_"): value for key, value in fields.items()}
        return self.call("command", {"do": do, "id": uuid.uuid4().hex, **fields})

    def do(self, do, **fields):
        answer = self.send(do, **fields)
        assert answer["ok"], answer["error"]
        return answer["result"]

    def refused(self, do, **fields):
        """The error, from a command that must change nothing."""
        before = self.seq
        answer = self.send(do, **fields)
        assert answer.keys() - {"can_force", "wants"} == {"ok", "error"}, answer
        assert self.seq == before
        return answer["error"]

    def view(self):
        return _copy({"seq": self.seq, "state": self._state, "log": self._log})

    @property
    def seq(self):
        self._catch_up()
        return self._seq

    def _catch_up(self):
        """An answer queues behind every update that was sent before it."""
        self.io.call("earlier", 0, timeout=TIMEOUT_SECONDS)

    @property
    def state(self):
        return self.view()["state"]

    @property
    def lines(self):
        events = (event for entry in self.view()["log"] for event in entry["events"])
        return [event["text"] for event in events if event["type"] == "line"]

    def token(self, token_id):
        return self.state["tokens"][token_id]

    def close(self):
        engine = self.io.eio
        if engine.ws:
            engine.queue.put(None)  # ends the writer, which may be left waiting by a server's close
            engine.ws.abort()  # a polite close waits for the server's
            # Its threads must end first. OpenSSL knows a socket only by its number, so a late
            # read or write would land on whichever connection is given that number next.
            engine.read_loop_task.join()
            engine.ws.shutdown()
        engine.disconnect(abort=True)


class Refused(Exception):
    pass


def api(server, path, key, body=None, method="POST", **options):
    headers = {"Authorization": f"Bearer {key}"} | options.pop("headers", {})
    url = f"{server.url}/api/{path}"
    return requests.request(
        method, url, json=body, headers=headers, timeout=TIMEOUT_SECONDS, **options
    )


def opens(server, key):
    return api(server, "key", key, method="GET")


def key_from(response):
    assert response.status_code == 201, response.text
    return response.json()["key"]


class Table:
    """Made as the page makes one. `table.gm`, `.ann` and `.ben` are browsers in those seats."""

    def __init__(self, server, scenario, connect):
        self.server, self._connect = server, connect
        made = api(server, "tables/from-file", server.host_key, data=json.dumps(scenario))
        self.keys = {"gm": key_from(made)}
        self.id = made.json()["table"]
        self.invitation = key_from(api(server, "invitation", self.keys["gm"]))
        for hero in opens(server, self.invitation).json()["heroes"]:
            joining = {"name": hero["seat"].title(), "seat": hero["seat"]}
            self.keys[hero["seat"]] = key_from(api(server, "join", self.invitation, joining))
        self.reconnect()

    def open(self, seat, **options):
        return self._connect(self.server, self.keys[seat], **options)

    def reconnect(self):
        for seat in self.keys:
            setattr(self, seat, self.open(seat))

    def snapshot_from_disk(self, seat):
        """What a server that had just started would send."""
        live = LiveTable(_store(self.server.data), self.id, send=None)
        live.watch(seat, Viewpoint(None if seat == "gm" else seat))
        return json.loads(msgspec.json.encode(live.snapshot(seat)))

    def crash(self):
        """kill -9, then a new server on the same data, and everyone comes back."""
        self.server.kill()
        self.server.start()
        self.reconnect()
