"""Every command, socket event and route, tried as every role and from another table."""

import json
import re
import time

import pytest
import requests
import websocket
from msgspec import inspect

from hexfall.games import GAMES
from hexfall.table.commands import TABLE_COMMANDS, command_types
from hexfall.web.app import PAGE
from tests.chat_service import ChatService
from tests.server import routes
from tests.server.client import TIMEOUT_SECONDS, YARD, Refused, api, key_from
from tests.server.fuzzing import plainest
from tests.server.routes import ROUTES, WHO_MAY_EMIT, WHO_MAY_SEND, YARDS, served, stored

FORBIDDEN = re.compile(
    "Only the GM|not yours to command|You have no (character|drawing)|not an edit of yours"
    "|only your own last move|Spectators (can|may) only watch|seeing the table as a player"
)
PING = {"kind": "ping", "points": [[0, 0]]}


def test_every_door_has_been_given_its_keys():
    """To add a command, an event or a route, say in routes.py who may use it."""
    assert {do for game in GAMES.values() for do in command_types(game)} == WHO_MAY_SEND.keys()
    assert served().events == {"command", *WHO_MAY_EMIT}
    assert served().routes == ROUTES.keys()
    assert YARDS.keys() == GAMES.keys()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_command_hides_another_of_the_same_name(game):
    assert len(command_types(game)) == len({*game.handlers(), *TABLE_COMMANDS})


def commands_for(table, game):
    """One of each kind, about something of Ann's."""
    table.ann.do("save_character", target="ace", token={"about": f"Edited at {table.ann.seq}"})
    edit = table.ann.seq
    table.ann.do("chat", text="Oops")
    table.ann.do("draw", points=[[0, 0]])
    *_, drawing = table.ann.state["map"]["drawings"]
    table.ann.do("move", by="ace", to=[0, -1])
    particular = {
        "add": {"token": {"at": [9, 9]}},
        "delete_chat": {"seq": edit + 1},
        "door": {"target": "gate", "by": "ace"},
        "erase": {"targets": [drawing]},
        "roll": {"formula": "1d6"},
        "save_character": {"target": "ace"},
        "set_scene": {"picture": None},
        "sheet": {"target": "ace"},
        "undo_edit": {"seq": edit},
    }
    every = {
        do: plainest(inspect.type_info(kind)) | particular.get(do, {})
        for do, kind in command_types(game).items()
    }
    return {"take_back": every.pop("take_back")} | every  # while the move is the last thing


def guests(table, connect):
    watching = key_from(api(table.server, "spectator-link", table.keys["gm"], {}))
    return {
        "spectator": connect(table.server, watching),
        "gm as ann": table.open("gm", auth={"as": "ann"}),
    }


def is_question(game, do):
    return "Query" in (base.__name__ for base in command_types(game)[do].__mro__)


@pytest.mark.parametrize("ruleset", GAMES)
def test_every_command_as_every_role(sit, connect, ruleset):
    table, game = sit(YARDS[ruleset]), GAMES[ruleset]
    browsers = guests(table, connect) | {
        seat: getattr(table, seat) for seat in ("ann", "ben", "gm")
    }
    commands = commands_for(table, game)

    def may(role, do):
        if role == "gm as ann":  # it shows her previews, and does nothing
            return is_question(game, do) and may("ann", do)
        return role in WHO_MAY_SEND[do]

    def verdicts(role, wanted):
        answers = {do: browsers[role].send(do, **commands[do]) for do in wanted}
        errors = {do: answer.get("error", "") for do, answer in answers.items()}
        assert not [error for error in errors.values() if "is not right" in error]
        return {do for do, error in errors.items() if not FORBIDDEN.search(error)}

    before = stored(table.server, table.id)
    for role in browsers:
        assert (role, verdicts(role, [do for do in commands if not may(role, do)])) == (role, set())
    assert stored(table.server, table.id) == before

    for role in browsers:
        allowed = [do for do in commands if may(role, do)]
        if role == "gm":  # Ann has used up her drawing and her edit, and Ace must go last
            commands = commands_for(table, game)
            allowed.sort(key=lambda do: (do not in ("erase", "undo_edit"), do == "remove"))
        assert (role, verdicts(role, allowed)) == (role, set(allowed))


def test_a_player_cannot_use_the_gms_fields_on_any_command(table):
    hidden = table.gm.do("add_map")["id"]
    commands = commands_for(table, GAMES["hero5"])
    before = stored(table.server, table.id)
    for do, fields in commands.items():
        for extra in ({"dice": {}}, {"force": True}, {"map": hidden}):
            if not (do.endswith("chat") and "map" in extra):  # talk is on no map
                assert "Only the GM" in table.ann.send(do, **fields | extra)["error"], (do, extra)
    assert stored(table.server, table.id) == before


def test_every_other_event_as_every_role(table, connect):
    browsers = guests(table, connect) | {seat: getattr(table, seat) for seat in routes.SEATED}
    for event, who in WHO_MAY_EMIT.items():
        answers = {role: str(browser.call(event, PING)) for role, browser in browsers.items()}
        assert {role for role, answer in answers.items() if not FORBIDDEN.search(answer)} == who
    assert "Only the GM" in table.ann.call("signal", PING | {"kind": "look"})["error"]
    for auth in ({"as": "ben"}, {"map": "map-1"}):
        with pytest.raises(Refused, match="Only the GM"):
            table.open("ann", auth=auth)


def test_without_a_seat_nothing_is_heard_or_done(server, table):
    """A client may send events whether or not it was let in."""
    commands = commands_for(table, GAMES["hero5"])
    events = [["command", {"do": do, "id": do, **fields}] for do, fields in commands.items()]
    events += [[event, PING] for event in WHO_MAY_EMIT]
    before = stored(server, table.id)
    for key in (None, "a guess", server.host_key, table.invitation):
        url = f"{server.url.replace('http', 'ws')}/socket.io/?EIO=4&transport=websocket"
        line, heard = websocket.create_connection(url, timeout=TIMEOUT_SECONDS), []
        try:
            for frame in ["40" + json.dumps({"key": key, "table": table.id})] * bool(key):
                line.send(frame)
            for number, event in enumerate(events):
                line.send(f"42{number}{json.dumps(event)}")
            line.send('40{"key": "a guess"}')  # which ends the line
            while frame := line.recv():
                heard.append(frame)
        except (ConnectionError, websocket.WebSocketConnectionClosedException):
            pass
        finally:
            line.shutdown()
        assert not [frame for frame in heard if frame.startswith("42") or '"ok":true' in frame]
    assert stored(server, table.id) == before
    assert table.gm.received("signal") == []


@pytest.mark.parametrize("ruleset", GAMES)
def test_no_command_reaches_another_table(server, sit, ruleset):
    """The other table has the same seats and ids, and its people name this one as they connect."""
    ours, theirs = sit(YARDS[ruleset] | {"title": "Not for them"}), sit(YARDS[ruleset])
    commands = commands_for(ours, GAMES[ruleset])
    before, heard = stored(server, ours.id), len(ours.gm.received("update"))
    for seat in ("ann", "gm"):
        browser = theirs.open(seat, auth={"table": ours.id})
        for do, fields in commands.items():
            browser.send(do, **fields)
            assert not browser.send(do, **fields, table=ours.id)["ok"]
        for event in WHO_MAY_EMIT:
            browser.call(event, PING)
        assert browser.seq > 2 and "Not for them" not in str((browser.events, browser.heard))
    assert (stored(server, ours.id), len(ours.gm.received("update"))) == (before, heard)
    assert ours.gm.received("signal") == []


class Furnished:
    """A table with something for every route to find."""

    def __init__(self, table):
        self.table, self.server, gm = table, table.server, table.keys["gm"]
        added = api(self.server, "maps", gm, data=ROUTES["POST /api/maps"].body).json()["id"]
        table.gm.do("change_map", to=added)
        self.short_fight = table.gm.do("add_map", from_=routes.SHORT_FIGHT)["id"]
        self.portrait = api(self.server, "portraits", gm, data=routes.PICTURE).json()["id"]
        self.picture = table.gm.state["map"]["picture"]["id"]
        self.page_picture = api(self.server, "notebook/pictures", gm, data=routes.PICTURE).json()
        page = routes.PAGE | {"title": "Plan", "text": f"![](picture:{self.page_picture['id']})"}
        api(self.server, "notebook/save", gm, page | {"id": "b" * 32})
        api(self.server, "notebook/share", gm, {"id": "b" * 32, "sharing": "everyone"})
        api(self.server, "notebook/save", table.keys["ann"], page)
        share = f"tables/{table.id}/to-library"
        self.library = {
            stand_in["id"]: {"id": api(self.server, share, self.server.host_key, what).json()["id"]}
            for stand_in, what in (
                (routes.LIBRARY_CHARACTER, {"character": "brute"}),
                (routes.LIBRARY_MAP, {"map": added}),
            )
        }
        self.exported = api(self.server, "export", gm, method="GET").content
        self.keys = table.keys | {
            "nobody": None,
            "a guess": "a-guess",
            "host": key_from(api(self.server, "host-key", self.server.host_key)),
            "invitation": table.invitation,
            "spectator": key_from(api(self.server, "spectator-link", gm, {})),
        }

    def path(self, name):
        blanks = {
            "<table_id>": self.table.id,
            "<picture_id>": self.picture if "tiles" in name else self.portrait,
            "<path:filename>": next((PAGE / "assets").iterdir()).name,
        }
        return re.sub("<.*?>", lambda blank: blanks.get(blank[0], "0"), name.split()[1])

    def request(self, name, key, path=None, **instead):
        route = ROUTES[name]
        body = self.exported if route.body is routes.EXPORTED else route.body
        if body in (routes.REHEARSAL, routes.REHEARSED_FIGHT):
            body = body.replace(b"MAP", self.short_fight.encode())
        given = {"params": route.query, "data" if isinstance(body, bytes) else "json": body}
        given |= instead
        if (
            isinstance(asked := given["params"], dict)
            and asked.get("id") == routes.PAGE_PICTURE["id"]
        ):
            given["params"] = asked | self.page_picture
        for part in ("params", "json"):
            if isinstance(asked := given.get(part), dict) and asked.get("id") in self.library:
                given[part] = asked | self.library[asked["id"]]
        while True:
            answer = requests.request(
                name.split()[0],
                self.server.url + (path or self.path(name)),
                headers={"Authorization": f"Bearer {key}"} if key else {},
                timeout=3 * TIMEOUT_SECONDS,
                **given,
            )
            if answer.status_code != 429:
                return answer
            time.sleep(0.5)


def test_every_route_as_every_role(server, sit, request):
    ours, theirs = Furnished(sit(YARD | {"title": "Not for them"})), sit(YARD)
    request.addfinalizer((service := ChatService()).__exit__)
    api(server, f"tables/{ours.table.id}/posting", server.host_key, {"address": service.address})
    before = stored(server)
    for name, route in ROUTES.items():
        for role in ours.keys.keys() - route.who:
            answer = ours.request(name, ours.keys[role])
            is_forbidden = answer.status_code == 403 or FORBIDDEN.search(answer.text)
            assert answer.status_code == 401 if role in ("nobody", "a guess") else is_forbidden, (
                name,
                role,
            )
    assert stored(server) == before

    before = stored(server, ours.table.id)
    for key in (theirs.invitation, theirs.keys["ann"], theirs.keys["gm"]):
        for name, route in ROUTES.items():
            if route.who != routes.ANYBODY:
                answer = ours.request(name, key, params=route.query | {"table": ours.table.id})
                assert not (answer.ok and "<" in name), name
                assert not re.search(f"Not for them|{ours.table.id}", answer.text), name
    assert stored(server, ours.table.id) == before

    for name, route in ROUTES.items():
        if name.endswith("erase-map"):
            ours.table.gm.do("discard_map", target="map-1")
        if name.endswith(">/erase"):
            ours.request("POST /api/tables/<table_id>/delete", ours.keys["host"])
        for role in sorted(route.who):
            answer = ours.request(name, ours.keys[role])
            assert answer.ok, (name, role, answer.text)


def test_no_route_lets_a_player_look_from_another_seat(sit):
    place = Furnished(sit(YARD))
    place.table.ben.do("chat", text="For the GM alone", to="gm")
    for name, route in ROUTES.items():
        for role in route.who & {"ann", "spectator"} if name.startswith("GET /api") else ():
            asking = route.query | ({"whispers": "true"} if name.endswith("log") else {})
            own = place.request(name, place.keys[role], params=asking)
            other = place.request(name, place.keys[role], params=asking | {"as": "ben"})
            assert other.status_code == 403 or other.content == own.content, (name, role)
            assert own.ok and "For the GM alone" not in own.text
