"""Replays a fight step by step, showing only what one seat saw then and may still see."""

from collections.abc import Iterable
from functools import partial
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from hexfall.table import maps
from hexfall.table.arrivals import arrival
from hexfall.table.characters import roster
from hexfall.table.journal import changes
from hexfall.table.journal.history import HistoryStep
from hexfall.table.messages import LogEntry, Patch, TableView
from hexfall.table.state import AnyTable, UndoHeads
from hexfall.table.views import SeatView
from hexfall_rules.board.board import Board
from hexfall_rules.engine.action_context import ActionContext
from hexfall_rules.engine.dice import Dice
from hexfall_rules.engine.fight import Fight, Token
from hexfall_rules.engine.visibility.knowledge import Knowledge
from hexfall_rules.values import Value

MAX_STEPS = 400
# What a seat is shown of a token as it is now, in a moment from before the seat arrived.
_AS_NOW = (*roster.APPEARANCE_FIELDS, "side", "owner")


class ReplayStep(Value, frozen=True):
    seq: int
    patches: tuple[Patch, ...]
    entry: LogEntry | None


class Replay(Value, frozen=True):
    start: TableView
    steps: list[ReplayStep]
    earlier: int | None
    """The `until` with which to request earlier steps, if there are any."""


def replay(
    now: AnyTable,
    steps_back: Iterable[HistoryStep],
    seat: str | None,
    until: int,
    since: int | None,
) -> Replay:
    """Returns the replay from `since` to `until`.

    With no `since`, it starts at the latest combat.
    """
    steps: list[ReplayStep] = []
    reached, earlier = now, None
    watcher = _watcher(reached, now, seat)
    allowed = takewhile(partial(_may_replay, now, seat), steps_back)
    of_the_fight = (step for step in allowed if step.entry.seq <= until and step.changes_the_fight)
    has_whole_combat = False
    for count, step in enumerate(of_the_fight):
        if has_whole_combat or count == MAX_STEPS or step.entry.seq <= (since or 0):
            earlier = step.entry.seq
            break
        after = watcher if step.after.fight is reached.fight else _watcher(step.after, now, seat)
        if steps and after is not watcher:
            # Something was undone in between, so the next step must start from here.
            steps[-1] = replace(
                steps[-1], patches=patches_between(after, watcher) + steps[-1].patches
            )
        reached, watcher = step.before, _watcher(step.before, now, seat)
        patches, entry = patches_between(watcher, after), next(iter(after.read([step.entry])), None)
        if patches or entry:
            steps.append(ReplayStep(step.entry.seq, patches, entry))
        has_whole_combat = since is None and step.starts_combat
    return Replay(watcher.shown, steps[::-1], earlier)


def _may_replay(now: AnyTable, seat: str | None, step: HistoryStep) -> bool:
    """From before a seat arrived, it is shown only the map in play, and only if that has no fog."""
    if seat is None or step.entry.seq >= arrival(now, seat):
        return True
    is_clear = all(each.fight.board.fog == "off" for each in (now, step.before, step.after))
    return is_clear and step.after.map_id == now.map_id and not step.entry.changes_map


def patches_between(old: SeatView, new: SeatView) -> tuple[Patch, ...]:
    return tuple(Patch(each.path, each.new) for each in changes.diff(old.shown, new.shown))


def _watcher(then: AnyTable, now: AnyTable, seat: str | None) -> SeatView:
    """Returns a seat's view of a past fight, with everything else as it is now."""
    if seat and then.seq + 1 < arrival(now, seat):
        then = _before_arrival(then, now, seat)
    staged = replace(
        now,
        fight=_hide_current_secrets(then, now, seat) if seat else then.fight,
        map_id=then.map_id,
        map_title=then.map_title,
        maps={},
        history=UndoHeads(),
        may_take_back=None,
    )
    watcher = SeatView.of(staged, seat)
    return watcher._replace(view=replace(watcher.view, waiting=None))


def _before_arrival(then: AnyTable, now: AnyTable, seat: str) -> AnyTable:
    """Returns a moment from before the seat arrived, with only who and what it can see now."""
    knowledge, present = Knowledge.of(seat, now.fight), now.fight.tokens
    synced = roster.sync_with_roster(
        replace(now, fight=then.fight), ActionContext(then.fight, Dice(lambda _: 0))
    )
    tokens = {
        key: replace(was, **{field: getattr(present[key], field) for field in _AS_NOW})
        if key in present and knowledge.sees(key)
        else replace(was, hidden=True, owner=None)
        for key, was in synced.fight.tokens.items()
    }
    fight = replace(
        then.fight, tokens=tokens, board=_with_past_damage(then.fight.board, now.fight.board)
    )
    return replace(then, fight=fight, map_title=now.map_title)


def _with_past_damage(then: Board, now: Board) -> Board:
    """Returns the map as it is now, but with its past damage, door states and object positions."""
    walls = {
        key: replace(wall, worn=was.worn, state=wall.state if wall.secret else was.state)
        for key, wall in now.walls.items()
        if (was := then.walls.get(key, wall)) is not wall
        and (was.start, was.end, was.kind) == (wall.start, wall.end, wall.kind)
    }
    objects = {
        key: replace(
            thing.moved_to(old.at), body=old.body, lost=old.lost, broken=old.broken, base=old.base
        )
        for key, thing in now.objects.items()
        if (old := then.objects.get(key, thing)) is not thing
    }
    floors = {
        key: replace(floor, worn=before.worn).with_hexes(floor.hexes)
        for key, floor in now.floors.items()
        if (before := then.floors.get(key, floor)) is not floor
    }
    if not (walls or objects or floors):
        return now
    return replace(
        now, walls=now.walls | walls, objects=now.objects | objects, floors=now.floors | floors
    )


def _hide_current_secrets(then: AnyTable, now: AnyTable, seat: str) -> Fight[Any]:
    """Returns a past fight in which whatever the GM has hidden since is hidden too."""
    same_map = maps.open_map(now, then.map_id).fight
    present = same_map.tokens | now.fight.tokens
    tokens = {
        key: _hidden_as_now(was, present.get(key), seat) for key, was in then.fight.tokens.items()
    }
    fight: Fight[Any] = replace(then.fight, tokens=tokens)
    return replace(fight, board=_without_secrets(fight.board, same_map.board))


def _without_secrets(then: Board, now: Board) -> Board:
    if then is now:
        return then
    walls = {
        key: replace(was, secret=True)
        for key, wall in now.walls.items()
        if wall.secret and (was := then.walls.get(key)) and not was.secret
    }
    drawings = {
        key: replace(drawn, hidden=True)
        for key, drawing in now.drawings.items()
        if drawing.hidden and (drawn := then.drawings.get(key)) and not drawn.hidden
    }
    if not (walls or drawings):
        return then
    return replace(then, walls=then.walls | walls, drawings=then.drawings | drawings)


def _hidden_as_now(then: Token, now: Token | None, seat: str) -> Token:
    if now is None:
        return replace(then, revealed=False)
    if now.hidden and now.owner != seat:
        return replace(then, hidden=True, owner=None)
    if not (now.owner or now.revealed):
        return replace(then, revealed=False, owner=None)
    return then
