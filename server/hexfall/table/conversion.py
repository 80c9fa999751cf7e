"""Makes the state of a table's copy for another edition of its game."""

from typing import Any

from msgspec.structs import replace

from hexfall.games import AnyGame, game_named
from hexfall.table.arrivals import with_seats_awaited
from hexfall.table.characters.roster import character_of
from hexfall.table.state import AnyTable, Autopilot, FileReport, RosterEntry, Table, UndoHeads
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import Fight
from hexfall_rules.engine.visibility import fog

MAX_TITLE_LENGTH = 100
MAX_NOTES = 590
"""The most notes kept, which leaves room in the report for those about the portrait."""


def converted_table(table: AnyTable, ruleset: str) -> AnyTable:
    """Returns the maps, roster and seats with no history, which the other rules could not undo."""
    game = game_named(ruleset)
    if game is table.game:
        raise Refusal(f"This table already plays {game.about.title}.")
    fight = fog.update_fog(None, _fight(table, game, table.fight), spectators=table.spectators)
    ending = f" ({game.about.edition})"
    copy = Table(
        title=table.title[: MAX_TITLE_LENGTH - len(ending)] + ending,
        ruleset=ruleset,
        fight=fight,
        map_id=table.map_id,
        map_title=table.shown_title,
        maps={
            key: replace(each, fight=_fight(table, game, each.fight), history=UndoHeads())
            for key, each in table.maps.items()
        },
        seats={key: replace(seat, since=0) for key, seat in table.seats.items()},
        aliases={key: replace(alias, seq=0, known_to=()) for key, alias in table.aliases.items()},
        roster={key: _entry(table, game, entry) for key, entry in table.roster.items()},
        docks=table.docks,
        scenes=table.scenes,
        limits=table.limits,
        rulings=table.rulings,
        autopilot=_gms_orders(table),
    )
    return with_seats_awaited(copy)


def converted_report(game: AnyGame, report: FileReport, changes: list[str]) -> FileReport:
    """Returns the report on a file, after its character has been converted for this game."""
    automated, as_text, notes = (
        tuple(map(game.converted_text, lines))
        for lines in (report.automated, report.as_text, report.notes)
    )
    heading = f"It was converted to {game.about.title}."
    return FileReport(automated, as_text, (heading, *changes, *notes)[:MAX_NOTES])


def _gms_orders(table: AnyTable) -> Autopilot:
    """Returns the orders of each map's tokens. A player hands over their own character anew."""
    orders = table.autopilot.orders.items()
    by_map = {key: each for key, each in orders if key == table.map_id or key in table.maps}
    return Autopilot(by_map, table.autopilot.pace)


def _fight(table: AnyTable, game: AnyGame, source: Fight[Any]) -> Any:
    """Revisions start again at 0. A token that is behind its roster entry stays behind it."""
    fight, tokens = game.converted_fight(source), {}
    for key, token in fight.tokens.items():
        entry = table.roster.get(character_of(token))
        is_behind = entry and entry.revision != token.revision
        tokens[key] = replace(token, revision=-1 if is_behind else 0)
    return replace(fight, tokens=tokens)


def _entry(table: AnyTable, game: AnyGame, entry: RosterEntry) -> RosterEntry:
    """The original is converted too, so that an update from a file still keeps edits by hand."""
    sheet, changes = game.converted_sheet(entry.token.get("sheet", {}), table.fight)
    original = entry.original
    if original and "sheet" in original:
        original = original | {"sheet": game.converted_sheet(original["sheet"], table.fight).sheet}
    elif original is None and entry.revision:
        original = {}  # still not known: at revision 0, None would mean never edited
    return replace(
        entry,
        token=entry.token | {"sheet": sheet},
        original=original,
        revision=0,
        edited_at={},
        report=converted_report(game, entry.report or FileReport(), changes),
    )
