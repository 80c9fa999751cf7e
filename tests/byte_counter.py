"""A TCP relay on loopback that counts the bytes that a server sends."""

import contextlib
import socket
import socketserver
import threading
from urllib.parse import urlsplit


@contextlib.contextmanager
def counting_relay(url):
    """Gives the relay's address, and a list of the size of each piece that has come from `url`."""
    sizes = []

    def copy(source, sink, sizes):
        with contextlib.suppress(OSError):
            while piece := source.recv(65536):
                sizes.append(len(piece))
                sink.sendall(piece)
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as server:
                threading.Thread(target=copy, args=(self.request, server, []), daemon=True).start()
                copy(server, self.request, sizes)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_address[1]}", sizes
        finally:
            relay.shutdown()
