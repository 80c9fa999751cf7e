"""What the page calls the fields of an OpenHero character, for error messages and reports."""

from hexfall_rules.engine.read_errors import Labels

_IN_CAPITALS = ("str", "end", "agl", "int", "hp", "pr", "block", "ac", "ar", "sr", "dr")

LABELS: Labels = {key: key.upper() for key in _IN_CAPITALS} | {
    "move": "BASE MOVE",
    "detect": "Detect Hidden",
    "resistant": "Resistant to",
    "vulnerable": "Vulnerable to",
    "immune": "Immune to",
    "notes": "Background and notes",
    "attacks.base": "Base chance",
    "attacks.type": "Damage type",
    "attacks.pr": "PR cost",
    "powers.pr": "PR cost",
    "powers.text": "What it does",
}
