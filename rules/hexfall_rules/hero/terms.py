"""The words that the editions have for the same thing."""

from hexfall_rules.hero.editions import ByEdition, Edition

DISADVANTAGES = ByEdition("Disadvantages", "Complications")
MENTAL_COMBAT_VALUE = ByEdition("ECV", "MCV")
_MENTAL_COMBAT_VALUES = ByEdition(("ECV", "ECV"), ("OMCV", "DMCV"))


def combat_value_names(edition: Edition, is_mental: bool) -> tuple[str, str]:
    """Returns the names of the attacker's combat value and the target's."""
    return edition.pick(_MENTAL_COMBAT_VALUES) if is_mental else ("OCV", "DCV")
