"""Busy tables share a commit, and each still gets the right outcome for its own row."""

import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from greenlet import getcurrent, greenlet

from hexfall.store import database, drivers, group_commit
from hexfall.store.group_commit import GroupCommitter
from hexfall.store.schema import journal, tables


def pause(_):
    if getcurrent().parent:
        getcurrent().parent.switch()


def row(table_id, seq=1):
    return {
        "table_id": table_id,
        "seq": seq,
        "at": 0,
        "receipt": None,
        "answer": None,
        "entry": b"",
    }


def together(insert, rows, meanwhile=lambda: None):
    """Each row has a green thread, and they take turns. Gives each one's error, or None."""
    errors = {}

    def write(number):
        try:
            errors[number] = insert(rows[number])
        except sa.exc.DBAPIError as error:
            errors[number] = type(error)

    threads = [greenlet(write) for _ in rows]
    while len(errors) < len(rows):
        for number, thread in enumerate(threads):
            if not thread.dead:
                thread.switch(number)
        meanwhile()
    return [errors[number] for number in range(len(rows))]


def test_only_rows_that_follow_another_tables_are_gathered():
    now, commits = 0, []
    insert = GroupCommitter(lambda rows: commits.append(len(rows)), pause, lambda: now).insert
    together(insert, [row("a", 1), row("a", 2), row("b"), row("c"), row("d")])
    now += group_commit.BUSY_SECONDS
    together(insert, [row("b", 2), row("c", 2), row("d", 2)])
    assert commits == [1, 1, 3, 1, 2]


@pytest.fixture
def other(tmp_path):
    """Another connection, which sees only what has been committed."""
    database.connect(tmp_path).dispose()
    with closing(sqlite3.connect(tmp_path / database.FILE_NAME, isolation_level=None)) as other:
        yield other


@pytest.fixture
def insert(tmp_path, other, monkeypatch):
    """Table "a" has just written its first entry."""
    monkeypatch.setattr(group_commit, "BUSY_SECONDS", 3600)
    engine = database.connect(tmp_path, pause=pause)
    with engine.begin() as connection:
        made = [{"id": key, "title": "", "created": 0, "seq": 0, "state": b""} for key in "abcd"]
        connection.execute(tables.insert(), made)
    insert = drivers.inserter(engine, journal, pause)
    insert(row("a"))
    yield insert
    engine.dispose()


def stored(other):
    return "".join(key for (key,) in other.execute("SELECT table_id FROM journal ORDER BY 1"))


def test_a_row_that_is_taken_fails_alone(insert, other):
    assert together(insert, [row("b"), row("a"), row("c")]) == [None, sa.exc.IntegrityError, None]
    assert stored(other) == "abc"


def test_nobody_is_answered_until_a_locked_database_has_taken_the_batch(insert, other):
    other.execute("BEGIN IMMEDIATE")
    seen, rounds = [], iter(range(5, -100, -1))

    def insert_and_look(row):
        insert(row)
        seen.append(stored(other))

    together(
        insert_and_look, [row("b"), row("c"), row("d")], lambda: next(rounds) or other.commit()
    )
    assert seen == ["abcd"] * 3


def test_a_batch_that_fails_is_refused_to_all_and_the_next_is_saved(insert, other, monkeypatch):
    monkeypatch.setattr(drivers, "LOCK_TIMEOUT_SECONDS", 0.01)
    other.execute("BEGIN IMMEDIATE")
    assert together(insert, [row("b"), row("c")]) == [sa.exc.OperationalError] * 2
    other.rollback()
    assert stored(other) == "a"
    assert together(insert, [row("b"), row("c")]) == [None, None]
    assert stored(other) == "abc"


def test_a_batch_that_the_disk_has_no_room_for_leaves_no_transaction_open(insert, other):
    resource = pytest.importorskip("resource")
    was = resource.getrlimit(resource.RLIMIT_FSIZE)
    large = [row(key) | {"entry": bytes(400_000)} for key in "bc"]  # which fail at the commit
    resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, was[1]))
    try:
        assert together(insert, large) == [sa.exc.OperationalError] * 2
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, was)
    insert(row("d"))
    assert stored(other) == "ad"
