"""The one protocol through which the server speaks to a game, and the one way to decide."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar, Generic

from msgspec import field
from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.things import MATERIALS
from hexfall_rules.play import edits
from hexfall_rules.play.building import tools
from hexfall_rules.play.building.catalogue import STAMPS, Stamp
from hexfall_rules.play.building.commands import March, Ruler
from hexfall_rules.play.building.rules import RULES as BUILDING
from hexfall_rules.play.commands import (
    Action,
    Add,
    Answer,
    ByCharacter,
    Command,
    Doodle,
    Door,
    Edit,
    Place,
    Query,
    Remove,
    Repair,
    Set,
    SetGround,
)
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.fight import T, Task
from hexfall_rules.play.knowledge import Knowledge
from hexfall_rules.play.read_errors import Labels
from hexfall_rules.play.reading import read
from hexfall_rules.play.scene import AnyScene, F, Scene
from hexfall_rules.play.views import Arc, ClockView, Field, Offer, TokenView, Waiting
from hexfall_rules.values import Value

Handler = Callable[[Any, Any], Any]


class About(Value, frozen=True):
    """What the page needs to know of a game before any fight."""

    title: str
    unit: str
    toughness: tuple[str, str]
    """What it calls a wall's `def` and its `body`."""
    arcs: tuple[Arc, ...]
    """With none, facing does not matter, and is not drawn."""
    conditions: tuple[str, ...]
    """The ones that the GM can switch on and off."""
    stock: dict[str, dict[str, Any]]
    """Ready tokens, as a file has them but with no place, by name."""
    archetypes: dict[str, dict[str, Any]]
    """The same, for anyone to start a character from."""
    limits: tuple[Field, ...]
    """The limits on sheets that a GM can set. 0 is none."""
    house_rules: tuple[Field, ...]
    presets: dict[str, dict[str, Any]]
    """Whole sets of house rules, by name."""
    gm_offers: tuple[Offer, ...]
    """What the GM can do that is no character's deed."""
    metres: float = 1
    """To a hex."""
    materials: dict[str, tuple[int, int]] = field(default_factory=MATERIALS.copy)
    """The `def` and `body` of each."""
    stamps: dict[str, Stamp] = field(default_factory=STAMPS.copy)
    """The editor's palette of objects, by look."""


def authorise(scene: AnyScene, command: Command) -> None:
    if isinstance(command, Edit) and not scene.knowledge.is_gm:
        raise Refusal("Only the GM can do that.")
    if isinstance(command, ByCharacter):
        scene.controlled(command.by)


class Game(ABC, Generic[F, T]):
    about: ClassVar[About]
    labels: ClassVar[Labels] = {}
    """What the page calls the fields of its sheets."""
    fight_type: type[F]
    view_types: ClassVar[tuple[type[Value], ...]]
    """Its own kinds of what a browser is sent, for the page's types."""
    commands: ClassVar[Mapping[type[Command], Handler]]
    """Each command's rule. A query's returns its answer; the others write `scene.result`."""
    tasks: ClassVar[Mapping[type[Task], Handler]]
    """Each task's rule. It returns True if it has to wait, and then changes nothing."""

    @abstractmethod
    def new_fight(self, board: Board, options: Mapping[str, Any]) -> F:
        """A fight with no tokens yet."""

    @abstractmethod
    def read_token(self, fight: F, written: Mapping[str, Any]) -> T:
        """A token as a scenario file has it."""

    @abstractmethod
    def write_token(self, fight: F, token: T) -> dict[str, Any]:
        """Its sheet, and whatever else of the game's a roster keeps, as a file has them."""

    @abstractmethod
    def redress(self, scene: Scene[F, T], token: T, like: T) -> None:
        """Gives a token another's sheet. It keeps its wounds, and what it has spent."""

    @abstractmethod
    def appraise(self, fight: F, sheet: Mapping[str, Any], limits: Mapping[str, int]) -> Value:
        """What a sheet comes to, for its editor."""

    @abstractmethod
    def set_now(self, scene: Scene[F, T], token: T, now: Mapping[str, Any]) -> None:
        """The GM's change to a token's current values and conditions."""

    @abstractmethod
    def settle(self, scene: Scene[F, T]) -> None:
        """Moves the clock on until somebody can act, or it has put a task on the agenda."""

    @abstractmethod
    def disguised(self, token: T) -> T:
        """A token with nothing on it that a secret sheet would hide."""

    @abstractmethod
    def show_token(self, fight: F, token: T, with_sheet: bool) -> TokenView:
        """It may depend only on the token and the fight's options, because views are reused."""

    @abstractmethod
    def show_clock(self, fight: F, knowledge: Knowledge) -> ClockView | None: ...

    @abstractmethod
    def up_next(self, fight: F) -> Iterator[T]:
        """Who will act after whoever is acting, in order."""

    @abstractmethod
    def show_waiting(self, fight: F, knowledge: Knowledge) -> Waiting | None: ...

    def handlers(self) -> dict[type[Command], Handler]:
        return {
            Place: edits.place,
            Set: self._set,
            Add: self._add,
            Remove: edits.remove,
            Repair: edits.repair,
            SetGround: edits.set_ground,
            Door: edits.door,
            March: self._march,
            Ruler: self._ruler,
            **BUILDING,
            **self.commands,
        }

    def decide(self, scene: Scene[F, T], command: Command) -> None:
        """Plays one command on a scene, as far as it goes without an answer, or refuses it."""
        authorise(scene, command)
        before = scene.fight
        waits = before.agenda[0] if before.agenda else None
        actor = scene.tokens[command.by] if isinstance(command, ByCharacter) else None
        if isinstance(command, Action) and not (waits and actor and waits.lets_act(actor)):
            edits.require_nothing_waiting(scene)
        scene.actor = actor.named if actor else None
        self.handlers()[type(command)](scene, command)
        is_step = scene.fight is not before and not isinstance(command, Doodle)
        if is_step and (not waits or isinstance(command, Action | Answer)):
            self.proceed(scene)
            left = scene.dice.left_over() if scene.fight.agenda else {}
            if left != scene.fight.desk_dice:
                scene.update(desk_dice=left)
            if scene.fight.agenda:
                scene.result["waiting"] = scene.fight.agenda[0].__struct_config__.tag
                return
        scene.dice.check_all_used()

    def answer(self, scene: Scene[F, T], query: Query) -> Any:
        """Works on a copy that holds no secret, so that no answer can give one away."""
        authorise(scene, query)
        known, knowledge = scene.as_known(), scene.knowledge
        if not knowledge.is_gm:
            tokens = {
                key: token if knowledge.knows_sheet(key) else self.disguised(token)
                for key, token in known.tokens.items()
            }
            scene.fight = replace(known, tokens=tokens)
        return self.handlers()[type(query)](scene, query)

    def proceed(self, scene: Scene[F, T]) -> None:
        """Works through the agenda and the clock, until a task waits or nothing is left."""
        scene.forced = False
        # The result is of the first deed that has one, not of what the clock brings after it.
        first: dict[str, Any] = {}
        while True:
            if not scene.fight.agenda:
                first = first or dict(scene.result)
                self.settle(scene)
            if not (agenda := scene.fight.agenda):
                break
            scene.update(agenda=agenda[1:])
            if self.tasks[type(agenda[0])](scene, agenda[0]):
                scene.update(agenda=agenda)
                break
        scene.result = first or scene.result

    def _set(self, scene: Scene[F, T], command: Set) -> None:
        edits.set_token(scene, command)
        if command.now is not None:
            self.set_now(scene, scene.token(command.target), command.now)

    def _add(self, scene: Scene[F, T], command: Add) -> None:
        token = self.read_token(scene.fight, {"id": edits.unused_id(scene)} | command.token)
        edits.add(scene, token)
        scene.result["id"] = token.id

    def _ruler(self, scene: Scene[F, T], query: Ruler) -> tools.Measured:
        return tools.measure(scene, query, self.about.metres)

    def _march(self, scene: Scene[F, T], command: March) -> None:
        move = next(kind for kind in self.commands if kind.__struct_config__.tag == "move")
        tokens = [scene.controlled(target) for target in dict.fromkeys(command.targets)]
        harmless = []
        # Those in front go first, to leave their hexes to those behind.
        for token in sorted(tokens, key=lambda token: -token.at.dot(command.by)):
            to = scene.on_map(token.at.plus(command.by))
            self.decide(scene, read({"by": token.id, "to": list(to)}, move, "That move"))
            harmless.append(scene.may_take_back)
        scene.may_take_back = all(harmless)
        scene.result = {}
