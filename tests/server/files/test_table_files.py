"""A whole table goes out as one file, and comes in on another server: all of it, or nothing."""

import io
import json
import re
import sqlite3
import zipfile
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageStat

from hexfall.images.map_tiles import tile_addresses
from hexfall.store import deletion, import_table
from hexfall.store.database import FILE_NAME
from hexfall.store.store import Store
from hexfall_rules.engine.events import Refusal
from tests.importers.map_files import quarters, saved, uvtt
from tests.server.client import YARD, Browser, Table, api, key_from
from tests.server.fuzzing import flaws, scuffed, spoiled, tries
from tests.server_process import hexfall


def picture(size=(64, 64), kind="WEBP", **options):
    made = io.BytesIO()
    Image.new("RGB", size, "#c02020").save(made, kind, **options)
    return made.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        return {name: file.read(name) for name in file.namelist()}


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    made = io.BytesIO()
    with zipfile.ZipFile(made, "w", method) as file:
        for name, data in parts.items():
            file.writestr(name, data)
    return made.getvalue()


def rows_in(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        names = ("tables", "journal", "pictures")
        return [connection.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in names]


@pytest.fixture(scope="module")
def played(server):
    """A table with a portrait, a second map, a save point, fog, a whisper and a fight."""
    browsers = []
    table = Table(
        server, YARD, lambda at, key: browsers.append(Browser(at.url, key)) or browsers[-1]
    )
    table.portrait = api(server, "portraits", table.keys["ann"], data=picture()).json()["id"]
    table.ann.do("save_character", target="ace", token={"portrait": table.portrait})
    table.gm.do("add_map", title="The cellar")
    table.gm.do("fog", mode="sight")
    table.saved = table.gm.do("save_point", name="Before it all")["seq"]
    table.ann.do("chat", text="Grüße,\nGM", to="gm")
    table.gm.do("attack", by="ace", target="brute", with_="blast", prompts=False)
    table.ann.do("move", by="ace", to=[1, 1])
    table.file = api(server, "export", table.keys["gm"], method="GET").content
    yield table
    for browser in browsers:
        browser.close()


@pytest.fixture
def unpack(tmp_path):
    store = Store(tmp_path)

    def unpack(data):
        return import_table.import_archive(store, io.BytesIO(data))

    unpack.store = store
    return unpack


def test_a_table_plays_on_at_another_server(played, own_server, connect):
    key = key_from(api(own_server, "tables/import", own_server.host_key, data=played.file))
    gm = connect(own_server, key)
    ann = connect(own_server, key_from(api(own_server, "seat-link", key, {"seat": "ann"})))
    assert (gm.view(), ann.view()) == (played.gm.view(), played.ann.view())
    gm.do("undo")
    assert ann.token("ace")["at"] == [0, 0]
    gm.do("rewind", seq=played.saved)
    assert gm.token("brute")["stun"] == 500
    shown = api(own_server, f"../pictures/{played.portrait}", None, method="GET")
    red, green, _ = Image.open(io.BytesIO(shown.content)).convert("RGB").getpixel((9, 9))
    assert abs(red - 0xC0) < 8 and abs(green - 0x20) < 8
    for old in played.keys.values():
        assert api(own_server, "key", old, method="GET").status_code == 401


def test_the_file_has_a_log_to_read_and_no_key(played):
    parts = parts_of(played.file)
    assert parts.keys() == {
        "table.json",
        "journal.jsonl",
        "log.txt",
        f"pictures/{played.portrait}.webp",
    }
    assert re.search(r"UTC \[Ann\] .*Grüße, GM\n", parts["log.txt"].decode())
    with closing(sqlite3.connect(played.server.data / FILE_NAME)) as connection:
        hashes = [each for (each,) in connection.execute("SELECT hash FROM keys")]
    everything = b"".join(parts.values()).decode(errors="replace")
    assert not any(each in everything for each in (*hashes, *played.keys.values()))


def test_the_command_line_copies_a_table_on_the_same_server(played, connect, tmp_path):
    data, file = ("--data", played.server.data), tmp_path / "yard.hexfall"
    assert hexfall("export", played.id, file, *data).returncode == 0
    assert "already exists" in hexfall("export", played.id, file, *data).stderr
    made = json.loads(hexfall("import-table", file, "--json", *data).stdout)
    assert made["table"] != played.id
    assert connect(played.server, made["gm"]).view() == played.gm.view()
    file.write_bytes(played.file[:-30])
    wrong = hexfall("import-table", file, *data)
    assert (wrong.returncode, "cut short" in wrong.stderr) == (2, True)


def test_a_maps_picture_comes_along_tile_for_tile(server, table, unpack):
    art = uvtt(picture=saved(quarters((1200, 900))))
    table.gm.do("change_map", to=api(server, "maps", table.keys["gm"], data=art).json()["id"])
    copy = unpack(api(server, "export", table.keys["gm"], method="GET").content)
    picture_id, ours = table.gm.state["map"]["picture"]["id"], Store(server.data).pictures
    for place in tile_addresses((1200, 900)):
        was, now = (
            Image.open(io.BytesIO(pictures.tile(table_id, picture_id, place))).convert("RGB")
            for pictures, table_id in ((ours, table.id), (unpack.store.pictures, copy))
        )
        assert was.size == now.size
        assert max(ImageStat.Stat(ImageChops.difference(was, now)).mean) < 2


def test_a_file_that_was_unpacked_and_packed_again_still_opens(played, unpack):
    parts = {f"The yard/{name}": data for name, data in parts_of(played.file).items()}
    for name, encoding in (("table.json", "utf-16"), ("journal.jsonl", "utf-8-sig")):
        text = parts[f"The yard/{name}"].decode().replace("\n", "\r\n") + "\r\n"
        parts[f"The yard/{name}"] = text.encode(encoding)
    extras = {"__MACOSX/The yard/._table.json": b"\0", "The yard/pictures/.DS_Store": b"\0"}
    assert unpack.store.load(unpack(zipped(parts | extras))).seq == played.gm.seq


def test_a_picture_is_made_anew(played, unpack):
    name = f"pictures/{played.portrait}.webp"
    marked = picture(xmp=b"<script>") + b"<script>"
    unpack(zipped(parts_of(played.file) | {name: marked}))
    kept = unpack.store.pictures.find(played.portrait)
    assert b"<script>" not in kept and Image.open(io.BytesIO(kept)).size == (64, 64)


def edited(name, change):
    """Takes a function of a part's bytes, which gives None to leave the part out."""

    def edit(data):
        parts = parts_of(data)
        [found] = (each for each in parts if each.startswith(name))
        parts[found] = change(parts[found])
        return zipped({each: held for each, held in parts.items() if held is not None})

    return edit


def replaced(name, old, new):
    return edited(name, lambda data: data.replace(old, new))


WRONG = {
    "empty": (lambda _: b"", "not a table that Hexfall exported"),
    "a scenario": (lambda _: json.dumps(YARD).encode(), "not a table that Hexfall exported"),
    "another zip": (lambda _: zipped({"notes.txt": "Hello"}), "must hold one table.json"),
    "cut short": (lambda data: data[: len(data) // 2], "cut short"),
    "a changed byte": (lambda data: data[:200] + b"?!" + data[202:], "damaged"),
    "newer": (replaced("table", b'"hexfall_table":3', b'"hexfall_table":4,"more":1'), "newer"),
    "another game": (replaced("table", b'"hero5"', b'"chess"'), 'plays "chess"'),
    "a new field": (replaced("table", b'"paused"', b'"frozen"'), "newer.*`frozen`"),
    "deep": (edited("table", lambda _: b'{"a":' + b"[" * 100_000), "table.json cannot be read"),
    "no journal": (edited("journal", lambda _: None), "no journal.jsonl"),
    "half a journal": (edited("journal", lambda data: data.partition(b"\n")[0]), "and has 1"),
    "a gap": (edited("journal", lambda data: data.partition(b"\n")[2]), "entry 1 of the journal"),
    "undo in a ring": (replaced("journal", b'"done":null', b'"done":1'), "no earlier entry"),
    "no picture": (edited("pictures", lambda _: None), "should have 1 pictures"),
    "half a picture": (edited("pictures", lambda data: data[:40]), "not a whole WebP"),
    "not a picture": (edited("pictures", lambda _: b"<svg/>"), "not a whole WebP"),
    "a vast picture": (edited("pictures", lambda _: picture((2000, 600))), "over 512 pixels"),
    "a heavy picture": (edited("pictures", lambda _: bytes(2_000_001)), "limit of 2 MB"),
    "a bomb": (edited("journal", lambda _: bytes(70_000_000)), "would unpack to 70 MB"),
    "bzip2": (lambda data: zipped(parts_of(data), zipfile.ZIP_BZIP2), "unusual method"),
}


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_file_is_refused_with_its_cause_and_leaves_nothing(played, unpack, tmp_path, name):
    spoil, cause = WRONG[name]
    with pytest.raises(Refusal, match=cause):
        unpack(spoil(played.file))
    assert rows_in(tmp_path) == [0, 0, 0]


def test_any_damage_is_refused_or_harmless(played, unpack, tmp_path):
    parts = parts_of(played.file)
    entries = [json.loads(line) for line in parts["journal.jsonl"].splitlines()]
    whole = [json.loads(parts["table.json"]), *entries]

    def with_flaw(flaw):
        contents, *lines = map(json.dumps, spoiled(whole, flaw))
        return zipped(parts | {"table.json": contents, "journal.jsonl": "\n".join(lines)})

    @tries(120)
    @given(flaws(whole) | st.integers(0, 10**6))
    def bring_in(damage):
        before = rows_in(tmp_path)
        data = scuffed(played.file, damage) if isinstance(damage, int) else with_flaw(damage)
        try:
            table_id = unpack(data)
        except Refusal:
            assert rows_in(tmp_path) == before
        else:
            assert len(unpack.store.entries(table_id, 1, 99)) == unpack.store.load(table_id).seq

    bring_in()


def test_an_import_that_was_killed_is_never_seen_and_is_cleared_away(
    played, unpack, tmp_path, monkeypatch
):
    with monkeypatch.context() as killed, pytest.raises(Refusal):
        killed.setattr(deletion, "delete_rows", lambda *_: None)
        unpack(WRONG["half a picture"][0](played.file))
    [left] = unpack.store.listed(deleted=True)
    assert unpack.store.listed() == deletion.deleted_tables(unpack.store) == []
    assert not deletion.undelete(unpack.store, left.id)
    monkeypatch.setattr(deletion, "ABANDONED_SECONDS", 0)
    unpack(played.file)
    assert rows_in(tmp_path) == [1, played.gm.seq, 1]


def test_the_route_names_the_cause(played):
    answer = api(played.server, "tables/import", played.server.host_key, data=played.file[:-30])
    assert (answer.status_code, "cut short" in answer.json()["error"]) == (400, True)
