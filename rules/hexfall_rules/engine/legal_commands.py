"""Reads the buttons of `legal_actions` as the typed commands that they send."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

import msgspec

from hexfall_rules.engine.commands import Command
from hexfall_rules.engine.views import ActionOption

C = TypeVar("C", bound=Command)


def legal_commands(
    offers: Iterable[ActionOption], kind: type[C], clicked: Mapping[str, Any] | None = None
) -> tuple[C, ...]:
    """Returns each command of one kind that a button can send now, in the order of the menu.

    `clicked` has what a person would click on the map, by the command's field. A button that needs
    anything else is left out.
    """
    tag = kind.__struct_config__.tag
    legal = (offer for offer in offers if offer.command["do"] == tag and not offer.why_not)
    written = (each for offer in legal for each in _filled_in(offer, clicked or {}))
    return tuple(dict.fromkeys(msgspec.convert(each, kind) for each in written))


def _filled_in(offer: ActionOption, clicked: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """Yields a button's command, once for each power or slot that it can be sent `with`."""
    needed = [pick.key for pick in offer.picks] + (["target"] if offer.targets else [])
    if all(key in clicked for key in needed):
        command = {key: clicked[key] for key in needed} | offer.command
        choices = [each for field in offer.fields if field.key == "with" for each in field.choices]
        yield from [command | {"with": each.value} for each in choices] or [command]
