"""A real server posts to a stand-in when the table waits for somebody who is away."""

import io
import zipfile
from contextlib import closing

import pytest

from hexfall.store.store import Store
from tests.chat_service import TOPIC, ChatService
from tests.server.client import YARD, Table, api, eventually
from tests.server_process import Server, altered

QUICK = altered(
    "from hexfall.web import poster", "poster.POLL_SECONDS = 0.05; poster.RETRY_SECONDS = (1,)"
)


@pytest.fixture
def service():
    with ChatService() as service:
        yield service


def as_host(table, route, body=None, method="POST"):
    return api(table.server, f"tables/{table.id}/{route}", table.server.host_key, body, method)


def start_posting(table, service):
    mentions = [{"seat": seat, "mention": seat} for seat in ("ann", "ben")]
    answer = as_host(
        table, "posting", {"address": service.address, "wait_seconds": 1, "mentions": mentions}
    )
    assert answer.json()["service"] == "ntfy" and TOPIC not in answer.text


def until_recorded(table):
    with closing(Store(table.server.data)) as store:
        eventually(lambda: not store.postings.of(table.id).progress.trying)


def test_each_wait_is_posted_once_and_only_to_somebody_away(tmp_path, connect, service):
    with Server(tmp_path, command=QUICK) as server:
        table = Table(server, YARD, connect)
        start_posting(table, service)
        table.ben.close()
        table.gm.do("start_combat")
        assert as_host(table, "test-post").ok  # meanwhile it is Ann's turn, and she is here
        assert service.message(1).startswith("@ann @ben This is a test.")

        table.ann.do("chat", text="Over to you, @everyone")
        table.ann.do("pass", by="ace")
        post = service.message(2)
        assert post.startswith("@ben It is Ben's turn. Bolt is up.\n")
        assert "Over to you" in post and "@everyone" not in post
        assert not any(key in str(service.posts) for key in table.keys.values())

        until_recorded(table)
        table.crash()
        table.ben.close()
        table.gm.do("chat", text="Still there?")
        assert as_host(table, "test-post").ok
        table.open("ben").do("pass", by="bolt")
        table.gm.close()
        post = service.message(4)
        assert post.startswith("It is the GM's turn. Brute is up.")
        assert "Still there?" in post and "Over to you" not in post


def test_a_turn_that_an_undo_brings_back_is_posted_again(tmp_path, connect, service):
    with Server(tmp_path, command=QUICK) as server:
        table = Table(server, YARD, connect)
        start_posting(table, service)
        table.ann.close()
        table.gm.do("start_combat")
        assert service.message(1).startswith("@ann It is Ann's turn.")
        until_recorded(table)
        (ann := table.open("ann")).do("pass", by="ace")
        ann.close()
        with closing(Store(server.data)) as store:
            eventually(lambda: not store.postings.of(table.id).progress.announced)
        table.gm.do("undo")
        assert service.message(2) == "@ann It is Ann's turn. Ace is up."


def test_a_failing_service_delays_nothing_and_only_the_gm_is_told(tmp_path, connect, service):
    with Server(tmp_path, command=QUICK) as server:
        table = Table(server, YARD, connect)
        start_posting(table, service)
        service.status = 404
        service.is_answering.clear()
        table.ann.close()
        table.gm.do("start_combat")
        service.message(1)
        table.ben.do("chat", text="Play goes on")
        service.is_answering.set()
        problem = "ntfy refused the post, with error 404."
        eventually(lambda: table.gm.received("posting_problem") == [problem])
        assert table.open("gm").received("posting_problem") == [problem]

        service.status = 200
        eventually(lambda: table.gm.received("posting_problem") == [problem, None])
        assert "Play goes on" in service.posts[-1]["message"]
        assert table.ben.received("posting_problem") == []

        exported = zipfile.ZipFile(io.BytesIO(as_host(table, "export", method="GET").content))
        told = [*map(exported.read, exported.namelist()), table.gm.events, table.ben.events]
        assert TOPIC not in str([told, server.errors.read_text(encoding="utf-8")])


def test_two_workers_post_once_and_know_who_is_at_either(
    tmp_path, connect, service, postgresql, redis_server
):
    shared = {"database": postgresql, "message_queue": redis_server.url, "command": QUICK}
    with Server(tmp_path, **shared) as first, Server(tmp_path, **shared):
        table = Table(first, YARD, connect)
        start_posting(table, service)
        table.ben.close()
        table.gm.do("start_combat")
        assert as_host(table, "test-post").ok
        table.ann.do("pass", by="ace")
        assert service.message(2).startswith("@ben")
        table.gm.do("pass", by="bolt")
        with closing(Store(first.data, postgresql)) as store:
            eventually(lambda: not store.postings.of(table.id).progress.trying)
        # The other worker has never loaded the table, and posts for it without doing so.
        first.kill()
        assert service.message(3).startswith("It is the GM's turn.")
    assert first.errors.read_text(encoding="utf-8").count(f"Table {table.id} is open") == 1


def test_settings_are_checked_and_a_seats_next_player_has_no_mention(table, service):
    assert "no address" in as_host(table, "test-post").json()["error"]
    wrong = as_host(table, "posting", {"address": f"nowhere://{TOPIC}"}).json()["error"]
    assert "cannot post to that address" in wrong and TOPIC not in wrong
    start_posting(table, service)
    assert api(table.server, "remove-player", table.keys["gm"], {"seat": "ann"}).ok
    invitation = api(table.server, "invitation", table.keys["gm"]).json()["key"]
    assert api(table.server, "join", invitation, {"name": "Cy", "seat": "ann"}).ok
    mentions = as_host(table, "posting", method="GET").json()["mentions"]
    assert {each["seat"]: each["mention"] for each in mentions} == {
        None: "",
        "ann": "",
        "ben": "@ben",
    }
    assert as_host(table, "stop-posting").ok
    assert as_host(table, "posting", method="GET").json() is None
