"""Finds whom a table waits for, and what every player may be told about that."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from hexfall.table.chat import byline
from hexfall.table.messages import TableView
from hexfall.table.state import AnyTable, JournalEntry
from hexfall.table.views import SeatView
from hexfall_rules.engine.visibility.knowledge import EVERYTHING, Knowledge, ShownLine
from hexfall_rules.values import Value


class Awaited(Value, frozen=True):
    """One turn or question. It stays equal while a character moves during their turn."""

    seat: str | None
    """None for the GM."""
    token: str | None
    is_answer: bool
    moment: str
    """Tells this wait from the seat's others. It may hold secrets, and is never posted."""
    others: tuple[str | None, ...] = ()
    """The other seats that are asked at the same time, under an area attack."""

    @property
    def seats(self) -> tuple[str | None, ...]:
        return (self.seat, *self.others)

    def continues(self, earlier: "Awaited | None") -> bool:
        """Whether it is the earlier wait, or what is left of that after some have answered."""
        is_same = earlier and (self.moment, self.is_answer) == (earlier.moment, earlier.is_answer)
        return bool(earlier and is_same and set(self.seats) <= set(earlier.seats))


class Summary(NamedTuple):
    headline: str
    lines: list[str]
    """What has happened, oldest first."""


def awaited(table: AnyTable) -> Awaited | None:
    """Returns what the table waits for, or None if it is paused or waits for nobody."""
    clock = table.game.show_clock(table.fight, EVERYTHING)
    waiting = table.game.show_waiting(table.fight, EVERYTHING)
    token_id = waiting.token if waiting else clock.acting if clock else None
    if table.paused or not (waiting or token_id):
        return None
    if waiting and waiting.asked:
        (seat, token_id), *others = _asked_seats(table, waiting.asked).items()
        moment = msgspec.json.encode((table.map_id, clock, "area")).decode()
        return Awaited(seat, token_id, True, moment, tuple(other for other, _ in others))
    token = table.fight.tokens.get(token_id or "")
    is_players = token and token.owner in table.seats and not (waiting and waiting.is_ruling)
    moment = msgspec.json.encode((table.map_id, clock, waiting and waiting.text)).decode()
    return Awaited(token.owner if is_players else None, token_id, bool(waiting), moment)


def _asked_seats(table: AnyTable, asked: Sequence[str]) -> dict[str | None, str]:
    """Returns each seat that must answer, with one of its tokens.

    The GM is left out while players are asked too, unless all of them see a token that the GM
    answers for. Naming the GM would give the others away.
    """
    seats: dict[str | None, str] = {}
    gms = []
    for key in asked:
        if (owner := table.fight.tokens[key].owner) in table.seats:
            seats.setdefault(owner, key)
        else:
            gms.append(key)
    players = [Knowledge.of(seat, table.fight) for seat in table.seats.keys() - table.spectators]
    seen = (key for key in gms if all(player.sees(key) for player in players))
    if gms_token := next(seen, None if seats else gms[0]):
        seats[None] = gms_token
    return seats


def summarise(
    table: AnyTable, wait: Awaited, since: Sequence[JournalEntry], pause: Callable[[], None]
) -> Summary:
    """Describes a wait, and the entries that led to it.

    It keeps only what is in every player's own view, so it needs no rules of its own about fog,
    hidden tokens or sheets. `pause` is called between seats.
    """
    entries = _still_standing(since)
    situations: list[str] = []
    shared: list[tuple[int, str]] | None = None
    for seat in table.seats.keys() - table.spectators:
        pause()
        watcher = SeatView.of(table, seat)
        situations.append(_situation(watcher.view, wait))
        lines = list(_lines(watcher, entries))
        known = set(lines)
        shared = lines if shared is None else [line for line in shared if line in known]
    # Those who need not answer are shown the same words, followed by a question.
    situation = min(situations, key=len, default="")
    if not all(each.startswith(situation) for each in situations):
        situation = ""
    *most, name = (table.seats[seat].name if seat else "the GM" for seat in wait.seats)
    if most:
        headline = f"The table waits for answers from {', '.join(most)} and {name}."
    elif not situation:
        headline = f"The table waits for {name}."
    elif wait.is_answer:
        headline = f"The table waits for {name}'s answer. {situation}"
    else:
        headline = f"It is {name}'s turn. {situation}"
    return Summary(headline, [text for _, text in shared or ()])


def _situation(view: TableView, wait: Awaited) -> str:
    """Returns what one seat is shown of the wait, or nothing if it cannot see the character."""
    if not (token := view.tokens.get(wait.token or "")):
        return ""
    if wait.is_answer:
        return view.waiting.text if view.waiting else ""
    return f"{token.name} is up."


def _still_standing(entries: Sequence[JournalEntry]) -> list[JournalEntry]:
    """Leaves out whispers, setting-up, and whatever was both done and undone in these entries."""
    kept: list[JournalEntry] = []
    undone: set[int] = set()
    for entry in reversed(entries):
        if entry.seq not in undone:
            undone.update(entry.reverses)
            if (
                entry.audience is None
                and not entry.is_setup
                and min(entry.reverses, default=0) < entries[0].seq
            ):
                kept.append(entry)
    return kept[::-1]


def _lines(watcher: SeatView, entries: Sequence[JournalEntry]) -> Iterator[tuple[int, str]]:
    for entry in watcher.read(entries):
        for line in entry.events:
            if isinstance(line, ShownLine):
                yield (
                    entry.seq,
                    f"{byline(entry)}: {line.text}" if line.tone == "chat" else line.text,
                )
