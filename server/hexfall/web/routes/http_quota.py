"""Limits each link's HTTP requests. All the keys to one seat share that seat's quota."""

from collections import Counter
from typing import Literal

from flask import Flask, current_app, g, request
from werkzeug.exceptions import TooManyRequests

from hexfall.store.keys import Access
from hexfall.web.rate_limit import WINDOW_SECONDS, RateLimiter

Kind = Literal["reads", "changes", "joins", "files"]

MAX_REQUESTS: dict[Kind, int] = {"reads": 1000, "changes": 100, "joins": 30, "files": 60}
HOST_MULTIPLIER = 10
"""The host's link serves every table, so its quota is this many times larger."""
MAX_CONCURRENT_FILES = 4
SMALL_BODY = 10_000


class HttpQuota:
    def __init__(self, app: Flask) -> None:
        self._rates = RateLimiter()
        self._transfers: Counter[Access] = Counter()
        app.extensions["http_quota"] = self
        app.teardown_request(self._finish)

    def spend(self, access: Access, kind: Kind) -> None:
        most = MAX_REQUESTS[kind] * (HOST_MULTIPLIER if access.role == "host" else 1)
        if not self._rates.allows((access, kind), most):
            words = f"That is too fast: this link is allowed {most} {kind} in {WINDOW_SECONDS} s."
            raise TooManyRequests(words, retry_after=WINDOW_SECONDS)
        if kind == "files" and "transferring" not in g:
            if self._transfers[access] >= MAX_CONCURRENT_FILES:
                words = (
                    f"This link already has {MAX_CONCURRENT_FILES} files on the way. Wait for one."
                )
                raise TooManyRequests(words, retry_after=1)
            self._transfers[access] += 1
            g.transferring = access

    def _finish(self, _: BaseException | None) -> None:
        if access := g.pop("transferring", None):
            self._transfers -= Counter([access])


def spend(access: Access, kind: Kind | None = None) -> None:
    """Counts a request against a link's quota, and refuses it if the quota is used up."""
    current_app.extensions["http_quota"].spend(access, kind or _kind_of_request(access))


def _kind_of_request(access: Access) -> Kind:
    if request.method in ("GET", "HEAD"):
        return "reads"
    if access.role == "invitation":  # it uploads nothing, but a tunnel may chunk what it sends
        return "joins"
    if "Transfer-Encoding" in request.headers or (request.content_length or 0) > SMALL_BODY:
        return "files"
    return "changes"
