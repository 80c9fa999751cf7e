"""What every route shares: checking the key, reading the request, and writing the answer."""

from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
from flask import Response, abort, request
from werkzeug.exceptions import RequestEntityTooLarge

from hexfall.store.keys import Access, Role
from hexfall.store.store import Store
from hexfall.web.routes.http_quota import SMALL_BODY, Kind, spend
from hexfall.web.runtime import run_in_thread, yield_to_others
from hexfall.web.subprocess_jobs import CHUNK
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.parsing import read_form

V = TypeVar("V")

JSON_LINES = "application/x-ndjson"
NOT_KNOWN = (
    "This link's key is not known here. It was cut short, it has been stopped, "
    "or its table has been deleted."
)


def reply(value: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def reply_in_lines(lines: Iterator[bytes]) -> Response:
    """Streams lines of JSON. The header tells nginx to pass each on as it comes."""
    return Response(lines, mimetype=JSON_LINES, headers={"X-Accel-Buffering": "no"})


def json_line(value: Any) -> bytes:
    return msgspec.json.encode(value) + b"\n"


def bearer_key() -> str:
    return (request.authorization and request.authorization.token) or ""


def authenticate(store: Store, *roles: Role, spending: Kind | None = None) -> Access:
    """Returns the access that the request's key grants, after checking its role and its quota."""
    access = store.keys.find(bearer_key())
    if not access:
        abort(401, NOT_KNOWN)
    if roles and access.role not in roles:
        abort(403, "This link does not allow that.")
    spend(access, spending)
    return access


def own_table(store: Store, role: Role = "gm", spending: Kind | None = None) -> str:
    """Authenticates a request, and returns the id of the table that its key is for."""
    return str(authenticate(store, role, spending=spending).table_id)


def require_table(store: Store, table_id: str) -> None:
    if not store.has(table_id):
        abort(404, "There is no such table.")


def new_key(store: Store, access: Access, is_for_host: bool = False) -> Response:
    key = store.keys.issue_to_host(access) if is_for_host else store.keys.issue(access)
    return reply({"table": access.table_id, "key": key}, 201)


def query(kind: type[V]) -> V:
    """Reads the request's query string. Parameters that `kind` lacks are refused."""
    try:
        return msgspec.convert(request.args.to_dict(), kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"That request is not right: {error}.") from None


def body(kind: type[V], max_bytes: int = SMALL_BODY) -> V:
    request.max_content_length = max_bytes + 1  # a chunked body is silently cut at this length
    try:
        if len(data := request.get_data()) > max_bytes:
            raise RequestEntityTooLarge
        return read_form(msgspec.json.decode(data), kind, "That request", {})
    except RequestEntityTooLarge:
        abort(413, f"That request is at most {max_bytes // 1000} kB.")
    except (ValueError, RecursionError, msgspec.DecodeError):
        raise Refusal("That request is not JSON.") from None


def body_chunks(max_bytes: int, too_big: str) -> Iterator[bytes]:
    """Reads the request's body in chunks, and lets other green threads run between them."""
    request.max_content_length = max_bytes + 2 * CHUNK  # with a limit, a broken body is a 400
    size = 0
    while max(size, request.content_length or 0) <= max_bytes:
        if not (chunk := request.stream.read(CHUNK)):
            return
        yield chunk
        size += len(chunk)
        yield_to_others()
    raise Refusal(too_big)


def read_request_body(max_bytes: int, what: str = "That file") -> bytes:
    too_big = f"{what} is at most {max_bytes // 10**6} MB."
    return run_in_thread(b"".join, list(body_chunks(max_bytes, too_big)))
