"""The conditions that a HERO character can have."""

from typing import Literal, get_args

GmCondition = Literal[
    "prone", "stunned", "dodging", "holding", "surprised", "blind", "entangled", "invisible",
    "desolid", "underwater", "clinging", "minion", "sitting_out",
]  # fmt: skip
"""The conditions that the GM can switch on at will."""

DerivedCondition = Literal["knocked_out", "dying", "dead"]
"""The conditions that follow from STUN and BODY, by the table's house rules."""

RuleCondition = Literal[
    "aborted", "recovering", "bracing", "noncombat", "hesitating", "awed", "cowed", "grabbing",
    "grabbed", "blocking", "force_field", "disarmed", "flashed", "transformed", "controlled",
    "deluded", "mind_read", "scanned", "afflicted",
]  # fmt: skip
"""The conditions that actions and powers give. The GM can take them away."""

Condition = Literal[GmCondition, DerivedCondition, RuleCondition]

GM_CONDITIONS: tuple[Condition, ...] = get_args(GmCondition)
DERIVED_CONDITIONS: tuple[Condition, ...] = get_args(DerivedCondition)
RULE_CONDITIONS: tuple[Condition, ...] = get_args(RuleCondition)
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
