"""Speaking as a character, deleting a line, and keeping the GM's setting-up apart from play."""

import io
import zipfile

from tests.server.client import api, key_from

PORTRAIT = "c" * 32


def speakers(browser):
    chats = (entry["chat"] for entry in browser.view()["log"] if "chat" in entry)
    return [chat["speaker"] and chat["speaker"]["name"] for chat in chats]


def log_of(table, seat, **query):
    answer = api(table.server, "log", table.keys[seat], method="GET", params={"since": 0, **query})
    return answer.json()["text"]


def test_a_speaker_is_named_only_to_those_who_could_see_it(table, connect):
    table.gm.do("save_character", target="brute", token={"portrait": PORTRAIT})
    table.ann.do("chat", text="Stop!", as_="ace")
    for other in ("bolt", "brute", "nobody"):
        assert "no character" in table.ann.refused("chat", text="Hi", as_=other)
    table.gm.do("chat", text="Never!", as_="brute")
    assert table.ben.view()["log"][-1]["chat"]["speaker"]["portrait"] == PORTRAIT
    assert "**Brute (GM)**: Never!" in log_of(table, "ben")

    table.gm.do("add", token={"id": "spy", "name": "Spy", "at": [2, 2], "hidden": True})
    table.gm.do("chat", text="Psst", as_="spy")
    assert "Spy" not in str(table.ben.heard) + log_of(table, "gm", **{"as": "spectators"})
    table.gm.do("set", target="spy", hidden=False)
    assert speakers(table.ben) == ["Ace", "Brute", "A voice"]
    assert speakers(table.gm) == ["Ace", "Brute", "Spy"]

    table.gm.do("save_character", target="brute", token={"name": "Stranger", "portrait": ""})
    late = connect(
        table.server, key_from(api(table.server, "join", table.invitation, {"name": "Cy"}))
    )
    assert speakers(late) == ["Ace", "A voice", "A voice"]
    assert "Brute" not in str(late.heard) and PORTRAIT not in str(late.heard)

    table.gm.do("fog", mode="brush")
    table.gm.do("chat", text="From the dark", as_="brute")
    assert speakers(table.ben)[-1] == "A voice"


def test_a_deleted_line_is_gone_everywhere(doomed):
    doomed.ann.do("chat", text="My password", as_="ace")
    seq = doomed.ann.seq
    doomed.ben.do("chat", text="Rude", to="ann")
    doomed.ann.do("roll", formula="3d6")
    assert "My password" in doomed.open("ben").lines
    assert "Only the GM" in doomed.ben.refused("delete_chat", seq=seq)
    assert "not a line of chat" in doomed.ann.refused("delete_chat", seq=seq + 2)
    assert "not a line of chat" in doomed.gm.refused("delete_chat", seq=seq + 99)
    doomed.ann.do("delete_chat", seq=seq)
    doomed.gm.do("delete_chat", seq=seq + 1)
    assert "already deleted" in doomed.gm.refused("delete_chat", seq=seq)

    exported = api(doomed.server, "export", doomed.keys["gm"], method="GET").content
    with zipfile.ZipFile(io.BytesIO(exported)) as file:
        places = [file.read(name) for name in file.namelist()]
    places += [doomed.gm.lines, doomed.ben.lines, doomed.open("ben").lines]
    places += [doomed.gm.call("earlier", seq + 9), log_of(doomed, "gm", whispers=True)]
    doomed.crash()
    everything = str([*places, doomed.ann.lines])
    assert "3d6" in everything and "My password" not in everything and "Rude" not in everything


def test_setting_up_is_marked_and_left_out_of_the_exported_log(table):
    table.gm.do("place", target="brute", to=[3, 3])
    table.gm.do("demolish", targets=["fence"])
    table.gm.do("chat", text="Ready")
    table.gm.do("start_combat")
    table.gm.do("place", target="ace", to=[1, 1])
    marks = [entry.get("is_setup", False) for entry in table.gm.view()["log"][-5:]]
    assert marks == [True, True, False, False, False]
    text = log_of(table, "gm")
    assert "moves Ace" in text and "moves Brute" not in text


def test_a_character_with_no_token_speaks_unless_it_waits_hidden_on_another_map(table):
    mayor = table.gm.do("save_character", token={"name": "Mayor"})["id"]
    table.gm.do("chat", text="Citizens!", as_=mayor)
    assert "no character" in table.ann.refused("chat", text="Hi", as_=mayor)
    prepared = table.gm.do("add_map")["id"]
    table.gm.do("deploy", target=mayor, at=[0, 0], hidden=True, map=prepared)
    table.gm.do("chat", text="Soon.", as_=mayor)
    assert speakers(table.ann) == ["Mayor", "A voice"]


def test_the_gm_speaks_as_a_character_that_is_only_a_token_on_another_map(table):
    prepared = table.gm.do("add_map")["id"]
    for key, at, is_hidden in (("guard", [0, 0], False), ("spy", [1, 0], True)):
        token = {"id": key, "name": key.title(), "at": at, "hidden": is_hidden}
        table.gm.do("add", token=token, map=prepared)
        table.gm.do("chat", text="Who goes there?", as_=key)
        assert "no character" in table.ann.refused("chat", text="Hi", as_=key)
    assert speakers(table.ann) == ["Guard", "A voice"]
