"""Hero Designer's powers and talents, by XMLID: their prices, and the effects that they become."""

from typing import Literal, NamedTuple

from hexfall_rules.hero.editions import FIFTH, SIXTH, ByEdition
from hexfall_rules.hero.powers.cost import Rate
from hexfall_rules.hero.powers.model import ALWAYS, NEVER
from hexfall_rules.hero.powers.registry import ATTACK_KINDS

Unit = Literal["", "d6", "distance", "STR"]
FREE = Rate(0)
MOVES = ("running", "swimming", "leaping", "flight", "teleportation")


class Row(NamedTuple):
    rate: ByEdition[Rate]
    costs_end: ByEdition[bool] = NEVER
    unit: Unit = ""
    """What one level is."""
    attack: str | None = None
    """The kind of attack that it becomes, if it is one with a rule."""
    adds_str: bool = False


def rates(fifth: Rate | int, sixth: Rate | int | None = None) -> ByEdition[Rate]:
    """The price of a level in each edition. With one given, both have it."""
    both = (fifth, fifth if sixth is None else sixth)
    return ByEdition(*(each if isinstance(each, Rate) else Rate(each) for each in both))


def attack(kind: str, adds_str: bool = False) -> Row:
    """An attack with a rule, which has its price too."""
    effect = ATTACK_KINDS[kind]
    return Row(rates(*effect.cost_per_die), effect.costs_end, "d6", kind, adds_str)


def characteristic(key: str) -> Row:
    """Of these, only STR and the moves cost END."""
    rate = ByEdition(*(each.costs.get(key, FREE) for each in (FIFTH, SIXTH)))
    if key in MOVES:
        return Row(rate, ALWAYS, "distance")
    return Row(rate, ALWAYS if key == "str" else NEVER)


HALF, THREE_HALVES, FIFTH_OF_A_POINT = Rate(1, 2), Rate(3, 2), Rate(1, 5)

# fmt: off
POWERS = {
    "ENERGYBLAST": attack("normal"),
    "HANDTOHANDATTACK": attack("normal", adds_str=True),
    "RKA": attack("killing"),
    "HKA": attack("killing", adds_str=True),
    "EGOATTACK": attack("ego"),
    "ENTANGLE": attack("entangle"),
    "FLASH": attack("flash"),
    "DRAIN": attack("drain"),
    "AID": attack("aid"),

    "HEALING": attack("healing"),
    "SUCCOR": attack("succor"),
    "SUPPRESS": attack("suppress"),
    "TRANSFER": attack("transfer"),
    "DISPEL": attack("dispel"),
    "ABSORPTION": Row(rates(5, 1), NEVER, "d6"),
    "TRANSFORM": Row(rates(15), ALWAYS, "d6", "transform"),
    "LUCK": Row(rates(5), NEVER, "d6"),
    "MINDCONTROL": attack("mind_control"),
    "MENTALILLUSIONS": attack("mental_illusions"),
    "TELEPATHY": attack("telepathy"),
    "MINDSCAN": attack("mind_scan"),
    "POSSESSION": Row(rates(0), ALWAYS),
    "TELEKINESIS": Row(rates(THREE_HALVES), ALWAYS, "STR", "telekinesis"),
    "DARKNESS": Row(rates(10, 5), ALWAYS, "distance"),
    "IMAGES": Row(rates(0), ALWAYS),
    "INVISIBILITY": Row(rates(0), ALWAYS),
    "CLAIRSENTIENCE": Row(rates(0), ALWAYS),
    "CHANGEENVIRONMENT": Row(rates(5, 0), ALWAYS),

    "ARMOR": Row(rates(THREE_HALVES)),
    "FORCEFIELD": Row(rates(1, THREE_HALVES), ByEdition(True, False)),
    "DAMAGERESISTANCE": Row(rates(HALF)),
    "FORCEWALL": Row(rates(Rate(5, 2), THREE_HALVES), ALWAYS),
    "DAMAGENEGATION": Row(rates(0)),
    "DAMAGEREDUCTION": Row(rates(0)),
    "MENTALDEFENSE": Row(rates(1)),
    "POWERDEFENSE": Row(rates(1)),
    "FLASHDEFENSE": Row(rates(1)),
    "LACKOFWEAKNESS": Row(rates(1)),
    "KBRESISTANCE": Row(rates(2, 1), NEVER, "distance"),
    "MISSILEDEFLECTION": Row(rates(0), ByEdition(False, True)),
    "REFLECTION": Row(rates(Rate(2, 3)), ALWAYS),
    "FINDWEAKNESS": Row(rates(5)),

    "DESOLIDIFICATION": Row(rates(0), ALWAYS),
    "SHAPESHIFT": Row(rates(0), ALWAYS),
    "GROWTH": Row(rates(5, 0), ALWAYS),
    "DENSITYINCREASE": Row(rates(5, 4), ALWAYS),
    "SHRINKING": Row(rates(10, 6), ALWAYS),
    "STRETCHING": Row(rates(5, 1), ALWAYS, "distance"),
    "CLINGING": Row(rates(Rate(1, 3))),

    "GLIDING": Row(rates(1), NEVER, "distance"),
    "SWINGING": Row(rates(1, HALF), ALWAYS, "distance"),
    "TUNNELING": Row(rates(5, 1), ALWAYS, "distance"),
    "EXTRADIMENSIONALMOVEMENT": Row(rates(0), ALWAYS),
    "FTL": Row(rates(2)),
    "FIXEDLOCATION": Row(rates(1)),
    "FLOATINGLOCATION": Row(rates(5)),

    "ENDURANCERESERVE": Row(rates(Rate(1, 10), Rate(1, 4))),
    "ENDURANCERESERVEREC": Row(rates(1, Rate(2, 3))),
    "MULTIFORM": Row(rates(FIFTH_OF_A_POINT)),
    "SUMMON": Row(rates(FIFTH_OF_A_POINT), ALWAYS),
    "DUPLICATION": Row(rates(FIFTH_OF_A_POINT)),
    "NAKEDMODIFIER": Row(rates(1), ALWAYS),
    "DIFFERINGMODIFIER": Row(rates(1), ALWAYS),
    "NEGATIVECOMBATSKILLLEVELS": Row(rates(5), ALWAYS),
    "NEGATIVEPENALTYSKILLLEVELS": Row(rates(0), ALWAYS),
    "NEGATIVESKILLLEVELS": Row(rates(0), ALWAYS),
    "CUSTOMPOWER": Row(rates(0)),

    **{key.upper(): characteristic(key) for key in (*FIFTH.costs, *SIXTH.costs)},
    "DEF": Row(rates(3)),

    "DETECT": Row(rates(1)),
    "CONCEALED": Row(rates(1)),
    "COMBAT_LUCK": Row(rates(6)),
    "COMBAT_SENSE": Row(rates(1)),
    "DANGER_SENSE": Row(rates(1)),
    "LIGHTNING_REFLEXES_ALL": Row(rates(THREE_HALVES, 1)),
    "LIGHTNING_REFLEXES_SINGLE": Row(rates(1)),
    "RESISTANCE": Row(rates(1)),
    "SIMULATE_DEATH": Row(rates(1)),
    "UNIVERSAL_TRANSLATOR": Row(rates(1)),
    "CUSTOMTALENT": Row(rates(1)),
    "SPEED_READING": Row(rates(2)),
}

NOT_AGAINST_SIGHT = {"FLASH": rates(3), "DARKNESS": rates(5, 3)}

# The rates that depend on the OPTIONID.
BY_OPTION = {
    "TRANSFORM": {"COSMETIC": rates(5, 3), "MINOR": rates(10, 5), "MAJOR": rates(15, 10)},
    "REGENERATION": {
        "WEEK": rates(2), "DAY": rates(4), "6HOURS": rates(6), "1HOUR": rates(8),
        "20MINUTES": rates(10), "5MINUTES": rates(12), "1MINUTE": rates(14), "1TURN": rates(16),
    },
    "COMBAT_LEVELS": {
        "SINGLESINGLE": rates(1), "SINGLE": rates(2), "SINGLESTRIKE": rates(2),
        **dict.fromkeys(("STRIKE", "TIGHT", "MARTIAL", "MAGIC"), rates(3)),
        **dict.fromkeys(("HTHDCV", "DECV", "TWOOCV", "TWODCV"), rates(4)),
        "BROAD": rates(4, 5), "HTH": rates(5, 8), "RANGED": rates(5, 8), "MENTAL": rates(5),
        "DCV": rates(5), **dict.fromkeys(("HTHRANGED", "HTHMENTAL", "MENTALRANGED"), rates(6)),
        "ALL": rates(8, 10),
    },
    "MENTAL_COMBAT_LEVELS": {"SINGLE": rates(1), "TIGHT": rates(3), "BROAD": rates(6)},
    "PENALTY_SKILL_LEVELS": {
        "SINGLE": rates(THREE_HALVES, 1), "TIGHT": rates(2), "THREE": rates(2),
        "SINGLEDCV": rates(2), "ALL": rates(3), "GROUPDCV": rates(3),
    },
    "SKILL_LEVELS": {
        "CHARACTERISTIC": rates(2), "SINGLEMOVEMENT": rates(2), "RELATED": rates(3),
        "ALLMOVEMENT": rates(3), "GROUP": rates(4), "SIMILAR": rates(5), "AGILITY": rates(6),
        "NONCOMBAT": rates(8, 10), "OVERALL": rates(10, 12),
    },
    "LIGHTNING_REFLEXES_ALL": {
        "ALLHTH": rates(HALF), "ALLRANGED": rates(HALF), "LARGEGROUP": rates(Rate(1, 3)),
        "SMALLGROUP": rates(Rate(1, 4)), "SINGLE": rates(FIFTH_OF_A_POINT),
    },
    "DEADLYBLOW": {"VERYLIMITED": rates(4, 12), "LIMITED": rates(7, 16), "ANY": rates(10, 19)},
    "WEAPON_MASTER": {
        "VERYLIMITED": rates(12), "LIMITED": rates(20), "ANYHTH": rates(24), "ANYRANGED": rates(24),
    },
    "STRIKING_APPEARANCE": {"GROUP": rates(2), "ALL": rates(3)},
    "NEGATIVEPENALTYSKILLLEVELS": {
        "SINGLE": rates(THREE_HALVES), "GROUP": rates(2), "ALL": rates(3),
    },
    "NEGATIVESKILLLEVELS": {"SINGLE": rates(3), "GROUP": rates(5), "ALL": rates(10)},
}

# The rates of an improvement to one sense, to a group of them, and to all.
FOR_SENSES = {
    "ENHANCEDPERCEPTION": (Rate(1), Rate(2), Rate(3)),
    "TELESCOPIC": (HALF, THREE_HALVES, THREE_HALVES),
    "MICROSCOPIC": (Rate(3), Rate(5), Rate(5)),
    "RAPID": (Rate(3), Rate(5), Rate(5)),
}

# An automaton that takes no STUN pays triple for these.
DEFENSES = (
    "PD", "ED", "ARMOR", "FORCEFIELD", "DAMAGERESISTANCE", "FORCEWALL", "DAMAGENEGATION",
    "DAMAGEREDUCTION", "MENTALDEFENSE", "POWERDEFENSE", "FLASHDEFENSE", "LACKOFWEAKNESS",
    "KBRESISTANCE",
)
# fmt: on

# These skills have a roll even when it is based on no characteristic.
BACKGROUND_SKILLS = (
    "KNOWLEDGE_SKILL", "PROFESSIONAL_SKILL", "SCIENCE_SKILL", "POWERSKILL", "SPELL",
)  # fmt: skip
