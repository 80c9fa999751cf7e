"""What using a power gives away: an Invisible attacker's hex, or with `invisible` nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from hexfall_rules.engine.events import Name
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.state import Character


@contextmanager
def concealing(context: HeroContext, user: Character, power: Power) -> Iterator[None]:
    """If the power is invisible, names its user in what is logged only to their own seat."""
    first = len(context.events)
    yield
    if power.modifiers.invisible:
        context.events[first:] = [_unnamed(event, user) for event in context.events[first:]]


def _unnamed(value: Any, user: Character) -> Any:
    if isinstance(value, Name):
        return replace(value, visible_only_to=user.owner or "") if value.id == user.id else value
    if isinstance(value, Struct):
        return replace(value, **{key: _unnamed(each, user) for key, each in asdict(value).items()})
    return tuple(_unnamed(each, user) for each in value) if type(value) is tuple else value


def after_attacking(attacker: Character, power: Power) -> Character:
    """Returns an Invisible attacker with their hex shown, until their next Phase."""
    if attacker.invisible and not power.modifiers.invisible:
        return attacker.with_now(shown_at=attacker.at)
    return attacker
