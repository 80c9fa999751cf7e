"""What players are told of lights, secret doors and hidden attackers."""

import pytest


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
