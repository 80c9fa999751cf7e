"""A post names whom the table waits for, and holds only what every player may know."""

import uuid

import pytest
from msgspec import json

from hexfall.posting.turns import awaited, summarise
from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.table.commands import parse
from hexfall.table.decide import decide
from hexfall.table.seats import with_every_seat_taken
from hexfall.table.views import SeatView
from tests.server.client import TOUGH, YARD, yard_with
from tests.server.routes import YARDS


class Game:
    def __init__(self, scenario):
        self.table = with_every_seat_taken(read_scenario(json.encode(scenario)).table)
        self.journal = []

    def do(self, seat, do, **fields):
        fields = {key.rstrip("_"): value for key, value in fields.items()}
        parsed = parse(self.table.game, {"do": do, "id": uuid.uuid4().hex, **fields})
        self.table, entry, _ = decide(
            self.table, seat, parsed, lambda _: 1, lambda seq: self.journal[seq - 1]
        )
        self.journal.append(entry)

    def post(self, since=0):
        summary = summarise(self.table, awaited(self.table), self.journal[since:], lambda: None)
        return "\n".join([summary.headline, *summary.lines])

    def log_of(self, seat):
        return str(SeatView.of(self.table, seat).read(self.journal))


@pytest.mark.parametrize("ruleset", YARDS)
def test_a_turn_is_awaited_only_in_a_combat_that_is_not_paused(ruleset):
    game = Game(YARDS[ruleset])
    assert awaited(game.table) is None
    game.do(None, "start_combat")
    wait = awaited(game.table)
    token = game.table.fight.tokens[wait.token]
    assert game.post().startswith(f"It is {token.owner or 'the GM'}'s turn. {token.name} is up.")
    game.do(None, "pause")
    assert awaited(game.table) is None


def test_a_question_is_posted_without_its_answers():
    game = Game(YARD)
    game.do(None, "start_combat")
    game.do("ann", "attack", by="ace", target="bolt", with_="blast")
    assert game.post().startswith("The table waits for ben's answer. Ace attacks Bolt.\n")


def test_everybody_whom_an_area_asks_is_named_and_it_stays_one_wait():
    bomb = {"id": "bomb", "dice": "2d6", "ranged": True, "area": {"radius": 9}}
    bomber = {"id": "bomber", "at": [2, -12], "sheet": TOUGH | {"dex": 30, "attacks": [bomb]}}
    game = Game(yard_with(bomber))
    game.do(None, "start_combat")
    game.do(None, "attack", by="bomber", target=[2, 1], with_="bomb")
    assert game.post().startswith("The table waits for answers from ann, ben and the GM.")
    first = awaited(game.table)
    game.do("ann", "go_on", by="ace")
    assert awaited(game.table).continues(first) and not first.continues(awaited(game.table))
    game.do(None, "set", target="brute", hidden=True)
    assert game.post().startswith("The table waits for ben's answer.")


def test_whispers_secret_sheets_and_hidden_characters_are_left_out():
    lurker = {"id": "lurker", "name": "Lurker", "at": [2, 2], "hidden": True}
    game = Game(yard_with(lurker | {"sheet": TOUGH | {"dex": 30}}))
    game.do("ann", "chat", text="Both of us know this", to="ben")
    game.do("ann", "chat", text="Hello all")
    game.do(None, "set", target="brute", now={"stun": 437})
    game.do(None, "start_combat")
    game.do(None, "move", by="lurker", to=[3, 3])
    for word in ("Both of us", "437", "Lurker"):
        assert word in game.log_of(None)
    post = game.post()
    assert post.startswith("The table waits for the GM.\n") and "ann: Hello all" in post
    assert not any(word in post for word in ("Both of us", "437", "Lurker"))


def test_what_only_one_player_sees_through_the_fog_is_left_out():
    wall = {"id": "wall", "from": [-40, 2], "to": [40, 1], "def": 9, "body": 9}
    game = Game(YARD | {"map": {"radius": 10, "walls": [wall]}})
    game.do(None, "fog", mode="sight")
    game.do(None, "start_combat")
    game.do("ann", "chat", text="I see somebody")
    assert game.post().startswith("The table waits for ann.\n")
    game.do("ann", "attack", by="ace", target="brute", with_="blast")
    game.do(None, "go_on", by="brute")
    assert "Brute" in game.log_of("ann")
    assert "Brute" not in game.log_of("ben")
    assert "Brute" not in game.post() and "I see somebody" in game.post()


def test_an_undo_is_told_only_if_what_it_undid_was_posted():
    game = Game(YARD)
    game.do(None, "start_combat")
    game.do("ann", "attack", by="ace", target="bolt", with_="blast")
    game.do(None, "undo")
    assert game.post(since=1) == "It is ann's turn. Ace is up."
    assert "undo" in game.post(since=2).lower()
