"""Encodes and decodes Socket.IO's packets."""

import codecs
import json
from typing import Any

import msgspec
from msgspec.structs import replace
from socketio import packet

from hexfall.table.messages import Snapshot
from hexfall_rules.identity_cache import IdentityCache

MAX_DEPTH = 50
UNREADABLE = object()
"""A placeholder for a command that could not be parsed."""

_walls = IdentityCache[str](8)
_logs = IdentityCache[bytes](8)


class Json:
    """Socket.IO's JSON module: it encodes our structs, and decodes with the standard library."""

    @staticmethod
    def loads(text: str) -> Any:
        try:
            value = json.loads(text)
            if text.count("[") + text.count("{") <= MAX_DEPTH or _is_shallow(value):
                return value
        except (ValueError, RecursionError):
            pass
        if text.startswith('["command",'):  # its sender is waiting for an answer
            return ["command", UNREADABLE]
        raise ValueError("not JSON, or nested too deeply")

    @staticmethod
    def dumps(value: Any, **_: Any) -> str:
        return msgspec.json.encode(value).decode()


def _is_shallow(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        nests = (each for each in level if isinstance(each, list | dict))
        level = [
            item for nest in nests for item in (nest.values() if isinstance(nest, dict) else nest)
        ]
    return not level


class Packet(packet.Packet):  # type: ignore[misc]
    """A text-only packet, which saves searching each message for binary data."""

    json = Json
    uses_binary_events = False
    allow_binary_packets = False


def _json_escape(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error("json_escape", _json_escape)


def _in_ascii(json_text: str) -> str:
    return json_text.encode("ascii", "json_escape").decode("ascii")


def _snapshot_event(name: str, snapshot: Snapshot) -> str:
    """Reuses the JSON of the walls and the log, if unchanged. They are most of a large snapshot."""
    state = snapshot.state
    walls = _walls.get((state.map.walls,), lambda: _in_ascii(Json.dumps(state.map.walls)))
    marked = replace(state.map, walls=msgspec.Raw(b"\0"))  # which is in no JSON
    log = msgspec.Raw(_logs.get((snapshot.log,), lambda: msgspec.json.encode(snapshot.log)))
    rest = _event(name, replace(snapshot, state=replace(state, map=marked), log=log))
    # One character outside ASCII would make all the walls many times slower to send as UTF-8.
    before, _, after = (_in_ascii(rest) if len(walls) > len(rest) else rest).partition("\0")
    return "".join((before, walls, after))


def _event(name: str, payload: Any) -> str:
    text: str = Packet(packet.EVENT, [name, payload]).encode()
    return text


def event(name: str, payload: Any) -> str:
    return (_snapshot_event if isinstance(payload, Snapshot) else _event)(name, payload)
