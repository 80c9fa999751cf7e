"""Ready-made characters: foes for the GM to add to the map, and heroes to start from."""

from typing import Any

# fmt: off
STOCK: dict[str, dict[str, Any]] = {
    "Thug": {"minion": True, "sheet": {
        "str": 15, "dex": 12, "con": 13, "pd": 5, "ed": 4, "spd": 3,
        "attacks": [{"id": "pistol", "dice": "1d6+1", "kind": "killing", "ranged": True,
                     "weapon": True, "charges": 8}],
    }},
    "Brute": {"sheet": {
        "str": 50, "dex": 15, "con": 28, "body": 15, "spd": 4,
        "pd": 22, "ed": 20, "rpd": 8, "red": 8,
    }},
    "Raider": {"sheet": {
        "dex": 21, "con": 20, "spd": 5, "end": 60, "stun": 35, "flight": 12,
        "pd": 16, "ed": 18, "rpd": 8, "red": 8,
        "attacks": [{"id": "blast", "dice": "11d6", "vs": "ed", "ranged": True}],
    }},
    "Bystander": {"icon": "user", "colour": "#b8c0cc", "minion": True},
}

ARCHETYPES: dict[str, dict[str, Any]] = {
    "Brick": {"icon": "hammer", "colour": "#4c9dff", "sheet": {
        "str": 60, "dex": 18, "con": 28, "body": 15, "pre": 20, "spd": 4,
        "pd": 28, "ed": 24, "rpd": 14, "red": 14, "kb_resistance": 4,
        "levels": [{"count": 2, "scope": "hand_to_hand"}],
    }},
    "Blaster": {"icon": "zap", "colour": "#ffd24c", "sheet": {
        "str": 13, "dex": 23, "con": 23, "pre": 15, "spd": 5, "pd": 10, "ed": 12,
        "rec": 10, "end": 70, "stun": 36, "flight": 12,
        "force_fields": [{"id": "force_field", "rpd": 12, "red": 12}],
        "attacks": [
            {"id": "blast", "dice": "12d6", "vs": "ed", "ranged": True},
            {"id": "burst", "dice": "6d6", "vs": "ed", "ranged": True, "area": "radius", "end": 6},
        ],
    }},
    "Martial artist": {"icon": "swords", "colour": "#5ee08a", "sheet": {
        "str": 20, "dex": 28, "con": 20, "int": 15, "pre": 15, "spd": 6, "pd": 16, "ed": 14,
        "rpd": 6, "red": 6, "rec": 10, "stun": 35, "running": 9, "breakfall": 15, "extra_dc": 3,
        "maneuvers": ["martial_strike", "offensive_strike", "legsweep", "martial_block",
                      "martial_dodge"],
        "levels": [{"count": 2, "scope": "hand_to_hand"}],
        "skills": {"acrobatics": 15, "stealth": 15},
    }},
    "Mentalist": {"icon": "sparkles", "colour": "#b59bff", "sheet": {
        "dex": 18, "con": 18, "int": 18, "ego": 26, "pre": 18, "spd": 5, "pd": 16, "ed": 16,
        "rpd": 8, "red": 8, "rec": 8, "end": 60, "stun": 32, "special_defenses": {"mental": 15},
        "attacks": [{"id": "mind_lance", "dice": "6d6", "kind": "ego", "ranged": True}],
        "powers": [{"id": "telepathy", "dice": "10d6", "end": 5,
                    "text": "Reads a mind that it can see. The GM sets the total against EGO."}],
    }},
    "Speedster": {"icon": "wind", "colour": "#5fe3f0", "sheet": {
        "str": 15, "dex": 30, "con": 20, "spd": 7, "pd": 18, "ed": 15, "rpd": 7, "red": 7,
        "rec": 14, "end": 70, "stun": 32, "running": 25, "noncombat_multiple": 8,
        "attacks": [{"id": "flurry", "dice": "4d6", "adds_str": True, "autofire": 3, "end": 1}],
    }},
}
