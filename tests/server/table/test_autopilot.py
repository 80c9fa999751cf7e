"""Tokens that play themselves."""

import pytest
from msgspec import UNSET

from hexfall.live.live_table import LOG_PAGE, LiveTable
from hexfall.scenarios.scenario_reader import scenario_from
from hexfall.store.store import Store
from hexfall.table.autopilot import orders_for
from hexfall.table.seats import with_every_seat_taken
from hexfall.table.state import StandingOrders
from hexfall.table.views import SeatView
from hexfall.web.sockets import autopilot_driver
from hexfall.web.sockets.autopilot_driver import AutopilotDriver
from hexfall_rules.engine.fight import PendingKnockback
from tests.server.client import TOUGH, YARD, eventually, yard_with
from tests.server.routes import YARDS

EVERYBODY = ["ace", "bolt", "brute"]
LURKER = {"id": "lurker", "name": "Lurker", "at": [1, 1], "hidden": True, "sheet": TOUGH}


class Worker:
    """A loaded table and its driver, which the test ticks by hand."""

    def __init__(self, store, table_id):
        self.store, self.id = store, table_id
        self.live = LiveTable(store, table_id, send=None)
        self.driver = AutopilotDriver(self.live)

    def do(self, do, seat=None, **fields):
        return self.live.run_command(seat, {"do": do, **fields})

    def is_due(self, online=(None,)):
        return self.driver.is_due(online) or self.driver.is_due(online)

    def run(self, most=30, online=(None,)):
        """Returns the entries that the driver wrote before it stopped."""
        first = self.live.table.seq + 1
        for _ in range(most):
            if self.is_due(online):
                self.driver.play()
        return self.store.entries(self.id, first, self.live.table.seq)

    @property
    def fight(self):
        return self.live.table.fight


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setitem(autopilot_driver.PAUSE_SECONDS, "steady", 0)
    store = Store(tmp_path)

    def start(targets, scenario=YARD):
        worker = Worker(store, store.create(with_every_seat_taken(scenario_from(scenario).table)))
        worker.do("settings", rulings="never")
        worker.do("autopilot", targets=targets, on=True)
        worker.do("start_combat")
        return worker

    yield start
    store.close()


@pytest.mark.parametrize("ruleset", YARDS)
def test_everybody_plays_by_marked_commands_from_their_own_seat(start, ruleset):
    entries = start(EVERYBODY, YARDS[ruleset]).run()
    assert len(entries) == 30
    assert all(entry.is_automatic for entry in entries)
    assert {entry.seat for entry in entries} == {"ann", "ben", None}


def test_it_waits_for_a_players_turn_and_prompt(start):
    worker = start(["brute"])
    assert not worker.run()
    worker.do("pass", "ann", by="ace")
    worker.do("pass", "ben", by="bolt")
    assert worker.run()
    table = worker.live.table
    assert (
        table.game.tactics.asked(table.fight) in ("ace", "bolt")
        if table.fight.agenda
        else (table.fight.clock.acting != "brute")
    )
    assert not worker.run()


def test_a_persons_attack_is_not_marked_because_the_autopilot_answered_it(start):
    worker = start(["brute"])
    worker.do("attack", "ann", by="ace", target="brute", **{"with": "blast"})
    [answer] = worker.run(1)
    [shown] = SeatView.of(worker.live.table, "ann").read([answer])
    assert answer.is_automatic and answer.answers
    assert shown.is_automatic is UNSET


def test_it_waits_for_the_gms_ruling(start):
    worker = start(EVERYBODY)
    worker.do("settings", rulings="always")
    worker.run(150)
    assert isinstance(worker.fight.agenda[0], PendingKnockback)
    assert not worker.run()
    worker.do("rule", all=True)
    assert worker.run(1)


@pytest.mark.parametrize(
    ("halt", "resume"),
    [("pause", {"do": "pause", "on": False}), ("undo", {"do": "run_autopilot", "on": True})],
)
def test_pause_and_undo_stop_even_a_step_that_is_due(start, halt, resume):
    worker = start(EVERYBODY)
    worker.run(2)
    assert worker.is_due()
    worker.do(halt)
    seq = worker.live.table.seq
    worker.driver.play()
    assert (worker.run(), worker.live.table.seq) == ([], seq)
    worker.do(**resume)
    assert worker.run(1)


def test_a_player_who_takes_a_move_back_takes_over(start):
    worker = start(["ace"])
    worker.do("move", "ann", by="ace", to=[1, 0])
    worker.do("take_back", "ann")
    assert not worker.run()


def test_a_hand_over_ends_with_the_evening_and_the_gms_tokens_play_on(start, monkeypatch):
    worker = start(EVERYBODY)
    worker.do("autopilot", "ann", targets=["ace"], temperament="careful")
    assert worker.run(1)[0].is_automatic
    monkeypatch.setattr(autopilot_driver, "EVENING_SECONDS", -3600)
    [entry] = (worker := Worker(worker.store, worker.id)).run(1)
    assert "no longer plays for ann, ben" in entry.events[0].parts[0]
    given = worker.live.table.autopilot.orders.values()
    assert {key: each for group in given for key, each in group.items()} == {
        "ace": StandingOrders(False, "careful"),
        "brute": StandingOrders(True),
    }


def test_whoever_a_token_summons_plays_itself_too(start):
    call = {"id": "call", "kind": "summon", "character": "brute"}
    mage = {"id": "mage", "at": [1, 1], "side": "mages", "sheet": {"dex": 99, "powers": [call]}}
    worker = start(["mage"], yard_with(mage))
    worker.run(1)
    [summoned] = (each for each in worker.fight.tokens.values() if each.now.caller)
    assert orders_for(worker.live.table, summoned).on


def test_two_workers_play_a_step_once(start):
    first = start(EVERYBODY)
    second, seq = Worker(first.store, first.id), first.live.table.seq
    assert first.is_due()
    assert second.is_due()
    first.driver.play()
    second.driver.play()
    assert first.store.last_seq(first.id) == second.live.table.seq == seq + 1


def test_it_does_not_run_away(start):
    tireless = [token | {"sheet": TOUGH | {"stun": 9000, "body": 900}} for token in YARD["tokens"]]
    worker = start(EVERYBODY, YARD | {"tokens": tireless})
    assert not worker.run(online=[])
    assert len(worker.run(LOG_PAGE + 10)) == LOG_PAGE + 1
    assert worker.live.table.autopilot.stopped == "unattended"


def test_it_stops_when_nobody_is_left_to_fight(start):
    worker = start(EVERYBODY)
    for token in EVERYBODY:
        worker.do("set", target=token, side="heroes")
    assert len(worker.run()) == 1
    assert worker.live.table.autopilot.stopped == "over"


def test_orders_pass_to_neither_a_new_player_nor_a_new_token(start):
    worker = start(EVERYBODY)
    worker.live.unseat("ann")
    worker.live.join("Cy", "ann")
    assert not worker.run()
    worker.do("remove", target="brute")
    worker.do("add", token=YARD["tokens"][2])
    assert "map-1" not in worker.live.table.autopilot.orders


def test_orders_on_a_prepared_map_are_kept_and_leave_the_map_in_play_alone(start):
    worker = start(["ace"])
    worker.do("run_autopilot", on=False)
    in_play = worker.live.table.autopilot
    street = worker.do("add_map", **{"from": "street"})["id"]
    worker.do("autopilot", targets=["slagheap"], on=True, temperament="careful", map=street)
    worker.do("deploy", target="ace", at=[0, 0], map=street)
    now = worker.store.load(worker.id).autopilot
    assert now.orders == in_play.orders | {street: {"slagheap": StandingOrders(True, "careful")}}
    assert now.stopped == "by_gm"


def test_a_player_hands_over_only_their_own_and_learns_no_secret(sit):
    table = sit(yard_with(LURKER))
    assert "not yours" in table.ann.refused("autopilot", targets=["ace", "bolt"], on=True)
    assert "no token" in table.ann.refused("autopilot", targets=["ace"], target="lurker")
    table.gm.do("autopilot", targets=["brute", "lurker", "ace"], on=True, target="lurker")
    own = {"token": "ace", "on": True, "temperament": "bold", "target": None}
    assert table.ann.state["autopilot"]["orders"] == [own]
    assert table.ben.state["autopilot"]["orders"] == []
    table.ann.do("autopilot", targets=["ace"], on=False)
    assert table.ben.lines[-1] == "Ace is taken back from the autopilot."
    assert "lurker" not in str(table.ben.heard).lower()


def test_the_server_goes_on_after_a_restart(doomed):
    doomed.gm.do("autopilot", targets=EVERYBODY, on=True)
    doomed.gm.do("run_autopilot", pace="quick")
    doomed.gm.do("start_combat")
    doomed.crash()
    seq = doomed.ben.seq
    eventually(lambda: doomed.ben.seq > seq)
    eventually(lambda: any(entry.get("is_automatic") for entry in doomed.ben.view()["log"]))


def test_it_does_not_walk_again_and_again_into_what_it_cannot_learn_of(start):
    corners = [[-0.5, -0.4], [0.5, -0.4], [0.5, 0.4], [-0.5, 0.4]]
    cell = [
        {"id": f"side_{n}", "from": corners[n - 1], "to": corner, "def": 99, "body": 99}
        for n, corner in enumerate(corners)
    ]
    ace, _, brute = YARD["tokens"]
    tokens = [ace | {"sheet": {"dex": 30}}, brute | {"at": [6, 0]}]
    worker = start(["ace"], {"map": {"fog": "brush", "walls": cell}, "tokens": tokens})
    worker.do("reveal", points=[[6, 0]], radius=2)
    assert 0 < len(worker.run()) < 5
    assert worker.fight.clock.acting == "brute"
