"""An invisible foe is not sent to players, with fog or without, and can be attacked by a guess."""

import json
import random

import pytest

from hexfall.table.journal.history import walk_back
from hexfall.table.journal.replay import replay
from hexfall.table.views import SeatView, TableChange
from tests.rules.tables import Table, plain

SHEETS = {
    "hero5": {"dex": 20, "running": 20, "attacks": [{"id": "zap", "dice": "3d6", "ranged": True}]},
    "openhero": {
        "str": 10,
        "end": 10,
        "agl": 10,
        "int": 10,
        "hp": 60,
        "pr": 60,
        "block": 5,
        "move": 40,
        "attacks": [
            {"id": "zap", "dice": "1d6", "base": 12, "type": "energy", "pr": 1, "ranged": True}
        ],
    },
}
SENSES = {"hero5": {"sees_invisible": True}, "openhero": {"infrared": True}}
SLOW = {"hero5": {"dex": 10}, "openhero": {"agl": 5}}
QUICK = {"hero5": {"dex": 30}, "openhero": {"agl": 18}}
VITAL = {"hero5": "stun", "openhero": "hp"}
LOW, HIGH = (lambda _: 0), (lambda sides: sides - 2)
ZAP = {"by": "ace", "with": "zap"}

pytestmark = pytest.mark.parametrize("game", SHEETS)


class Watched(Table):
    """It keeps all that Ann is sent."""

    def __init__(self, game, wraith_at=(5, 0), chance=LOW, fog="off", sheet=None, **wraith):
        own = SHEETS[game]
        tokens = [
            {"id": "ace", "at": [0, 0], "owner": "ann", "sheet": own | (sheet or {})},
            {"id": "thug", "at": [0, 4], "sheet": own | SLOW[game]},
        ]
        if wraith_at:
            unseen = {"now": {"conditions": ["invisible"]}, "sheet": own, "facing": 3}
            tokens.append({"id": "wraith", "at": wraith_at} | unseen | wraith)
        super().__init__({"tokens": tokens, "map": {"radius": 12, "fog": fog}}, chance, game)
        self.watcher = SeatView.of(self.state, "ann")
        self.heard = [plain(self.watcher.snapshot([]))]

    def do(self, seat, verb, **fields):
        before = self.state
        answer = self.send(seat, {"do": verb, **fields})
        if seat:
            self.heard.append(answer)
        else:
            assert isinstance(answer, dict), answer
        if self.state is not before:
            step = TableChange(before, self.state, self.journal[self.state.seq])
            self.watcher, update = self.watcher.after(step, self.journal.values())
            assert self.watcher.view == SeatView.of(self.state, "ann").view
            self.heard.append(plain(update))
        return answer

    def everything(self):
        past = walk_back(self.state, reversed(self.journal.values()))
        replayed = replay(self.state, past, "ann", self.state.seq, 0)
        return [self.heard, self.seen_by("ann"), plain(replayed)]

    def tokens(self, seat="ann"):
        return self.seen_by(seat)["state"]["tokens"]


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_a_player_is_sent_the_same_wherever_an_invisible_foe_goes(game, fog):
    def played(seed):
        places = random.Random(seed).sample([[q, r] for q in (4, 5, 6, 7) for r in (-3, -2, 1)], 4)
        table = Watched(game, places[0], HIGH, fog)
        table.do(None, "move", by="wraith", to=places[1])
        table.do(None, "place", target="wraith", to=places[2])
        table.do("ann", "offers", by="ace")
        for at in ([4, 1], [5, -2], [7, -3]):
            table.do("ann", "route", by="ace", to=at)
            table.do("ann", "aim", target=at, **ZAP)
            table.do("ann", "odds", target=at, **ZAP)
            assert table.do("ann", "attack", target=at, **ZAP)["hit"] is False
        for verb in ("attack", "aim", "odds", "measure"):
            assert table.do("ann", verb, by="ace", target="wraith") == 'There is no token "wraith".'
        table.do(None, "move", by="wraith", to=places[3])
        table.do(None, "undo")
        return table.everything()

    first = played(0)
    assert all(played(seed) == first for seed in range(1, 6))
    assert "wraith" not in json.dumps(first).replace('no token \\"wraith', "")


@pytest.mark.parametrize("wraith", [{}, {"hidden": True, "now": {}}, {"size": 3}])
def test_a_wrong_guess_is_told_like_a_miss(game, wraith):
    def guessed(wraith_at):
        table = Watched(game, wraith_at, HIGH, **wraith)
        table.do("ann", "attack", target=[5, 0], **ZAP)
        return table

    right, wrong = guessed([5, 0]), guessed([-5, 0])
    assert right.everything() == wrong.everything() == guessed(None).everything()
    assert "attacks a hex with Zap, and hits nobody" in json.dumps(wrong.heard)
    assert "wraith is there" in json.dumps(right.seen_by(None)["log"])
    assert "Nobody is there" in json.dumps(wrong.seen_by(None)["log"])


def test_in_combat_a_right_guess_that_misses_asks_the_foe_nothing(game):
    def guessed(wraith_at):
        table = Watched(game, wraith_at, HIGH, sheet=QUICK[game], facing=0)
        table.do(None, "start_combat")
        assert table.do("ann", "attack", target=[5, 0], **ZAP)["hit"] is False
        assert not table.fight.agenda
        return table.everything()

    assert guessed([5, 0]) == guessed([-5, 0])


def test_the_best_roll_hits_nobody_in_an_empty_hex(game):
    assert Watched(game).do("ann", "attack", target=[5, 1], **ZAP)["hit"] is False


def test_a_right_guess_can_hit_and_does_not_name_the_foe(game):
    table = Watched(game)
    before = table.tokens(None)["wraith"][VITAL[game]]
    to_hit = iter([0] * (3 if game == "hero5" else 1))
    table.chance = lambda sides: next(to_hit, 5 % sides)
    result = table.do("ann", "attack", target=[5, 0], **ZAP)
    while table.fight.agenda:
        table.do(None, "go_on", by="wraith")
    assert result["hit"] is True
    assert not {"needs", "taken"} & result.keys()
    assert table.tokens(None)["wraith"][VITAL[game]] < before
    assert "hits something unseen" in json.dumps(table.heard)
    assert "wraith" not in json.dumps(table.everything())


@pytest.mark.parametrize("wraith", [{}, {"hidden": True, "now": {}}])
def test_a_guess_needs_what_the_gms_aim_at_an_invisible_token_needs(game, wraith):
    aimed = Watched(game, chance=HIGH).do(None, "attack", target="wraith", prompts=False, **ZAP)
    guess = Watched(game, chance=HIGH, **wraith).do(None, "attack", target=[5, 0], **ZAP)
    assert guess["needs"] == aimed["needs"] == {"hero5": 11 + 0 - 7, "openhero": 12 - 4}[game]


def test_an_attack_on_the_hex_of_a_foe_in_view_is_an_attack_on_them(game):
    tables = Watched(game), Watched(game)
    for table, target in zip(tables, ("thug", [0, 4]), strict=True):
        table.do("ann", "attack", target=target, **ZAP)
    assert tables[0].everything() == tables[1].everything()


def test_a_guess_off_the_map_is_refused(game):
    assert "off the map" in Watched(game).do("ann", "attack", target=[50, 0], **ZAP)


def test_a_sense_or_the_same_side_shows_the_invisible(game):
    assert "wraith" in Watched(game, sheet=SENSES[game]).tokens()
    assert "wraith" in Watched(game, side="ace").tokens()


def test_a_player_sees_their_own_invisible_character_and_a_rival_does_not(game):
    table = Watched(game, owner="ben")
    assert ["wraith" in table.tokens(seat) for seat in ("ben", "ann", "spectators")] == [1, 0, 0]


def test_vanishing_keeps_the_log_so_far_and_hides_what_follows(game):
    table = Watched(game, now={})
    table.do(None, "move", by="wraith", to=[6, 0])
    table.do(None, "set", target="wraith", now={"conditions": ["invisible"]})
    table.do(None, "move", by="wraith", to=[7, -3])
    assert "wraith" not in table.tokens()
    assert "[6, 0]" in json.dumps(table.seen_by("ann")["log"])
    table.do(None, "place", target="wraith", to=[8, 0])
    table.do(None, "set", target="wraith", now={"conditions": []})
    assert table.tokens()["wraith"]["at"] == [8, 0]
    assert "[7, -3]" not in json.dumps(table.everything())


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_a_foe_who_slips_away_is_not_followed(game, fog):
    table = Watched(game, [1, 0], fog=fog)
    assert "wraith" not in table.tokens()
    if game == "hero5":
        table.do("ann", "perceive", by="ace")
    assert ("wraith" in table.tokens()) == (game == "hero5")
    if game == "hero5":
        table.do(None, "pass_time", span="phase")
    table.do(None, "move", by="wraith", to=[7, -3])
    assert "wraith" not in table.tokens()
    assert "[7, -3]" not in json.dumps(table.everything())


def test_a_move_that_finds_an_invisible_foe_cannot_be_taken_back(game):
    table = Watched(game)
    table.do("ann", "move", by="ace", to=[5, 0])
    assert table.tokens()["ace"]["at"] == [4, 0]
    assert not table.seen_by("ann")["state"]["can_undo"]
