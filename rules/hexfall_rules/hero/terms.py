"""The words that the editions have for the same thing."""

from collections.abc import Iterable

from hexfall_rules.engine.views import Choice
from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.attack_power import AttackPower

DISADVANTAGES = ByEdition("Disadvantages", "Complications")
MENTAL_COMBAT_VALUE = ByEdition("ECV", "MCV")
_MENTAL_COMBAT_VALUES = ByEdition(("ECV", "ECV"), ("OMCV", "DMCV"))
_FOREIGN_VALUES = ByEdition[tuple[str, ...]]((), ("com", "ecv"))


def combat_value_names(edition: Edition, is_mental: bool) -> tuple[str, str]:
    """Returns the names of the attacker's combat value and the target's."""
    return edition.pick(_MENTAL_COMBAT_VALUES) if is_mental else ("OCV", "DCV")


def combat_values_of(edition: Edition, power: AttackPower) -> tuple[str, str]:
    """Returns the names of the two combat values that an attack sets against each other."""
    own, _ = combat_value_names(edition, power.uses_omcv)
    _, theirs = combat_value_names(edition, power.meets_dmcv)
    return own, theirs


def own_choices(edition: Edition, choices: Iterable[Choice]) -> tuple[Choice, ...]:
    """Returns the choices without the characteristics that the edition does not have."""
    return tuple(each for each in choices if each.value not in edition.pick(_FOREIGN_VALUES))
