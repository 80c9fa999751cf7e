"""Nothing that a player is sent depends on a secret."""

import json

import pytest

from tests.server.client import BLAST, TOUGH, YARD, api, opens, yard_with

SECRET_POWER = BLAST | {"id": "sentinel_ray", "name": "Sentinel ray"}
SECRET_SHEET = {
    "dex": 14,
    "con": 7101,
    "body": 7202,
    "pd": 7303,
    "ed": 7404,
    "rec": 7505,
    "end": 7606,
    "stun": 7707,
    "spd": 4,
    "attacks": [SECRET_POWER],
}
LURKER = {
    "id": "sentinel",
    "name": "Sentinel",
    "about": "Sentinel",
    "side": "sentinels",
    "at": [8, 0],
    "hidden": True,
    "sheet": SECRET_SHEET | {"dex": 11},
}
ACE, BOLT, BRUTE = YARD["tokens"]
AMBUSH = YARD | {"tokens": [ACE, BOLT, BRUTE | {"sheet": SECRET_SHEET}, LURKER]}
HIT = {"to_hit": [1, 1, 1], "damage": [4] * 12, "knockback": [1, 1]}

AT_BRUTE = {"by": "ace", "target": "brute", "with": "blast"}
PREVIEWS = [
    {"do": "measure", "by": "ace", "target": "brute"},
    {"do": "measure", "by": "brute", "target": "ace"},
    {"do": "odds", **AT_BRUTE},
    {"do": "aim", **AT_BRUTE},
    {"do": "route", "by": "ace", "to": [3, 0]},
    {"do": "route", "by": "ace", "to": [2, 0]},
    {"do": "offers", "by": "ace"},
]


def secrets_in(heard):
    """Any number from 7,000 to 16,000 is a sentinel, or is worked out from them."""
    if isinstance(heard, dict):
        return secrets_in(list(heard.items()))
    if isinstance(heard, list | tuple):
        return [secret for each in heard for secret in secrets_in(each)]
    if isinstance(heard, str):
        words = "".join(char if char.isalnum() else " " for char in heard.lower()).split()
        return [w for w in words if "sentinel" in w or (w.isdecimal() and secrets_in(int(w)))]
    return [heard] if heard and 7000 <= abs(heard) <= 16_000 else []


def ambush(table):
    """A whole fight, which pauses after each step."""
    gm, ann, ben = table.gm, table.ann, table.ben

    def answered(target):
        if (waiting := gm.state["waiting"]) and waiting["choices"]:
            yield gm.do("go_on", by=target)
        if gm.state["waiting"]:
            yield gm.do("rule")

    yield gm.do("settings", rulings="always")
    yield gm.do("start_combat")
    yield ann.do("move", by="ace", to=[1, 0])
    yield gm.do("attack", **AT_BRUTE, dice=HIT)  # through the fence, and into the lurker
    yield from answered("brute")
    yield ben.do("attack", by="bolt", target="gate", with_="blast")
    yield gm.do("place", target="brute", to=[3, 0])
    yield gm.do("attack", by="brute", target="ace", with_="sentinel_ray", dice=HIT)
    yield from answered("ace")
    yield gm.do("place", target="sentinel", to=[2, 3])
    yield gm.do("attack", by="sentinel", target="bolt", with_="sentinel_ray", dice=HIT)
    yield from answered("bolt")
    yield gm.do("undo")
    yield gm.do("redo")
    yield gm.do("end_combat")
    yield gm.do("place", target="ace", to=[1, 0])
    yield ann.do("attack", **AT_BRUTE)
    yield from answered("brute")
    yield gm.do("recover", by="brute")
    yield gm.do("set", target="brute", now={"stun": 7008, "body": 7009})
    yield gm.do("knockback", target="sentinel", hexes=9, toward=[1, 3])
    yield from answered("sentinel")
    yield gm.do("add", token=LURKER | {"id": "sentinel_2", "at": [9, 9]})
    yield gm.do("remove", target="sentinel")
    yield gm.do("undo")


def test_no_secret_reaches_a_player_in_a_whole_fight(server, sit):
    table = sit(AMBUSH)
    ann = table.ann
    for _ in ambush(table):
        for preview in PREVIEWS:
            ann.send(**preview)
        ann.refused("move", by="brute", to=[0, 1])
        ann.refused("attack", by="ace", target="brute", with_="no_such_power")
        ann.call("resync")
    ann.call("earlier", 999)
    pages = [opens(server, key).json() for key in (table.keys["ann"], table.invitation)]
    pages.append(api(server, "join", table.invitation, {"name": "Cy", "seat": "x"}).json())
    assert any("Brute" in line and "something unseen" in line for line in ann.lines)
    assert {"sentinel", 7707} <= set(secrets_in(table.gm.heard))
    assert secrets_in([ann.heard, table.ben.heard, pages]) == []
    assert not ann.token("brute").keys() & {"sheet", "stun", "body", "end", "ocv", "dcv", "phases"}


def test_a_snapshot_and_its_patches_always_equal_a_fresh_snapshot(sit):
    table = sit(AMBUSH)

    def steps():
        yield from ambush(table)
        for changes in ({"hidden": False}, {"revealed": True}, {"owner": "ann"}, {"hidden": True}):
            yield table.gm.do("set", target="sentinel", **changes)
        yield table.gm.do("set", target="brute", hidden=True)
        yield table.gm.do("remove", target="brute")
        yield table.gm.do("ground", hexes=[[1, 1], [2, 2]], elevation=2)
        yield table.gm.do("ground", hexes=[[1, 1], [3, 3]], elevation=0)

    for _ in steps():
        for seat in table.keys:
            patched = getattr(table, seat).view()
            assert patched == table.snapshot_from_disk(seat)


def test_the_result_against_a_secret_sheet_has_the_dcv_hit_and_no_more(table):
    table.gm.do("settings", rulings="never")
    result = table.ann.do("attack", **AT_BRUTE)
    assert result["hits_dcv"] == 11 + 9 - result["roll"]
    assert not result.keys() & {"needs", "taken"}


@pytest.mark.parametrize(
    "command",
    [
        {"do": "attack", "by": "ace", "target": "sentinel"},
        {"do": "attack", **AT_BRUTE, "aborts": [{"by": "sentinel", "with": "dodge"}]},
        {"do": "aim", "by": "ace", "target": "sentinel"},
        {"do": "odds", "by": "ace", "target": "sentinel"},
        {"do": "measure", "by": "ace", "target": "sentinel"},
        {"do": "measure", "by": "sentinel", "target": "ace"},
        {"do": "move", "by": "sentinel", "to": [1, 1]},
        {"do": "offers", "by": "sentinel"},
        {"do": "go_on", "by": "sentinel"},
        {"do": "door", "by": "sentinel", "target": "gate", "state": "open"},
        {"do": "remove", "target": "sentinel"},
    ],
    ids=lambda command: command["do"],
)
def test_a_hidden_token_is_refused_like_one_that_is_not_there(sit, command):
    assert sit(yard_with(LURKER)).ann.refused(**command) == sit(YARD).ann.refused(**command)


@pytest.mark.parametrize("in_combat", [False, True])
def test_previews_are_the_same_whatever_is_hidden(sit, in_combat):
    other = BRUTE | {"sheet": TOUGH | {"dex": 3, "ed": 2, "kb_resistance": 9}, "now": {"end": 1}}
    in_the_way = [LURKER | {"id": f"at_{q}", "at": [q, 0]} for q in (2, 5)]
    answers = []
    for scenario in (YARD, YARD | {"tokens": [ACE, BOLT, other, *in_the_way]}):
        table = sit(scenario)
        if in_combat:
            table.gm.do("start_combat")
        answers.append([table.ann.do(**preview) for preview in PREVIEWS])
    assert answers[0] == answers[1]


def test_adding_or_removing_a_hidden_token_sends_only_a_number(table):
    table.gm.do("add", token=LURKER)
    table.gm.do("remove", target="sentinel")
    last = table.ann.seq
    empty = {"patches": [], "entry": None, "log": None}
    assert table.ann.heard[-2:] == [{"seq": last - 1, **empty}, {"seq": last, **empty}]


def test_revealing_a_sheet_shows_it_in_the_state_the_odds_and_the_log(table):
    table.gm.do("set", target="brute", now={"stun": 321})
    for revealed in (False, True, False):
        table.gm.do("set", target="brute", revealed=revealed)
        assert ("sheet" in table.ann.token("brute")) == revealed
        assert ("hit" in table.ann.do("odds", **AT_BRUTE)) == revealed
        assert ("321" in json.dumps(table.ann.lines)) == revealed
