"""A stand-in for a chat service, on loopback. It keeps what is posted to it."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.server.client import eventually

TOPIC = "secret-topic-5f3a"


class ChatService(ThreadingHTTPServer):
    """It answers with `status`, and only while `is_answering` is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.posts, self.status, self.is_answering = [], 200, threading.Event()
        self.is_answering.set()
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.address = f"ntfy://127.0.0.1:{self.server_port}/{TOPIC}?mode=private"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.is_answering.set()
        self.shutdown()
        self.server_close()

    def message(self, number):
        """Waits for the post of this number, from 1, and returns its text."""
        eventually(lambda: len(self.posts) >= number)
        return self.posts[number - 1]["message"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        status = self.server.status
        self.server.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.server.is_answering.wait()
        self.send_response(status)
        self.end_headers()
        self.wfile.write(b"ok")

    def log_message(self, *_):
        pass
