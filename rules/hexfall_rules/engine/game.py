"""The `Game` base class, through which the server calls any game's rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple

from msgspec import field
from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import MATERIALS
from hexfall_rules.engine import doors, gm_edits, lights
from hexfall_rules.engine.action_context import ActionContext, AnyContext, F
from hexfall_rules.engine.autopilot.suggestions import Suggest, Suggestion, suggest
from hexfall_rules.engine.autopilot.tactics import Tactics
from hexfall_rules.engine.commands import (
    Action,
    AddToken,
    Answer,
    CharacterCommand,
    Command,
    Door,
    DrawingCommand,
    Edit,
    PlaceToken,
    Query,
    RemoveToken,
    Repair,
    SetGround,
    SetLight,
    SetToken,
    SwitchLight,
)
from hexfall_rules.engine.editor import table_tools
from hexfall_rules.engine.editor.catalogue import STAMPS, Stamp
from hexfall_rules.engine.editor.commands import GroupMove, Ruler
from hexfall_rules.engine.editor.handlers import EDITOR_HANDLERS
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.experience import Experience
from hexfall_rules.engine.fight import Fight, T, Task
from hexfall_rules.engine.handlers import Handler, handler, handler_table
from hexfall_rules.engine.parsing import read
from hexfall_rules.engine.play_sheet import PlaySheet
from hexfall_rules.engine.read_errors import Labels
from hexfall_rules.engine.results import Result
from hexfall_rules.engine.views import (
    ActionOption,
    Arc,
    ClockView,
    Field,
    TokenView,
    Waiting,
    ZoneView,
)
from hexfall_rules.engine.visibility.knowledge import Knowledge
from hexfall_rules.engine.visibility.lighting import lit_by_others
from hexfall_rules.values import Value


class GameInfo(Value, frozen=True):
    """What the page needs to know of a game before any fight."""

    title: str
    unit: str
    toughness: tuple[str, str]
    """The game's names for a wall's `def` and `body`."""
    arcs: tuple[Arc, ...]
    """The facing arcs. If there are none, facing does not matter and is not drawn."""
    conditions: tuple[str, ...]
    """The conditions that the GM can switch on and off."""
    stock: dict[str, dict[str, Any]]
    """Ready-made tokens by name, in their file form but with no position."""
    archetypes: dict[str, dict[str, Any]]
    """Ready-made tokens from which anyone can start a character."""
    limits: tuple[Field, ...]
    """The limits on sheets that a GM can set. 0 means no limit."""
    house_rules: tuple[Field, ...]
    presets: dict[str, dict[str, Any]]
    """Whole sets of house rules, by name."""
    gm_offers: tuple[ActionOption, ...]
    """The GM's actions that belong to no character."""
    token_offers: tuple[ActionOption, ...] = ()
    """The GM's actions on a token, which the page names as their `target`."""
    metres: float = 1
    """The metres in one hex."""
    system: str = ""
    edition: str = ""
    """If the game is one edition of a system: the title's two parts."""
    units_per_hex: int = 1
    """How many of `unit` one hex is."""
    materials: dict[str, tuple[int, int]] = field(default_factory=MATERIALS.copy)
    """The `def` and `body` of each material."""
    stamps: dict[str, Stamp] = field(default_factory=STAMPS.copy)
    """The editor's palette of objects, by look."""


class ConvertedSheet(NamedTuple):
    sheet: dict[str, Any]
    changes: list[str]
    """A sentence for each thing that the conversion changed."""


def authorise(context: AnyContext, command: Command) -> None:
    if isinstance(command, Edit) and not context.knowledge.is_gm:
        raise Refusal("Only the GM can do that.")
    if isinstance(command, CharacterCommand):
        context.controlled(command.by)


class Game(ABC, Generic[F, T]):
    about: ClassVar[GameInfo]
    labels: ClassVar[Labels] = {}
    """What the page calls the fields of its sheets."""
    vitals: ClassVar[tuple[str, ...]]
    """The numbers that a token's `now` may give in a scenario file."""
    token_id_fields: ClassVar[frozenset[str]]
    """The fields, at any depth under a token's `now`, that hold other tokens' ids."""
    fight_type: type[F]
    tactics_type: type[Tactics[F, T]]
    view_types: ClassVar[tuple[type[Value], ...]]
    """The game's own view types, from which the page's types are generated."""
    commands: ClassVar[Mapping[type[Command], Handler]]
    """Each command's handler. A query's returns its answer, and the others set `context.result`."""
    tasks: ClassVar[Mapping[type[Task], Handler]]
    """Each task's handler. It returns True, and changes nothing, if the task has to wait."""

    @abstractmethod
    def new_fight(self, board: Board, options: Mapping[str, Any]) -> F:
        """Returns a fight with no tokens."""

    @abstractmethod
    def read_token(self, fight: F, written: Mapping[str, Any]) -> T:
        """Reads a token from its form in a scenario file."""

    @abstractmethod
    def write_token(self, fight: F, token: T) -> dict[str, Any]:
        """Returns the token's sheet and other fields that the roster keeps, in file form."""

    def standard_sheet(self, written: Mapping[str, Any]) -> dict[str, Any]:
        """Returns a written sheet in the one form that the roster keeps and the editor shows."""
        return dict(written)

    def converted_sheet(self, written: Mapping[str, Any], source: Fight[Any]) -> ConvertedSheet:
        """Returns a sheet that was written for a fight of another edition, for this one."""
        raise Refusal("That character is for another game than this table's.")

    def converted_fight(self, source: Fight[Any]) -> F:
        """Returns a fight of another edition for this one, out of combat."""
        raise Refusal(f"This table cannot be converted to {self.about.title}.")

    def converted_text(self, text: str) -> str:
        """Returns a write-up from another edition with its distances in this one's unit."""
        return text

    @abstractmethod
    def replace_sheet(self, context: ActionContext[F, T, Any], token: T, edited: T) -> None:
        """Gives a token the sheet of `edited`. The token keeps its damage and what it spent."""

    @abstractmethod
    def summarise_sheet(
        self, fight: F, sheet: Mapping[str, Any], limits: Mapping[str, int]
    ) -> Value:
        """Returns a sheet's derived values and warnings, for the sheet editor."""

    @abstractmethod
    def experience_of(self, fight: F, token: T) -> Experience:
        """Returns what a character has earned and spent."""

    @abstractmethod
    def with_experience(self, fight: F, token: T, points: int) -> dict[str, Any]:
        """Returns the fields of a sheet that change when it gains, or loses, these points."""

    def play_sheet(self, fight: F, token: T) -> PlaySheet | None:
        """Returns a token's sheet laid out for play, if the game has such a layout."""
        return None

    @abstractmethod
    def set_now(self, context: ActionContext[F, T, Any], token: T, now: Mapping[str, Any]) -> None:
        """Applies the GM's change to a token's current values and conditions."""

    @abstractmethod
    def with_conditions_of(self, token: T, other: T) -> T:
        """Returns the token with the conditions that the other has been given."""

    @abstractmethod
    def advance_clock(self, context: ActionContext[F, T, Any]) -> None:
        """Advances the clock until somebody can act, or a task is added to the agenda."""

    @abstractmethod
    def without_secrets(self, token: T) -> T:
        """Returns the token without anything that a secret sheet hides."""

    @abstractmethod
    def show_token(self, fight: F, token: T, with_sheet: bool) -> TokenView:
        """Returns a token's view.

        Views are cached, so use only the token and the fight's options.
        """

    @abstractmethod
    def show_clock(self, fight: F, knowledge: Knowledge) -> ClockView | None: ...

    @abstractmethod
    def up_next(self, fight: F) -> Iterator[T]:
        """Yields the tokens that will act after the current one, in order."""

    @abstractmethod
    def show_waiting(self, fight: F, knowledge: Knowledge) -> Waiting | None: ...

    def open_questions(self, fight: F) -> Mapping[str, object]:
        """Returns the questions that several tokens may answer at once, by token id.

        A question stays the same object until it is answered.
        """
        return {}

    def show_zones(self, fight: F, knowledge: Knowledge) -> tuple[ZoneView, ...]:
        return ()

    @cached_property
    def tactics(self) -> Tactics[F, T]:
        """What the autopilot knows of this game."""
        return self.tactics_type(self)

    def handlers(self) -> Mapping[type[Command], Handler]:
        return self._handlers

    @cached_property
    def _handlers(self) -> Mapping[type[Command], Handler]:
        shared = handler_table(
            handler(PlaceToken, gm_edits.place),
            handler(SetToken, self._set),
            handler(AddToken, self._add),
            handler(RemoveToken, gm_edits.remove),
            handler(Repair, gm_edits.repair),
            handler(SetGround, gm_edits.set_ground),
            handler(SetLight, lights.set_light),
            handler(SwitchLight, lights.switch_light),
            handler(Door, doors.door),
            handler(GroupMove, self._group_move),
            handler(Ruler, self._ruler),
            handler(Suggest, self._suggest),
        )
        return {**shared, **EDITOR_HANDLERS, **self.commands}

    def decide(self, context: ActionContext[F, T], command: Command) -> None:
        """Runs one command until it finishes or needs an answer, or raises a `Refusal`."""
        authorise(context, command)
        before = context.fight
        waits = before.agenda[0] if before.agenda else None
        actor = context.tokens[command.by] if isinstance(command, CharacterCommand) else None
        if isinstance(command, Action) and not (waits and actor and waits.lets_act(actor)):
            gm_edits.require_nothing_waiting(context)
        context.actor = actor.named if actor else None
        self.handlers()[type(command)](context, command)
        is_step = context.fight is not before and not isinstance(command, DrawingCommand)
        if is_step and (not waits or isinstance(command, Action | Answer)):
            self.proceed(context)
            left = context.dice.left_over() if context.fight.agenda else {}
            if left != context.fight.manual_dice:
                context.update(manual_dice=left)
            if context.fight.agenda:
                context.result["waiting"] = str(context.fight.agenda[0].__struct_config__.tag)
                return
        context.dice.check_all_used()

    def answer(self, context: ActionContext[F, T], query: Query) -> Any:
        """Answers a query from a copy of the fight without secrets, so that none can leak."""
        authorise(context, query)
        known, knowledge = context.known_fight(), context.knowledge
        if not knowledge.is_gm:
            tokens = {
                key: token if knowledge.knows_sheet(key) else self.without_secrets(token)
                for key, token in known.tokens.items()
            }
            lit = lit_by_others(context.fight, known.tokens.values()) if known.is_dark else {}
            context.fight = replace(known, tokens=tokens, lit_by_others=lit)
        return self.handlers()[type(query)](context, query)

    def proceed(self, context: ActionContext[F, T]) -> None:
        """Runs the agenda and the clock, until a task waits or nothing is left."""
        context.forced = False
        # Keep the result of the first action that has one, and not that of an interrupted action
        # that goes on afterwards, or of what the clock triggers.
        first: Result = {}
        while True:
            if not context.fight.agenda:
                first = first or context.result.copy()
                self.advance_clock(context)
            if not (agenda := context.fight.agenda):
                break
            if agenda[0].separates_actions:
                first = first or context.result.copy()
            context.update(agenda=agenda[1:])
            if self.tasks[type(agenda[0])](context, agenda[0]):
                context.update(agenda=agenda)
                break
        context.result = first or context.result

    def _set(self, context: ActionContext[F, T], command: SetToken) -> None:
        gm_edits.set_token(context, command)
        if command.now is not None:
            self.set_now(context, context.token(command.target), command.now)

    def _add(self, context: ActionContext[F, T], command: AddToken) -> None:
        token = self.read_token(context.fight, {"id": gm_edits.unused_id(context)} | command.token)
        gm_edits.add(context, token)
        context.result["id"] = token.id

    def _ruler(self, context: ActionContext[F, T], query: Ruler) -> table_tools.Measurement:
        return table_tools.measure(context, query, self.about.metres)

    def _suggest(self, context: ActionContext[F, T], query: Suggest) -> Suggestion:
        return suggest(self.tactics, context, query)

    def _group_move(self, context: ActionContext[F, T], command: GroupMove) -> None:
        move = next(kind for kind in self.commands if kind.__struct_config__.tag == "move")
        tokens = [context.controlled(target) for target in dict.fromkeys(command.targets)]
        harmless = []
        # Move the tokens in front first, so that they free their hexes for those behind.
        for token in sorted(tokens, key=lambda token: -token.at.dot(command.by)):
            to = context.on_map(token.at.plus(command.by))
            self.decide(context, read({"by": token.id, "to": list(to)}, move, "That move"))
            harmless.append(context.may_take_back)
        context.may_take_back = all(harmless)
        context.result = {}
