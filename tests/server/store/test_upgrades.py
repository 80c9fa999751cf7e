"""What version 0.2.0 stored opens whole. That version wrote everything in `formats/0.2.0/`.

Its table has imported characters, a Drain, a Flash, a force field, roster edits, a save point, a
rewind, other maps and a prompt waiting. `saw.json` is what its GM saw, then and after each undo.
"""

import io
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
import sqlalchemy as sa

from hexfall.importers.characters import read_character
from hexfall.scenarios.scenario_reader import read_scenario, scenario_from
from hexfall.store import backups, database
from hexfall.store.database import FILE_NAME
from hexfall.store.import_table import import_archive
from hexfall.store.restore_backup import restore
from hexfall.store.schema import journal, keys, pictures, tables
from hexfall.store.store import Store
from hexfall.upgrades import format_3
from hexfall.upgrades.format_3 import ToFormat3
from hexfall.upgrades.format_3_sheets import upgrade_sheet
from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.short_forms import SHORT_LISTS, read_sheet, without_short_forms
from tests.server.client import api, key_from
from tests.server.table.test_replay import frames, on_the_map
from tests.server_process import Server

OLD = Path(__file__).with_name("formats") / "0.2.0"
SAW = json.loads((OLD / "saw.json").read_bytes())


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(OLD / "table.sqlite3", tmp_path / "data" / FILE_NAME)
    return tmp_path / "data"


@pytest.fixture
def gm_of(connect):
    def gm_of(server, table_id):
        key = key_from(api(server, f"tables/{table_id}/gm-link", server.host_key, {}))
        return connect(server, key), key

    return gm_of


@pytest.fixture
def imported(server, gm_of):
    """The GM's browser and key, at a new import of the exported table."""
    made = api(server, "tables/import", server.host_key, data=(OLD / "table.hexfall").read_bytes())
    assert made.status_code == 201, made.text
    return gm_of(server, made.json()["table"])


def sql(file, statement, *values):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def loaded(folder, table_id=SAW["id"]):
    with closing(Store(folder)) as store:
        return store.load(table_id)


def assert_shows(gm, expected):
    tokens = gm.state["tokens"]
    shown = {
        key: {field: token[field] for field in expected.get(key, ())}
        | {"conditions": sorted(token["conditions"])}
        for key, token in tokens.items()
    }
    assert list(shown.items()) == list(expected.items())


def assert_whole(server, gm, key):
    assert (gm.lines, gm.state["waiting"]["text"]) == (SAW["lines"], SAW["waiting"])
    assert_shows(gm, SAW["tokens"])
    shown = frames(api(server, "replay?since=0", key, method="GET").json())
    assert len(shown) > 5
    assert shown[-1] == on_the_map(gm.state)

    gm.do("abort", by="bolt", with_="dodge", prompts=False)
    assert "dodging" in gm.token("bolt")["conditions"]
    for expected in SAW["undone"]:
        gm.do("undo")
        assert_shows(gm, expected)
    assert not gm.state["can_undo"]
    for _ in SAW["undone"][1:]:
        gm.do("redo")
    assert_shows(gm, SAW["undone"][0])


def test_a_database_opens_plays_on_replays_and_undoes_to_its_start(folder, gm_of):
    with Server(folder.parent) as server:
        assert_whole(server, *gm_of(server, SAW["id"]))


def test_an_exported_table_does_too(server, imported):
    assert_whole(server, *imported)


def test_its_roster_save_point_and_other_maps_work(imported):
    gm, _ = imported
    gm.do("go_on", by="bolt", prompts=False)
    gm.do("rewind", seq=SAW["save_point"])
    assert_shows(gm, SAW["saved"])

    def lance_and_presence():
        sheet = gm.do("character", target=SAW["leech"])["token"]["sheet"]
        return next(each for each in sheet["powers"] if each["id"] == "lance"), sheet["pre"]

    lance, presence = lance_and_presence()
    assert (lance["dice"], lance["modifiers"], presence) == ("9d6", {"armor_piercing": True}, 25)
    gm.do("undo_edit", seq=SAW["edit"])
    assert lance_and_presence() == (lance | {"dice": "8d6"}, 10)

    gm.do("end_combat")
    gm.do("pass_time", span="1_minute")
    assert gm.token("brute")["dcv"] == 5  # DEX 14 again

    attic, seq = SAW["discarded"]
    assert attic in gm.state["discarded_maps"]
    gm.do("restore_map", seq=seq)
    gm.do("undo", map=SAW["cellar"])
    gm.do("change_map", to=SAW["cellar"])
    assert set(gm.state["tokens"]) == {"rat", "ace", "bolt"}
    gm.do("change_map", to=attic)
    gm.do("power", by="bat", with_="hide", on=True)


def test_sheets_and_effects_have_their_new_shape(folder):
    table = loaded(folder)
    tokens = table.fight.tokens
    assert (tokens["brute"].sheet.dex, tokens["brute"].stats.dex) == (14, 8)
    assert tokens["brute"].effect("flash").segments == 8
    assert (tokens[SAW["leech"]].sheet.edition, tokens[SAW["sixer"]].sheet.edition) == (5, 6)
    assert tokens["bolt"].support == "flight"
    assert list(table.aliases) == ["nightjar"]
    for key in ("leech", "sixer", "shade"):
        written = table.roster[SAW[key]].token["sheet"]
        assert written.keys().isdisjoint(SHORT_LISTS)
        assert read_sheet(written).powers == tokens[SAW[key]].sheet.powers
    assert tokens[SAW["shade"]].sheet.power("fade").end == 0


def test_a_renamed_object_gets_an_alias_and_a_plain_wall_does_not():
    step = ToFormat3()
    for kind, key, old in [("objects", "bomb_2", "bomb"), ("walls", "wall-123456", "brick wall")]:
        change = {"path": ["fight", "board", kind, key, "name"], "old": old, "new": "crate"}
        step.survey({"seq": 1, "changes": [change]})
    latest = step.latest({"seats": {}, "fight": {"tokens": {}}, "roster": {}})
    assert list(latest["aliases"]) == ["bomb_2"]


def test_every_kind_and_modifier_is_kept():
    modifiers = {"penetrating": True, "double_knockback": True, "no_range_modifier": True}
    modifiers |= {"autofire": 3, "area": "cone", "charges": 0, "activation": 11, "str_minimum": 9}
    fields = {"dice": "2d6", "vs": "ed", "ranged": True, "adds_str": True, "weapon": True, "end": 0}
    fields |= {"name": "It", "text": "Hot", "effect": "fire", "affects": "con"}
    kinds = ("normal", "killing", "nnd", "avld", "ego", "entangle", "flash", "drain", "aid")
    old = {"attacks": [{"id": kind, "kind": kind} | fields | modifiers for kind in kinds]}
    assert upgrade_sheet(old) == without_short_forms(old)


def test_an_exported_scenario_keeps_its_drain(folder):
    exported = read_scenario((OLD / "scenario.json").read_bytes()).table.fight.tokens
    for key, stored in loaded(folder).fight.tokens.items():
        assert exported[key].sheet == stored.sheet
    assert exported["brute"].stats.dex == 8


def test_an_old_exactly_keeps_a_flash_and_a_haymaker_with_its_aborts():
    aborts = [{"do": "Defending", "by": "bob", "with": "dodge"}]
    attack = {"do": "attack", "by": "ann", "target": "bob", "aborts": aborts}
    now = {"flashed": 2, "haymaker": {"attack": attack, "lands": 14, "target_at": None}}
    scenario = scenario_from({"tokens": [{"id": "ann", "at": [0, 0], "exactly": {"now": now}}]})
    ann = scenario.table.fight.tokens["ann"]
    assert (ann.blind, ann.now.haymaker.lands_at) == (True, 14)
    assert ann.now.haymaker.attack.aborts[0].defense == "dodge"


@pytest.mark.parametrize("now", [{"adjusted": 3}, {"adjusted": {"luck": {}}}, {"spent": []}])
def test_an_old_exactly_that_is_wrong_is_refused(now):
    with pytest.raises(Refusal, match="is not right"):
        scenario_from({"tokens": [{"id": "ann", "at": [0, 0], "exactly": {"now": now}}]})


@pytest.mark.parametrize(("version", "end"), [(1, 0), (2, None)])
def test_only_an_old_exported_character_turns_invisible_for_no_end(version, end):
    file = json.loads((OLD / "character.json").read_bytes()) | {"hexfall_character": version}
    sheet = read_sheet(read_character(json.dumps(file).encode()).sheet)
    assert [each.id for each in sheet.powers] == ["Jab", "boost", "screen", "fade", "hum"]
    assert sheet.power("fade").end == end


def test_players_who_looked_alike_are_numbered(folder):
    for seq, entry in sql(folder / FILE_NAME, "SELECT seq, entry FROM journal"):
        renamed = entry.replace(b'"name":"Ben"', b'"name":"ANN"')
        sql(folder / FILE_NAME, "UPDATE journal SET entry = ? WHERE seq = ?", renamed, seq)
    assert [seat.name for seat in loaded(folder).seats.values()] == ["Ann", "ANN-2"]


def test_postgresql_is_backed_up_and_upgraded(folder, tmp_path, postgresql):
    engine = database._postgresql(postgresql, lambda _: None)
    old = sa.create_engine(backups.sqlite_url(folder / FILE_NAME))
    with engine.begin() as target, old.connect() as source:
        database._upgrade(target, "2")
        for table in (tables, journal, pictures, keys):
            backups.copy_rows(table, source, target)
    engine.dispose()
    old.dispose()
    with closing(Store(tmp_path / "worker", postgresql)) as store:
        table = store.load(SAW["id"])
        assert len(store.entries(SAW["id"], 1, table.seq)) == table.seq
    assert table == loaded(folder)
    backup = tmp_path / "worker" / "hexfall.format-2.backup"
    assert sql(backup, "SELECT * FROM alembic_version") == [("2",)]
    restore(backup, tmp_path / "restored", None)
    assert loaded(tmp_path / "restored") == table


def test_an_upgrade_that_is_killed_changes_nothing_and_is_done_again(folder):
    script = """
import os, pathlib, sys
from hexfall.store.store import Store
from hexfall.upgrades.format_3 import ToFormat3 as Step
entry = Step.entry
Step.entry = lambda self, old, *rest: os._exit(9) if old["seq"] == 5 else entry(self, old, *rest)
Store(pathlib.Path(sys.argv[1]))
"""
    assert subprocess.run([sys.executable, "-c", script, folder]).returncode == 9
    for table in ("alembic_version", "tables", "journal"):
        query = f"SELECT * FROM {table}"
        assert sql(folder / FILE_NAME, query) == sql(OLD / "table.sqlite3", query)
    assert loaded(folder).fight.tokens["brute"].sheet.dex == 14


@pytest.mark.parametrize("state", [b"{", b"[]", b'{"seq": 0}', b'{"seq": 0, "ruleset": 1}'])
def test_a_damaged_table_is_left_alone_and_does_not_stop_the_others(folder, state, caplog):
    insert = "INSERT INTO tables (id, title, created, seq, state) VALUES ('0', '', 0, 0, ?)"
    sql(folder / FILE_NAME, insert, state)
    assert loaded(folder).fight.agenda
    assert sql(folder / FILE_NAME, "SELECT state FROM tables WHERE id = '0'") == [(state,)]
    assert "Table 0 is damaged" in caplog.text


def test_damage_from_before_the_snapshot_costs_only_the_history_before_it(folder, caplog):
    with ZipFile(OLD / "table.hexfall") as file:
        state = json.loads(file.read("table.json"))["state"]
    snapshot = "UPDATE tables SET seq = ?, state = ?"
    sql(folder / FILE_NAME, snapshot, state["seq"], json.dumps(state).encode())
    sql(folder / FILE_NAME, "UPDATE journal SET entry = ? WHERE seq = 3", b"?")
    assert loaded(folder).fight.tokens["brute"].sheet.dex == 14
    with closing(Store(folder)) as store:
        assert len(store.entries(SAW["id"], 4, state["seq"])) == state["seq"] - 3
    assert "damaged entry" in caplog.text


@pytest.mark.parametrize("lines", [slice(1, None), slice(None, None, -1)], ids=["cut", "reversed"])
def test_a_damaged_old_export_is_refused(tmp_path, lines):
    with ZipFile(OLD / "table.hexfall") as old, ZipFile(stream := io.BytesIO(), "w") as file:
        file.writestr("table.json", old.read("table.json"))
        file.writestr("journal.jsonl", b"\n".join(old.read("journal.jsonl").splitlines()[lines]))
    with closing(Store(tmp_path)) as store:
        with pytest.raises(Refusal, match="damaged"):
            import_archive(store, stream)
        assert not store.listed()


def test_a_token_is_upgraded_again_only_when_it_changes(folder, monkeypatch):
    upgraded, upgrade = [], format_3.upgrade_token

    def counted(ruleset, token):
        upgraded.append(token["id"])
        return upgrade(ruleset, token)

    monkeypatch.setattr(format_3, "upgrade_token", counted)
    assert loaded(folder).seq > 25
    assert upgraded.count(SAW["sixer"]) <= 3
