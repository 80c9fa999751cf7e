"""Who is told a mental power's order, its odds, and what Telekinesis shows a player."""

import json
import random
from itertools import product

import pytest

from hexfall.table.views import SeatView, TableChange
from tests.rules.tables import Table, plain

ORDER = "<b>Open</b> the gate"
POWERS = [
    {"id": "command", "kind": "mind_control", "dice": "4d6"},
    {"id": "scan", "kind": "mind_scan", "dice": "10d6"},
    {"id": "tk", "kind": "telekinesis", "str": 30},
]
COMMAND = {"do": "attack", "by": "psion", "with": "command", "text": ORDER}
SURE = {"to_hit": [1, 1, 1], "effect": [6, 6, 6, 6]}


def table(**guard):
    tokens = [
        {
            "id": "psion",
            "at": [0, 0],
            "owner": "ann",
            "sheet": {"dex": 15, "end": 99, "powers": POWERS},
        },
        {"id": "friend", "at": [0, 3], "owner": "bob", "sheet": {"dex": 20}},
        {"id": "witness", "at": [0, 5], "owner": "cy", "sheet": {"dex": 3}},
        {"id": "guard", "at": [3, 0], "sheet": guard},
    ]
    return Table({"tokens": tokens}, random.Random(1).randrange, "hero5")


def test_only_the_gm_and_the_two_players_are_sent_the_order():
    game = table()
    before = game.state
    assert game.send(None, COMMAND | {"target": "friend", "dice": SURE})["succeeds"]
    change = TableChange(before, game.state, game.journal[game.state.seq])
    for seat, is_told in (("ann", True), ("cy", False), ("bob", True), (None, True)):
        _, update = SeatView.of(before, seat).after(change, game.journal.values())
        assert (ORDER in json.dumps(plain(update))) == is_told
        assert (ORDER in json.dumps(game.seen_by(seat))) == is_told


def test_the_controlled_characters_player_is_reminded_as_their_phase_begins():
    game = table()
    game.send(None, COMMAND | {"target": "friend", "dice": SURE})
    game.send(None, {"do": "start_combat", "dice": {"breakout": [6, 6, 6]}})
    assert "still holds" in json.dumps(game.seen_by("bob"))
    assert "still holds" not in json.dumps(game.seen_by("cy"))


def test_the_token_shows_its_breakout_roll_only_with_its_sheet():
    game = table()
    game.send(None, COMMAND | {"target": "guard", "dice": SURE})
    [for_gm], [for_player] = (
        game.seen_by(seat)["state"]["tokens"]["guard"]["effects"] for seat in (None, "ann")
    )
    assert for_gm["detail"] == "EGO + 0, Breakout next Phase, on 9 or less"
    assert (for_player["label"], for_player["detail"]) == ("Mind Control", "")


def test_the_odds_of_each_level_count_every_roll():
    game = table(ego=8, special_defenses={"mental": 3})
    levels = game.send(None, COMMAND | {"do": "odds", "target": "guard"})["levels"]
    totals = [sum(faces) - 3 for faces in product(range(1, 7), repeat=4)]
    wanted = {str(n): sum(t >= 8 + n for t in totals) / len(totals) for n in (0, 10, 20, 30)}
    assert levels == pytest.approx(wanted)


@pytest.mark.parametrize("query", ["aim", "odds"])
def test_a_secret_sheet_does_not_change_a_players_preview(query):
    weak, strong = table(ego=5), table(ego=11, special_defenses={"mental": 2})
    answers = []
    for game in (weak, strong):
        game.send(None, COMMAND | {"target": "guard", "dice": SURE})
        answers.append(game.send("ann", COMMAND | {"do": query, "target": "guard"}))
    assert answers[0] == answers[1]
    assert answers[0]["chances" if query == "aim" else "levels_by_ego"]


def test_a_player_learns_whether_it_worked_and_not_by_how_much():
    game = table(ego=1)
    result = game.send("ann", COMMAND | {"target": "guard", "modifier": 20})
    assert result["succeeds"]
    assert "effect" not in result
    assert "needs EGO" in json.dumps(game.seen_by(None))
    assert "needs EGO" not in json.dumps(game.seen_by("ann"))


@pytest.mark.parametrize(("level", "told"), [(0, "mind to the east."), (20, "in hex [3, 0]")])
def test_a_mind_scan_tells_its_owner_as_much_as_its_level(level, told):
    game = table()
    dice = {"to_hit": [1, 1, 1], "effect": [6] * 10}
    game.send(None, COMMAND | {"with": "scan", "target": "guard", "level": level, "dice": dice})
    assert told in json.dumps(game.seen_by("ann"))
    assert told not in json.dumps(game.seen_by("bob"))


def test_a_telekinetic_hold_has_its_buttons_against_a_secret_sheet():
    game = table()
    grab = {"do": "attack", "by": "psion", "with": "tk", "target": "guard", "maneuver": "grab"}
    game.send("ann", grab | {"modifier": 20})
    game.send("ann", {"do": "go_on", "by": "psion"})
    offers = game.send("ann", {"do": "offers", "by": "psion"})["offers"]
    usable = {offer["label"].lower() for offer in offers if not offer["why_not"]}
    assert {"move guard", "squeeze (tk)", "throw (tk)", "let go of guard"} <= usable
    assert "squeeze" not in usable


def test_a_vehicles_attack_shows_no_end_cost():
    sheet = {"nature": "vehicle", "attacks": [{"id": "gun", "dice": "8d6", "ranged": True}]}
    tokens = [{"id": "tank", "at": [0, 0], "sheet": sheet}, {"id": "foe", "at": [3, 0]}]
    game = Table({"tokens": tokens}, random.Random(1).randrange, "hero5")
    offers = game.send(None, {"do": "offers", "by": "tank"})["offers"]
    aim = game.send(None, {"do": "aim", "by": "tank", "with": "gun", "target": "foe"})
    gun = next(offer for offer in offers if offer["command"].get("with") == "gun")
    assert "4 END" not in gun["detail"] + aim["terms"][0]["value"]


def scan_through_a_wall(level, name="Guard", **guard):
    """Ann's scan, with every die showing 3, for a guard whom the fog hides."""
    wall = {"id": "wall", "from": [3.5, -9], "to": [3.5, 9], "def": 5, "body": 3, "height": 3}
    tokens = [
        {"id": "psion", "at": [0, 0], "owner": "ann", "sheet": {"end": 99, "powers": POWERS}},
        {"id": "guard", "at": [7, -2], "sheet": guard},
    ]
    scenario = {"map": {"radius": 9, "walls": [wall], "fog": "sight"}, "tokens": tokens}
    game = Table(scenario, lambda _: 2, "hero5")
    offers = game.send("ann", {"do": "offers", "by": "psion"})["offers"]
    [scan] = (each for each in offers if each["label"].endswith("an unseen mind"))
    return game, game.send("ann", scan["command"] | {"mind": name, "level": level})


@pytest.mark.parametrize(("level", "is_shown"), [(0, False), (10, False), (20, True)])
def test_a_player_is_sent_a_scanned_token_only_at_the_exact_place_level(level, is_shown):
    game, result = scan_through_a_wall(level)
    assert result == {"roll": 9, "succeeds": True}
    assert ("guard" in game.seen_by("ann")["state"]["tokens"]) == is_shown
    assert game.fight.tokens["psion"].facing == 0


def test_a_player_can_control_a_mind_that_is_locked_on_to_and_not_shown():
    game, _ = scan_through_a_wall(10)
    offers = game.send("ann", {"do": "offers", "by": "psion"})["offers"]
    [control] = (each for each in offers if each["label"].endswith("the scanned mind"))
    assert game.send("ann", control["command"])["succeeds"]
    assert game.fight.tokens["guard"].is_under("controlled")
    assert "guard" not in json.dumps(game.seen_by("ann")).lower()


def test_a_failed_scan_does_not_say_whether_the_mind_exists():
    failures = (
        scan_through_a_wall(0, "Nobody"),
        scan_through_a_wall(0, ego=30),
        scan_through_a_wall(0, special_defenses={"mental": 30}),
    )
    nobody, missed, resisted = ((result, game.seen_by("ann")["log"]) for game, result in failures)
    for result, entries in (missed, resisted):
        assert result == nobody[0]
        assert [each["events"] for each in entries] == [each["events"] for each in nobody[1]]


def test_a_hold_with_no_words_logs_only_its_level():
    game = table()
    game.send(None, COMMAND | {"target": "friend", "text": "", "dice": SURE})
    assert "Level: EGO + 0" in json.dumps(game.seen_by("ann"))
