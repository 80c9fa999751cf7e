"""Decides one command at a table. The server and `hexfall play` both come through here."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from hexfall.table import changes, paperwork, roster, staging
from hexfall.table.commands import (
    Appraise,
    ChangeMap,
    Chat,
    Deploy,
    Order,
    Paperwork,
    Pause,
    ReadCharacter,
    Redo,
    Settings,
    TakeBack,
    Undo,
)
from hexfall.table.state import AnyTable, Entry, History, rebuilt
from hexfall_rules.play.commands import Action, Answer, Edit, Query, Remove, SetOptions, given
from hexfall_rules.play.dice import Chance, Dice
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.game import authorise
from hexfall_rules.play.knowledge import Knowledge
from hexfall_rules.play.scene import AnyScene, Scene

Journal = Callable[[int], Entry]


class Outcome(NamedTuple):
    table: AnyTable
    entry: Entry | None
    """None if there is nothing to record."""
    result: Any
    """As the sender may know it."""


def knowledge_of(table: AnyTable, seat: str | None) -> Knowledge:
    return Knowledge.of(seat, table.fight.tokens.values())


def decide(
    table: AnyTable, seat: str | None, order: Order, chance: Chance, journal: Journal
) -> Outcome:
    """`seat` is None for the GM. A `Refusal` from here holds only what that seat may know."""
    knowledge, envelope = knowledge_of(table, seat), order.envelope
    kept = table.fight.desk_dice if isinstance(order.command, Answer) else None
    scene: AnyScene = Scene(
        table.fight,
        Dice(chance, envelope.dice, kept),
        knowledge,
        prompts=seat is not None or envelope.prompts is not False,
        rulings=table.rulings,
        forced=envelope.force,
    )
    try:
        _admit(table, scene, order)
        if isinstance(order.command, Query):
            answer = _answer(table, scene, order.command)
            scene.dice.check_all_used()
            return Outcome(table, None, answer)
        return _carry_out(table, scene, order, journal)
    except Refusal as refusal:
        remedy = refusal.remedy if knowledge.is_gm else {}
        raise Refusal(knowledge.text(refusal.parts), **remedy) from None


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
            return roster.editable(table, scene.knowledge.seat, query.target)
        case Appraise():
            return table.game.appraise(table.fight, query.sheet, table.limits)
    return table.game.answer(scene, query)


def _admit(table: AnyTable, scene: AnyScene, order: Order) -> None:
    command, envelope = order
    authorise(scene, command)
    if not scene.knowledge.is_gm:
        if envelope.dice is not None:
            raise Refusal("Only the GM may fix dice.")
        if envelope.force:
            raise Refusal("Only the GM may overrule the rules.")
        if table.paused and isinstance(command, Action | Answer | TakeBack):
            raise Refusal("The GM has paused the table.")
    on_fight = isinstance(command, Action | Answer | Edit | TakeBack)
    harmless = isinstance(command, Query | Pause | Settings | Paperwork) or not on_fight
    seen = table.seq if harmless or envelope.seen is None else envelope.seen
    if not table.fight_changed_at <= seen <= table.seq:
        raise Refusal("That command is stale: the fight has moved on. Look again, then retry.")


def _carry_out(table: AnyTable, scene: AnyScene, order: Order, journal: Journal) -> Outcome:
    after, seat = table, scene.knowledge.seat
    reverses: tuple[int, ...] = ()
    edit = None
    match command := order.command:
        case Chat():
            scene.tell(command.text, tone="chat")
        case Pause() if command.on != table.paused:
            after = replace(table, paused=command.on)
            scene.tell(f"The GM {'pauses' if command.on else 'resumes'} the table.", tone="gm")
        case Pause():
            pass
        case Settings():
            after = replace(table, **given(command))
        case Undo() | TakeBack():
            after, reverses = _undo(table, scene, journal, by_player=isinstance(command, TakeBack))
        case Redo():
            after, reverses = _redo(table, scene, journal)
        case Paperwork():
            after, edit = paperwork.file(table, scene, command, journal)
        case _:
            if isinstance(command, Deploy):
                roster.deploy(table, scene, command)
            elif isinstance(command, ChangeMap):
                staging.change_map(table, scene, command)
            else:
                table.game.decide(scene, command)
            if isinstance(command, Deploy | Remove):
                after = roster.enrolled(table, command.target)
            if scene.fight != table.fight:
                after = replace(after, fight=scene.fight, history=History(done=table.seq + 1))
    if reverses:
        after = roster.dressed(after, scene.trial())
    if not after.fight.agenda:
        scene.dice.check_all_used()
    if after.fight is not table.fight:
        mover = seat if scene.may_take_back else None
        after = replace(after, fight_changed_at=table.seq + 1, may_take_back=mover)
    result = scene.knowledge.result(scene.result)
    if after is table and not scene.events:
        return Outcome(table, None, result)
    after, entry = record(table, after, seat, events=tuple(scene.events), reverses=reverses)
    answers = isinstance(command, Action | Answer) and bool(table.fight.agenda)
    return Outcome(
        after, replace(entry, answers=answers, desk_dice=scene.dice.from_desk, edit=edit), result
    )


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


def _reversing(table: AnyTable, entry: Entry) -> AnyTable:
    """Only the fight goes back: never chat, seats or settings."""
    back = [change.reversed() for change in entry.changes if change.path[0] == "fight"]
    document = msgspec.to_builtins(table)
    for change in back:
        match change.path:
            case ("fight", "tokens", key, "sheet", *_) if table.fight.tokens[key].revision:
                # This may bring back a value from before an edit, so the roster has the last word.
                document["fight"]["tokens"][key]["revision"] = -1
    return rebuilt(document, back)


def _undo(
    table: AnyTable, scene: AnyScene, journal: Journal, by_player: bool
) -> tuple[AnyTable, tuple[int, ...]]:
    seat = scene.knowledge.seat
    if by_player and (seat is None or table.may_take_back != seat):
        raise Refusal(
            "You can take back only your own last move, "
            "and only if nothing has happened since and it revealed nothing."
        )
    if table.history.done is None:
        raise Refusal("There is nothing to undo.")
    undone = [journal(table.history.done)]
    after = _reversing(table, undone[0])
    # An answer goes back with the whole action that was waiting for it.
    while undone[0].answers and after.fight.agenda and (earlier := undone[-1].history.done):
        undone.append(journal(earlier))
        after = _reversing(after, undone[-1])
    scene.tell(
        f"{table.seats[seat].name} takes the move back." if seat else "The GM undoes a step.",
        tone="gm",
    )
    history = History(done=undone[-1].history.done, undone=table.seq + 1)
    return replace(after, history=history), tuple(entry.seq for entry in undone)


def _redo(table: AnyTable, scene: AnyScene, journal: Journal) -> tuple[AnyTable, tuple[int, ...]]:
    if table.history.undone is None:
        raise Refusal("There is nothing to redo.")
    undo = journal(table.history.undone)
    scene.tell("The GM redoes a step.", tone="gm")
    history = History(done=table.seq + 1, undone=undo.history.undone)
    return replace(_reversing(table, undo), history=history), (undo.seq,)
