"""Tells whether a command was sent before its sender heard of a change that matters to it."""

from typing import Any

from hexfall.table.state import AnyTable
from hexfall_rules.engine.commands import Answer, Command
from hexfall_rules.engine.fight import Fight


def is_stale(table: AnyTable, command: Command, seen: int) -> bool:
    """Whether the fight has changed since `seen`.

    For an answer, others' answers to the same question do not count.
    """
    changed_at = table.fight_changed_at
    by = getattr(command, "by", None) if isinstance(command, Answer) else None
    if table.asked_at and by in table.game.open_questions(table.fight):
        changed_at = table.asked_at
    return not changed_at <= seen <= table.seq


def asked_at(table: AnyTable, command: Command, after: Fight[Any]) -> int | None:
    """Returns the table's `asked_at` after a command that changed the fight."""
    if not isinstance(command, Answer):
        return None
    before, left = table.game.open_questions(table.fight), table.game.open_questions(after)
    if left and all(before.get(token) is question for token, question in left.items()):
        return table.asked_at or table.fight_changed_at
    return None
