"""What the log says of a Recovery, of waking and of exhaustion."""

from tests.rules.hero.test_play_sheet import table_with


def told(now, command):
    table = table_with(rec=5, stun=20, end=20)
    table.send(None, {"do": "set", "target": "ace", "now": now})
    table.send("ann", command | {"by": "ace"})
    return [event["text"] for event in table.seen_by("ann")["log"][-1]["events"] if "text" in event]


def test_a_recovery_names_only_what_it_restored():
    assert told({"end": 10}, {"do": "recover"}) == ["ace takes a Recovery. +5 END."]
    assert told({"end": 20}, {"do": "recover"}) == ["ace takes a Recovery."]


def test_waking_follows_its_recovery_and_gives_the_end_that_is_left():
    assert told({"stun": -2}, {"do": "recover"}) == [
        "ace takes a Recovery. +5 STUN, and wakes with 3 END.",
        "ace comes round.",
    ]


def test_exhaustion_says_what_it_cost():
    lines = told({"end": 0}, {"do": "attack", "target": "foe"})
    assert "ace is out of END, and loses 3 STUN." in lines
