"""Ready tokens for the GM to drop on the map."""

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
    "Blaster": {"sheet": {
        "dex": 21, "con": 20, "spd": 5, "end": 60, "stun": 35, "flight": 12,
        "pd": 16, "ed": 18, "rpd": 8, "red": 8,
        "attacks": [{"id": "blast", "dice": "11d6", "vs": "ed", "ranged": True}],
    }},
    "Bystander": {"minion": True},
}
