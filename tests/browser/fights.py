"""Small fights for the page's tests, in which the dice cannot change what comes next."""

from pathlib import Path

STREET = Path(__file__).parents[2] / "maps/street.json"

# Nobody here can be Stunned or knocked out. Segment 12 goes Ace, Vex, Thug, and then Vex has a
# Phase in Segment 3, when Ace has none and so is free to abort.
TOUGH = {"con": 90, "body": 50, "pd": 60, "ed": 60, "spd": 4, "stun": 500, "end": 90, "running": 8}
BLAST = {"id": "blast", "name": "Blast", "dice": "30d6", "vs": "ed", "ranged": True}
BOMB = {"id": "bomb", "name": "Bomb", "dice": "2d6", "ranged": True, "area": {"radius": 1}}
ALLEY = {
    "title": "The alley",
    "map": {
        "radius": 9,
        "corners": [[-5, -4], [6, 4]],
        "walls": [
            {"id": "wall", "name": "wall", "from": [3.25, -9], "to": [3.25, 9],
             "def": 1, "body": 1},
            {"id": "gate", "name": "gate", "kind": "door", "from": [-3.5, -0.5], "to": [-3.5, 0.5],
             "def": 2, "body": 2},
        ],
    },
    "tokens": [
        {"id": "hero", "name": "Ace", "at": [-3, 0], "owner": "ana", "side": "heroes",
         "sheet": TOUGH | {"dex": 60, "spd": 2, "attacks": [BLAST, BOMB]}},
        {"id": "villain", "name": "Vex", "at": [1, 0], "side": "villains",
         "sheet": TOUGH | {"dex": 9, "attacks": [BLAST | {"dice": "1d6"}]}},
        {"id": "thug", "name": "Thug", "at": [0, 3], "side": "villains", "minion": True,
         "sheet": TOUGH | {"dex": 6, "spd": 2}},
    ],
}  # fmt: skip

JAB = {"id": "jab", "name": "Jab", "dice": "1d4", "base": 30}
GALLERY = {
    "title": "The gallery",
    "ruleset": "openhero",
    "options": {"sure_rolls": False},
    "map": {"radius": 9, "corners": [[-5, -4], [6, 4]]},
    "tokens": [
        {"id": "hero", "name": "Ace", "at": [-3, 0], "owner": "ana",
         "sheet": {"agl": 60, "hp": 400, "pr": 90, "attacks": [JAB]}},
        {"id": "villain", "name": "Vex", "at": [1, 0], "facing": 3,
         "sheet": {"agl": 0, "hp": 400, "sr": 9, "attacks": [JAB]}},
    ],
}  # fmt: skip
