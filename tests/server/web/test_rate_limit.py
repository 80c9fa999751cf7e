import queue

import pytest

from hexfall.web.fair_scheduler import CREDIT_SECONDS, SHARE, FairScheduler
from hexfall.web.rate_limit import RateLimiter
from tests.server.client import TIMEOUT_SECONDS


def test_each_sender_has_its_own_count_for_each_window():
    now = [7.1]
    rates = RateLimiter(lambda: now[0])
    assert [rates.allows("ann", 2) for _ in range(3)] == [True, True, False]
    assert rates.allows("ben", 2)
    now[0] = 9.9
    assert not rates.allows("ann", 2)
    now[0] = 10.0
    assert rates.allows("ann", 2)


def test_a_flood_is_refused_and_the_other_seats_play_on(table):
    answers = queue.Queue()
    for _ in range(7000):
        table.ann.io.emit("command", {}, callback=answers.put)
    errors = {answers.get(timeout=TIMEOUT_SECONDS)["error"] for _ in range(7000)}
    assert "That is too fast: a seat may send 3000 commands in 10 s." in errors
    table.ben.do("chat", text="still here")


class Worker:
    """Turns on a clock that moves only when somebody works or rests."""

    def __init__(self):
        self.now, self.rested, self.due = 0.0, 0.0, []
        self.turns = FairScheduler(lambda: self.now, self._pause, self.due.append)

    def _pause(self, seconds):
        self.now, self.rested = self.now + seconds + 1e-9, self.rested + seconds
        self.answer()

    def answer(self):
        while self.due:
            self.due.pop()()

    def serve(self, sender, table, seconds):
        self.turns.begin(sender, table)
        self.now += seconds
        self.turns.end(sender)


@pytest.mark.parametrize(
    ("cost", "waits", "others_play", "rests"),
    [
        (0.001, False, True, True),
        (0.05, True, True, True),
        (0.001, True, True, False),
        (0.001, False, False, False),
        (0.05, True, False, False),
    ],
)
def test_only_the_greedy_rest_and_only_while_another_table_plays(cost, waits, others_play, rests):
    worker = Worker()
    for other in range(1000):
        if others_play:
            worker.serve(other, "theirs", 0)
        worker.serve("ann", "ours", cost)
        if waits:
            worker.answer()
    if rests:
        assert 1000 * cost / worker.now == pytest.approx(SHARE, rel=0.15)
    else:
        assert worker.rested == 0


def test_a_flood_in_an_empty_house_is_not_paid_for_later():
    worker = Worker()
    for _ in range(5000):
        worker.serve("ann", "ours", 0.001)
    worker.serve("ben", "theirs", 0)
    worker.serve("ann", "ours", 0.001)
    assert worker.rested < CREDIT_SECONDS


def test_time_spent_waiting_is_not_counted():
    worker = Worker()
    for other in range(100):
        worker.serve(other, "theirs", 0)
        worker.turns.begin("ann", "ours")
        worker.answer()  # it waits for the database
        worker.now += 0.09
        worker.turns.end("ann")
        worker.answer()
    assert worker.rested == 0
