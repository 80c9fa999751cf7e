"""The words that the editions have for the same thing."""

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.attack_power import AttackPower

DISADVANTAGES = ByEdition("Disadvantages", "Complications")
MENTAL_COMBAT_VALUE = ByEdition("ECV", "MCV")
_MENTAL_COMBAT_VALUES = ByEdition(("ECV", "ECV"), ("OMCV", "DMCV"))


def combat_value_names(edition: Edition, is_mental: bool) -> tuple[str, str]:
    """Returns the names of the attacker's combat value and the target's."""
    return edition.pick(_MENTAL_COMBAT_VALUES) if is_mental else ("OCV", "DCV")


def combat_values_of(edition: Edition, power: AttackPower) -> tuple[str, str]:
    """Returns the names of the two combat values that an attack sets against each other."""
    own, _ = combat_value_names(edition, power.uses_omcv)
    _, theirs = combat_value_names(edition, power.meets_dmcv)
    return own, theirs
