"""When the table stops to ask about a held Phase, and what its questions offer."""

import pytest

from tests.rules.tables import Table

STURDY = {"con": 50, "pd": 50, "stun": 99, "kb_resistance": 20, "spd": 2}
GUN = {"id": "gun", "dice": "1d6", "ranged": True}
WALL = {"from": [-9, 2.5], "to": [6, 2.5], "def": 9, "body": 9}


def token(name, at, dex, sheet=None, **more):
    sheet = STURDY | {"dex": dex, "attacks": [GUN]} | (sheet or {})
    return {"id": name, "at": at, "sheet": sheet, **more}


def do(table, seat, command, **fields):
    result = table.send(seat, {"do": command, **fields})
    assert isinstance(result, dict), result
    return result


def in_combat(*tokens, fog="off"):
    scenario = {"map": {"radius": 6, "walls": [WALL]}, "tokens": tokens}
    table = Table(scenario, lambda _: 2, "hero5")
    do(table, None, "fog", mode=fog)
    do(table, None, "start_combat")
    return table


def waiting(table, seat):
    return table.seen_by(seat)["state"]["waiting"]


def haymaker(table):
    do(table, "ann", "attack", by="hero", target="dummy", maneuver="haymaker")
    do(table, None, "pass", by="dummy")


HERO = token("hero", [0, 0], 20, owner="ann")
DUMMY = token("dummy", [1, 0], 10, minion=True)


def test_a_haymaker_lands_unasked_when_nobody_holds():
    table = in_combat(HERO, DUMMY)
    haymaker(table)
    assert waiting(table, "ann") is None
    assert table.fight.tokens["hero"].now.haymaker is None


@pytest.mark.parametrize("owner", [None, "ben"])
def test_a_haymaker_waits_for_a_holder_until_the_phase_is_used(owner):
    table = in_combat(HERO, DUMMY, token("holder", [0, 1], 30, owner=owner))
    do(table, owner, "hold", by="holder")
    haymaker(table)
    assert "Haymaker is about to land" in waiting(table, "ann")["text"]
    assert waiting(table, owner)["may_act"] == ["holder"]
    do(table, owner, "pass", by="holder")
    assert table.fight.tokens["hero"].now.haymaker is None


@pytest.mark.parametrize(("fog", "hidden"), [("off", True), ("sight", False)])
def test_a_haymaker_does_not_give_away_an_unseen_holder(fog, hidden):
    table = in_combat(HERO, DUMMY, token("lurker", [0, 4], 30, hidden=hidden), fog=fog)
    assert "lurker" not in table.seen_by("ann")["state"]["tokens"]
    do(table, None, "hold", by="lurker")
    haymaker(table)
    assert table.fight.tokens["hero"].now.haymaker is None


@pytest.mark.parametrize(("fog", "hidden"), [("off", True), ("sight", False)])
def test_an_unseen_holders_lapse_looks_like_an_unseen_characters_phase(fog, hidden):
    def shown(lurker_spd, first_action):
        lurker = token("lurker", [0, 4], 30, {"spd": lurker_spd}, hidden=hidden)
        table = in_combat(HERO, lurker, fog=fog)
        do(table, None, first_action, by="lurker")
        do(table, "ann", "hold", by="hero")
        seen = table.seen_by("ann")
        assert seen["state"]["clock"] == {"turn": 1, "segment": 2, "acting": None}
        assert bool(waiting(table, None)) == (first_action == "hold")
        return seen["state"], seen["log"], do(table, "ann", "offers", by="hero")

    assert shown(4, "hold") == shown(6, "pass")


def test_a_holder_is_asked_once_about_a_mob_and_again_about_its_boss():
    mob = [token(f"thug{n}", [n - 3, -2], 16 - n, minion=True, side="mob") for n in range(6)]
    table = in_combat(HERO, *mob, token("boss", [3, 0], 5, side="mob"))
    do(table, "ann", "hold", by="hero")
    asked = []
    for attacker in [*(each["id"] for each in mob), "boss"]:
        result = do(table, None, "attack", by=attacker, target="hero", **{"with": "gun"})
        while result.get("waiting") in ("interrupt", "abort"):
            asked.append((attacker, result["waiting"]))
            result = do(table, "ann", "go_on", by="hero")
    assert asked == [
        (attacker, question)
        for attacker in ("thug0", "boss")
        for question in ("interrupt", "abort")
    ]


def test_a_throw_shows_how_far_it_can_go():
    table = in_combat(token("hero", [0, 0], 20, {"str": 15}, owner="ann"), DUMMY)
    do(table, "ann", "attack", by="hero", target="dummy", maneuver="grab")
    offer = waiting(table, "ann")["choices"][-1]
    assert (offer["label"], offer["detail"]) == ("Throw", 'up to 4"')
    [pick] = offer["picks"]
    assert [5, 0] in pick["among"]
    assert [6, 0] not in pick["among"]
    do(table, "ann", "go_on", by="hero")
    assert do(table, "ann", "aim", by="hero", target="dummy", maneuver="throw")["pick"] == pick
