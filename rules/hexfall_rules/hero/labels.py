"""What the page calls the fields of a HERO character, for error messages and reports."""

from hexfall_rules.engine.read_errors import Labels
from hexfall_rules.hero.powers.modifiers import MODIFIERS

_IN_CAPITALS = (
    "str", "dex", "con", "body", "int", "ego", "pre", "com", "pd", "ed", "spd", "rec", "end",
    "stun", "ocv", "dcv", "omcv", "dmcv", "def",
)  # fmt: skip

LABELS: Labels = {key: key.upper() for key in _IN_CAPITALS} | {
    "rpd": "Resistant PD",
    "red": "Resistant ED",
    "kb_resistance": "KB Resistance",
    "damage_reduction": "Reduction %",
    "sees_invisible": "Perceives the Invisible",
    "teleportation": "Teleport",
    "noncombat_multiple": "Noncombat ×",
    "lightning_reflexes": "Lightning Reflexes",
    "breakfall": "Breakfall roll",
    "extra_dc": "Extra DCs",
    "notes": "Background and notes",
    "text": "Notes",
    "vs": "Against",
    "adds_str": "STR adds",
    "weapon": "Can be disarmed",
    "extra_body": "Extra BODY dice",
    "extra_def": "Extra DEF",
    "adders": "Other points",
    "modifiers.other": "Modifier",
    "powers.end": "Fixed END",
    "powers.reserve": "END Reserve (its id)",
    "powers.effect": "Special effect",
    "powers.rpd": "PD",
    "powers.red": "ED",
    "attacks.effect": "Special effect",
    "area.radius": "Inches",
    "area.cone": "Inches",
    "area.line": "Inches",
    "force_fields.rpd": "PD",
    "force_fields.red": "ED",
    "levels": "Combat Skill Level",
    "levels.count": "Levels",
    "levels.scope": "With",
    "maneuvers.dc": "+DC",
    "maneuvers.strength": "+STR",
    "vulnerabilities": "Vulnerability",
    **{key: row.title for key, row in MODIFIERS.items() if key not in _IN_CAPITALS},
    "modifiers.end": MODIFIERS["end"].title,
}
