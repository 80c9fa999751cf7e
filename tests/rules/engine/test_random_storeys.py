"""Seeded random commands in a building, in each game and from a player's seat under fog."""

from random import Random

import msgspec
import pytest

from tests.rules.board.test_floors import CELLS, building, floors_in, is_inside_a_floor
from tests.rules.tables import Table

BLAST = {"id": "blast", "dice": "10d6", "ranged": True}
POWERS = [{"id": kind, "kind": kind, "levels": 8, "on": True} for kind in ("swinging", "tunneling")]
HERO = {
    "str": 40,
    "con": 99,
    "body": 500,
    "stun": 5000,
    "end": 900,
    "leaping": 8,
    "teleportation": 8,
}
HERO |= {"attacks": [BLAST, BLAST | {"id": "bomb", "area": "explosion"}], "powers": POWERS}
OPEN = {"str": 12, "end": 12, "agl": 10, "int": 10, "hp": 9000, "pr": 900, "block": 2, "move": 20}
OPEN |= {"attacks": [{"id": "blast", "dice": "4d10", "base": 12, "ranged": True}]}
MODES = {"hero5": ["leaping", "teleportation", "swinging", "tunneling"], "openhero": []}


def any_command(rng, table, ruleset):
    board, by, other = table.fight.board, *rng.sample(sorted(table.fight.tokens), 2)
    cell = rng.choice(CELLS)
    move = {"by": by, "to": cell, "altitude": rng.choice([None, 0, *floors_in(board, cell)])}
    move["mode"] = rng.choice([None, "running", "flight", *MODES[ruleset]])
    toward = rng.choice(["up", "down", cell])
    shot = {"by": by, "with": rng.choice(["blast", "bomb"] if ruleset == "hero5" else ["blast"])}
    shot |= rng.choice(
        [{"target": other}, {"target": cell}, {"target": rng.choice(sorted(board.floors))}]
    )
    throw = {
        "target": rng.choice([by, by, "thing1"]),
        "hexes": rng.randint(0, 14),
        "toward": toward,
    }
    seat, verb, fields = rng.choice(
        [
            *[(by, verb, move) for verb in ("move", "move", "route")],
            *[(by, verb, shot) for verb in ("attack", "odds")],
            *[(None, verb, throw) for verb in ("knockback", "knockback", "trace")],
        ]
    )
    return seat if seat == "body0" and verb != "attack" else None, {"do": verb} | fields


@pytest.mark.parametrize("ruleset", MODES)
def test_nobody_ends_inside_a_floor_or_in_the_air_without_means(ruleset):
    done = 0
    for seed in range(4):
        (board, bodies), rng = building(seed), Random(seed)
        parts = {kind: [*getattr(board, kind).values()] for kind in ("walls", "objects", "floors")}
        sheet = HERO if ruleset == "hero5" else OPEN
        tokens = [
            {
                "id": body.id,
                "at": body.at,
                "altitude": body.altitude,
                "owner": body.id if n == 0 else None,
            }
            | {"sheet": sheet | {"flight": 10 * (n % 2)}}
            for n, body in enumerate(bodies[:5])
        ]
        layout = msgspec.to_builtins(parts) | {"radius": 4, "fog": ("off", "sight")[seed % 2]}
        table = Table({"map": layout, "tokens": tokens}, rng.randrange, ruleset)
        for _ in range(40):
            seat, command = any_command(rng, table, ruleset)
            done += not isinstance(
                table.send(seat, command | ({} if seat else {"prompts": False})), str
            )
            board = table.fight.board
            for token in table.fight.tokens.values():
                tops = [board.top_of(thing, token.at) for thing in board.objects_at(token.at)]
                assert token.flying or token.altitude in (0, *floors_in(board, token.at), *tops)
                assert token.altitude in tops or not is_inside_a_floor(
                    board, token.at, token.altitude
                )
    assert done > 40
