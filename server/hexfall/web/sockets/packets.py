"""Encodes and decodes Socket.IO's packets."""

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

_walls = IdentityCache[msgspec.Raw](8)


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


def _with_encoded_walls(snapshot: Snapshot) -> Snapshot:
    """Reuses the JSON of a map's walls, which is most of a large snapshot and seldom changes."""
    state, walls = snapshot.state, snapshot.state.map.walls
    encoded = _walls.get((walls,), lambda: msgspec.Raw(msgspec.json.encode(walls)))
    return replace(snapshot, state=replace(state, map=replace(state.map, walls=encoded)))


def event(name: str, payload: Any) -> str:
    if isinstance(payload, Snapshot):
        payload = _with_encoded_walls(payload)
    text: str = Packet(packet.EVENT, [name, payload]).encode()
    return text
