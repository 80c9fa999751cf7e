"""Answers a seat's request for a sheet to play from, if it may know that sheet."""

from msgspec.structs import replace

from hexfall.table.characters import roster
from hexfall.table.state import AnyTable, FileReport
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.play_sheet import PlaySheet
from hexfall_rules.engine.visibility.knowledge import Knowledge
from hexfall_rules.values import Value


class ShownSheet(Value, frozen=True):
    sheet: PlaySheet
    about: str
    report: FileReport | None


def read_sheet(table: AnyTable, knowledge: Knowledge, target: str) -> ShownSheet:
    """Returns the sheet of a token, or of a character in the roster."""
    seat, token = knowledge.seat, table.fight.tokens.get(target)
    if token and knowledge.sees(target) and knowledge.knows_sheet(target):
        character, hides_notes = roster.character_of(token), roster.hides_notes(table, token, seat)
    else:
        token = roster.as_token(table, roster.editable_entry(table, seat, target), id=target)
        character, hides_notes = target, False
    if not (sheet := table.game.play_sheet(table.fight, token)):
        raise Refusal("This game's sheets are read in their editor.")
    shown = replace(sheet, notes="") if hides_notes else sheet
    return ShownSheet(shown, token.about, _report_for(table, seat, character))


def _report_for(table: AnyTable, seat: str | None, character: str) -> FileReport | None:
    """Returns the import's report, unless it may name something that the GM has since erased."""
    entry = roster.roster_entry_of(table, character)
    if not entry or not entry.report or seat not in (None, entry.owner):
        return None
    is_as_imported = (entry.original or {}).get("sheet") == entry.token.get("sheet")
    return entry.report if seat in (None, entry.imported_by) or is_as_imported else None
