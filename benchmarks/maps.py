"""The maps and fights that the benchmarks use."""

import json
import math
import random
from importlib import resources
from typing import Any

from hexfall_rules.board.hexes import ROW, Hex, Point

Written = dict[str, Any]

PLAYERS = [f"player-{number}" for number in range(1, 6)]
WALLS, TOKENS, SIDE = 2000, 200, 100
INCHES = 3
BLAST = {"id": "blast", "dice": "12d6", "vs": "ed", "ranged": True}
SHEET = {"dex": 20, "con": 30, "body": 15, "pd": 20, "ed": 20, "stun": 90, "attacks": [BLAST]}

ATTACK = {"by": "attacker", "target": "target", "with": "blast"}
_DUEL: list[Written] = [
    {"id": "attacker", "at": [-6, 0], "sheet": SHEET, "owner": PLAYERS[0]},
    {"id": "target", "at": [0, 0], "sheet": SHEET, "revealed": True},
]
_BRICK = {"material": "brick"}
_IN_THE_WAY = [
    {"id": "parapet", "from": [-0.6, -1], "to": [-0.6, 1], "height": 0.4, **_BRICK},
    {"id": "backstop", "from": [3.25, -2], "to": [3.25, 2], **_BRICK},
]


def street() -> Written:
    """The bundled street, with a hero for each of five players."""
    scenario: Written = json.loads((resources.files("hexfall_maps") / "street.json").read_bytes())
    for token, player in zip(scenario["tokens"], PLAYERS, strict=False):
        token.update(owner=player, hidden=False)
    return scenario


def street_with_long_sheets() -> Written:
    """The street, where everybody has 30 more powers, of which 10 are always on."""
    always_on = [
        {"kind": "armor", "rpd": 1, "red": 1},
        {"kind": "characteristic", "affects": "con", "levels": 1},
    ]
    more = always_on * 5 + [{"kind": "normal", "dice": "8d6", "ranged": True}] * 20
    scenario = street()
    for token in scenario["tokens"]:
        powers = token["sheet"].setdefault("powers", [])
        powers += [power | {"id": f"more-{number}"} for number, power in enumerate(more)]
    return scenario


def pacing(scenario: Written) -> list[Written]:
    """A half move to the west by the first token, and the move back."""
    token = scenario["tokens"][0]
    q, r = token["at"]
    return [{"do": "move", "by": token["id"], "to": [to, r]} for to in (q - INCHES, q)]


def city(players: int, fog: str = "off") -> Written:
    """The large map, with a hero for each player. The first has room to pace."""
    scenario = duel(crowded=True, walled=False)
    scenario["map"]["fog"] = fog
    attacker, target, *extras = scenario["tokens"]
    attacker, target = attacker | {"at": [3, 0]}, target | {"at": [6, 0]}
    for number, token in enumerate(extras[: players - 1], 2):
        token["owner"] = f"player-{number}"
    return scenario | {"tokens": [attacker, target, *extras]}


def duel(*, crowded: bool, walled: bool) -> Written:
    """One attacker and one target. `walled` adds cover, and a wall to be knocked through."""
    walls, tokens = list(_IN_THE_WAY if walled else ()), list(_DUEL)
    chance = random.Random(1)
    while crowded and len(walls) < WALLS:
        start, angle = _somewhere(chance), chance.uniform(0, math.tau)
        end = Point(start.x + 2 * math.cos(angle), start.y + 2 * math.sin(angle))
        if not any(_in_the_lane(start.toward(end, part / 4)) for part in range(5)):
            walls.append({"from": start, "to": end, **_BRICK})
    while crowded and len(tokens) < TOKENS:
        cell = Hex.containing(_somewhere(chance))
        if not _in_the_lane(cell.centre) and all(token["at"] != cell for token in tokens):
            tokens.append({"id": f"extra-{len(tokens)}", "at": cell, "sheet": SHEET})
    corners = [[-SIDE / 2, -SIDE / 2 * ROW], [SIDE / 2, SIDE / 2 * ROW]]
    return {"map": {"radius": SIDE, "corners": corners, "walls": walls}, "tokens": tokens}


def _somewhere(chance: random.Random) -> Point:
    reach = SIDE / 2 - 1
    return Point(chance.uniform(-reach, reach), chance.uniform(-reach, reach) * ROW)


def _in_the_lane(point: Point) -> bool:
    """Scattered things stay off the line of the blow, so that each map has the same flight."""
    return -7 < point.x < 9 and abs(point.y) < 0.6
