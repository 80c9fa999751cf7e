"""What players are told of lights, secret doors, renamed things and hidden attackers."""

import pytest

from tests.server.access.test_late_joiners import Unseated
from tests.server.client import YARD


def test_a_light_is_sent_only_once_its_own_spot_is_explored(table):
    table.gm.do("build", scenery=[{"look": "light", "points": [[7, 0], [2, 0]]}])
    table.gm.do("fog", mode="sight")
    assert table.ann.state["map"]["scenery"] == []
    table.gm.do("place", target="ace", to=[8, 0])
    assert len(table.ann.state["map"]["scenery"]) == 1


def test_a_secret_door_opens_as_a_door(table):
    table.gm.do("build", walls=[{"from": [-3, -3], "to": [-3, 3], "material": "brick"}])
    plan = {"from": [-3, 0], "to": [-3, 1], "kind": "door", "secret": True}
    [door] = table.gm.do("build", walls=[plan])["ids"]
    for state in ("locked", "open", "closed"):
        table.gm.do("door", target=door, state=state)
    told = [f"The GM {verb} the secret door." for verb in ("locks", "opens", "closes")]
    assert (table.gm.lines[-3:], table.ann.lines[-2:]) == (told, told[1:])


@pytest.mark.parametrize("ruleset", ["hero5", "openhero"])
@pytest.mark.parametrize("prompts", [True, False])
@pytest.mark.parametrize("hidden", [True, False])
def test_overruling_a_hidden_attackers_range_does_not_tell_it(sit, ruleset, prompts, hidden):
    sheet = {"str": 10, "end": 10, "agl": 10, "int": 10, "hp": 99, "pr": 99, "block": 1, "move": 5}
    sheet = sheet | {"attacks": [{"id": "fist", "dice": "1d6"}]} if ruleset == "openhero" else {}
    hero = {"id": "ace", "at": [0, 0], "owner": "ann", "sheet": sheet}
    villain = {"id": "spy", "at": [-17, 0], "hidden": hidden, "sheet": sheet}
    table = sit({"ruleset": ruleset, "tokens": [hero, villain]})
    if ruleset == "hero5":
        table.gm.do("start_combat", dice={"order": [6, 6, 6, 1, 1, 1]})
    weapon = "fist" if sheet else None
    table.gm.do("attack", by="spy", target="ace", with_=weapon, force=True, prompts=prompts)
    assert any("overrules" in line and "17" in line for line in table.ann.lines) != hidden


@pytest.mark.parametrize("when", ["before a seat arrives", "under fog", "on a prepared map"])
def test_a_renamed_door_or_object_is_not_sent_its_old_name_as_its_id(server, connect, when):
    hatch = {"id": "trapdoor", "kind": "door", "from": [10.5, -1], "to": [10.5, 1]}
    bomb = {"id": "time_bomb", "name": "time bomb", "at": [8, 0], "def": 1, "body": 1}
    board = YARD["map"] | {"walls": [YARD["map"]["walls"][0], hatch | {"def": 9, "body": 9}]}
    cellar = YARD | {"map": board | {"objects": [bomb], "fog": "sight"}}
    is_prepared = when == "on a prepared map"
    lair = Unseated(server, connect, YARD if is_prepared else cellar)
    gm, ann = lair.gm, None if when == "before a seat arrives" else lair.seat()
    where = {"map": gm.do("add_map", from_=cellar)["id"]} if is_prepared else {}
    gm.do("alter", targets=["trapdoor"], name="cupboard", **where)
    gm.do("alter", targets=["time_bomb"], name="crate", **where)
    if is_prepared:
        gm.do("change_map", to=where["map"])
    ann = ann or lair.seat()

    gm.do("place", target="ace", to=[10, 0])
    [crate], [door] = ann.state["objects"], ann.state["map"]["walls"].keys() - {"fence"}
    ann.do("door", target=door, state="open")
    assert ann.do("aim", by="ace", target=crate, with_="blast")["range"] == 2
    gm.do("knockback", target="ace", hexes=3, toward=[7, 0], prompts=False)
    assert gm.state["map"]["walls"]["trapdoor"]["state"] == "open"
    assert gm.state["objects"]["time_bomb"]["broken"]
    patched = ann.state
    assert patched["objects"][crate]["broken"] and patched["map"]["walls"][door]["id"] == door
    ann.call("resync")
    assert ann.state == patched
    sent = lair.all_sent_to(ann)
    assert "trapdoor" not in sent and "bomb" not in sent


def test_a_seat_that_knew_a_renamed_object_keeps_its_id(table):
    table.gm.do("alter", targets=["crate"], name="barrel")
    assert table.ann.state["objects"]["crate"]["name"] == "barrel"
