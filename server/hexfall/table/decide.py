"""Decides one command at a table. The server and `hexfall play` both come through here."""

from functools import reduce
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexfall.table import (
    aliases,
    atlas,
    changes,
    paperwork,
    roster,
    saves,
    sheet_merges,
    staging,
    undoing,
)
from hexfall.table.atlas import Journal
from hexfall.table.commands import (
    AddMap,
    Appraise,
    ChangeMap,
    Chat,
    Deploy,
    DiscardMap,
    ForgetSavePoint,
    Order,
    Paperwork,
    Pause,
    ReadCharacter,
    Redo,
    RenameMap,
    RestoreMap,
    Reveal,
    Rewind,
    SavePoint,
    SetFog,
    Settings,
    Tablewide,
    TakeBack,
    Undo,
)
from hexfall.table.state import AnyTable, Entry, History
from hexfall_rules.play import fog
from hexfall_rules.play.building.commands import Demolish, Ruler
from hexfall_rules.play.commands import (
    Action,
    Answer,
    Command,
    Doodle,
    Edit,
    Query,
    Remove,
    SetOptions,
    StartCombat,
    given,
)
from hexfall_rules.play.dice import Chance, Dice
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.game import authorise
from hexfall_rules.play.knowledge import Knowledge
from hexfall_rules.play.read_errors import BadValue
from hexfall_rules.play.scene import AnyScene, Scene
from hexfall_rules.play.targets import as_meant
from hexfall_rules.play.veils import veils


class Outcome(NamedTuple):
    table: AnyTable
    entry: Entry | None
    """None if there is nothing to record."""
    result: Any
    """As the sender may know it."""


def decide(
    table: AnyTable, seat: str | None, order: Order, chance: Chance, journal: Journal
) -> Outcome:
    """`seat` is None for the GM. A `Refusal` from here holds only what that seat may know."""
    if not (meant := aliases.meant_by(table, seat)):
        return _decide(table, seat, order, chance, journal)
    unaliased = order._replace(command=aliases.translated(order.command, meant))
    try:
        outcome = _decide(table, seat, unaliased, chance, journal)
    except Refusal as refusal:
        raise aliases.as_written(refusal, order.command, meant) from None
    sent = aliases.sent_to(table, seat)
    return outcome._replace(result=aliases.translated(outcome.result, sent))


def _decide(
    table: AnyTable, seat: str | None, order: Order, chance: Chance, journal: Journal
) -> Outcome:
    command, envelope = order
    stage = atlas.opened(table, _map_for(table, seat, order))
    knowledge = Knowledge.of(seat, stage.fight)
    scene: AnyScene = Scene(
        stage.fight,
        _dice_for(stage, order, chance),
        knowledge,
        prompts=seat is not None or envelope.prompts is not False,
        rulings=table.rulings,
        forced=envelope.force,
    )
    try:
        _admit(table, scene, order, is_backstage=stage is not table)
        if isinstance(command, Query):
            answer = _answer(stage, scene, command)
            scene.dice.check_all_used()
            return Outcome(table, None, answer)
        return _settle(table, stage, scene, command, _carry_out(stage, scene, command, journal))
    except BadValue:
        raise  # it quotes only what the sender wrote
    except Refusal as refusal:
        remedy = refusal.remedy if knowledge.is_gm else {}
        raise Refusal(knowledge.text(refusal.parts), **remedy) from None


def _dice_for(table: AnyTable, order: Order, chance: Chance) -> Dice:
    command, envelope = order
    if envelope.roll_rest and envelope.dice is not None:
        return Dice(chance, kept=envelope.dice)
    kept = table.fight.desk_dice if isinstance(command, Answer) else None
    return Dice(chance, envelope.dice, kept)


def _map_for(table: AnyTable, seat: str | None, order: Order) -> str | None:
    command, map_id = order.command, order.envelope.map
    if isinstance(command, Rewind):
        return None if seat else table.prepared_saves.get(str(command.seq))
    is_tablewide = isinstance(command, Tablewide | Chat | SetOptions)
    if map_id is None or (is_tablewide and not isinstance(command, SavePoint)):
        return None
    if seat is not None:
        raise Refusal("Only the GM can work on another map.")
    atlas.require(table, map_id)
    is_about = getattr(command, "target", None) or ""
    if isinstance(command, Paperwork | ReadCharacter) and roster.tokens_of(table, is_about):
        return None
    return map_id


def with_preset(table: AnyTable, preset: str) -> AnyTable:
    """For a table that is being made, so it leaves nothing to undo."""
    if preset not in (presets := table.game.about.presets):
        raise Refusal(f'There is no preset "{preset}". These are: {", ".join(presets)}.')
    scene: AnyScene = Scene(table.fight, Dice(lambda _: 0))
    table.game.decide(scene, SetOptions(presets[preset]))
    return replace(table, fight=scene.fight)


def _answer(table: AnyTable, scene: AnyScene, query: Query) -> Any:
    match query:
        case ReadCharacter():
            dossier = roster.editable(table, scene.knowledge.seat, query.target)
            return sheet_merges.opened(table, dossier, query.draft)
        case Appraise():
            return table.game.appraise(table.fight, query.sheet, table.limits)
    return table.game.answer(scene, query)


def _admit(table: AnyTable, scene: AnyScene, order: Order, is_backstage: bool) -> None:
    command, envelope = order
    if (seat := scene.knowledge.seat) is not None:
        if seat in table.seats and table.seats[seat].watches and not isinstance(command, Ruler):
            raise Refusal("Spectators can only watch.")
        authorise(scene, command)
        if envelope.dice is not None:
            raise Refusal("Only the GM may fix dice.")
        if envelope.force:
            raise Refusal("Only the GM may overrule the rules.")
        if table.paused and isinstance(command, Action | Answer | TakeBack):
            raise Refusal("The GM has paused the table.")
    if is_backstage and isinstance(command, StartCombat):
        raise Refusal("Bring the players to this map before starting a combat on it.")
    on_fight = isinstance(command, Action | Answer | Edit | TakeBack) and not is_backstage
    harmless = not on_fight or isinstance(command, Query | Paperwork | Tablewide)
    if (isinstance(command, ChangeMap | Rewind) and not is_backstage) or not harmless:
        seen = table.seq if envelope.seen is None else envelope.seen
        if not table.fight_changed_at <= seen <= table.seq:
            raise Refusal("That command is stale: the fight has moved on. Look again, then retry.")


class _Done(NamedTuple):
    table: AnyTable
    noted: dict[str, Any] = {}
    """The entry's fields that only this kind of command has."""


def _carry_out(table: AnyTable, scene: AnyScene, command: Command, journal: Journal) -> _Done:
    match command:
        case Chat():
            return _Done(table, {"audience": _say(table, scene, command)})
        case Pause():
            if command.on == table.paused:
                return _Done(table)
            scene.tell(f"The GM {'pauses' if command.on else 'resumes'} the table.", tone="gm")
            return _Done(replace(table, paused=command.on))
        case Settings():
            # A first map goes by its table's title, and keeps that when the table is renamed.
            kept = {"map_title": table.shown_title} if command.title else {}
            return _Done(replace(table, **given(command), **kept))
        case Undo() | TakeBack():
            after, reverses = undoing.undo(table, scene, journal, isinstance(command, TakeBack))
            return _Done(after, {"reverses": reverses})
        case Redo():
            after, reverses = undoing.redo(table, scene, journal)
            return _Done(after, {"reverses": reverses})
        case Paperwork():
            after, edit = paperwork.file(table, scene, command, journal)
            return _Done(after, {"edit": edit})
        case AddMap():
            return _Done(staging.add_map(table, scene, command))
        case RenameMap():
            return _Done(atlas.renamed(table, command.target, command.title))
        case DiscardMap():
            scene.result["seq"] = table.seq + 1
            return _Done(atlas.discarded(table, command.target))
        case RestoreMap():
            return _Done(atlas.restored(table, command.seq, journal))
        case SavePoint():
            after, saved = saves.save(table, scene, command.name)
            return _Done(after, {"saved": saved})
        case ForgetSavePoint():
            return _Done(saves.forgotten(table, command.seq))
        case Rewind():
            return _Done(_step(table, scene, command, journal), {"rewinds_to": command.seq})
    return _Done(_step(table, scene, command, journal))


def _step(table: AnyTable, scene: AnyScene, command: Command, journal: Journal) -> AnyTable:
    """A change to the fight, which undo can take back."""
    after = table
    match command:
        case Deploy():
            after = roster.deploy(table, scene, command)
        case ChangeMap():
            after = staging.change_map(table, scene, command)
        case Rewind():
            after = saves.rewound(table, scene, command.seq, journal)
        case SetFog():
            fog.set_mode(scene, command.mode or scene.board.fog, command.forget)
        case Reveal():
            fog.brush(scene, command.points, command.radius, command.hide)
        case _:
            table.game.decide(scene, as_meant(scene, command))
    if isinstance(command, Remove):
        after = roster.enrolled(table, command.target)
    if isinstance(command, Demolish):
        after = reduce(roster.enrolled, table.fight.tokens.keys() & command.targets, table)
    if scene.fight == table.fight and after.map_id == table.map_id:
        return after
    history = table.history if isinstance(command, Doodle) else History(done=table.seq + 1)
    return replace(after, fight=scene.fight, history=history)


def _say(table: AnyTable, scene: AnyScene, chat: Chat) -> tuple[str, ...] | None:
    """Gives the players who hear it, if not all do. The GM reads every whisper."""
    if chat.to is None:
        scene.tell(chat.text, tone="chat")
        return None
    to = None if chat.to.lower() == "gm" else chat.to
    if to:
        table.require_seat(to)
    scene.tell(f"to {table.seats[to].name if to else 'the GM'}: {chat.text}", tone="whisper")
    return tuple(seat for seat in (scene.knowledge.seat, to) if seat)


def _settle(
    table: AnyTable, stage: AnyTable, scene: AnyScene, command: Command, done: _Done
) -> Outcome:
    """What follows from any command: the roster, the fog, and the entry that records it."""
    (after, noted), seat, events = done, scene.knowledge.seat, tuple(scene.events)
    if noted.get("reverses") or isinstance(command, ChangeMap | Rewind):
        after = roster.dressed(after, scene.trial())
    if not after.fight.agenda:
        scene.dice.check_all_used()
    if after.fight is not stage.fight:
        # Undo brings back old memories, which may hold drawings that have since been erased.
        known = None if noted.get("reverses") else stage.fight
        fight = fog.surveyed(known, after.fight, events, table.spectators, stage is table)
        after = replace(after, fight=fight)
        if not isinstance(command, Doodle):
            is_harmless = (
                seat and scene.may_take_back and not fog.shows_more(stage.fight, fight, seat)
            )
            after = replace(
                after, fight_changed_at=table.seq + 1, may_take_back=seat if is_harmless else None
            )
    veiled = veils(stage.fight, after.fight, events)
    result = scene.knowledge.recalling(veiled).result(scene.result)
    if after is stage and not events:
        return Outcome(table, None, result)
    if stage is not table:
        after, noted = atlas.closed(table, after), noted | {"map": stage.map_id, "audience": ()}
    if isinstance(command, ChangeMap) or after.map_id != table.map_id:
        noted = noted | {"changes_map": True}
    if noted.get("edit"):
        after = atlas.dressed(after, scene)
    after, entry = record(table, after, seat, events=events, veils=veiled, **noted)
    after, entry = aliases.with_aliases(table, after, entry)
    answers = isinstance(command, Action | Answer) and bool(stage.fight.agenda)
    entry = replace(entry, history=stage.history, answers=answers)
    typed, rolled = scene.dice.from_desk, scene.dice.from_chance
    entry = replace(entry, desk_dice=typed, mixed_dice=typed and rolled)
    return Outcome(after, entry, result)


def record(
    before: AnyTable, after: AnyTable, seat: str | None, **fields: Any
) -> tuple[AnyTable, Entry]:
    after = replace(after, seq=before.seq + 1)
    return after, Entry(
        seq=after.seq,
        seat=seat,
        author=after.seats[seat].name if seat else "GM",
        changes=tuple(changes.between(before, after)),
        history=before.history,
        **fields,
    )
