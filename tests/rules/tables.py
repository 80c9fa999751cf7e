"""A table with no server, played from any seat."""

import json

import msgspec

from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.table.commands import parse
from hexfall.table.decide import decide
from hexfall.table.seats import with_every_seat_taken
from hexfall.table.views import SeatView
from hexfall_rules.engine.events import Refusal


class Table:
    def __init__(self, scenario, chance, ruleset="openhero"):
        written = json.dumps({"ruleset": ruleset} | scenario).encode()
        self.state = with_every_seat_taken(read_scenario(written).table)
        self.chance, self.journal = chance, {}

    @property
    def fight(self):
        return self.state.fight

    def send(self, seat, command):
        """The result, or the words of the refusal."""
        order = parse(self.state.game, plain(command))
        try:
            self.state, entry, result = decide(
                self.state, seat, order, self.chance, self.journal.__getitem__
            )
        except Refusal as refusal:
            return str(refusal)
        if entry:
            self.journal[entry.seq] = entry
        return plain(result)

    def seen_by(self, seat):
        return plain(SeatView.of(self.state, seat).snapshot(self.journal.values()))


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))
