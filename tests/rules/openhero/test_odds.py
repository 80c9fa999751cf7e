"""The preview's odds against every way that the dice can fall."""

from collections import Counter
from itertools import product

import pytest

from tests.rules.tables import Table

CLUB = {"id": "club", "dice": "2d4+6", "ranged": True}
BEHIND_A_WALL = {
    "map": {"walls": [{"from": [2.25, 0], "to": [2.25, 3], "def": 3, "body": 3}]},
    "tokens": [
        {"id": "hero", "at": [0, 0], "sheet": {"attacks": [CLUB]}},
        {"id": "foe", "at": [3, 0], "facing": 3}
        | {"sheet": {"hp": 99, "block": 2, "ar": 6, "sr": 4, "dr": 1}},
    ],
}


@pytest.mark.parametrize("fling", [False, True])
def test_odds_and_fan_match_the_attack(fling):
    table = Table(BEHIND_A_WALL, lambda sides: sides - 1)
    attack = {"by": "hero", "target": "foe", "with": "club", "fling": fling}
    odds, start = table.send(None, attack | {"do": "odds"}), table.state
    covered = table.send(None, {"do": "measure", "by": "hero", "target": "foe"})["cover"] / 100
    assert 0 < covered < 1
    covers, armors = ((1, covered), (100, 1 - covered)), ((5, 0.05), (6, 0.95))
    mean_hp, landings = 0, Counter()
    for (cover, of_cover), (armor, of_armor), *damage in product(
        covers, armors, *[range(1, 5)] * 2
    ):
        faces = iter([1, *damage, cover, armor])
        table.state, table.chance = start, lambda sides, faces=faces: next(faces, sides) - 1
        result = table.send(None, attack | {"do": "attack", "prompts": False})
        chance = of_cover * of_armor / 16
        mean_hp += chance * result["taken"]["hp"]
        landings[table.fight.tokens["foe"].at] += chance
    assert odds["hp"] == pytest.approx(mean_hp)
    fan = {tuple(each["at"]): each["chance"] for each in odds["fan"]["landings"]}
    assert fan == pytest.approx(dict(landings))


def test_a_secret_flyer_is_not_previewed_as_falling():
    hero = {"id": "hero", "at": [0, 0], "owner": "ann", "sheet": {"attacks": [CLUB]}}
    flyer = {"id": "foe", "at": [3, 0], "altitude": 3, "sheet": {"flight": 40}}
    table = Table({"tokens": [hero, flyer]}, lambda _: 0)
    query = {"do": "odds", "by": "hero", "target": "foe", "with": "club"}
    odds = table.send("ann", query)
    assert odds["knocks_back"]
    assert odds["fan"] == table.send(None, query)["fan"]
