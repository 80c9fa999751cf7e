"""Whatever is sent, the answer is a sentence, and the table can still be loaded.

The cases come from the types of the commands and the lists in routes.py, so they cover new ones.
Set HEXFALL_TEST_DEPTH to 10 or so for a longer search.
"""

import itertools
import json
from urllib.parse import quote

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec import inspect

from hexfall.games import GAMES
from hexfall.store.store import Store
from hexfall.table.commands import Envelope, command_types
from tests.forking import FORK_WORKERS
from tests.server.access.test_route_authorisation import PING, Furnished
from tests.server.client import YARD, Refused, Table
from tests.server.fuzzing import SCRAPS, fitting, junk, tries
from tests.server.routes import ROUTES, WHO_MAY_EMIT, WHO_MAY_SEND, YARDS, stored
from tests.server_process import Server, altered

# These take away what the others need.
SWEEPING = ("remove", "demolish", "change_map", "resize", "rewind", "start_combat", "end_combat")


def commands(do, kind):
    """One that is well typed, and the same with junk in one field."""
    shape = inspect.type_info(kind)
    keys = [*(field.encode_name for field in shape.fields), *Envelope.__struct_fields__, "do", "x"]

    def both(fields, key, scrap):
        return [{"do": do} | fields | {key: scrap}, {"do": do} | fields]

    return st.builds(both, fitting(shape), st.sampled_from(keys), junk)


def require_a_sentence(error, case):
    assert error.endswith((".", "?")) and "has a fault" not in error, (error, case)


@pytest.mark.parametrize("ruleset", GAMES)
@pytest.mark.parametrize("in_combat", [False, True], ids=["at peace", "in a foggy combat"])
def test_every_command_with_any_values(server, sit, ruleset, in_combat):
    store = Store(server.data)
    table, kinds = sit(YARDS[ruleset]), command_types(GAMES[ruleset])
    numbers, accepted = itertools.count(), set()
    if in_combat:
        table.gm.do("fog", mode="sight")
        table.gm.do("start_combat")

    def send(seat, command):
        before = store.last_seq(table.id)
        answer = getattr(table, seat).call("command", {"id": next(numbers)} | command)
        if not answer["ok"]:
            require_a_sentence(answer["error"], command)
            assert store.last_seq(table.id) == before
            return
        accepted.add(command["do"])
        if command["do"] == "pause":
            table.gm.do("pause", on=False)
        elif command["do"] in SWEEPING and answer["seq"] > before:
            table.gm.send("undo")

    for do, kind in kinds.items():

        @tries(6)
        @given(st.sampled_from(sorted(WHO_MAY_SEND[do] & {"gm", "ann"})), commands(do, kind))
        def send_both(seat, pair):
            for command in pair:
                send(seat, command)

        send_both()
    assert len(accepted) > len(kinds) / 3
    for seat in table.keys:
        assert getattr(table, seat).state == table.snapshot_from_disk(seat)["state"]


def test_every_event_with_any_payload(table):
    before = stored(table.server, table.id)
    spoiled = st.dictionaries(st.sampled_from([*PING, "x"]), junk | st.tuples(junk), max_size=1)

    @tries(150)
    @given(st.sampled_from(["command", *WHO_MAY_EMIT]), junk | spoiled.map(PING.__or__))
    @example("signal", {"\udfff": 1})
    def emit(event, payload):
        answer = table.gm.call(event, payload)
        if isinstance(answer, dict) and not answer["ok"]:
            require_a_sentence(answer["error"], payload)

    emit()
    assert stored(table.server, table.id) == before
    assert table.gm.state == table.snapshot_from_disk("gm")["state"]


@pytest.mark.parametrize("field", ["key", "as", "map"])
def test_connecting_with_junk(table, field):
    for scrap in (True, 0.5, 2**63, "", "\0", "x" * 101, [], {"a": []}):
        try:
            browser = table.open("gm", auth={field: scrap})
        except Refused as refusal:
            assert refusal.args[0], scrap
            require_a_sentence(refusal.args[0]["message"], scrap)
        else:  # a map that is not there may have just been discarded
            assert (field, browser.state) == ("map", table.gm.state)


TEXTS = ["", "\0", "-1", "9" * 30, "é<b>%s{}", "../..", '{"scale": NaN}', "[" * 2000]
BODIES = [b"", b"{", b"\xff\xfe\0", b"null", b"[]", b'{"x": 1}', b"[" * 5000]
# Each starts a process to read its file, and files/test_damaged_files.py goes straight to their
# readers.
SLOW = ("/import", "/maps", "/map-preview")


def spoilings(name, path):
    """Ways to get one request wrong: in its path, its query or its body."""
    route, rule = ROUTES[name], name.split()[1]
    for index, part in enumerate(rule.split("/")):
        for text in TEXTS if part.startswith("<") else ():
            parts = path.split("/")
            yield {"path": "/".join([*parts[:index], quote(text, safe=""), *parts[index + 1 :]])}
    for key in route.query:
        for text in TEXTS[1::4] if name.endswith((*SLOW, "/export", "/scenario")) else TEXTS[1:]:
            yield {"params": route.query | {key: text}}
    if route.body is not None:
        yield from (
            {"data": each, "json": None} for each in BODIES[: 2 if name.endswith(SLOW) else None]
        )
    for key in route.body if isinstance(route.body, dict) else ():
        for scrap in SCRAPS[::2] + SCRAPS[-6:]:
            yield {"data": json.dumps(route.body | {key: scrap}), "json": None}


@pytest.fixture
def server_with_no_quota(tmp_path):
    """Waiting for the quota would take a minute, and some junk changes a server's settings."""
    command = altered(
        FORK_WORKERS,
        "from hexfall.web.routes.http_quota import MAX_REQUESTS as most",
        "most.update(dict.fromkeys(most, 10**6))",
    )
    with Server(tmp_path, command=command) as server:
        yield server


def test_every_route_with_junk(server_with_no_quota, connect):
    server = server_with_no_quota
    place = Furnished(Table(server, YARD, connect))
    for name, route in ROUTES.items():
        key = place.keys["gm" if "gm" in route.who else min(route.who)]
        for wrong in spoilings(name, place.path(name)):
            before = stored(server) if name.startswith("POST") else None
            answer = place.request(name, key, **wrong)
            assert answer.status_code < 500, (name, wrong)
            if not answer.ok:
                require_a_sentence(answer.json()["error"], (name, wrong))
                assert before is None or stored(server) == before, (name, wrong)
    assert "Traceback" not in server.errors.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("null", "A command is a JSON object."),
        ('"move"', "A command is a JSON object."),
        ('{"id": 1}', 'needs a "do"'),
        ('{"id": 1, "do": "dance"}', 'no command "dance"'),
        ('{"id": 1, "do": "move", "by": "ace"}', 'missing required field "to"'),
        ('{"id": 1, "do": "move", "by": "ace", "to": [1, NaN]}', "to[1]"),
        ('{"id": 1, "do": "set", "target": "ace", "altitude": NaN}', "altitude"),
        ('{"id": 1, "do": "pass", "by": "ace", "BY": "bolt"}', '"by" is given twice'),
        ('{"id": 1, "do": "chat", "text": "\\ud800"}', "broken text"),
        ('{"id": 1, "do": "roll", "formula": "1001d6"}', "1000"),
        ('{"id": 1, "do": "chat", "text": ' + "[" * 50_000 + "]" * 50_000 + "}", "nested"),
        ('{"id": ' + "9" * 5000 + "}", "vast number"),
        ('{"id": 1, "do": ', "not JSON"),
    ],
    ids=lambda value: value[:30],
)
def test_the_refusal_names_the_cause(table, text, cause):
    before = table.gm.view()
    assert cause in table.gm.call_with_text(text)["error"]
    assert table.gm.view() == before


def test_asking_for_earlier_pages_of_the_log_with_junk(table):
    for seq in (None, "3", -1, 1.5, [], -(10**30)):
        assert table.ann.call("earlier", seq) == []
    assert table.ann.call("earlier", 10**30) == table.ann.view()["log"]
