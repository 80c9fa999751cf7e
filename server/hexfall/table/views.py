"""Builds one seat's view of a table: whole in a snapshot, and as patches after that."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from operator import attrgetter, is_
from typing import Any, NamedTuple

from msgspec import UNSET, Struct
from msgspec.structs import asdict, astuple, replace

from hexfall.table import aliases, autopilot, chat, maps
from hexfall.table.arrivals import Newcomer
from hexfall.table.characters import docks
from hexfall.table.characters.roster import APPEARANCE_FIELDS, hides_notes, listings_in_view
from hexfall.table.journal import changes
from hexfall.table.lit_view import lit_ground
from hexfall.table.messages import (
    AutopilotView,
    LiveStatus,
    LogEntry,
    MapView,
    Patch,
    Snapshot,
    TableView,
    Update,
)
from hexfall.table.state import AnyTable, JournalEntry
from hexfall.table.token_view_cache import TokenViewCache
from hexfall_rules.board.board import Board
from hexfall_rules.board.sight.cell_mask import CellMask, Level, layer
from hexfall_rules.engine.events import has_private_words
from hexfall_rules.engine.fight import EVERYONE
from hexfall_rules.engine.views import ClockView, TokenView, Waiting, ZoneView
from hexfall_rules.engine.visibility.knowledge import Knowledge, ShownLine

NEXT_SHOWN = 3
# One shared value, because a view is compared with the last by identity.
_NONE: dict[str, Any] = {}


# The fields that decide who sees a token and its sheet, and how the roster lists it.
_visibility_key = attrgetter("hidden", "revealed", "owner", "copy_of", *APPEARANCE_FIELDS)
# Everything that `_stable_parts` reads, apart from what `has_same_cast` covers.
_stable_inputs = attrgetter(
    "fight.board", "fight.memories", "save_points", "seats", "limits", "paused", "rulings"
)


class TableChange:
    """One entry's change to a table. It caches the results that are the same for every seat."""

    def __init__(self, before: AnyTable, after: AnyTable, entry: JournalEntry) -> None:
        self.table, self.entry = after, entry
        self._shown: dict[tuple[str, bool, bool], tuple[TokenView, list[Patch]]] = {}
        self._up_next: dict[frozenset[str], tuple[str, ...]] = {}
        self._log_entries: dict[object, LogEntry | None] = {}
        self._is_personal = _is_personal(entry)
        were, are = before.fight.tokens, after.fight.tokens
        self.touched = [key for key, token in are.items() if were.get(key) is not token]
        self.has_same_cast = (
            entry.map is None
            and before.map_id == after.map_id
            and (before.title, before.map_title) == (after.title, after.map_title)
            and before.maps is after.maps
            and before.scenes is after.scenes
            and before.discarded_maps is after.discarded_maps
            and before.roster is after.roster
            and before.docks is after.docks
            and before.arrivals is after.arrivals
            and before.aliases is after.aliases
            and before.fight.board.fog == after.fight.board.fog
            and before.fight.options is after.fight.options
            and len(were) == len(are)
            and all(
                key in were and _visibility_key(were[key]) == _visibility_key(are[key])
                for key in self.touched
            )
        )
        self.has_same_setting = all(map(is_, _stable_inputs(before), _stable_inputs(after)))

    def token(self, was: TokenView, knowledge: Knowledge) -> tuple[TokenView, list[Patch]]:
        """Returns a changed token's new view, and the patches from its old view."""
        token = self.table.fight.tokens[was.id]
        alike = (was.id, *_rights_to(self.table, token, knowledge))
        if alike not in self._shown:
            view = _token_view(self.table, token, knowledge)
            self._shown[alike] = view, _patches(was, view, "tokens", was.id)
        return self._shown[alike]

    def log_entry(self, watcher: "SeatView") -> LogEntry | None:
        """Returns the entry as a seat reads it. Valid only if the step has the same cast."""
        entry, knowledge = self.entry, watcher.knowledge
        if self._is_personal or watcher.ids or entry.seq < watcher.newcomer.arrived:
            return watcher.log_entry(entry)
        seat, hidden_events = knowledge.seat, entry.hidden_events
        hidden_parts = hidden_events.get(seat or EVERYONE) or hidden_events.get(EVERYONE)
        alike = (seat is None, knowledge.hidden, knowledge.sheets, id(hidden_parts))
        if alike not in self._log_entries:
            self._log_entries[alike] = watcher.log_entry(entry)
        return self._log_entries[alike]

    def up_next(self, knowledge: Knowledge) -> tuple[str, ...]:
        if knowledge.unseen not in self._up_next:
            self._up_next[knowledge.unseen] = _up_next(self.table, knowledge)
        return self._up_next[knowledge.unseen]


def _is_personal(entry: JournalEntry) -> bool:
    """Whether two players who know the same could read an entry differently."""
    is_addressed = entry.audience is not None or any(map(has_private_words, entry.events))
    return is_addressed or bool(entry.edit) or chat.is_chat(entry)


def _token_view(table: AnyTable, token: Any, knowledge: Knowledge) -> TokenView:
    with_sheet, without_notes = _rights_to(table, token, knowledge)
    if without_notes:
        token = replace(token, sheet=replace(token.sheet, notes=""))
    return table.game.show_token(table.fight, token, with_sheet)


def _rights_to(table: AnyTable, token: Any, knowledge: Knowledge) -> tuple[bool, bool]:
    """Returns whether a seat knows a token's sheet, and whether the notes on it are left out."""
    with_sheet = knowledge.knows_sheet(token.id)
    has_notes = with_sheet and token.sheet.notes
    return with_sheet, bool(has_notes) and hides_notes(table, token, knowledge.seat)


def _token_views(
    table: AnyTable, knowledge: Knowledge, cache: TokenViewCache
) -> dict[str, TokenView]:
    cache.keep_only(table.fight.tokens, table.fight.options)
    show = partial(_token_view, table, knowledge=knowledge)
    return {
        key: cache.get(token, _rights_to(table, token, knowledge), show)
        for key, token in table.fight.tokens.items()
        if knowledge.sees(key)
    }


def _up_next(table: AnyTable, knowledge: Knowledge) -> tuple[str, ...]:
    upcoming = (token.id for token in table.game.up_next(table.fight) if knowledge.sees(token.id))
    return tuple(islice(upcoming, NEXT_SHOWN))


def _patches(old: object, new: object, *under: str) -> list[Patch]:
    return [_patch((*under, *each.path), each.old, each.new) for each in changes.diff(old, new)]


def _patch(path: tuple[str, ...], old: Any, new: Any) -> Patch:
    """A known floor gains a few hexes at each step, so only those are sent."""
    is_floor = path[:2] == ("map", "floors") and path[3:] == ("hexes",)
    if is_floor and new[: len(old)] == old:
        return Patch(path, new[len(old) :], append=True)
    return Patch(path, new)


class SeatView(NamedTuple):
    """One seat's view of a table, kept so that the next can be sent as a difference."""

    seq: int
    knowledge: Knowledge
    view: TableView
    """With the table's own ids. `shown` is what may be sent."""
    newcomer: Newcomer
    ids: dict[str, str]
    """The aliases that this seat is sent, by id."""

    @classmethod
    def of(
        cls,
        table: AnyTable,
        seat: str | None,
        map_id: str | None = None,
        cache: TokenViewCache | None = None,
    ) -> "SeatView":
        """Returns a seat's view of a table. The GM may view an inactive map."""
        stage = maps.open_map(table, None if seat else map_id)
        game, fight = table.game, stage.fight
        knowledge = Knowledge.of(seat, fight)
        known_maps = (table.map_id, *(() if seat else table.maps))
        view = TableView(
            title=table.title,
            ruleset=table.ruleset,
            game=replace(game.about, stock={}) if seat else game.about,
            seat=seat,
            roster=listings_in_view(stage, seat),
            docks=docks.layouts_for(stage, seat),
            options=asdict(fight.options),
            backstage=stage is not table,
            map_in_play=table.map_id,
            live_status=None if stage is table else _live_status(table),
            maps={} if seat else maps.titles(table),
            scenes={key: table.scenes[key] for key in known_maps if key in table.scenes},
            discarded_maps={} if seat else maps.restorable(table),
            tokens=_token_views(stage, knowledge, cache or TokenViewCache()),
            map_id=stage.map_id,
            map_title=stage.shown_title,
            **_stable_parts(stage, knowledge),
            **asdict(_changing_parts(stage, knowledge, _up_next(stage, knowledge))),
        )
        newcomer = Newcomer.of(stage, knowledge)
        return cls(table.seq, knowledge, view, newcomer, aliases.sent_to(table, seat))

    @property
    def shown(self) -> TableView:
        return aliases.translated(self.view, self.ids)

    def snapshot(self, log: Iterable[JournalEntry]) -> Snapshot:
        return Snapshot(self.seq, self.shown, self.read(log))

    def read(self, log: Iterable[JournalEntry]) -> tuple[LogEntry, ...]:
        return tuple(shown for entry in log if (shown := self.log_entry(entry)))

    def after(self, step: TableChange, log: Iterable[JournalEntry]) -> tuple["SeatView", Update]:
        """Returns the next view and the update to send.

        This view is unchanged, in case the save fails.
        """
        if step.entry.deletes:
            later = SeatView.of(step.table, self.view.seat, self.view.map_id)
            patches = tuple(_patches(self.shown, later.shown))
            return later, Update(later.seq, patches, None, later.read(log))
        if step.has_same_cast and not self.view.backstage:
            return self._with_same_cast(step)
        map_id = self.view.map_id if self.view.backstage else None
        later = SeatView.of(step.table, self.view.seat, map_id)
        patches = tuple(_patches(self.shown, later.shown))
        rebuilt = None if later._reads_as(self, log) else later.read(log)
        if rebuilt is not None and not patches and rebuilt == self.read(log):
            rebuilt = None  # sending it would reveal that a hidden token was added or removed
        return later, Update(later.seq, patches, later.log_entry(step.entry), rebuilt)

    @property
    def reading(self) -> tuple[object, ...]:
        """A cache key that changes whenever what this seat may read of the log changes."""
        newcomer = self.newcomer
        return self._rights, newcomer.arrived, newcomer.names, newcomer.board is None

    def _reads_as(self, other: "SeatView", log: Iterable[JournalEntry]) -> bool:
        if self._rights != other._rights:
            return False
        arrived = max(self.newcomer.arrived, other.newcomer.arrived)
        earlier = [entry for entry in log if entry.seq < min(arrived, self.seq)]
        return self.reading == other.reading or self.read(earlier) == other.read(earlier)

    @property
    def _rights(self) -> tuple[object, ...]:
        view, knowledge = self.view, self.knowledge
        seat = view.seats.get(view.seat or "")
        since = seat and seat.since
        return view.map_id, view.backstage, since, knowledge.hidden, knowledge.sheets, self.ids

    def _with_same_cast(self, step: TableChange) -> tuple["SeatView", Update]:
        """Updates only the changed tokens. Nearly every command takes this fast path."""
        table, view, tokens = step.table, self.view, dict(self.view.tokens)
        knowledge = self.knowledge.with_current_fog(table.fight)
        changing = _changing_parts(table, knowledge, step.up_next(knowledge))
        fields = {} if astuple(changing) == _changing_values(view) else asdict(changing)
        if not step.has_same_setting:
            fields |= _stable_parts(table, knowledge)
        patches, changed = [], {}
        for name, now in fields.items():
            if (was := getattr(view, name)) is not now:
                patches += _patches(was, now, name)
                changed[name] = now
        for key in step.touched:
            if key in tokens and key not in knowledge.unseen:
                tokens[key], its_own = step.token(tokens[key], knowledge)
                patches += its_own
        if knowledge.unseen is not self.knowledge.unseen:
            for key in sorted(knowledge.unseen - self.knowledge.unseen):
                del tokens[key]
                patches.append(Patch(("tokens", key)))
            for key in sorted(self.knowledge.unseen - knowledge.unseen):
                token = table.fight.tokens[key]
                tokens[key] = _token_view(table, token, knowledge)
                patches.append(Patch(("tokens", key), tokens[key]))
        view = replace(view, tokens=tokens, **changed)
        later = SeatView(table.seq, knowledge, view, self.newcomer, self.ids)
        sent = aliases.translated(tuple(patches), self.ids)
        return later, Update(table.seq, sent, step.log_entry(later))

    def log_entry(self, entry: JournalEntry) -> LogEntry | None:
        view, seat = self.view, self.view.seat
        if seat and entry.audience is not None:
            since = view.seats[seat].since if seat in view.seats else 0
            if seat not in entry.audience or entry.seq < since:
                return None
        if entry.map not in (None, view.map_id):
            return None
        if entry.seq < self.newcomer.arrived:
            events = self.newcomer.events(entry, self.knowledge)
        else:
            events = self.knowledge.with_past_fog(entry.hidden_events).events(entry.events)
        if view.backstage and not entry.map:
            # The GM is viewing another map, so only the log changes.
            events = tuple(event for event in events if isinstance(event, ShownLine))
        if not events:
            return None
        character = entry.edit.character if entry.edit and seat in (None, entry.seat) else None
        by_gm = entry.seat is None
        shown = LogEntry(
            entry.seq,
            entry.author,
            by_gm,
            events,
            entry.reverses,
            entry.manual_dice,
            entry.mixed_dice,
            character,
            entry.changes_map,
            chat.shown_chat(entry, view, self.knowledge, self.newcomer)
            if chat.is_chat(entry)
            else UNSET,
            entry.is_setup or UNSET,
            # The lines of an answer mostly tell of the attack, which a person may have made.
            (entry.is_automatic and not entry.answers) or UNSET,
        )
        return aliases.translated(shown, self.ids)


def explored_by(table: AnyTable, seat: str | None, level: Level) -> CellMask | None:
    """Returns what a seat has explored of one level, or None if that seat has no fog."""
    if seat is None or table.fight.board.fog == "off":
        return None
    return layer(table.fight.memory_of(seat).explored, level)


def _live_status(table: AnyTable) -> LiveStatus:
    fight, knowledge = table.fight, Knowledge.of(None, table.fight)
    clock = table.game.show_clock(fight, knowledge)
    waiting = table.game.show_waiting(fight, knowledge)
    token = fight.tokens.get((waiting.token if waiting else clock and clock.acting) or "")
    is_gms = not token or token.owner not in table.seats
    if waiting and waiting.throw and token:
        return LiveStatus(bool(clock), f"{token.name}'s knockback waits for you.", "ruling")
    if waiting:
        return LiveStatus(bool(clock), waiting.text, "answer" if is_gms else None)
    if token:
        return LiveStatus(True, f"{token.name} is up.", "turn" if is_gms else None)
    return LiveStatus(bool(clock), "", None)


def _map_of(board: Board) -> MapView:
    return MapView(
        board.radius,
        board.corners,
        board.walls,
        board.ground,
        board.scenery,
        board.drawings,
        board.picture,
        board.storey_pictures,
        board.flat_topped,
        board.fog,
        board.floors,
        board.light,
        board.lights,
    )


def _stable_parts(table: AnyTable, knowledge: Knowledge) -> dict[str, Any]:
    """Returns the parts of a view that most commands leave alone."""
    fight, seat = table.fight, knowledge.seat
    board, memory = knowledge.board(fight.board), knowledge.memory
    memories = {} if seat or board.fog == "off" else fight.memories
    return {
        "save_points": _NONE if seat else table.save_points,
        "prepared_saves": _NONE if seat else table.prepared_saves,
        "map": _map_of(board),
        "explored": memory and memory.explored,
        "explored_by": {key: fight.memory_of(key).explored for key in memories} or _NONE,
        "seats": table.seats,
        "limits": table.limits,
        "paused": table.paused,
        "rulings": table.rulings,
        "objects": board.objects,
    }


class _ChangingParts(Struct):
    """The fields of a `TableView` that any command may change."""

    clock: ClockView | None
    in_sight: CellMask
    zones: tuple[ZoneView, ...]
    waiting: Waiting | None
    autopilot: AutopilotView
    can_undo: bool
    can_redo: bool
    lit: dict[str, CellMask]
    up_next: tuple[str, ...]


_changing_values = attrgetter(*_ChangingParts.__struct_fields__)


def _changing_parts(
    table: AnyTable, knowledge: Knowledge, up_next: tuple[str, ...]
) -> _ChangingParts:
    game, fight, seat = table.game, table.fight, knowledge.seat
    return _ChangingParts(
        clock=game.show_clock(fight, knowledge),
        in_sight=knowledge.in_sight if knowledge.memory else _NONE,
        zones=game.show_zones(fight, knowledge),
        waiting=game.show_waiting(fight, knowledge) if fight.agenda else None,
        autopilot=autopilot.view_for(table, knowledge),
        can_undo=table.may_take_back == seat if seat else bool(table.history.done),
        can_redo=not seat and bool(table.history.undone),
        lit=lit_ground(fight, knowledge) if fight.is_dark else _NONE,
        up_next=up_next,
    )
