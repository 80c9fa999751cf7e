"""The Flask application: the page, the API and the socket, for this origin only."""

import os
import secrets
from pathlib import Path

from flask import Flask, Response, abort, request, send_file, send_from_directory
from werkzeug.exceptions import HTTPException
from werkzeug.security import safe_join

from hexfall.store.store import Store
from hexfall.web.origins import is_same_origin
from hexfall.web.poster import Poster
from hexfall.web.routes import (
    api,
    character_routes,
    library_routes,
    link_routes,
    lobby_routes,
    map_routes,
    notebook_routes,
    posting_routes,
    rehearsal_routes,
    replay_routes,
    return_routes,
    sharing_routes,
    table_routes,
    tile_routes,
)
from hexfall.web.routes.http_quota import HttpQuota
from hexfall.web.sharing.sharing import Sharing
from hexfall.web.sockets.socket_server import SocketServer
from hexfall_rules.engine.events import Refusal

PAGE = Path(__file__).parent.parent / "page"
INSTANCE_HEADER = "Hexfall-Instance"

ASSET_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}
"""The system's own list cannot be trusted: Windows' registry often has .js as text/plain."""

COMPRESSED_SUFFIXES = {"br": ".br", "gzip": ".gz"}
"""The copies that the build makes of each script and style sheet, by encoding, smallest first."""

SAFE_HEADERS = {
    "Content-Security-Policy": (
        # A picture that needs a key is fetched by the page, and shown from a blob.
        "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def create(
    store: Store, listening: tuple[str, int] = ("127.0.0.1", 8000), message_queue: str | None = None
) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["INSTANCE"] = secrets.token_hex(16)
    HttpQuota(app)
    app.extensions["sharing"] = sharing = Sharing(app, store, listening, bool(message_queue))
    app.extensions["socket_server"] = socket_server = SocketServer(app, store, message_queue)
    app.register_blueprint(lobby_routes.routes(store, socket_server))
    app.register_blueprint(link_routes.routes(store, socket_server))
    app.register_blueprint(return_routes.routes(store, socket_server))
    app.register_blueprint(sharing_routes.routes(store, sharing))
    app.register_blueprint(table_routes.routes(store, socket_server))
    app.register_blueprint(map_routes.routes(store, socket_server))
    app.register_blueprint(tile_routes.routes(store, socket_server))
    app.register_blueprint(character_routes.routes(store, socket_server))
    app.register_blueprint(replay_routes.routes(store, socket_server))
    app.register_blueprint(rehearsal_routes.routes(store, socket_server))
    app.register_blueprint(notebook_routes.routes(store, socket_server))
    app.register_blueprint(library_routes.routes(store, socket_server))
    poster = Poster(store, socket_server, sharing.link_address)
    app.register_blueprint(posting_routes.routes(store, socket_server, poster))

    @app.get("/")
    @app.get("/join")
    def page() -> Response:
        return send_file(PAGE / "index.html", "text/html")

    @app.get("/assets/<path:filename>", endpoint="static")
    def asset(filename: str) -> Response:
        kind = ASSET_TYPES.get(Path(filename).suffix, "application/octet-stream")
        folder = PAGE / "assets"
        stored = [
            encoding
            for encoding, suffix in COMPRESSED_SUFFIXES.items()
            # Path.is_file raises an error for a name that is too long.
            if os.path.isfile(safe_join(str(folder), filename + suffix) or "")  # noqa: PTH113
        ]
        encoding = request.accept_encodings.best_match(stored)
        suffix = COMPRESSED_SUFFIXES[encoding] if encoding else ""
        response = send_from_directory(
            folder, filename + suffix, mimetype=kind, download_name=filename
        )
        if encoding:
            response.content_encoding = encoding
        response.vary.add("Accept-Encoding")
        return response

    @app.get("/healthz")
    def health() -> Response:
        return Response("ok\n", headers={INSTANCE_HEADER: app.config["INSTANCE"]})

    @app.before_request
    def refuse_other_origins() -> None:
        if not is_same_origin(request.origin, request.environ):
            abort(403, "Requests from other sites are refused.")

    @app.after_request
    def harden(response: Response) -> Response:
        response.headers.update(SAFE_HEADERS)
        # An asset or a picture that changes gets a new name.
        lasting = (
            request.endpoint in ("static", "characters.picture") and response.status_code < 400
        )
        response.headers["Cache-Control"] = (
            "private, max-age=31536000, immutable" if lasting else "no-store"
        )
        return response

    @app.errorhandler(Refusal)
    def refusal(error: Refusal) -> Response:
        return api.reply({"error": str(error)}, 400)

    @app.errorhandler(HTTPException)
    def failure(error: HTTPException) -> Response:
        response = api.reply({"error": error.description}, error.code or 500)
        response.headers.extend(each for each in error.get_headers() if each[0] != "Content-Type")
        return response

    return app
