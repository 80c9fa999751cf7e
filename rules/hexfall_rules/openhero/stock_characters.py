"""Ready-made characters: foes for the GM to add to the map, and heroes to start from."""

from typing import Any

# fmt: off
STOCK: dict[str, dict[str, Any]] = {
    "Thug": {"sheet": {
        "str": 12, "hp": 12, "pr": 42,
        "attacks": [
            {"id": "fists", "dice": "1d6", "base": 9},
            {"id": "pistol", "dice": "1d8", "base": 9, "ranged": True, "held": True},
        ],
    }},
    "Bruiser": {"sheet": {
        "str": 24, "end": 17, "agl": 8, "hp": 60, "pr": 58, "block": 8, "move": 24, "dr": 3,
        "attacks": [{"id": "overhand", "dice": "4d8", "base": 11, "pr": 1}],
    }},
    "Drone": {"icon": "bot", "sheet": {
        "agl": 16, "hp": 14, "pr": 30, "block": 2, "move": 6, "flight": 50, "ac": 3, "ar": 30,
        "infrared": True, "immune": ["mental"],
        "attacks": [{"id": "laser", "dice": "2d6", "base": 11, "type": "energy", "pr": 1,
                     "ranged": True}],
    }},
    "Bystander": {"icon": "user", "colour": "#b8c0cc", "sheet": {"hp": 5}},
}

ARCHETYPES: dict[str, dict[str, Any]] = {
    "Powerhouse": {"icon": "hammer", "colour": "#4c9dff", "sheet": {
        "str": 30, "end": 18, "agl": 10, "hp": 70, "pr": 68, "block": 8, "move": 28, "dr": 4,
        "attacks": [{"id": "slam", "dice": "4d10", "base": 13, "pr": 1}],
    }},
    "Flying blaster": {"icon": "zap", "colour": "#ffd24c", "sheet": {
        "end": 14, "agl": 16, "int": 13, "hp": 32, "pr": 70, "flight": 60, "ac": 3,
        "attacks": [{"id": "bolt", "dice": "3d10", "base": 13, "type": "energy", "pr": 3,
                     "ranged": True}],
    }},
    "Acrobat": {"icon": "swords", "colour": "#5ee08a", "sheet": {
        "str": 16, "end": 15, "agl": 26, "int": 13, "hp": 38, "pr": 70, "move": 48, "ac": 6,
        "attacks": [{"id": "kick", "dice": "2d10", "base": 16}],
    }},
    "Unseen marksman": {"icon": "ghost", "colour": "#b79bff", "sheet": {
        "end": 12, "agl": 18, "int": 16, "hp": 28, "pr": 56, "move": 36, "ac": 3,
        "powers": [{"id": "fade", "kind": "invisibility", "pr": 4}],
        "attacks": [{"id": "crossbow", "dice": "3d8", "base": 12, "ranged": True, "held": True}],
    }},
}
# fmt: on
