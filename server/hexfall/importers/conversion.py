"""Converts an imported character for a table of another edition."""

from hexfall.games import game_named
from hexfall.importers.imported_character import ImportedCharacter
from hexfall.table.conversion import converted_report
from hexfall.table.state import AnyTable, FileReport
from hexfall_rules.board.board import Board


def converted_character(
    found: ImportedCharacter, table: AnyTable
) -> tuple[ImportedCharacter, list[str]]:
    """Returns the character for this table's game, and a sentence for each change."""
    source = game_named(found.ruleset).new_fight(Board(), {})
    sheet, changes = table.game.converted_sheet(found.sheet, source)
    report = FileReport(tuple(found.automated), tuple(found.as_text), tuple(found.notes))
    report = converted_report(table.game, report, changes)
    converted = found._replace(
        ruleset=table.ruleset,
        sheet=sheet,
        figured=frozenset(),
        automated=list(report.automated),
        as_text=list(report.as_text),
        notes=list(report.notes),
    )
    return converted, changes
