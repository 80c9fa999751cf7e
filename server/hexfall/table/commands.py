"""The commands that concern the table and not the game, and the parser for all commands."""

from functools import cache
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import UNSET, Meta, UnsetType, field

from hexfall.games import AnyGame
from hexfall.table.state import FileReport, Pace, Pins, RandomId
from hexfall_rules.board.board import Fog
from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.engine.action_context import Rulings
from hexfall_rules.engine.autopilot.plans import Temperament
from hexfall_rules.engine.commands import CharacterCommand, Command, Edit, Query
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.parsing import normalise_keys, normalise_keyword, read
from hexfall_rules.values import Count, Id, Label, Length, Position, Value

MAX_CHAT_LENGTH = 2000

Seq = Annotated[int, Meta(ge=1)]


class Chat(Command, frozen=True, tag="chat"):
    text: Annotated[str, Meta(min_length=1, max_length=MAX_CHAT_LENGTH)]
    to: Id | None = None
    """For a whisper: a seat, or "gm"."""
    speaker: Id | None = field(default=None, name="as")
    """The token, or the character in the roster, who says it."""


class DeleteChat(Command, frozen=True, tag="delete_chat"):
    seq: Seq


class TableCommand(Edit, frozen=True):
    """A GM's command that is not about any one map."""


class Pause(TableCommand, frozen=True, tag="pause"):
    on: bool = True


class Settings(TableCommand, frozen=True, tag="settings"):
    rulings: Rulings | UnsetType = UNSET
    limits: Annotated[dict[Id, Count], Meta(max_length=20)] | UnsetType = UNSET
    title: Id | UnsetType = UNSET


class Undo(Edit, frozen=True, tag="undo"):
    pass


class Redo(Edit, frozen=True, tag="redo"):
    pass


class TakeBack(Command, frozen=True, tag="take_back"):
    pass


class Draft(Value, frozen=True):
    """Edits that are not saved yet: a character's token as it was opened, and as it is now."""

    base: dict[str, Any]
    token: dict[str, Any]


class ReadCharacter(Query, frozen=True, tag="character"):
    target: Id
    draft: Draft | None = None
    """The answer has these edits merged with whatever has been saved since."""


class SummariseSheet(Query, frozen=True, tag="appraise"):
    sheet: dict[str, Any]


class ReadSheet(Query, frozen=True, tag="sheet"):
    target: Id
    """A token, or a character in the roster."""


class RosterCommand(Command, frozen=True):
    """A change to the roster, by the GM or the character's player. It has its own undo."""


class SaveCharacter(RosterCommand, frozen=True, tag="save_character"):
    token: dict[str, Any]
    """Fields that it leaves out stay as they are."""
    target: Id | None = None
    """The character to edit, or None for a new one."""
    revision: int | None = None
    """The revision that the edit began from, so that it cannot overwrite somebody else's."""
    from_file: bool = False
    """`token` is a newer file's. What was changed by hand since the last file is kept."""
    report: FileReport | None = None
    """With `from_file`: the import's report, to be kept with the character."""


class HandOver(RosterCommand, Edit, frozen=True, tag="hand_over"):
    target: Id
    seat: Id | None
    free: bool = False
    """With no seat: it is offered to whoever joins, instead of becoming the GM's."""


class FileCharacter(RosterCommand, Edit, frozen=True, tag="file_character"):
    target: Id
    folder: Label = ""


class SearchRoster(Query, frozen=True, tag="roster"):
    search: Label = ""
    """Words that must all be in a character's name or folder."""
    folder: Label | None = None
    target: Id | None = None
    """Only this character."""
    most: Count = 50


class ReadExperience(Query, Edit, frozen=True, tag="experience"):
    pass


class AwardExperience(TableCommand, frozen=True, tag="award_experience"):
    points: Annotated[int, Meta(ge=1, le=10_000)]
    targets: Annotated[tuple[Id, ...], Meta(max_length=200)] | None = None
    """Characters in the roster. With None, it goes to the party."""
    reason: Label = ""


class TakeBackAward(TableCommand, frozen=True, tag="take_back_award"):
    seq: Seq


class DiscardCharacter(RosterCommand, frozen=True, tag="discard_character"):
    target: Id


class UndoEdit(RosterCommand, frozen=True, tag="undo_edit"):
    seq: Seq


class ArrangeDock(CharacterCommand, frozen=True, tag="arrange_dock"):
    pinned: Pins = ()
    unpinned: Pins = ()


class SetAutopilot(Command, frozen=True, tag="autopilot"):
    targets: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=500)]
    on: bool | UnsetType = UNSET
    """Whether these tokens play themselves."""
    temperament: Temperament | UnsetType = UNSET
    target: Id | UnsetType | None = UNSET
    """A foe to attack first, or a friend to stay near."""


class RunAutopilot(TableCommand, frozen=True, tag="run_autopilot"):
    on: bool | UnsetType = UNSET
    pace: Pace | UnsetType = UNSET


class ChangeMap(TableCommand, frozen=True, tag="change_map"):
    to: Id | dict[str, Any]
    """The id of one of the table's maps, a bundled encounter's name, or a scenario."""


class AddMap(TableCommand, frozen=True, tag="add_map"):
    source: Id | dict[str, Any] | None = field(default=None, name="from")
    """A bundled encounter's name, or a scenario. With neither, the map is blank."""
    title: Label = ""


class AddScene(TableCommand, frozen=True, tag="add_scene"):
    title: Id
    picture: RandomId | None = None


class SetScene(TableCommand, frozen=True, tag="set_scene"):
    target: Id
    picture: RandomId | None


class RenameMap(TableCommand, frozen=True, tag="rename_map"):
    target: Id
    title: Id


class DiscardMap(TableCommand, frozen=True, tag="discard_map"):
    target: Id


class RestoreMap(TableCommand, frozen=True, tag="restore_map"):
    seq: Seq
    """The number of the entry that discarded the map."""


class SavePoint(TableCommand, frozen=True, tag="save_point"):
    name: Id


class Rewind(TableCommand, frozen=True, tag="rewind"):
    seq: Seq


class ForgetSavePoint(TableCommand, frozen=True, tag="forget_save_point"):
    seq: Seq


class SetFog(Edit, frozen=True, tag="fog"):
    mode: Fog | UnsetType = UNSET
    forget: bool = False
    """Whether to put fog back on everything that has been revealed or explored."""


class Reveal(Edit, frozen=True, tag="reveal"):
    points: Annotated[tuple[Point, ...], Meta(min_length=1, max_length=500)]
    radius: Annotated[float, Meta(gt=0, le=50)] = 1
    hide: bool = False
    height: Position | None = None
    """It paints the highest surface at or under this height. With none, it paints every storey."""


class Deploy(Edit, frozen=True, tag="deploy"):
    target: Id
    at: Hex
    count: Annotated[int, Meta(ge=1, le=50)] = 1
    side: Label | None = None
    hidden: bool = False
    altitude: Length = 0
    """Names the floor on which they are put."""


TABLE_COMMANDS: tuple[type[Command], ...] = (
    *(Chat, Pause, Settings, Undo, Redo, TakeBack, SetFog, Reveal),
    *(ChangeMap, AddMap, RenameMap, DiscardMap, RestoreMap, SavePoint, Rewind, ForgetSavePoint),
    *(DeleteChat, AddScene, SetScene, SetAutopilot, RunAutopilot),
    *(SearchRoster, FileCharacter, ReadExperience, AwardExperience, TakeBackAward),
    *(ReadCharacter, ReadSheet, SummariseSheet),
    *(SaveCharacter, HandOver, DiscardCharacter, UndoEdit, Deploy, ArrangeDock),
)


class Envelope(Value, frozen=True):
    """The fields that any command may carry."""

    id: Id | int | None = None
    seen: int | None = None
    dice: dict[Id, Annotated[list[int], Meta(max_length=20_000)]] | None = None
    roll_rest: bool = False
    """The server rolls whatever `dice` leaves out."""
    prompts: bool | None = None
    force: bool = False
    map: Id | None = None


# For error messages: what the page calls a command's fields, and the thing that it is about.
_LABELS = {
    "def": "DEF",
    "count": "How many",
    "cost": "Cost to enter",
    "hexes": "Distance",
    "formula": "Dice",
    "limits": "Point limits",
    "targets": "Selected things",
    "walls.from": "Position",
    "walls.to": "Position",
    "at": "Position",
}
_THINGS = {
    "alter": "Selection",
    "slide": "Selection",
    "demolish": "Selection",
    "set": "Token",
    "deploy": "New tokens",
    "ground": "Ground",
    "resize": "Map",
    "add_map": "Map",
    "rename_map": "Map",
    "add_scene": "Scene",
    "award_experience": "Experience",
    "save_point": "Save point",
    "settings": "Table settings",
    "chat": "Message",
    "draw": "Drawing",
    "reveal": "Fog brush",
    "knockback": "Knockback",
    "trace": "Knockback",
    "rule": "Knockback",
}


class ParsedCommand(NamedTuple):
    command: Command
    envelope: Envelope


@cache
def command_types(game: AnyGame) -> dict[str, type[Command]]:
    kinds = (*game.handlers(), *TABLE_COMMANDS)
    return {str(kind.__struct_config__.tag): kind for kind in kinds}


def parse(game: AnyGame, written: Any) -> ParsedCommand:
    if not isinstance(written, dict):
        raise Refusal("A command is a JSON object.")
    try:
        msgspec.json.encode(written)  # JSON can escape a lone surrogate, which cannot be stored
    except (UnicodeError, RecursionError):
        raise Refusal("That command holds broken text, or is nested too deeply.") from None
    fields = normalise_keys(written)
    outer = {key: fields.pop(key) for key in Envelope.__struct_fields__ if key in fields}
    if isinstance(outer.get("dice"), dict):
        outer["dice"] = normalise_keys(outer["dice"])
    verb = fields.pop("do", None)
    if not isinstance(verb, str):
        raise Refusal('A command needs a "do", such as "move".')
    if not (kind := command_types(game).get(normalise_keyword(verb))):
        raise Refusal(f'There is no command "{verb[:100]}".')
    what = f'That "{normalise_keyword(verb)}"'
    labels = _LABELS | {"body": game.about.toughness[1]}
    if kind is Settings:
        labels |= {limit.key: limit.label for limit in game.about.limits}
    command = read(fields, kind, what, labels, _THINGS.get(normalise_keyword(verb), ""))
    return ParsedCommand(command, read(outer, Envelope, what))
