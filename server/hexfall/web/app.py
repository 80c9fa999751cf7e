"""The Flask application: the page, the API and the socket, for this origin only."""

from pathlib import Path

from flask import Flask, Response, abort, request, send_file, send_from_directory
from werkzeug.exceptions import HTTPException

from hexfall.store.store import Store
from hexfall.web import api, characters, links, maps, recap, tables, tiles
from hexfall.web.allowances import Allowances
from hexfall.web.origins import is_ours
from hexfall.web.sockets import Hall
from hexfall_rules.play.events import Refusal

PAGE = Path(__file__).parent.parent / "page"

ASSET_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}
"""The system's own list cannot be trusted: Windows' registry often has .js as text/plain."""

SAFE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def create(
    store: Store, listening: tuple[str, int] = ("127.0.0.1", 8000), message_queue: str | None = None
) -> Flask:
    site = Flask(__name__, static_folder=None)
    Allowances(site)
    hall = Hall(site, store, message_queue)
    site.register_blueprint(api.routes(store, hall))
    site.register_blueprint(links.routes(store, hall, listening))
    site.register_blueprint(tables.routes(store, hall))
    site.register_blueprint(maps.routes(store, hall))
    site.register_blueprint(tiles.routes(store, hall))
    site.register_blueprint(characters.routes(store, hall))
    site.register_blueprint(recap.routes(store, hall))

    @site.get("/")
    @site.get("/join")
    def page() -> Response:
        return send_file(PAGE / "index.html", "text/html")

    @site.get("/assets/<path:filename>", endpoint="static")
    def asset(filename: str) -> Response:
        kind = ASSET_TYPES.get(Path(filename).suffix, "application/octet-stream")
        return send_from_directory(PAGE / "assets", filename, mimetype=kind)

    @site.get("/healthz")
    def health() -> str:
        return "ok\n"

    @site.before_request
    def refuse_other_origins() -> None:
        if not is_ours(request.origin, request.environ):
            abort(403, "Requests from other sites are refused.")

    @site.after_request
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

    @site.errorhandler(Refusal)
    def refusal(error: Refusal) -> Response:
        return api.reply({"error": str(error)}, 400)

    @site.errorhandler(HTTPException)
    def failure(error: HTTPException) -> Response:
        response = api.reply({"error": error.description}, error.code or 500)
        response.headers.extend(each for each in error.get_headers() if each[0] != "Content-Type")
        return response

    return site
