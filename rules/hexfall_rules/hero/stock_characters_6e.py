"""Ready-made characters that are built for 6th Edition. Distances are metres."""

from typing import Any


def _protection(name: str, rpd: int, red: int) -> dict[str, Any]:
    return {
        "id": name.lower().replace(" ", "_"),
        "name": name,
        "kind": "armor",
        "rpd": rpd,
        "red": red,
    }


# fmt: off
STOCK: dict[str, dict[str, Any]] = {
    "Thug": {"minion": True, "sheet": {
        "str": 15, "dex": 12, "con": 13, "ocv": 4, "dcv": 4, "spd": 3, "pd": 5, "ed": 4,
        "rec": 6, "end": 25, "stun": 26,
        "attacks": [{"id": "pistol", "dice": "1d6+1", "kind": "killing", "ranged": True,
                     "weapon": True, "charges": 8}],
    }},
    "Brute": {"sheet": {
        "str": 50, "dex": 13, "con": 28, "body": 15, "ocv": 6, "dcv": 5, "spd": 4,
        "pd": 14, "ed": 12, "rec": 14, "end": 55, "stun": 54, "leaping": 20,
        "powers": [_protection("Thick Hide", 8, 8)],
    }},
    "Raider": {"sheet": {
        "dex": 18, "con": 20, "ocv": 7, "dcv": 7, "spd": 5, "pd": 8, "ed": 10,
        "rec": 8, "end": 60, "stun": 36, "flight": 24,
        "attacks": [{"id": "blast", "dice": "11d6", "vs": "ed", "ranged": True}],
        "powers": [_protection("Flight Suit", 8, 8)],
    }},
    "Bystander": {"icon": "user", "colour": "#b8c0cc", "minion": True},
}

ARCHETYPES: dict[str, dict[str, Any]] = {
    "Brick": {"icon": "hammer", "colour": "#4c9dff", "sheet": {
        "str": 60, "dex": 15, "con": 28, "body": 15, "pre": 20, "ocv": 7, "dcv": 6, "dmcv": 4,
        "spd": 4, "pd": 10, "ed": 8, "rec": 16, "end": 60, "stun": 60, "leaping": 24,
        "kb_resistance": 8, "levels": [{"count": 2, "scope": "hand_to_hand"}],
        "powers": [
            _protection("Iron Skin", 12, 12),
            {"id": "shrug_it_off", "name": "Shrug It Off", "kind": "damage_negation",
             "pd": 2, "ed": 1},
        ],
    }},
    "Blaster": {"icon": "zap", "colour": "#ffd24c", "sheet": {
        "str": 13, "dex": 20, "con": 23, "pre": 15, "ocv": 8, "dcv": 8, "dmcv": 4, "spd": 5,
        "pd": 10, "ed": 12, "rec": 10, "end": 70, "stun": 36, "flight": 24,
        "attacks": [
            {"id": "blast", "dice": "12d6", "vs": "ed", "ranged": True},
            {"id": "burst", "dice": "8d6", "vs": "ed", "ranged": True, "area": {"radius": 8}},
        ],
        "powers": [
            _protection("Force Field", 12, 12),
            {"id": "energy_wall", "name": "Energy Wall", "kind": "barrier",
             "pd": 8, "ed": 8, "body": 6, "length": 12, "height": 4},
        ],
    }},
    "Martial artist": {"icon": "swords", "colour": "#5ee08a", "sheet": {
        "str": 20, "dex": 25, "con": 20, "int": 15, "pre": 15, "ocv": 9, "dcv": 10, "dmcv": 4,
        "spd": 6, "pd": 10, "ed": 8, "rec": 10, "end": 40, "stun": 36, "running": 18,
        "leaping": 8, "breakfall": 14, "extra_dc": 3,
        "maneuvers": ["martial_strike", "offensive_strike", "legsweep", "martial_block",
                      "martial_dodge"],
        "levels": [{"count": 2, "scope": "hand_to_hand"}],
        "skills": {"acrobatics": 14, "stealth": 14},
        "powers": [_protection("Padded Costume", 6, 6)],
    }},
    "Mentalist": {"icon": "sparkles", "colour": "#b59bff", "sheet": {
        "dex": 15, "con": 18, "int": 18, "ego": 23, "pre": 18, "ocv": 4, "dcv": 6, "omcv": 9,
        "dmcv": 9, "spd": 5, "pd": 8, "ed": 8, "rec": 8, "end": 60, "stun": 32,
        "special_defenses": {"mental": 15},
        "attacks": [{"id": "mind_lance", "dice": "6d6", "kind": "ego", "ranged": True}],
        "powers": [
            {"id": "telepathy", "kind": "telepathy", "dice": "10d6"},
            _protection("Mind Over Matter", 8, 8),
        ],
    }},
    "Speedster": {"icon": "wind", "colour": "#5fe3f0", "sheet": {
        "str": 15, "dex": 30, "con": 20, "ocv": 9, "dcv": 11, "spd": 7, "pd": 11, "ed": 8,
        "rec": 14, "end": 70, "stun": 32, "running": 50, "noncombat_multiple": 8,
        "attacks": [{"id": "flurry", "dice": "4d6", "adds_str": True, "autofire": 3, "end": 1}],
        "powers": [_protection("Frictionless Suit", 7, 7)],
    }},
}
# fmt: on
