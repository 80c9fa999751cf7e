"""Failures that cannot be triggered on demand through a socket."""

import json
import random
import sqlite3
from contextlib import closing

import pytest

from hexfall.games import GAMES
from hexfall.live.audience import Viewpoint
from hexfall.live.live_table import LOG_PAGE, LiveTable
from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.store.database import FILE_NAME
from hexfall.store.store import Store
from hexfall.table.seats import with_every_seat_taken
from tests.server.client import YARD

MOVE = {"do": "move", "by": "ace", "to": [1, 0], "id": 1}


class Watched:
    def __init__(self, folder):
        self.store, self.told, self.asleep = Store(folder), [], set()
        table = with_every_seat_taken(read_scenario(json.dumps(YARD).encode()).table)
        self.id = self.store.create(table)
        self.live = LiveTable(self.store, self.id, self._send)
        for seat in ("ann", "ben", None):
            self.live.watch(seat, Viewpoint(seat))

    def _send(self, seats, _, message):
        for seat in seats:
            if seat in self.asleep:
                self.live.audience.leave(seat)  # as Engine.IO does, from inside a send
            else:
                self.told.append((seat, message.seq))


@pytest.fixture
def watched(tmp_path):
    return Watched(tmp_path)


def test_a_browser_that_timed_out_does_not_cost_the_others_their_update(watched):
    watched.asleep.add("ben")
    assert watched.live.command("ann", MOVE)["ok"]
    assert watched.told == [("ann", 1), (None, 1)]


def test_a_state_that_cannot_be_shown_is_not_saved(watched, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(GAMES["hero5"], "show_clock", lambda *_: 1 / 0)
        assert "has a fault" in watched.live.command("ann", MOVE)["error"]
    assert (watched.store.last_seq(watched.id), watched.told) == (0, [])
    assert watched.live.command("ann", MOVE)["seq"] == 1


def test_a_failed_save_refuses_the_command_and_the_table_plays_on(watched, tmp_path):
    before = watched.live.snapshot("ann")
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        other.execute("ALTER TABLE journal RENAME TO away")
        assert "could not be saved" in watched.live.command("ann", MOVE)["error"]
        other.execute("ALTER TABLE away RENAME TO journal")
    assert (watched.live.snapshot("ann"), watched.told) == (before, [])
    assert watched.live.command("ann", MOVE)["seq"] == 1


def test_a_log_that_was_partly_read_before_is_the_same_as_one_read_afresh(watched):
    chance = random.Random(1)
    for number in range(2 * LOG_PAGE):
        command = chance.choices(
            [
                {"do": "place", "target": "brute", "to": [4, number % 5]},
                {"do": "chat", "text": "Psst", "to": chance.choice(["ann", "ben"])},
                {"do": "set", "target": "brute", "hidden": chance.random() < 0.5},
            ],
            weights=[20, 10, 1],
        )[0]
        watched.live.command(None, command | {"id": number})
        if number % 20 == 0:
            fresh = LiveTable(watched.store, watched.id, send=None)
            fresh.watch("ann", Viewpoint("ann"))
            assert watched.live.snapshot("ann") == fresh.snapshot("ann")
    assert watched.live.table.seq > LOG_PAGE + 40


def test_a_power_is_named_by_with_and_needs_an_id_like_any_command(watched):
    power = {"do": "power", "by": "ace"}
    assert 'needs an "id"' in watched.live.command("ann", power | {"with": "field"})["error"]
    assert '"with"' in watched.live.command("ann", power | {"id": "field"})["error"]
