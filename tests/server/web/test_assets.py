"""Scripts and styles are sent compressed, in an encoding that the browser accepts."""

import pytest
import requests

from hexfall.web.app import PAGE
from tests.server.client import TIMEOUT_SECONDS


@pytest.mark.parametrize("kind", ["js", "css"])
@pytest.mark.parametrize(
    ("accepted", "encoding", "suffix"),
    [
        ("gzip, deflate, br, zstd", "br", ".br"),
        ("gzip, deflate", "gzip", ".gz"),
        ("br;q=0, gzip", "gzip", ".gz"),
        ("identity", None, ""),
    ],
)
def test_the_smallest_accepted_copy_is_sent(server, kind, accepted, encoding, suffix):
    file = next((PAGE / "assets").glob(f"index-*.{kind}"))
    with requests.get(
        f"{server.url}/assets/{file.name}",
        headers={"Accept-Encoding": accepted},
        stream=True,
        timeout=TIMEOUT_SECONDS,
    ) as answer:
        assert answer.headers.get("Content-Encoding") == encoding
        assert answer.headers["Vary"] == "Accept-Encoding"
        assert answer.raw.read() == file.with_name(file.name + suffix).read_bytes()
