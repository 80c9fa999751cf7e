"""Fails when a library changes a private part that the server replaces or relies on."""

import hashlib
import inspect
import os
from importlib.metadata import version
from pkgutil import resolve_name

import pytest

from hexfall.web import runtime
from tests.test_packaging import PROJECT

WEBSOCKET = "eventlet.websocket:RFC6455WebSocket"
# What relies on it, and a digest of the source with which that was last checked.
RELIED_ON = {
    "eventlet.websocket:WebSocketWSGI._handle_hybi_request": ("runtime.serve", "c21772ffb6"),
    f"{WEBSOCKET}.__init__": ("runtime._WebSocket", "94f5579952"),
    f"{WEBSOCKET}.Message": ("runtime._WebSocket._recv_frame", "36bed7da39"),
    f"{WEBSOCKET}._recv_frame": ("runtime._WebSocket._recv_frame", "b7e54e9804"),
    f"{WEBSOCKET}._apply_mask": ("runtime._WebSocket._apply_mask", "f6ac2b9da0"),
    f"{WEBSOCKET}._pack_message": ("runtime._WebSocket.send_immediately", "b8ef52f057"),
    f"{WEBSOCKET}._send": ("runtime._WebSocket.send_immediately", "82ffb8d0a4"),
    "eventlet.wsgi:server": ("runtime._Listener and runtime.ExtraServer", "8db9f629ea"),
    "eventlet.wsgi:HttpProtocol.setup": ("runtime._Protocol", "a016670ef2"),
    "eventlet.wsgi:Input.get_socket": ("runtime.close_websocket", "5f6aab7317"),
    "eventlet.tpool:killall": ("runtime.serve", "7d099cb3bb"),
    "engineio:Server.send": ("Connections._send_packet", "982d379954"),
    "engineio:Server.send_packet": ("Connections._send_packet", "81aec51366"),
    "engineio:Server.on": ("Connections.__init__", "7b5457b52d"),
    "engineio.socket:Socket.poll": ("Connections.send", "d7d705066f"),
    "engineio.socket:Socket._websocket_handler": ("Connections.send", "58afe12271"),
    "engineio.socket:Socket.close": ("Connections.drop", "05fac55831"),
    "engineio.socket:Socket.schedule_ping": ("Connections._received", "fe31663915"),
    "engineio.payload:Payload.decode": ("polling.buffer_body", "9c7975664d"),
}


def digest_of(name):
    return hashlib.sha256(inspect.getsource(resolve_name(name)).encode()).hexdigest()[:10]


@pytest.mark.parametrize("name", RELIED_ON)
def test_the_library_is_as_it_was_checked(name):
    ours, checked = RELIED_ON[name]
    try:
        found = digest_of(name)
    except (ImportError, AttributeError):
        pytest.fail(f"{name} is gone, and {ours} in hexfall.web relies on it.")
    assert found == checked, (
        f"{name} has changed. Check that {ours} in hexfall.web still works and is still needed, "
        f'then put "{found}" in RELIED_ON.'
    )


@pytest.mark.parametrize("offset", range(5))
def test_unmasking_in_bulk_gives_what_eventlet_gives(offset):
    ours = runtime._WebSocket
    for data in map(os.urandom, range(10)):
        arguments = (data, (1, 77, 200, 255), len(data), offset)
        assert ours._apply_mask(*arguments) == ours.__base__._apply_mask(*arguments)


@pytest.mark.parametrize(
    "library", ["eventlet", "flask-socketio", "python-engineio", "python-socketio"]
)
def test_an_install_without_constraints_gets_the_version_that_was_checked(library):
    assert f"{library}=={version(library)}" in PROJECT["dependencies"]
