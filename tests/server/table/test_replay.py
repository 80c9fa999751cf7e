"""The replay and the exported log, through real sockets and a real database."""

import copy
import threading
from html import unescape
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt

from hexfall.table.journal.replay import MAX_STEPS
from tests.server.client import TOUGH, YARD, api, apply_patches, key_from, yard_with
from tests.server.store.test_old_formats import old  # noqa: F401

ON_THE_MAP = ("tokens", "map", "objects", "clock", "explored", "in_sight")
LURKER = {"id": "lurker", "name": "Lurker", "at": [-6, 0], "sheet": TOUGH | {"dex": 3}}


def get(table, seat, route, **query):
    query = {key.rstrip("_"): value for key, value in query.items()}
    return api(table.server, route, table.keys[seat], method="GET", params=query)


def on_the_map(state):
    return {key: state[key] for key in ON_THE_MAP}


def frames(replay):
    """The states that the page steps through."""
    states = [replay["start"]]
    for step in replay["steps"]:
        states.append(copy.deepcopy(states[-1]))
        apply_patches(states[-1], step["patches"])
    return [on_the_map(state) for state in states]


def brawl(table):
    """Yields after each step of a short fight."""
    yield
    table.gm.do("start_combat")
    yield
    table.ann.do("move", by="ace", to=[1, 0])
    yield
    table.gm.do("knockback", target="brute", hexes=8, toward=[9, 0], prompts=False)
    yield
    table.gm.do("attack", by="ace", target="bolt", with_="blast", prompts=False)
    yield
    table.gm.do("remove", target="brute")
    yield
    table.gm.do("end_combat")
    yield


@pytest.mark.parametrize("fog", ["off", "sight"])
@pytest.mark.parametrize("seat", ["gm", "ann"])
def test_a_replay_shows_each_moment_just_as_the_seat_saw_it(table, seat, fog):
    table.gm.do("fog", mode=fog)
    seen = []
    for _ in brawl(table):
        seen.append(on_the_map(getattr(table, seat).state))
        table.ben.do("chat", text="Nice!")
    replay = get(table, seat, "replay").json()
    assert frames(replay) == [now for was, now in pairwise([None, *seen]) if now != was]
    assert "Nice!" not in str(replay)
    assert not seen[0]["map"]["walls"]["fence"]["worn"]
    assert seen[-1]["map"]["walls"]["fence"]["worn"]


def test_what_was_undone_is_left_out_and_what_was_redone_is_not(table):
    table.gm.do("start_combat")
    table.gm.do("place", target="brute", to=[3, 3])
    table.gm.do("undo")
    table.gm.do("place", target="brute", to=[2, 2])
    table.gm.do("undo")
    table.gm.do("redo")
    table.ann.do("move", by="ace", to=[1, 0])
    table.ann.do("take_back")
    shown = frames(get(table, "ben", "replay").json())
    assert [each["tokens"]["brute"]["at"] for each in shown] == [[4, 0], [4, 0], [2, 2]]
    assert all(each["tokens"]["ace"]["at"] == [0, 0] for each in shown)
    assert "Ace" not in get(table, "ben", "log").json()["text"]


def test_a_token_hidden_then_or_now_is_in_neither_the_replay_nor_the_log(sit):
    table = sit(yard_with(LURKER | {"hidden": True}))
    table.gm.do("start_combat")
    table.gm.do("knockback", target="lurker", hexes=2, toward=[-9, 0], prompts=False)
    table.gm.do("set", target="lurker", hidden=False)
    table.gm.do("knockback", target="brute", hexes=1, toward=[4, 4], prompts=False)
    table.gm.do("set", target="brute", hidden=True)

    replay, log = get(table, "ann", "replay"), get(table, "ann", "log", sums=1)
    assert "brute" not in (replay.text + log.text).lower()
    places = [each["tokens"].get("lurker", {}).get("at") for each in frames(replay.json())]
    assert places[:3] == [None, None, [-8, 0]]
    assert "flies" not in log.json()["text"]
    assert get(table, "gm", "log", as_="ann", sums=1).json() == log.json()
    assert "brute" not in get(table, "gm", "log", as_="spectators").text.lower()
    assert "Brute" in get(table, "gm", "log").json()["text"]


@pytest.mark.parametrize(("shown", "secret"), [("revealed", False), ("owner", None)])
def test_a_sheet_that_is_secret_now_was_secret_then(table, shown, secret):
    table.gm.do("set", target="brute", **{shown: "ben" if shown == "owner" else True})
    table.gm.do("start_combat")
    table.gm.do("knockback", target="brute", hexes=8, toward=[9, 0], prompts=False)
    assert "PD 30" in get(table, "ann", "replay").text
    table.gm.do("set", target="brute", **{shown: secret})
    replay = get(table, "ann", "replay")
    assert not any("sheet" in each["tokens"]["brute"] for each in frames(replay.json()))
    assert "PD 30" not in replay.text + get(table, "ann", "log", sums=1).text


def test_a_token_hidden_on_a_map_that_was_left_stays_hidden(table):
    table.gm.do("place", target="brute", to=[3, 3])
    table.gm.do("set", target="brute", hidden=True)
    table.gm.do("change_map", to=table.gm.do("add_map")["id"])
    replay = get(table, "ann", "replay")
    assert [list(each["map"]["walls"]) for each in frames(replay.json())] == [["fence", "gate"], []]
    assert "brute" not in replay.text.lower()


def test_a_replay_starts_with_the_latest_combat_and_can_go_further_back(table):
    table.gm.do("place", target="brute", to=[3, 3])
    left_at = table.gm.seq
    table.gm.do("place", target="brute", to=[2, 2])
    table.gm.do("start_combat")

    def places(**query):
        replay = get(table, "ann", "replay", **query).json()
        return [each["tokens"]["brute"]["at"] for each in frames(replay)], replay["earlier"]

    latest, earlier = places()
    assert latest == [[2, 2], [2, 2]]
    assert places(until=earlier) == ([[4, 0], [3, 3], [2, 2]], None)
    assert places(since=left_at) == ([[3, 3], [2, 2], [2, 2]], left_at)


def test_a_long_replay_comes_in_parts_and_holds_up_nobody(table):
    for step in range(MAX_STEPS + 5):
        table.gm.do("place", target="brute", to=[step % 2, 5])
    answers, served_meanwhile = [], 0
    asking = threading.Thread(target=lambda: answers.append(get(table, "ann", "replay").json()))
    asking.start()
    while asking.is_alive():
        table.ben.do("measure", by="bolt", target="ace")
        served_meanwhile += 1
    assert served_meanwhile > 10
    assert len(answers[0]["steps"]) == MAX_STEPS
    assert len(get(table, "ann", "replay", until=answers[0]["earlier"]).json()["steps"]) == 5


TYPED = [
    "**bold** _and_ `code` ~~gone~~ <script>alert(1)</script> &amp;",
    "[link](http://a.example) ![x](y) [b]loud[/b] [url=x]y[/url] | a | b | \\",
    "line\n\n# heading\n- item\n> quote\n    code",
]


@pytest.mark.parametrize("name", ["# Big", "1. First", "- dash", "> q", "[img]x[/img]*", "***"])
def test_what_people_typed_stays_text(sit, name):
    tokens = [YARD["tokens"][0] | {"name": name}, *YARD["tokens"][1:]]
    table = sit(YARD | {"title": "<b>Yard</b> [i]#", "tokens": tokens})
    table.ann.do("move", by="ace", to=[1, 0])
    for text in TYPED:
        table.ann.do("chat", text=text)
    lines = [" ".join(line.split()) for line in table.ann.lines]
    assert any(line.startswith(name) for line in lines)

    markdown = get(table, "ann", "log").json()["text"]
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    blocks = parser.parse(markdown)
    assert {block.tag for block in blocks} == {"h1", "p", ""}
    inline = {child.type for block in blocks for child in block.children or ()}
    assert inline == {"text", "strong_open", "strong_close", "em_open", "em_close"}
    page = unescape(parser.render(markdown))
    assert all(line in page for line in [*lines, "<b>Yard</b> [i]#"])

    bbcode = get(table, "ann", "log", format="bbcode").json()["text"]
    assert "[b]Ann[/b]: [\u200blink]" in bbcode
    assert bbcode.count("[") - bbcode.count("[\u200b") == 4 + 2 * 2 + 2 * len(TYPED)
    assert all(line in bbcode.replace("\u200b", "") for line in lines)


def test_an_export_has_what_was_asked_for(table):
    table.ann.do("chat", text="Before the fight")
    table.gm.do("start_combat")
    table.ann.do("chat", text="Aloud")
    table.ann.do("chat", text="Hush", to="gm")
    table.gm.do("attack", by="ace", target="brute", with_="blast", prompts=False)

    def text(seat="ann", **query):
        return get(table, seat, "log", **query).json()["text"]

    assert text().startswith("# The yard\n\n## Combat begins.\n\n**Ann**: Aloud\n\nAce ")
    assert "Before the fight" in text(since=0)
    assert "Aloud" not in text(chat=0)
    assert "Hush" in text(whispers=1)
    assert "Hush" not in text() + text("ben", whispers=1)
    assert "\n- " in text(sums=1)
    assert "[list]\n[*]" in text(sums=1, format="bbcode")
    assert "![The map](a%20map%29.png)" in text(picture="a map).png")
    assert "[img]x%5B/img%5D[/img]" in text(picture="x[/img]", format="bbcode")


@pytest.mark.parametrize("route", ["replay", "log"])
def test_who_may_ask_and_for_what(table, route):
    assert api(table.server, route, table.invitation, method="GET").status_code == 403
    assert get(table, "ann", route, as_="ben").status_code == 403
    assert "Nobody has the seat" in get(table, "gm", route, as_="zed").json()["error"]
    assert "since" in get(table, "ann", route, since="yesterday").json()["error"]
    assert "unknown field" in get(table, "ann", route, colour="red").json()["error"]


def test_a_fight_stored_in_an_old_format_can_be_replayed(old, connect):  # noqa: F811
    server, tables = old
    for table in tables:
        key = key_from(api(server, f"tables/{table}/gm-link", server.host_key, {}))
        shown = frames(api(server, "replay?since=0", key, method="GET").json())
        assert shown[0] != shown[-1] == on_the_map(connect(server, key).state)
