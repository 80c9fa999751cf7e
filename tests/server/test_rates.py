import queue

from hexfall.web.rates import Rates
from tests.server.playing import PATIENCE


def test_each_sender_has_its_own_count_for_each_window():
    now = [7.1]
    rates = Rates(lambda: now[0])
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
    errors = {answers.get(timeout=PATIENCE)["error"] for _ in range(7000)}
    assert "That is too fast: a seat may send 3000 commands in 10 s." in errors
    table.ben.do("chat", text="still here")
