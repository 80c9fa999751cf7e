"""Kills a server with SIGKILL at random moments under load, and checks what it has kept.

`python -m tests.soak 200` is the long run. The tests make a few rounds.
"""

import random
import sys
import threading
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import socketio

from hexfall.store.store import Store
from tests.server.client import TIMEOUT_SECONDS, TOUGH, Browser, Table, yard_with
from tests.server_process import HEXFALL, Server

TABLES, AHEAD = 2, 8
MAX_UPTIME = 0.4
# Each blow changes two tokens, which is how half of one would show.
DICE = {"to_hit": [1, 1, 1], "damage": [1, 1]}
PRICK = {"id": "prick", "dice": "2d6", "kind": "nnd", "vs": "nothing", "ranged": True, "end": 1}
PLENTY = 9000
SHEET = TOUGH | {"attacks": [PRICK], "stun": PLENTY, "end": PLENTY}
SCENARIO = yard_with(
    {"id": "hitter", "at": [-5, 5], "sheet": SHEET}, {"id": "dummy", "at": [-3, 5], "sheet": SHEET}
)


class Sender:
    """One seat, which keeps several commands on their way, and remembers every answer."""

    def __init__(self, key, write):
        self.key, self._write, self._numbers = key, write, count()
        self.unanswered, self.answers = {}, {}

    def start(self, server):
        self.browser = Browser(server.url, self.key)
        self.started = threading.Event()

    def flood(self):
        for _ in range(AHEAD):
            self._send()

    def _send(self):
        number = next(self._numbers)
        self.unanswered[number] = command = self._write(number) | {"id": number}

        def answered(answer):
            self.answers[number] = answer
            del self.unanswered[number]
            self.started.set()
            self._send()

        with suppress(socketio.exceptions.SocketIOError):  # the server has been killed
            self.browser.io.emit("command", command, callback=answered)

    def retry(self):
        """What was not answered goes again, and so does the last that was."""
        if self.answers:
            number, first = next(reversed(self.answers.items()))
            assert self.browser.call("command", self._write(number) | {"id": number}) == first
        for number in list(self.unanswered):
            self.answers[number] = self.browser.call("command", self.unanswered.pop(number))


class Game:
    def __init__(self, server):
        table = Table(server, SCENARIO, lambda server, key: Browser(server.url, key))
        self.id, self.checked = table.id, table.gm.seq
        for seat in table.keys:
            getattr(table, seat).close()
        self.blows = Sender(table.keys["gm"], self._blow)
        self.chat = Sender(table.keys["ann"], lambda number: {"do": "chat", "text": str(number)})
        self.senders = (self.blows, self.chat)

    @staticmethod
    def _blow(_):
        blow = {"do": "attack", "by": "hitter", "target": "dummy", "with": "prick"}
        return blow | {"dice": DICE, "prompts": False}

    def check_whole(self, acknowledged):
        """Before any retry: nothing that was answered is missing, and no blow is half dealt."""
        assert self.blows.browser.seq >= acknowledged
        stun, end = self._losses()
        assert stun == 2 * end

    def check_once(self, store):
        """After the retries: each command is in the journal once, at the place that it was told."""
        answers = [answer for sender in self.senders for answer in sender.answers.values()]
        assert not [answer for answer in answers if not answer["ok"]]
        last = self.blows.browser.seq
        assert sorted(answer["seq"] for answer in answers) == [*range(self.checked + 1, last + 1)]
        assert self._losses() == (2 * len(self.blows.answers), len(self.blows.answers))
        entries = {entry.seq: entry for entry in store.entries(self.id, self.checked + 1, last)}
        for number, answer in self.chat.answers.items():
            assert entries[answer["seq"]].events[0].parts == (str(number),)
        for sender in self.senders:
            sender.answers.clear()
        self.blows.browser.do("set", target="dummy", now={"stun": PLENTY})
        self.blows.browser.do("set", target="hitter", now={"end": PLENTY})
        self.checked = self.blows.browser.seq
        return len(answers)

    def _losses(self):
        tokens = self.blows.browser.state["tokens"]
        return PLENTY - tokens["dummy"]["stun"], PLENTY - tokens["hitter"]["end"]


def soak(server, kills, chance):
    """Gives how many commands there were, and how many were saved but not yet answered."""
    games, store = [Game(server) for _ in range(TABLES)], Store(server.data)
    senders = [sender for game in games for sender in game.senders]
    commands = cut_off = 0
    for sender in senders:
        sender.start(server)
    for _ in range(kills):
        store.close()  # so that the server alone has to recover SQLite's log
        for sender in senders:
            sender.flood()
        assert all(sender.started.wait(TIMEOUT_SECONDS) for sender in senders)
        time.sleep(chance.uniform(0, MAX_UPTIME))
        server.kill()
        for sender in senders:
            assert sender.browser.shown_out.wait(TIMEOUT_SECONDS)
            sender.browser.close()
        server.start()
        for sender in senders:
            sender.start(server)
        for game in games:
            answered = [a["seq"] for sender in game.senders for a in sender.answers.values()]
            game.check_whole(max(answered))
            cut_off += game.blows.browser.seq - game.checked - len(answered)
            for sender in game.senders:
                sender.retry()
            commands += game.check_once(store)
    for sender in senders:
        sender.browser.close()
    return commands, cut_off


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    with TemporaryDirectory() as folder, Server(Path(folder), command=HEXFALL) as server:
        commands, cut_off = soak(server, kills, random.Random())
        assert "Traceback" not in server.errors.read_text(encoding="utf-8")
    print(
        f"{kills} kills in {commands:,} commands: none lost, half applied or applied twice. "
        f"{cut_off:,} had been saved but not answered."
    )
