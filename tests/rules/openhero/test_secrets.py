"""What a player is sent must not depend on a secret sheet, or on who is hidden."""

import json

import pytest

from tests.rules.tables import Table

SLAM = {"id": "slam", "dice": "8d10", "base": 30}
HERO = {"id": "hero", "at": [0, 0], "owner": "ann"} | {
    "sheet": {"agl": 11, "str": 1, "hp": 500, "attacks": [SLAM]}
}
AT_FOE = {"by": "hero", "target": "foe", "with": "slam"}
GO_ON = (None, {"do": "go_on", "by": "foe"})
SENTINELS = {"hp": 7919, "pr": 6841, "str": 5381, "int": 4409, "move": 3571}
PLAY = [
    ("ann", {"do": "offers", "by": "hero"}),
    ("ann", {"do": "aim"} | AT_FOE),
    ("ann", {"do": "odds", "fling": True} | AT_FOE),
    ("ann", {"do": "offers", "by": "foe"}),
    (None, {"do": "check", "by": "foe", "with": "str"}),
    (None, {"do": "power", "by": "foe", "with": "trick"}),
    (None, {"do": "recover", "by": "foe"}),
    (None, {"do": "attack", "by": "foe", "target": "hero", "with": "claw", "special": "grapple"}),
    ("ann", {"do": "escape", "by": "hero"}),
    (None, {"do": "release", "by": "foe"}),
    (None, {"do": "start_combat"}),
    ("ann", {"do": "attack", "fling": True} | AT_FOE),
    (None, {"do": "roll_with", "by": "foe"}),
    (None, {"do": "rule"}),
    GO_ON,
    ("ann", {"do": "route", "by": "hero", "to": [-3, 0]}),
    (None, {"do": "end_combat"}),
    (None, {"do": "move", "by": "foe", "to": [1, 0]}),
    (None, {"do": "set", "target": "foe", "now": {"pr": 77}}),
    (None, {"do": "pass_time", "minutes": 10}),
]


def foe(shift, **token):
    """Each shift gives other values and names, but the same outcomes.

    AGL stays the same, because the count on which a foe acts is there for all to see.
    """
    values = SENTINELS | {"end": 15, "ac": 3, "dr": 1, "sr": 2, "ar": 3}
    sheet = {name: value + shift for name, value in values.items()} | {
        "agl": 1,
        "attacks": [{"id": "claw", "name": f"Claw {shift}", "dice": "1d4", "base": 15 + shift}],
        "powers": [{"id": "trick", "name": f"Trick {shift}", "pr": 3 + shift, "text": f"{shift}"}],
        "notes": f"Note {shift}",
    }
    return {"id": "foe", "at": [1, 0], "facing": 3, "sheet": sheet} | token


def heard(*tokens, play=PLAY):
    """Everything that Ann is sent."""
    wall = {"id": "wall", "from": [6.25, -3], "to": [6.25, 3], "def": 99, "body": 9}
    scenario = {"map": {"walls": [wall]}, "tokens": [HERO, *tokens]}
    table, sent = Table(scenario, lambda sides: 9 if sides == 20 else sides - 1), []
    for seat, command in play:
        answer = table.send(seat, command)
        assert seat or not isinstance(answer, str), answer
        sent += [answer if seat else None, table.seen_by("ann")]
    return sent


def test_nothing_depends_on_a_secret_sheet():
    sent = heard(foe(0))
    assert sent == heard(foe(1))
    text = json.dumps(sent)
    assert "foe is flung 20 m" in text
    assert not [value for value in SENTINELS.values() if str(value) in text]


def test_a_revealed_sheet_is_sent():
    text = json.dumps(heard(foe(0, revealed=True)))
    assert all(str(value) in text for value in SENTINELS.values())


@pytest.mark.parametrize("kind", ["resistant", "vulnerable", "immune"])
def test_a_preview_does_not_tell_what_a_foe_resists(kind):
    marked = foe(0)
    marked["sheet"][kind] = ["physical"]
    assert heard(marked, play=PLAY[:3]) == heard(foe(0), play=PLAY[:3])


def test_a_hidden_token_is_like_one_that_is_not_there():
    lurker = {"id": "lurker", "at": [3, 0], "hidden": True, "now": {"conditions": ["invisible"]}}
    play = [
        *PLAY[:3],
        *(
            ("ann", {"do": verb, "by": "hero", "target": "lurker"})
            for verb in ("attack", "aim", "snipe", "stalk", "rouse", "measure")
        ),
        ("ann", {"do": "route", "by": "hero", "to": [3, 0]}),
        ("ann", {"do": "detect", "by": "hero"}),
    ]
    assert heard(foe(0), lurker, play=play) == heard(foe(0), play=play)


def test_players_are_not_told_of_an_invisible_sniper():
    sniper = foe(0, now={"conditions": ["invisible"]})
    sent = heard(sniper, play=[(None, {"do": "snipe", "by": "foe", "target": "hero"})])
    assert sent[-1]["log"] == []
    assert "foe" not in sent[-1]["state"]["tokens"]


def test_only_the_target_chooses_to_roll_with_it():
    [answer, _] = heard(foe(0), play=[("ann", {"do": "attack", "roll_with": False} | AT_FOE)])
    assert answer == "Whether to roll with it is the target's choice."
