"""What the log says of an explosion."""

import json

from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.scenarios.scenario_runner import play


def told_of_a_bomb(walls=()):
    bomb = {"id": "bomb", "dice": "6d6", "ranged": True, "area": "explosion"}
    dice = {"to_hit": [1, 1, 1], "damage": [2, 6, 3, 5, 4, 4], "knockback": [6, 6]}
    scenario = {
        "map": {"walls": list(walls)},
        "tokens": [
            {"id": "ann", "at": [-8, 0], "sheet": {"attacks": [bomb]}},
            {"id": "bob", "at": [-2, 0]},
        ],
        "steps": [{"do": "attack", "by": "ann", "target": [0, 0], "with": "bomb", "dice": dice}],
    }
    [step] = play(read_scenario(json.dumps(scenario).encode()))
    assert not step.unmet
    return step.told


def test_the_sums_show_the_dice_lost_to_distance():
    [line] = [line for line in told_of_a_bomb() if line.text.startswith("bob takes")]
    assert [(reason.text, reason.faces) for reason in line.why[:2]] == [
        ("6d6 loses its highest dice away from the centre, 2 in all", (5, 6)),
        ("The dice left: 13 STUN, 4 BODY", (2, 3, 4, 4)),
    ]


def test_each_window_shatters_once():
    def pane(start, end):
        return {"kind": "window", "material": "glass", "from": start, "to": end}

    in_pieces = [pane([0.6, y], [0.6, y + 1]) for y in range(-3, 3)]
    another = pane([-0.8, -1.2], [0.2, -1.2])
    told = told_of_a_bomb([*in_pieces, another])
    assert sum("shatters" in line.text for line in told) == 2
