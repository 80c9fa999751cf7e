"""What a seat gets of the time before it arrived, and the GM's export for anyone."""

import json

import pytest

from tests.server.client import TOUGH, YARD, api, key_from
from tests.server.table.test_replay import frames

VILLAIN = {"id": "nightjar", "name": "Nightjar", "about": "A spy", "at": [9, 0], "sheet": TOUGH}
LAIR = YARD | {"tokens": [*YARD["tokens"], VILLAIN]}
HIT = {"force": True, "prompts": False}


class Unseated:
    """A table that only its GM has opened."""

    def __init__(self, server, connect, scenario=LAIR, with_seats=False):
        self.server, self.connect, self.named = server, connect, {}
        if with_seats:
            made = server.new_table(scenario)
            self.id, self.key, self.named = made["table"], made["gm"], made["seats"]
        else:
            made = api(server, "tables/from-file", server.host_key, data=json.dumps(scenario))
            self.id, self.key = made.json()["table"], key_from(made)
        self.gm = connect(server, self.key)

    def seat(self, seat="ann"):
        if seat == "spectators":
            key = key_from(api(self.server, "spectator-link", self.key, {}))
        elif not (key := self.named.get(seat)):
            invitation = key_from(api(self.server, "invitation", self.key))
            key = key_from(api(self.server, "join", invitation, {"name": seat, "seat": seat}))
        browser = self.connect(self.server, key)
        browser.key = key
        return browser

    def get(self, route, browser=None):
        response = api(self.server, route, browser.key if browser else self.key, method="GET")
        assert response.ok, response.text
        return response.json()

    def all_sent_to(self, browser):
        browser.call("earlier", 9999)
        fetched = [self.get(route, browser) for route in ("replay?since=0", "log?since=0&sums=1")]
        return json.dumps([browser.heard, fetched]).lower()

    def export(self):
        """As the GM's dialog first asks for it."""
        return self.get("log?as=spectators")["text"]


@pytest.fixture
def lair(server, connect):
    return Unseated(server, connect)


def turn_on_fog(gm):
    gm.do("fog", mode="sight")


def hide_and_remove(gm):
    gm.do("set", target="nightjar", hidden=True)
    gm.do("remove", target="nightjar")


def hide_and_leave(gm):
    gm.do("set", target="nightjar", hidden=True)
    gm.do("change_map", to=gm.do("add_map")["id"])


def make_invisible(gm):
    gm.do("set", target="nightjar", now={"conditions": ["invisible"]})


def rename(gm):
    gm.do("save_character", target="nightjar", token={"name": "A stranger", "about": ""})


@pytest.mark.parametrize(
    "hide", [turn_on_fog, hide_and_remove, hide_and_leave, make_invisible, rename]
)
@pytest.mark.parametrize("seat", ["invited", "named", "spectators"])
def test_what_was_hidden_before_a_seat_arrived_is_never_sent(server, connect, hide, seat):
    lair = Unseated(server, connect, with_seats=seat == "named")
    lair.gm.do("place", target="ace", to=[1, 0])
    lair.gm.do("move", by="nightjar", to=[10, 0])
    hide(lair.gm)
    assert "nightjar" not in json.dumps(lair.get("log?as=spectators")).lower()
    player = lair.seat("spectators" if seat == "spectators" else "ann")
    lair.gm.do("place", target="ace", to=[2, 0])
    sent = lair.all_sent_to(player)
    assert "nightjar" not in sent and "a spy" not in sent
    assert player.lines.count("The GM moves Ace.") == 2
    assert "nightjar" not in json.dumps(lair.get("log?as=spectators")).lower()


def test_a_late_joiner_can_step_through_a_fight_that_was_in_the_open(lair):
    impact = {"impact": [4] * 4}  # a low roll would leave the fence unmarked
    lair.gm.do("start_combat")
    lair.gm.do("knockback", target="brute", hexes=4, toward=[8, 0], prompts=False, dice=impact)
    ann = lair.seat()
    first, *_, last = frames(lair.get("replay", ann))
    assert first["tokens"]["brute"]["at"] == [4, 0] != last["tokens"]["brute"]["at"]
    assert not first["map"]["walls"]["fence"]["worn"] and last["map"]["walls"]["fence"]["worn"]
    assert any("Brute" in line and "fence" in line for line in ann.lines)


def test_a_named_seat_keeps_what_it_saw_and_what_was_whispered_to_it(server, connect):
    lair = Unseated(server, connect, with_seats=True)
    lair.gm.do("chat", text="Psst", to="ann")
    ann = lair.seat()
    lair.gm.do("remove", target="nightjar")
    again = lair.seat()
    assert again.lines == ann.lines == ["to ann: Psst", "The GM removes Nightjar."]


def test_a_renamed_villain_answers_to_both_its_ids(lair):
    ben = lair.seat("ben")
    lair.gm.do("set", target="nightjar", name="A stranger")
    lair.gm.do("place", target="nightjar", to=[1, 0])
    ann = lair.seat()
    [alias] = ann.state["tokens"].keys() - {"ace", "bolt", "brute"}
    assert ben.token("nightjar")["name"] == ann.token(alias)["name"] == "A stranger"
    assert ann.do("measure", by="ace", target=alias)["range"] == 1
    assert ann.do("measure", by="ace", target="nightjar")["range"] == 1
    lair.gm.do("move", by="nightjar", to=[2, 0])
    assert ann.token(alias)["at"] == [2, 0]
    lair.gm.do("start_combat")
    ann.do("route", by="ace", to=[0, 1])
    ann.do("attack", by="ace", target=alias, with_="blast")
    lair.gm.do("set", target="nightjar", hidden=True)
    assert ann.refused("measure", by="ace", target=alias) == f'There is no token "{alias}".'
    assert "nightjar" not in lair.all_sent_to(ann)


def test_a_player_who_is_given_a_renamed_villain_exports_it_by_its_alias(lair):
    rename(lair.gm)
    ann = lair.seat()
    lair.gm.do("hand_over", target="nightjar", seat="ann")
    [alias] = ann.state["roster"].keys() - {"ace"}
    assert lair.get(f"character?id={alias}", ann)["name"] == "A stranger"
    assert "nightjar" not in lair.all_sent_to(ann)


def test_a_new_token_does_not_join_a_side_that_is_named_after_a_hidden_one(lair):
    lair.gm.do("set", target="brute", hidden=True)
    ann = lair.seat()
    lair.gm.do("deploy", target="nightjar", at=[3, 3])
    assert "brute" not in lair.all_sent_to(ann)


@pytest.mark.parametrize("is_seated", [False, True])
@pytest.mark.parametrize("then", ["stays", "lifts", "changes"])
def test_the_export_for_anyone_has_what_the_party_saw_of_a_fogged_fight(lair, is_seated, then):
    gm = lair.gm
    gm.do("fog", mode="sight")
    if is_seated:
        lair.seat()
    gm.do("start_combat")
    gm.do("move", by="nightjar", to=[10, 0], force=True)
    gm.do("attack", by="ace", target="brute", with_="blast", **HIT)
    gm.do("end_combat")
    gm.do("remove", target="brute")
    if then == "lifts":
        gm.do("fog", mode="off")
    if then == "changes":
        gm.do("change_map", to=gm.do("add_map")["id"])
    lines = lair.export().splitlines()
    assert any("Ace" in line and "Brute" in line for line in lines)
    assert not any("Nightjar moves" in line for line in lines)


def test_a_rewind_into_an_ended_fight_keeps_the_whole_fight(table):
    gm = table.gm
    gm.do("place", target="bolt", to=[0, 4])
    gm.do("start_combat")
    gm.do("place", target="brute", to=[3, 3])
    saved = gm.do("save_point", name="Midway")["seq"]
    for verb in ("end_combat", "start_combat", "end_combat"):
        gm.do(verb)
    gm.do("rewind", seq=saved)
    log, replay = (
        api(table.server, route, table.keys["ann"], method="GET").json()
        for route in ("log", "replay")
    )
    assert "moves Brute" in log["text"] and "moves Bolt" not in log["text"]
    assert frames(replay)[0]["tokens"]["brute"]["at"] == [4, 0]
