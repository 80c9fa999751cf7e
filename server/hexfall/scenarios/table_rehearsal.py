"""Rehearses one of a table's maps on a copy of the table. It runs in a worker process."""

import hashlib
import time
from collections.abc import Iterator
from itertools import count, islice
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from hexfall.scenarios import token_serialization
from hexfall.scenarios.rehearsal import Rehearsal, rehearse
from hexfall.table import autopilot
from hexfall.table.characters import roster
from hexfall.table.characters.called_characters import FixedRoster
from hexfall.table.commands import parse
from hexfall.table.decide import Outcome, decide
from hexfall.table.journal.replay import Replay, ReplayStep, patches_between
from hexfall.table.state import AnyTable, Autopilot, JournalEntry, rebuild_table
from hexfall.table.views import SeatView
from hexfall_rules.engine.action_context import ActionContext, AnyContext
from hexfall_rules.engine.autopilot.plans import Orders
from hexfall_rules.engine.autopilot.reports import RehearsalReport
from hexfall_rules.engine.dice import Dice
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.relocation import relocate
from hexfall_rules.values import Id, Value

MAX_FIGHTS = 500
MAX_COPIES = 10
MAX_CHARACTERS = 60
MAX_SECONDS = 600
"""After this long, a rehearsal ends with the fights that it has played."""
MAX_REPLAY_STEPS = 2000


class Setup(Value, frozen=True, kw_only=True):
    map: Id
    seed: Annotated[int, Meta(ge=0, le=2**32)] = 0
    counts: dict[Id, Annotated[int, Meta(ge=0, le=MAX_COPIES)]] = {}
    """How many of a token take part, where that is not 1."""


class RehearsalRequest(Setup, frozen=True, kw_only=True):
    fights: Annotated[int, Meta(ge=1, le=MAX_FIGHTS)]


class RunRequest(Setup, frozen=True, kw_only=True):
    run: Annotated[int, Meta(ge=0, lt=MAX_FIGHTS)]
    fingerprint: Id | None = None
    """The rehearsal's. With it, the request is refused if the fight would now go differently."""


class CastMember(Value, frozen=True):
    id: str
    name: str
    side: str
    tokens: tuple[str, ...]
    """The ids under which it and its copies are in the report. None, if it was left out."""


class RehearsalProgress(Value, frozen=True):
    cast: tuple[CastMember, ...]
    fingerprint: str
    report: RehearsalReport | None


def encoded_for(table: AnyTable, map_id: str) -> bytes:
    """Returns what a worker needs of a table to rehearse one map."""
    kept = {key: each for key, each in table.maps.items() if key == map_id}
    return msgspec.json.encode(replace(table, maps=kept))


def progress(state: bytes, asked: RehearsalRequest) -> Iterator[bytes]:
    """Yields a `RehearsalProgress` as JSON now and then. The last is the result."""
    _, rehearsal, cast = _staged(state, asked)
    fingerprint, deadline = _fingerprint(rehearsal), time.monotonic() + MAX_SECONDS
    yield msgspec.json.encode(RehearsalProgress(cast, fingerprint, None))
    for report in rehearse(rehearsal, asked.fights):
        yield msgspec.json.encode(RehearsalProgress(cast, fingerprint, report))
        if time.monotonic() > deadline:
            return


def replay_of_run(state: bytes, asked: RunRequest) -> bytes:
    """Returns one fight of a rehearsal as a `Replay` for the GM, in JSON."""
    table, rehearsal, _ = _staged(state, asked)
    if asked.fingerprint not in (None, _fingerprint(rehearsal)):
        raise Refusal("The map or its cast has changed since that rehearsal. Rehearse it again.")
    start = before = _watcher(table)
    steps = []
    for written in islice(rehearsal.steps(asked.run), MAX_REPLAY_STEPS):
        table, entry, _ = _decide(table, written)
        if entry:
            after = _watcher(table)
            # The steps fix their dice only so that the fight goes as it did.
            played = replace(entry, manual_dice=False, mixed_dice=False)
            shown = next(iter(after.read([played])), None)
            steps.append(ReplayStep(entry.seq, patches_between(before, after), shown))
            before = after
    return msgspec.json.encode(Replay(start.shown, steps, None))


def _watcher(table: AnyTable) -> SeatView:
    watcher = SeatView.of(table, None)
    return watcher._replace(view=replace(watcher.view, waiting=None))


def _no_journal(seq: int) -> JournalEntry:
    raise LookupError(f"A rehearsal has no entry {seq}.")


def _decide(table: AnyTable, written: dict[str, Any]) -> Outcome:
    return decide(table, None, parse(table.game, written), lambda _: 0, _no_journal)


def _fingerprint(rehearsal: Rehearsal) -> str:
    fight = replace(rehearsal.fight, memories={}, board=replace(rehearsal.fight.board, drawings={}))
    written = msgspec.json.encode((fight, rehearsal.orders), order="deterministic")
    return hashlib.sha256(written).hexdigest()


def _staged(state: bytes, setup: Setup) -> tuple[AnyTable, Rehearsal, tuple[CastMember, ...]]:
    """Returns the table just before the combat, with the party brought to the map."""
    table = rebuild_table(msgspec.json.decode(state))
    table = replace(table, fight=replace(table.fight, agenda=()), rulings="collisions")
    if table.game.tactics.is_in_combat(table.fight):
        table = _decide(table, {"do": "end_combat"}).table
    if setup.map != table.map_id:
        table = _decide(table, {"do": "change_map", "to": setup.map}).table
    cast = []
    orders: dict[str, Orders] = {}
    for token in list(table.fight.tokens.values()):
        given = autopilot.orders_for(table, token)
        table, ids = _with_count(table, token.id, setup.counts.get(token.id, 1))
        cast.append(CastMember(token.id, token.name, token.side, ids))
        orders |= dict.fromkeys(ids, Orders(given.temperament, given.target))
        if len(orders) > MAX_CHARACTERS:
            raise Refusal(f"A rehearsal has at most {MAX_CHARACTERS} characters.")
    table = replace(table, maps={}, autopilot=Autopilot())
    rehearsal = Rehearsal(table.ruleset, table.fight, setup.seed, (), orders, FixedRoster(table))
    return table, rehearsal, tuple(cast)


def _with_count(table: AnyTable, key: str, wanted: int) -> tuple[AnyTable, tuple[str, ...]]:
    """Removes a token, or puts copies beside it. Returns the ids of those that there are then."""
    if not wanted:
        return _decide(table, {"do": "remove", "target": key}).table, ()
    context: AnyContext = ActionContext(table.fight, Dice(lambda _: 0))
    token, ids = context.tokens[key], [key]
    for number in range(2, wanted + 1):
        tries = (f"{key[:80]}-copy-{n}" for n in count(number))
        ids.append(next(each for each in tries if each not in context.tokens))
        at = next(roster.free_hexes(context, token.at, token.size), None)
        if not at or at not in context.board:
            raise Refusal(f"The map has no room for more of {token.name}.")
        copy = token_serialization.with_new_ids(table.game, token, {key: ids[-1]})
        copy = replace(copy, name=f"{token.name} ({number})", owner=None)
        relocate(context, copy, at, token.altitude, "placed")
    return replace(table, fight=context.fight), tuple(ids)
