"""Pairs a command or a task with the function that carries it out."""

from collections.abc import Callable
from typing import Any, TypeVar

from hexfall_rules.values import Value

V = TypeVar("V", bound=Value)
Handler = Callable[[Any, Any], object]


def handler(kind: type[V], function: Callable[[Any, V], object]) -> tuple[type[Any], Handler]:
    """Returns a row of a table of handlers. mypy checks that the function takes that kind."""
    return kind, function


def handler_table(*rows: tuple[type[Any], Handler]) -> dict[type[Any], Handler]:
    return dict(rows)
