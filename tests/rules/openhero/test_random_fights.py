"""Seeded fights on the bundled encounter, played from the buttons that a browser is offered."""

import json
import re
from collections import Counter
from importlib import resources
from random import Random

import pytest

from hexfall.table.state import rebuild_table
from hexfall_rules.engine.visibility.knowledge import EVERYTHING
from hexfall_rules.openhero.conditions import GM_CONDITIONS
from tests.rules.tables import Table, plain

FIGHTS, COMMANDS = 8, 200
MUSEUM = json.loads((resources.files("hexfall_maps") / "museum.json").read_bytes())
HERO_TERMS = re.compile(r'\b(Phase|Segment|STUN|BODY|OCV|DCV|inch(es)?|DEX|SPD|HERO)\b|\b\d+\\"')
HOUSE_RULES = {"obstacles_wear": True, "grapple_damages": True, "knocked_down_at_zero": True}


class Brawl(Table):
    def __init__(self, seed):
        self.random = Random(seed)
        tokens = [
            token | {"at": [number % 3 + 3, number // 3 - 1], "hidden": number == 8}
            for number, token in enumerate(MUSEUM["tokens"])
        ]
        options = HOUSE_RULES if seed % 2 else MUSEUM["options"]
        super().__init__(MUSEUM | {"tokens": tokens, "options": options}, self.random.randrange)
        self.done = Counter()

    def send(self, seat, command):
        answer = super().send(seat, command)
        assert not HERO_TERMS.search(json.dumps(answer))
        self.done[command["do"]] += not isinstance(answer, str)
        return answer

    def anybody(self):
        return self.random.choice(list(self.fight.tokens.values()))

    def near(self, token):
        return [axis + self.random.randint(-2, 2) for axis in token.at]

    def filled(self, token, offer):
        command = dict(offer["command"])
        for pick in offer["picks"]:
            command[pick["key"]] = self.near(token) if pick["kind"] == "hex" else self.anybody().id
        for field in offer["fields"]:
            choices = field["choices"] or [field]
            command[field["key"]] = self.random.choice(choices)["value"]
        return command

    def attack(self, token, command):
        others = [each for each in self.fight.tokens.values() if each is not token]
        others.sort(key=lambda each: each.at.steps_to(token.at))
        command["target"] = self.random.choice(others[:3]).id
        if self.random.random() < 0.1:
            command["target"] = self.random.choice(list(self.fight.board.objects))
        if "special" not in command and self.random.random() < 0.3:
            command["special"] = self.random.choice(["cover", "armor", "head", "weak_spot"])
        self.send(token.owner, command | {"do": "aim"})
        return command

    def deed(self, token):
        choices = self.send(token.owner, {"do": "offers", "by": token.id})
        if self.random.random() < 0.2:
            way = self.random.choice(choices["travel"])
            move = {"by": token.id, "to": self.near(token), "mode": way["mode"]}
            move["altitude"] = self.random.randint(0, 3) if way["airborne"] else None
            self.send(token.owner, move | {"do": "route"})
            return move | {"do": "move"}
        offers = [offer for offer in choices["offers"] if not offer["why_not"]]
        attacks = [offer for offer in offers if offer["targets"]]
        offer = self.random.choice(attacks if attacks and self.random.random() < 0.5 else offers)
        command = self.filled(token, offer)
        return self.attack(token, command) if offer["targets"] else command

    def carry_off(self):
        """Random commands seldom lift a captive, so the GM makes a flyer do it."""
        flyers = [each for each in self.fight.tokens.values() if each.sheet.flight]
        flyer, captive = self.random.choice(flyers or [None]), self.anybody()
        if not flyer or flyer is captive:
            return
        by, (q, r) = {"by": flyer.id, "force": True, "prompts": False}, captive.at
        self.send(None, {"do": "place", "target": flyer.id, "to": [q + 1, r]})
        self.send(
            None, by | {"do": "attack", "target": captive.id, "special": "grapple", "modifier": 20}
        )
        self.send(None, by | {"do": "move", "to": self.near(captive), "altitude": 3})
        self.done["lift"] += any(t.altitude and not t.flying for t in self.fight.tokens.values())

    def edit(self):
        token = self.anybody()
        target, well = {"target": token.id}, {"hp": token.sheet.hp, "pr": 9, "conditions": []}
        throw = target | {"hexes": self.random.randint(0, 20), "toward": self.near(token)}
        self.send(None, throw | {"do": "trace"})
        edits = [
            target | {"do": "place", "to": self.near(token)},
            target | {"do": "set", "now": well},
            target | {"do": "set", "hidden": not token.hidden},
            target | {"do": "set", "now": {"conditions": [self.random.choice(GM_CONDITIONS)]}},
            throw | {"do": "knockback"},
            throw
            | {"do": "knockback", "target": self.random.choice(list(self.fight.board.objects))},
            target | {"do": "remove"},
            {"do": "end_combat"} if self.fight.clock else {"do": "pass_time", "minutes": 500},
        ]
        return self.random.choice(edits)

    def answer(self):
        waiting = plain(self.state.game.show_waiting(self.fight, EVERYTHING))
        if waiting["throw"]:
            ruling = self.random.choice([{}, {}, {"cancel": True}, {"hexes": 9}, {"toward": "up"}])
            return None, {"do": "rule"} | ruling
        token = self.fight.tokens[waiting["token"]]
        return token.owner, self.filled(token, self.random.choice(waiting["choices"]))

    def choose(self):
        clock, luck = self.fight.clock, self.random.random()
        if luck < 0.08:
            return None, self.edit()
        if self.fight.agenda:
            return self.answer()
        if not clock and luck < 0.4:
            return None, {"do": "start_combat"}
        token = self.fight.tokens[clock.acting] if clock and clock.acting else self.anybody()
        return token.owner, self.deed(token)

    def check(self):
        fight = self.fight
        for token in fight.tokens.values():
            assert 0 <= token.now.hp <= token.sheet.hp
            assert 0 <= token.now.pr <= token.sheet.pr
            assert 0 <= token.now.ar <= token.sheet.ar
            assert token.conscious or (token.prone and not token.now.ticks)
            if token.altitude and not fight.agenda:
                carrier = fight.tokens.get(token.now.held_by)
                tops = [thing.height for thing in fight.board.objects_at(token.at)]
                assert token.flying or token.altitude in tops or (carrier and carrier.conscious)
        if fight.clock and not fight.agenda and any(t.conscious for t in fight.tokens.values()):
            assert fight.tokens[fight.clock.acting].conscious

    def check_it_can_go_on(self):
        """The plainest answers always lead out of a wait, and a pass always moves the clock."""
        state, journal = self.state, dict(self.journal)
        for _ in range(10):
            if self.fight.agenda:
                by = getattr(self.fight.agenda[0], "by", None)
                self.send(None, {"do": "go_on", "by": by} if by else {"do": "rule", "cancel": True})
        assert not self.fight.agenda
        if (clock := self.fight.clock) and clock.acting:
            self.send(None, {"do": "pass", "by": clock.acting})
            assert self.fight.clock != clock
        self.state, self.journal = state, journal


@pytest.mark.parametrize("seed", range(FIGHTS))
def test_a_random_fight(seed):
    brawl = Brawl(seed)
    start = plain(brawl.fight)
    for number in range(COMMANDS):
        if number % 10 == 0 and not brawl.fight.agenda:
            brawl.carry_off()
        brawl.send(*brawl.choose())
        brawl.check()
        if brawl.fight.agenda or number % 10 == 0:
            assert rebuild_table(plain(brawl.state), ()).fight == brawl.fight
            brawl.check_it_can_go_on()
    assert brawl.done["attack"] > 10
    assert brawl.done["lift"]
    for seat in (None, "capstan"):
        assert not HERO_TERMS.search(json.dumps(brawl.seen_by(seat)))

    while brawl.state.history.done:
        assert brawl.send(None, {"do": "undo"}) == {}
    assert plain(brawl.fight) == start
