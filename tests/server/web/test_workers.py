"""Several workers, with real PostgreSQL and Redis. Skipped where those are not installed."""

import io
import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest
import redis
import requests
from PIL import Image

from hexfall.store.store import Store
from tests.server.client import TIMEOUT_SECONDS, YARD, Refused, Table, api, eventually, key_from
from tests.server.notebook.journal_client import Journal
from tests.server_process import Server, altered, hexfall

# A worker's rounds would find whatever Redis failed to tell it. This one leaves them out.
NEWS_ONLY = altered("socket_server.SocketServer._check_tables = lambda _: None")


@pytest.fixture
def hire(tmp_path, postgresql, redis_server):
    """They start at the same moment, so they race to make the database's tables."""

    def hire(count, **options):
        def start(_):
            return stack.enter_context(Server(tmp_path, postgresql, redis_server.url, **options))

        with ThreadPoolExecutor() as pool:
            return list(pool.map(start, range(count)))

    with ExitStack() as stack:
        yield hire
    log = (tmp_path / "server.log").read_text(encoding="utf-8")
    assert "Traceback" not in log
    assert "not-for-logs" not in log


def apart(workers, connect):
    """The GM on the last worker, Ann on the first, and Ben on the second."""
    table = Table(workers[-1], YARD, connect)
    for seat, worker in zip(("ann", "ben"), workers, strict=False):
        getattr(table, seat).close()
        setattr(table, seat, connect(worker, table.keys[seat]))
    return table


def level(*browsers):
    eventually(lambda: len({browser.seq for browser in browsers}) == 1)


def test_two_players_on_different_workers_fight_while_a_third_is_killed(hire, connect):
    workers = first, second, third = hire(3, command=NEWS_ONLY)
    table = apart(workers, connect)
    ann, ben, gm = table.ann, table.ben, table.gm
    for token in ("ace", "bolt"):
        gm.do("orders", by=token, with_="never")
    gm.do("settings", rulings="never")
    gm.do("remove", target="brute")
    gm.do("options", options={"knockback": "off"})
    gm.do("start_combat")
    chatter = [{"do": "chat", "text": f"Commentary {n}", "id": n} for n in range(100)]
    heard = threading.Event()
    for phase in range(6):
        if phase == 2:
            for command in chatter:
                gm.io.emit("command", command, callback=lambda _: heard.set())
            assert heard.wait(TIMEOUT_SECONDS)
        if phase == 3:
            third.kill()
        for player, by, target in ((ann, "ace", "bolt"), (ben, "bolt", "ace")):
            player.do("attack", by=by, target=target, with_="blast", maneuver="strike")

    gm = connect(first, table.keys["gm"])
    assert all(gm.call("command", command)["ok"] for command in chatter)
    level(ann, ben, gm)
    assert [gm.state["clock"][part] for part in ("turn", "segment", "acting")] == [2, 6, "ace"]
    said = [event.get("text") for entry in gm.view()["log"] for event in entry["events"]]
    assert [said.count(command["text"]) for command in chatter] == [1] * len(chatter)
    for seat, browser, elsewhere in (("ann", ann, second), ("ben", ben, first)):
        assert len(browser.received("snapshot")) == 1  # the rest came as updates
        assert browser.view() == connect(elsewhere, table.keys[seat]).view()


def test_workers_share_signals_presence_pictures_and_stopped_keys(hire, connect, postgresql):
    workers = first, second, third = hire(3)
    table = apart(workers, connect)
    eventually(lambda: table.ann.received("online")[-1] == [None, "ann", "ben"])

    table.ann.call("signal", {"kind": "ping", "points": [[1, 2]]})
    eventually(lambda: table.ben.received("signal"))
    assert table.ben.received("signal") == table.ann.received("signal")

    Image.new("RGB", (8, 8), "red").save(picture := io.BytesIO(), "PNG")
    kept = api(first, "portraits", table.keys["ann"], data=picture.getvalue()).json()["id"]
    assert requests.get(f"{second.url}/pictures/{kept}", timeout=TIMEOUT_SECONDS).status_code == 200

    key_from(api(third, "seat-link", table.keys["gm"], {"seat": "ben", "renew": True}))
    assert table.ben.shown_out.wait(TIMEOUT_SECONDS)
    third.kill()
    eventually(lambda: table.ann.received("online")[-1] == ["ann"])

    assert Store(first.data, postgresql).delete(table.id)
    assert table.ann.shown_out.wait(TIMEOUT_SECONDS)
    with pytest.raises(Refused):
        connect(second, table.keys["gm"])


def test_play_goes_on_without_redis_and_after_postgresql_restarts(
    hire, connect, redis_server, postgresql_server
):
    workers = hire(2)
    table = apart(workers, connect)
    redis_server.stop()
    table.ann.do("move", by="ace", to=[1, 0])
    eventually(lambda: table.ben.token("ace")["at"] == [1, 0])

    redis_server.start()
    listeners = redis.Redis.from_url(redis_server.url).pubsub_numsub
    eventually(lambda: listeners(f"hexfall-0-table-{table.id}")[0][1] == 2)
    ping = {"kind": "ping", "points": [[0, 0]]}
    eventually(lambda: table.ann.call("signal", ping) and table.ben.received("signal"))

    postgresql_server.stop()
    try:
        assert not table.ben.send("move", by="bolt", to=[1, 3], id="again")["ok"]
        assert "cannot save" in table.gm.received("trouble")[-1]
        assert table.ben.do("measure", by="bolt", target="ace")["range"] == 3
        assert api(workers[0], "invitation", table.keys["gm"]).status_code == 503
        with pytest.raises(Refused) as refusal:
            table.open("gm")
        assert refusal.value.args[0]["data"] == {"retry": True}
    finally:
        postgresql_server.start()
    assert table.ben.send("move", by="bolt", to=[1, 3], id="again")["ok"]
    assert table.gm.received("trouble")[-1] is None
    eventually(lambda: table.ann.token("bolt")["at"] == [1, 3])
    assert table.ann.view() == table.open("ann").view()


def test_a_worker_hears_of_a_table_only_while_it_has_it_loaded(hire, connect, redis_server):
    hasty = altered("socket_server.IDLE_TABLE_SECONDS = socket_server.POLL_INTERVAL_SECONDS = 0.1")
    first, second = hire(2, command=hasty)
    table = Table(first, YARD, connect)
    with redis.Redis.from_url(redis_server.url) as queue:

        def listeners():
            return queue.pubsub_numsub(f"hexfall-0-table-{table.id}")[0][1]

        eventually(lambda: listeners() == 1)
        visitor = connect(second, table.keys["ann"])
        eventually(lambda: visitor.received("online")[-1] == [None, "ann", "ben"])
        assert listeners() == 2
        visitor.close()
        eventually(lambda: listeners() == 1)

    key_from(api(second, "seat-requests", table.invitation, {"seat": "ben"}))
    eventually(lambda: table.gm.received("seat_requests"))


def test_a_table_that_waits_for_postgresql_holds_up_no_other(hire, connect, postgresql):
    [worker] = hire(1)
    stuck, other = Table(worker, YARD, connect), Table(worker, YARD, connect)
    answers = []
    with psycopg.connect(postgresql) as rival:
        rival.execute("SELECT 1 FROM tables WHERE id = %s FOR UPDATE", [stuck.id])
        stuck.gm.io.emit("command", {"do": "chat", "text": "?", "id": 1}, callback=answers.append)
        waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
        eventually(lambda: rival.execute(waiting).fetchone()[0])
        other.gm.do("chat", text="Still playing")
        assert not answers
        eventually(lambda: answers)
    assert "could not be saved" in answers[0]["error"]
    stuck.gm.do("chat", text="Back")


def test_newer_data_in_postgresql_is_refused(tmp_path, postgresql, monkeypatch):
    Store(tmp_path, postgresql).close()
    with psycopg.connect(postgresql) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '999'")
    monkeypatch.setitem(os.environ, "HEXFALL_DATABASE", postgresql)
    done = hexfall("serve", "--port", 0, "--data", tmp_path)
    assert "is from a newer Hexfall" in done.stderr
    assert "not-for-logs" not in done.stderr


@pytest.mark.parametrize(
    ("option", "address", "cause"),
    [
        ("--database", "mysql://me:secret@127.0.0.1/games", "looks like postgresql://"),
        ("--database", "postgresql://me:secret@127.0.0.1:{port}/games", "Cannot open postgresql"),
        ("--message-queue", "amqp://me:secret@127.0.0.1", "looks like redis://"),
        ("--message-queue", "redis://me:secret@127.0.0.1:{port}", "Cannot reach"),
    ],
)
def test_a_wrong_address_is_explained_without_its_password(tmp_path, option, address, cause):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = address.format(port=deaf.getsockname()[1])
        done = hexfall("serve", "--port", 0, "--data", tmp_path, option, address)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert cause in done.stderr
    assert "secret" not in done.stderr


def test_pages_and_deleted_chat_reach_browsers_on_another_worker(hire, connect):
    workers = first, second = hire(2, command=NEWS_ONLY)
    table = apart(workers, connect)
    gm, ann = Journal(second, table.keys["gm"]), Journal(first, table.keys["ann"])
    table.ann.do("chat", text="Oops")
    level(table.ann, table.gm)
    table.gm.do("delete_chat", seq=table.gm.seq)
    eventually(lambda: "Oops" not in table.ann.lines)

    picture = gm.upload()
    page = gm.add("Letter\0", f"![](picture:{picture})", sharing="shared", show=True)
    gm.do("pin", id=page, pin={"map": "map-1", "at": [1, 1]})
    eventually(lambda: len(table.ann.received("notebook")) == 2)
    assert ann.pins() == ann.titles(search="letter") == ["Letter\0"]
    assert ann.get("picture", id=picture).ok
    saves = [seat.do("save", id=page, title="Hers", text="", revision=1) for seat in (ann, gm)]
    assert [each["is_saved"] for each in saves] == [True, False]
    copy = Journal(first, key_from(api(first, "copy", gm.key, {"ruleset": "hero6"})))
    assert copy.titles() == ["Hers"] and copy.get("picture", id=picture).ok
    gm.do("delete", id=page)
    gm.do("erase", id=page)
    assert ann.titles() == []
