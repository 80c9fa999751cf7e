"""Seeded fights of random commands, with what must hold after every one of them."""

import random
from collections import Counter
from pathlib import Path

import msgspec
import pytest

from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.table.commands import parse
from hexfall.table.decide import decide, with_preset
from hexfall.table.state import rebuild_table
from hexfall.table.views import SeatView
from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.visibility.knowledge import Knowledge
from hexfall_rules.hero.clock.speed import SEGMENTS
from hexfall_rules.hero.conversion.sheets import convert_sheet
from hexfall_rules.hero.options import Options, SixthOptions, presets

BRAWL = (Path(__file__).parent / "brawl.json").read_bytes()
FIGHTS, COMMANDS = 9, 250
SEATS = ("ann", "bob")
# The hidden token, the GM's names for things, and a value that is only on the GM's sheets.
SECRETS = ("lurker", "classified", " 777 ", ":777,")
CONDITIONS = ("prone", "stunned", "surprised", "blind", "entangled", "desolid", "holding")


def sixth_edition_powers(prefix):
    acid = {"damage_over_time": {"times": 3, "segments": 2}, "reduced_negation": 1}
    blast = {"kind": "normal", "dice": "5d6", "vs": "ed", "ranged": True}
    rows = [
        blast | {"id": "acid", "modifiers": acid},
        blast | {"id": "shell", "modifiers": {"area": {"radius": 6, "explosion": True}}},
        {"id": "negation", "kind": "damage_negation", "pd": 2, "ed": 1, "mental": 1},
        {"id": "guard", "kind": "deflection"},
        {"id": "mirror", "kind": "reflection", "levels": 40},
        {"id": "rampart", "kind": "barrier", "pd": 3, "ed": 1, "body": 3, "length": 12},
    ]
    return [row | {"id": f"{prefix}sixth_{row['id']}"} for row in rows]


def in_sixth_edition(written):
    for token in written["tokens"]:
        sheet = convert_sheet(token["sheet"], Options(), SixthOptions()).sheet
        sheet["powers"] += sixth_edition_powers("" if "owner" in token else "classified_")
        token["sheet"] = sheet
    return written | {"ruleset": "hero6"}


class Brawl:
    """Each odd seed plays 6th Edition."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        written = msgspec.json.decode(BRAWL)
        self.written = in_sixth_edition(written) if seed % 2 else written
        table = read_scenario(msgspec.json.encode(self.written)).table
        table = with_preset(table, list(presets(Options))[seed % 3])
        self.start = self.table = rebuild_table(
            msgspec.to_builtins(table) | {"seats": {seat: {"name": seat} for seat in SEATS}}, ()
        )
        self.journal = {}
        self.attacks = Counter()
        self.done = Counter()

    @property
    def fight(self):
        return self.table.fight

    def send(self, seat, command):
        """The result, or None if it was refused."""
        try:
            order = parse(self.table.game, msgspec.to_builtins(command))
            self.table, entry, result = decide(
                self.table, seat, order, self.random.randrange, self.journal.__getitem__
            )
        except Refusal as refusal:
            assert_no_secrets(seat, str(refusal))
            return None
        assert_no_secrets(seat, result)
        if entry:
            self.journal[entry.seq] = entry
            self.done[command["do"]] += 1
            assert_no_secrets("ann", Knowledge.of("ann", self.fight).events(entry.events))
        return result

    # Choosing a command

    def chance(self, likelihood):
        return self.random.random() < likelihood

    def near(self, token, most=2):
        return token.at.plus(Hex(*(self.random.randint(-most, most) for _ in "qr")))

    def other(self, seat, token):
        """Usually the nearest, so that hand-to-hand has its share."""
        knowledge = Knowledge.of(seat, self.fight)
        seen = [each for key, each in self.fight.tokens.items() if knowledge.sees(key)]
        others = [each for each in seen if each is not token] or seen
        if self.chance(0.6):
            return min(others, key=lambda each: each.at.steps_to(token.at))
        return self.random.choice(seen)

    def filled(self, seat, token, command, fields=(), picks=()):
        command = dict(command)
        for field in fields:
            if self.chance(0.25):
                flag = isinstance(field.value, bool)
                values = [choice.value for choice in field.choices] or ([True] if flag else [1, 4])
                command[field.key] = self.random.choice(values)
        for pick in picks:
            cell = self.near(token)
            value = {"hex": cell, "point": cell.centre, "token": self.other(seat, token).id}
            command[pick.key] = [value[pick.kind]] if pick.many else value[pick.kind]
        return command

    def attack(self, seat, token, offer):
        foe = self.other(seat, token)
        target = foe.at if offer.targets == "hex" else foe.id
        if self.chance(0.05):
            target = self.random.choice([*self.fight.board.walls, *self.fight.board.objects])
        command = offer.command | {"target": target}
        if self.chance(0.1):
            self.send(seat, command | {"do": "odds"})
        if self.chance(0.4) and (aim := self.send(seat, command | {"do": "aim"})):
            return self.filled(seat, token, command, aim.fields, [aim.pick] if aim.pick else [])
        return command

    def move(self, seat, token, choices):
        way = self.random.choice(choices.travel)
        move = {"do": "move", "by": token.id, "mode": way.mode}
        move["to"] = self.near(self.other(seat, token), 1)
        if way.airborne:
            move["altitude"] = self.random.choice([0, 1, 2])
        move = self.filled(seat, token, move, choices.move_fields if self.chance(0.4) else ())
        self.send(seat, move | {"do": "route"})
        return move

    def deed(self, token):
        seat = token.owner if self.chance(0.8) else None
        choices = self.send(seat, {"do": "offers", "by": token.id})
        if choices.travel and not choices.cannot_move and self.chance(0.2):
            return seat, self.move(seat, token, choices)
        forced = not seat and self.chance(0.1)
        offers = [offer for offer in choices.offers if forced or not offer.why_not]
        offer = self.random.choice(offers)
        if hold := [each for each in offers if each.label == "Hold" and self.chance(0.1)]:
            [offer] = hold
        if offer.targets:
            command = self.attack(seat, token, offer)
        else:
            command = self.filled(seat, token, offer.command, offer.fields, offer.picks)
        return seat, command | {"force": forced}

    def answer(self):
        waiting = self.table.game.show_waiting(self.fight, Knowledge())
        token = self.fight.tokens[waiting.token]
        if waiting.throw:
            rulings = [{}, {"cancel": True}, {"hexes": 9}, {"toward": "up"}, {"all": True}]
            return None, {"do": "rule"} | self.random.choice(rulings)
        if waiting.may_act and self.chance(0.6):
            return self.deed(self.fight.tokens[self.random.choice(waiting.may_act)])
        offer = self.random.choice(waiting.choices[: 2 if self.chance(0.5) else None])
        return token.owner, self.filled(token.owner, token, offer.command, picks=offer.picks)

    def carry_off(self):
        """Random commands seldom lift a captive, so the GM makes a flyer do it."""
        flyers = [each for each in self.fight.tokens.values() if each.sheet.flight]
        if not flyers:
            return
        flyer = self.random.choice(flyers)
        captive, at_once = self.other(None, flyer), {"force": True, "prompts": False}
        grab = {"do": "attack", "by": flyer.id, "target": captive.id, "maneuver": "grab"}
        self.send(None, {"do": "place", "target": flyer.id, "to": captive.at.plus(Hex(1, 0))})
        self.send(None, grab | at_once | {"modifier": 20})
        climb = {"do": "move", "by": flyer.id, "to": self.near(captive), "altitude": 3}
        self.send(None, climb | at_once)
        self.attacks.clear()
        self.done["lift"] += any(t.altitude and not t.flying for t in self.fight.tokens.values())

    def edit(self):
        token = self.random.choice(list(self.fight.tokens.values()))
        gone = [t for t in self.written["tokens"] if t["id"] not in self.fight.tokens]
        well = {"stun": token.stats.stun, "body": token.stats.body, "conditions": []}
        edits = [
            {"do": "place", "target": token.id, "to": self.near(token)},
            {"do": "set", "target": token.id, "now": well},
            {"do": "set", "target": token.id, "now": {"stun": -3}},
            {
                "do": "set",
                "target": token.id,
                "now": {"conditions": [self.random.choice(CONDITIONS)]},
            },
            {"do": "knockback", "target": token.id, "hexes": 4, "toward": self.near(token)},
            {"do": "add", "token": gone[0]} if gone else {"do": "remove", "target": token.id},
            {"do": "mark", "target": token.id, "name": "Hexed", "lasts": 3}
            | {"changes": {self.random.choice(["dex", "spd", "body", "stun", "dcv"]): -3}},
            {"do": "apply", "target": token.id, "formula": "2d6", "as": "healing"},
            {"do": "options", "options": {"hit_locations": "always"}},
            {"do": "end_combat"} if self.fight.clock else {"do": "pass_time", "span": "turn"},
        ]
        return None, self.random.choice(edits)

    def choose(self):
        clock = self.fight.clock
        if self.chance(0.08):
            return self.edit()
        if self.fight.agenda:
            return self.answer()
        if not clock and self.chance(0.2):
            return None, {"do": "start_combat"}
        if clock and clock.acting and self.chance(0.8):
            return self.deed(self.fight.tokens[clock.acting])
        return self.deed(self.random.choice(list(self.fight.tokens.values())))

    def step(self):
        seat, command = self.choose()
        before = self.fight
        if not seat:
            command["prompts"] = self.chance(0.6)
        result = self.send(seat, command)
        if result is not None:
            self.count_phases(before, command, result)

    # What must hold

    def count_phases(self, before, command, result):
        """An attack that is rolled at once ends the Phase, so there is one to a Phase."""
        is_rolled_at_once = command["do"] == "attack" and "hit" in result and "hexes" not in result
        if command["do"] in ("start_combat", "add", "set") or command.get("force"):
            self.attacks.clear()  # the GM can hand out a Phase
        elif before.clock and is_rolled_at_once:
            phase = command["by"], before.tokens[command["by"]].now.phase_began_at
            self.attacks[phase] += 1
            assert self.attacks[phase] == 1

    def check(self):
        fight, clock = self.fight, self.fight.clock
        for token in fight.tokens.values():
            for name in ("stun", "body", "end"):
                change = sum(e.change for e in token.now.effects.values() if e.affects == name)
                added = token.now.added_values.get(name, 0)
                most = token.sheet.value(name) + added + max(0, change)
                assert getattr(token.now, name) <= most
            assert token.now.end >= 0
            assert token.sheet.spd in SEGMENTS
            assert token.at in fight.board
            if token.altitude and not fight.agenda:
                carrier = fight.tokens.get(token.now.grip.by) if token.now.grip else None
                tops = [thing.height for thing in fight.board.objects_at(token.at)]
                assert token.flying or token.altitude in tops or (carrier and not carrier.helpless)
        if clock and not fight.agenda and any(each.conscious for each in fight.tokens.values()):
            assert not fight.tokens[clock.acting].helpless

    def check_views_and_storage(self):
        for seat in (None, *SEATS):
            assert_no_secrets(seat, SeatView.of(self.table, seat).view)
        stored = rebuild_table(msgspec.json.decode(msgspec.json.encode(self.table)), ())
        assert stored.fight == self.fight

    def check_it_can_go_on(self):
        """The plainest answers always lead out of a wait, and a pass always moves the clock."""
        table, journal = self.table, dict(self.journal)
        for _ in range(50):
            if not self.fight.agenda:
                break
            by = getattr(self.fight.agenda[0], "by", None)
            answer = {"do": "go_on", "by": by} if by else {"do": "rule", "cancel": True}
            assert self.send(None, answer) is not None
        assert not self.fight.agenda
        if (clock := self.fight.clock) and clock.acting:
            self.send(None, {"do": "pass", "by": clock.acting})
            assert self.fight.clock != clock
        self.table, self.journal = table, journal


def assert_no_secrets(seat, sent):
    if seat:
        text = msgspec.json.encode(sent).decode().lower()
        leaks = [text[max(0, at - 150) : at + 50] for at in map(text.find, SECRETS) if at >= 0]
        assert not leaks, leaks


@pytest.mark.parametrize("seed", range(FIGHTS))
def test_a_random_fight(seed):
    brawl = Brawl(seed)
    for number in range(COMMANDS):
        is_due = number % (25 if brawl.done["lift"] else 5) == 0
        if is_due and not brawl.fight.agenda:
            brawl.carry_off()
        brawl.step()
        brawl.check()
        if brawl.fight.agenda or number % 10 == 0:
            brawl.check_views_and_storage()
            brawl.check_it_can_go_on()
    assert brawl.done["attack"] > 10
    assert brawl.done["lift"]

    while brawl.table.history.done:
        assert brawl.send(None, {"do": "undo"}) is not None
    assert msgspec.json.encode(brawl.fight) == msgspec.json.encode(brawl.start.fight)
