"""Every effect, by its `kind`. A file in `effects/` is found by being there."""

import operator
import pkgutil
from functools import reduce
from importlib import import_module
from typing import TYPE_CHECKING

from hexfall_rules.hero.powers import effects
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.model import Power


def _effects() -> dict[str, type[Power]]:
    names = sorted(module.name for module in pkgutil.iter_modules(effects.__path__))
    modules = (import_module(f"{effects.__name__}.{name}") for name in names)
    return {
        str(value.__struct_config__.tag): value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Power)
        and value.__module__ == module.__name__
    }


EFFECTS = _effects()
ATTACK_KINDS = {kind: each for kind, each in EFFECTS.items() if issubclass(each, AttackPower)}

# msgspec needs the union to tell which effect it is reading, and mypy needs a type it can see.
if TYPE_CHECKING:
    AnyPower = Power
else:
    AnyPower = reduce(operator.or_, EFFECTS.values())
