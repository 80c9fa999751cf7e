"""The GM does secret things in random order while seats join, and no seat gets a secret.

Every name and text is a marker such as `mark17x`. After each step the test works out from the GM's
state which markers are in plain view. A seat may only ever be sent those that were in plain view
while it was there.
"""

import json
import random
import re
from itertools import count

import pytest

from tests.server.client import BLAST, TOUGH, api, key_from

STEPS = 45
RUNS = [("hero5", 0), ("hero5", 1), ("hero5", 16), ("openhero", 2), ("openhero", 3)]
MARKER = re.compile(r"mark\d+x|#abc\d{3}", re.IGNORECASE)
ROUTES = ["key", "replay", "replay?since=0", "log?since=0&sums=1&whispers=1", "log?format=bbcode"]
# The heroes never leave the hall, which a wall that nothing can break parts from the vault.
DIVIDE = 4.75
WALL = {"id": "wall", "from": [DIVIDE, -30], "to": [DIVIDE, 30], "def": 999, "body": 999}
HEROES = [
    {"id": name, "at": [-4, row], "owner": seat, "side": "heroes"}
    for row, (name, seat) in enumerate([("ace", "ann"), ("bolt", "ben")])
]
OPEN = {"str": 10, "end": 10, "agl": 10, "int": 10, "hp": 999, "pr": 999, "block": 1, "move": 5}
SHEETS = {
    "hero5": TOUGH | {"attacks": [BLAST | {"dice": "3d6"}]},
    "openhero": OPEN | {"attacks": [{"id": "blast", "dice": "1d6", "ranged": True}]},
}


def markers(value):
    return {found.lower() for found in MARKER.findall(json.dumps(value))}


def in_plain_view(state):
    """From the GM's state. It is the most that any player may see."""

    def is_lit(x):
        return state["map"]["fog"] == "off" or (state["map"]["fog"] == "sight" and x < DIVIDE)

    def x_of(thing):
        return thing["at"][0] + thing["at"][1] / 2

    shown = [state["map_title"]]
    for token in state["tokens"].values():
        if is_lit(x_of(token)) and not token["hidden"]:
            shown += [token["name"], token["about"], token["revealed"] and token["sheet"]]
    shown += [thing for thing in state["objects"].values() if is_lit(x_of(thing))]
    paint = [*state["map"]["scenery"], *state["map"]["drawings"].values()]
    shown += [each for each in paint if is_lit(each["points"][0][0]) and not each.get("hidden")]
    return markers(shown)


class Evening:
    def __init__(self, server, connect, ruleset, seed):
        self.ruleset, self.sheet = ruleset, SHEETS[ruleset]
        self.server, self.connect, self.chance = server, connect, random.Random(seed)
        self.numbers, self.done = count(100), []
        self.seats = {}
        """By name: the key, the browser, and the markers that it has been shown."""
        made = server.new_table(self.encounter() | {"title": "Evening"} | self.cast(*HEROES))
        self.gm_key, self.ann_key = made["gm"], made["seats"]["ann"]
        self.gm = connect(server, self.gm_key)
        api(server, "remove-player", self.gm_key, {"seat": "ben"})
        self.invitation = key_from(api(server, "invitation", self.gm_key))

    def marker(self):
        return f"mark{next(self.numbers)}x"

    def spot(self):
        row = self.chance.randint(-3, 3)
        return [self.chance.choice([-1, 0, 1, 8, 9, 10]) - row // 2, row]

    def point(self):
        return [self.chance.choice([0, 7, 9]), self.chance.randint(-3, 3)]

    def villain(self):
        name, power = self.marker(), self.sheet["attacks"][0] | {"name": self.marker()}
        looks = {"id": name, "name": name.title(), "about": self.marker()}
        placing = {"at": self.spot(), "hidden": self.chance.random() < 0.3}
        return looks | placing | {"sheet": self.sheet | {"attacks": [power]}}

    def cast(self, *heroes):
        party = [hero | {"sheet": self.sheet} for hero in heroes]
        return {"ruleset": self.ruleset, "tokens": [*party, self.villain(), self.villain()]}

    def light(self):
        x, y = self.point()
        colour = f"#abc{next(self.numbers)}"
        return {"look": "light", "points": [[x, y], [x - 8, y]], "colour": colour}

    def encounter(self):
        safe = {"id": self.marker(), "at": [12, 0], "def": 9, "body": 9}
        fog = self.chance.choice(["off", "off", "sight"])
        things = {"walls": [WALL | {"height": 99}], "objects": [safe], "scenery": [self.light()]}
        return {"title": self.marker(), "map": {"radius": 14, "fog": fog, **things}}

    def gm_command(self):
        state, pick = self.gm.state, self.chance.choice
        villain = pick([key for key, t in state["tokens"].items() if not t["owner"]] or ["nobody"])
        hero, map_id = pick(["ace", "bolt"]), pick(list(state["maps"]))
        stand_ins = [each | {"id": f"for_{each['id']}"} for each in HEROES]
        by_force = {"force": True, "prompts": False}
        blast = by_force | {"with": "blast"}
        commands = [
            lambda: {"do": "add", "token": self.villain()},
            lambda: {"do": "set", "target": villain, "hidden": True},
            lambda: {"do": "set", "target": villain, "hidden": False},
            lambda: {"do": "set", "target": villain, "name": self.marker()},
            lambda: {"do": "set", "target": villain, "revealed": pick([True, False])},
            lambda: {"do": "save_character", "target": villain, "token": {"name": self.marker()}},
            lambda: {"do": "save_character", "target": villain, "token": {"about": self.marker()}},
            lambda: {"do": "deploy", "target": villain, "at": self.spot(), "hidden": True},
            lambda: {"do": "place", "target": villain, "to": self.spot()},
            lambda: {"do": "move", "by": villain, "to": self.spot(), **by_force},
            lambda: {"do": "attack", "by": villain, "target": hero, **blast},
            lambda: {"do": "attack", "by": hero, "target": villain, **blast},
            lambda: {"do": "remove", "target": villain},
            lambda: {"do": "fog", "mode": pick(["off", "sight", "sight", "brush"])},
            lambda: {"do": "fog", "forget": True},
            lambda: {"do": "draw", "points": [self.point()], "text": self.marker()},
            lambda: {"do": "draw", "points": [[0, 0]], "text": self.marker(), "hidden": True},
            lambda: {"do": "erase", "all": True},
            lambda: {"do": "build", "scenery": [self.light()]},
            lambda: {"do": "place", "target": pick([*state["objects"], "x"]), "to": [12, 1]},
            lambda: {"do": "demolish", "targets": list(state["objects"])},
            lambda: {"do": "add_map", "from": self.encounter() | self.cast(*stand_ins)},
            lambda: {"do": "add", "token": self.villain(), "map": map_id},
            lambda: {"do": "change_map", "to": map_id},
            lambda: {"do": "change_map", "to": self.encounter() | self.cast(*stand_ins)},
            lambda: {"do": "discard_map", "target": map_id},
            lambda: {"do": "save_point", "name": self.marker()},
            lambda: {"do": "rewind", "seq": int(pick([*state["save_points"], 1]))},
            lambda: {"do": "chat", "text": self.marker(), "to": "gm"},
            lambda: {"do": "end_combat" if state["clock"] else "start_combat", "prompts": False},
            lambda: {"do": "undo"},
            lambda: {"do": "redo"},
        ]
        return pick(commands)()

    def seat(self, name):
        if name == "ann":
            key = self.ann_key
        elif name == "spectators":
            key = key_from(api(self.server, "spectator-link", self.gm_key, {}))
        else:
            joining = {"name": name, "seat": "ben" if name == "ben" else None}
            key = key_from(api(self.server, "join", self.invitation, joining))
        self.seats[name] = key, self.connect(self.server, key), in_plain_view(self.gm.state)

    def step(self):
        self.done.append(command := self.gm_command())
        answer = self.gm.send(**command)
        assert "fault" not in answer.get("error", ""), command
        now = in_plain_view(self.gm.state)
        for _, _, shown in self.seats.values():
            shown |= now

    def search(self, name):
        """Asks for everything that the seat can. It gives the markers found, all of them shown."""
        key, browser, shown = self.seats[name]
        hero = "bolt" if name == "ben" else "ace"
        browser.send("offers", by=hero)
        browser.send("route", by=hero, to=[9, 0])
        for target in list(browser.state["tokens"])[-3:]:
            browser.send("aim", by=hero, target=target, with_="blast")
            browser.send("measure", by=hero, target=target)
            browser.send("attack", by=hero, target=target, with_="no_such_power")
            browser.send("character", target=target)
        seq = browser.seq + 1
        while page := browser.call("earlier", seq):
            seq = page[0]["seq"]
        patched = browser.view()
        browser.call("resync")
        assert browser.state == patched["state"]
        got = {"socket": [browser.events, browser.heard]}
        for route in ROUTES:
            response = api(self.server, route, key, method="GET")
            assert response.ok, (route, response.text)
            got[route] = response.text
        leaks = {where: leaked for where in got if (leaked := markers(got[where]) - shown)}
        assert not leaks, (name, leaks, self.done)
        return markers(got)


@pytest.mark.parametrize(("ruleset", "seed"), RUNS)
def test_no_seat_gets_what_it_was_not_shown(server, connect, ruleset, seed):
    evening = Evening(server, connect, ruleset, seed)
    names = ["ann", "ben", "cy", "spectators"]
    joins = dict(zip(evening.chance.sample(range(3, STEPS - 5), 4), names, strict=True))
    found = set()
    for step in range(STEPS):
        evening.step()
        if step in joins:
            evening.seat(joins[step])
        if step in joins or step == STEPS - 1:
            found = found.union(*map(evening.search, evening.seats))
    assert found < markers(evening.gm.heard)
