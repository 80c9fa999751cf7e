"""A map that one worker imports is served, and exported, by another."""

from tests.importers.map_files import uvtt
from tests.server.client import YARD, Table, api
from tests.server.files.test_map_files import RED, play_on, shows
from tests.server.web.test_workers import hire  # noqa: F401


def test_a_map_needs_nothing_of_its_worker_but_the_database(hire, connect):  # noqa: F811
    first, second = hire(2)
    table = Table(first, YARD, connect)
    picture = play_on(table, uvtt())
    table.gm.do("fog", mode="sight")
    table.server = second
    assert shows(table, "ann", picture, RED)
    assert list(api(second, "scenario", table.keys["gm"], method="GET").json()["pictures"]) == [
        picture
    ]
