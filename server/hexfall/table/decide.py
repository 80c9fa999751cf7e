"""Decides one command at a table. The server and `hexfall play` both come through here."""

from functools import partial, reduce
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexfall.table import aliases, autopilot, change_map, chat, maps, scenes, setting_up, staleness
from hexfall.table.characters import (
    called_characters,
    docks,
    experience,
    roster,
    roster_edits,
    roster_search,
    sheet_merges,
    sheet_reading,
)
from hexfall.table.commands import (
    AddMap,
    AddScene,
    ArrangeDock,
    AwardExperience,
    ChangeMap,
    Chat,
    DeleteChat,
    Deploy,
    DiscardCharacter,
    DiscardMap,
    ForgetSavePoint,
    ParsedCommand,
    Pause,
    ReadCharacter,
    ReadExperience,
    ReadSheet,
    Redo,
    RenameMap,
    RestoreMap,
    Reveal,
    Rewind,
    RosterCommand,
    RunAutopilot,
    SavePoint,
    SearchRoster,
    SetAutopilot,
    SetFog,
    SetScene,
    Settings,
    SummariseSheet,
    TableCommand,
    TakeBack,
    TakeBackAward,
    Undo,
)
from hexfall.table.journal import changes, save_points, undo_redo
from hexfall.table.journal.compact_changes import compacted
from hexfall.table.maps import Journal
from hexfall.table.state import AnyTable, JournalEntry, UndoHeads
from hexfall_rules.engine.action_context import ActionContext, AnyContext
from hexfall_rules.engine.commands import (
    Action,
    Answer,
    Command,
    DrawingCommand,
    Edit,
    Query,
    RemoveToken,
    SetOptions,
    StartCombat,
    provided_fields,
)
from hexfall_rules.engine.dice import Dice, RandomSource
from hexfall_rules.engine.editor.commands import DeleteSelection, Ruler
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.game import authorise
from hexfall_rules.engine.read_errors import BadValue
from hexfall_rules.engine.targets import resolve_targets
from hexfall_rules.engine.turn_order import AskTurnOrder
from hexfall_rules.engine.visibility import fog
from hexfall_rules.engine.visibility.event_visibility import hidden_events_by_seat
from hexfall_rules.engine.visibility.knowledge import Knowledge


class Outcome(NamedTuple):
    table: AnyTable
    entry: JournalEntry | None
    """None if there is nothing to record."""
    result: Any
    """The command's result, without anything that its sender may not know."""


def decide(
    table: AnyTable,
    seat: str | None,
    parsed: ParsedCommand,
    chance: RandomSource,
    journal: Journal,
    is_automatic: bool = False,
) -> Outcome:
    """Decides a command.

    `seat` is None for the GM. A `Refusal` holds only what that seat may know.
    """
    if is_automatic:  # the autopilot uses the table's own ids, and never aliases
        after, entry, result = _decide(table, seat, parsed, chance, journal)
        return Outcome(after, entry and replace(entry, is_automatic=True), result)
    if not (meant := aliases.meant_by(table, seat)):
        return _decide(table, seat, parsed, chance, journal)
    unaliased = parsed._replace(command=aliases.translated(parsed.command, meant))
    try:
        outcome = _decide(table, seat, unaliased, chance, journal)
    except Refusal as refusal:
        raise aliases.as_written(refusal, parsed.command, meant) from None
    sent = aliases.sent_to(table, seat)
    return outcome._replace(result=aliases.translated(outcome.result, sent))


def _decide(
    table: AnyTable, seat: str | None, parsed: ParsedCommand, chance: RandomSource, journal: Journal
) -> Outcome:
    command, envelope = parsed
    stage = maps.open_map(table, _map_for(table, seat, parsed))
    knowledge = Knowledge.of(seat, stage.fight)
    context: AnyContext = ActionContext(
        stage.fight,
        _dice_for(stage, parsed, chance),
        knowledge,
        prompts=seat is not None or envelope.prompts is not False,
        rulings=table.rulings,
        forced=envelope.force,
        find_character=partial(called_characters.find, stage),
    )
    try:
        _require_allowed(table, context, parsed, is_backstage=stage is not table)
        working = stage if seat else _with_target(table, stage, command)
        if isinstance(command, Query):
            answer = _answer(table, working, context, command)
            context.dice.check_all_used()
            return Outcome(table, None, answer)
        return _finish(table, stage, context, command, _execute(working, context, command, journal))
    except BadValue:
        raise  # it quotes only what the sender wrote
    except Refusal as refusal:
        remedy = refusal.remedy if knowledge.is_gm else {}
        raise Refusal(knowledge.text(refusal.parts), **remedy) from None


def _dice_for(table: AnyTable, parsed: ParsedCommand, chance: RandomSource) -> Dice:
    command, envelope = parsed
    if envelope.roll_rest and envelope.dice is not None:
        return Dice(chance, kept=envelope.dice)
    kept = table.fight.manual_dice if isinstance(command, Answer) else None
    return Dice(chance, envelope.dice, kept)


def _map_for(table: AnyTable, seat: str | None, parsed: ParsedCommand) -> str | None:
    command, map_id = parsed.command, parsed.envelope.map
    if isinstance(command, Rewind):
        return None if seat else table.prepared_saves.get(str(command.seq))
    is_tablewide = isinstance(command, TableCommand | Chat | DeleteChat | SetOptions)
    if map_id is None or (is_tablewide and not isinstance(command, SavePoint)):
        return None
    if seat is not None:
        raise Refusal("Only the GM can work on another map.")
    maps.require_map(table, map_id)
    is_about = getattr(command, "target", None) or ""
    if isinstance(command, RosterCommand | ReadCharacter) and roster.tokens_of(table, is_about):
        return None
    return map_id


def _with_target(table: AnyTable, stage: AnyTable, command: Command) -> AnyTable:
    """Lets the GM name a character that is so far only a token on another map."""
    match command:
        case DiscardCharacter():
            roster_search.require_entry(table, command.target)
        case Deploy() | ReadCharacter() | ReadSheet() | RosterCommand():
            if target := getattr(command, "target", None):
                return roster_search.with_character(table, stage, target)
    return stage


def with_preset(table: AnyTable, preset: str) -> AnyTable:
    """Returns a new table with a preset of house rules applied, and no undo entry for it."""
    if preset not in (presets := table.game.about.presets):
        raise Refusal(f'There is no preset "{preset}". These are: {", ".join(presets)}.')
    context: AnyContext = ActionContext(table.fight, Dice(lambda _: 0))
    table.game.decide(context, SetOptions(presets[preset]))
    return replace(table, fight=context.fight)


def _answer(live: AnyTable, table: AnyTable, context: AnyContext, query: Query) -> Any:
    """`table` has the map in view as its active one, and `live` has the map in play."""
    match query:
        case SearchRoster():
            return roster_search.search(live, table, context.knowledge.seat, query)
        case ReadExperience():
            return experience.summary(live)
        case ReadCharacter():
            roster_entry = roster.editable_entry(table, context.knowledge.seat, query.target)
            return sheet_merges.opened(table, roster_entry, query.draft)
        case ReadSheet():
            return sheet_reading.read_sheet(table, context.knowledge, query.target)
        case SummariseSheet():
            return table.game.summarise_sheet(table.fight, query.sheet, table.limits)
    return table.game.answer(context, query)


def _require_allowed(
    table: AnyTable, context: AnyContext, parsed: ParsedCommand, is_backstage: bool
) -> None:
    command, envelope = parsed
    if (seat := context.knowledge.seat) is not None:
        is_spectator = seat in table.seats and table.seats[seat].watches
        if is_spectator and not isinstance(command, Ruler | AskTurnOrder):
            raise Refusal("Spectators can only watch.")
        authorise(context, command)
        if envelope.dice is not None:
            raise Refusal("Only the GM may fix dice.")
        if envelope.force:
            raise Refusal("Only the GM may overrule the rules.")
        if table.paused and isinstance(command, Action | Answer | TakeBack):
            raise Refusal("The GM has paused the table.")
    if is_backstage and isinstance(command, StartCombat):
        raise Refusal("Bring the players to this map before starting a combat on it.")
    on_fight = isinstance(command, Action | Answer | Edit | TakeBack) and not is_backstage
    harmless = not on_fight or isinstance(command, Query | RosterCommand | TableCommand)
    if (isinstance(command, ChangeMap | Rewind) and not is_backstage) or not harmless:
        seen = table.seq if envelope.seen is None else envelope.seen
        if staleness.is_stale(table, command, seen):
            raise Refusal("That command is stale: the fight has moved on. Look again, then retry.")


class _Done(NamedTuple):
    table: AnyTable
    noted: dict[str, Any] = {}
    """The entry's fields that only this kind of command has."""


def _execute(table: AnyTable, context: AnyContext, command: Command, journal: Journal) -> _Done:
    match command:
        case Action() | Answer():  # first, as the most frequent
            return _Done(_step(table, context, command, journal))
        case Chat():
            return _Done(table, chat.say(table, context, command))
        case DeleteChat():
            chat.require_deletable(table, context.knowledge.seat, command.seq, journal)
            return _Done(table, {"deletes": command.seq})
        case AwardExperience():
            return _Done(experience.award(table, context, command))
        case TakeBackAward():
            return _Done(experience.take_back(table, context, command.seq))
        case AddScene():
            return _Done(scenes.add_scene(table, context, command))
        case SetScene():
            return _Done(scenes.set_scene(table, command))
        case Pause():
            if command.on == table.paused:
                return _Done(table)
            context.log(f"The GM {'pauses' if command.on else 'resumes'} the table.", tone="gm")
            return _Done(replace(table, paused=command.on))
        case Settings():
            # The first map uses its table's title, and keeps that title when the table is renamed.
            kept = {"map_title": table.shown_title} if command.title else {}
            return _Done(replace(table, **provided_fields(command), **kept))
        case Undo() | TakeBack():
            after, reverses = undo_redo.undo(table, context, journal, isinstance(command, TakeBack))
            return _Done(after, {"reverses": reverses})
        case Redo():
            after, reverses = undo_redo.redo(table, context, journal)
            return _Done(after, {"reverses": reverses})
        case RosterCommand():
            after, edit = roster_edits.edit_roster(table, context, command, journal)
            return _Done(after, {"edit": edit})
        case ArrangeDock():
            return _Done(docks.arrange(table, context, command))
        case SetAutopilot():
            return _Done(autopilot.give_orders(table, context, command))
        case RunAutopilot():
            return _Done(autopilot.run(table, command))
        case AddMap():
            return _Done(change_map.add_map(table, context, command))
        case RenameMap():
            return _Done(maps.rename_map(table, command.target, command.title))
        case DiscardMap():
            context.result["seq"] = table.seq + 1
            return _Done(maps.discard_map(table, command.target))
        case RestoreMap():
            return _Done(maps.restore_map(table, command.seq, journal))
        case SavePoint():
            after, saved = save_points.save(table, context, command.name)
            return _Done(after, {"saved": saved})
        case ForgetSavePoint():
            return _Done(save_points.forget(table, command.seq))
        case Rewind():
            return _Done(_step(table, context, command, journal), {"rewinds_to": command.seq})
    return _Done(_step(table, context, command, journal))


def _step(table: AnyTable, context: AnyContext, command: Command, journal: Journal) -> AnyTable:
    """Applies a change to the fight, which undo can take back."""
    after = table
    match command:
        case Deploy():
            after = roster.deploy(table, context, command)
        case ChangeMap():
            after = change_map.change_map(table, context, command)
        case Rewind():
            after = save_points.rewind(table, context, command.seq, journal)
        case SetFog():
            fog.set_mode(context, command.mode or context.board.fog, command.forget)
        case Reveal():
            fog.brush(context, command.points, command.radius, command.hide, command.height)
        case _:
            table.game.decide(context, resolve_targets(context, command))
            after = called_characters.with_entries(table, context)
    if isinstance(command, RemoveToken):
        after = roster.with_roster_entry(table, command.target)
    if isinstance(command, DeleteSelection):
        after = reduce(roster.with_roster_entry, table.fight.tokens.keys() & command.targets, table)
    if context.fight == table.fight and after.map_id == table.map_id:
        return after
    history = (
        table.history if isinstance(command, DrawingCommand) else UndoHeads(done=table.seq + 1)
    )
    return replace(after, fight=context.fight, history=history)


def _finish(
    table: AnyTable, stage: AnyTable, context: AnyContext, command: Command, done: _Done
) -> Outcome:
    """Finishes any command: syncs the roster, updates the fog and makes the journal entry."""
    (after, noted), seat, events = done, context.knowledge.seat, tuple(context.events)
    if noted.get("reverses") or isinstance(command, ChangeMap | Rewind):
        after = roster.sync_with_roster(after, context.trial())
    if after.autopilot.orders:
        after = autopilot.after_command(stage, after, command, is_live=stage is table)
    if not after.fight.agenda:
        context.dice.check_all_used()
    if after.fight is not stage.fight:
        # Undo brings back old memories, which may hold drawings that have since been erased.
        known = None if noted.get("reverses") else stage.fight
        fight = fog.update_fog(known, after.fight, events, table.spectators, stage is table)
        after = replace(after, fight=fight)
        if not isinstance(command, DrawingCommand):
            is_harmless = (
                seat and context.may_take_back and not fog.shows_more(stage.fight, fight, seat)
            )
            after = replace(
                after,
                fight_changed_at=table.seq + 1,
                asked_at=staleness.asked_at(stage, command, fight),
                may_take_back=seat if is_harmless else None,
            )
    hidden = hidden_events_by_seat(stage.fight, after.fight, events)
    result = context.knowledge.with_past_fog(hidden).result(context.result)
    if after is stage and not events and not noted.get("deletes"):
        return Outcome(table, None, result)
    if seat is None and setting_up.is_setup(stage, command, events):
        noted = noted | {"is_setup": True}
    if stage is not table:
        after, noted = maps.close_map(table, after), noted | {"map": stage.map_id, "audience": ()}
    if isinstance(command, ChangeMap) or after.map_id != table.map_id:
        noted = noted | {"changes_map": True}
    if edit := noted.get("edit"):
        after = roster_edits.hand_over_on_inactive_maps(after, context, edit)
    if edit or after.awards is not table.awards:
        after = maps.sync_all_with_roster(after, context)
    after, entry = record(table, after, seat, events=events, hidden_events=hidden, **noted)
    after, entry = aliases.with_aliases(table, after, entry)
    answers = isinstance(command, Action | Answer) and bool(stage.fight.agenda)
    entry = replace(entry, history=stage.history, answers=answers)
    typed, rolled = context.dice.has_manual, context.dice.has_random
    entry = replace(entry, manual_dice=typed, mixed_dice=typed and rolled)
    return Outcome(after, entry, result)


def record(
    before: AnyTable, after: AnyTable, seat: str | None, **fields: Any
) -> tuple[AnyTable, JournalEntry]:
    after = replace(after, seq=before.seq + 1)
    found = changes.diff(before, after)
    return after, JournalEntry(
        seq=after.seq,
        seat=seat,
        author=after.seats[seat].name if seat else "GM",
        changes=tuple(
            compacted(found) if after.fight.memories is not before.fight.memories else found
        ),
        history=before.history,
        **fields,
    )
