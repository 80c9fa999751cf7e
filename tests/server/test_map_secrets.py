"""What players are told of lights and secret doors."""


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
