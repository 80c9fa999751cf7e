"""Characters and tables that go from one edition to the other."""

import json

import pytest
from msgspec.structs import replace

from hexfall.importers.characters import read_character
from hexfall.store.table_ids import MAX_RELATED_TABLES
from hexfall.table.conversion import converted_table
from hexfall.table.state import RosterEntry
from hexfall.upgrades.format_3_sheets import upgrade_sheet
from tests.importers.hdc_files import SIXTH, adder, document, mod, power
from tests.importers.map_files import quarters, saved
from tests.rules.tables import Table, plain
from tests.server.client import YARD, api, key_from

SIXTH_YARD = YARD | {"ruleset": "hero6"}
BULWARK = document(
    power("FLIGHT", 25),
    power(
        "FORCEWALL",
        8,
        basecost=3,
        name="Slab",
        pdlevels=4,
        edlevels=6,
        bodylevels=20,
        lengthlevels=7,
    ),
    power("ENERGYBLAST", 6, mod("AOE", levels=7, optionid="RADIUS"), name="Quake"),
    power("DAMAGENEGATION", 0, adder("PHYSICAL", levels=3, lvlcost=5, lvlval=1), name="Brace"),
    stats={"ocv": 4, "running": 1},
    template=SIXTH,
    name="Bulwark",
).encode("utf-16")
COMET = document(
    power("FLIGHT", 12),
    power("FORCEFIELD", 20, name="Glow", pdlevels=10, edlevels=10),
    power("TRANSFER", 2, name="Leech", input="STR"),
    power("GROWTH", 6, name="Tower"),
    stats={"dex": 13},
    name="Comet",
).encode("utf-16")


def bring(table, data, key="gm", **query):
    return api(table.server, "characters", table.keys.get(key, key), data=data, params=query)


def sheet_of(browser, character):
    return browser.do("character", target=character)["token"]["sheet"]


def powers_of(sheet):
    return {each["id"]: each for each in sheet["powers"]}


def copy_of(table, connect):
    key = key_from(api(table.server, "copy", table.keys["gm"], {"ruleset": "hero6"}))
    return key, connect(table.server, key)


def test_a_file_needs_no_conversion_at_a_table_of_its_edition(sit):
    table = sit(SIXTH_YARD)
    report = bring(table, BULWARK, ask=1).json()
    sheet = sheet_of(table.gm, report["id"])
    assert (sheet["ocv"], sheet["running"], sheet["flight"]) == (7, 13, 25)
    assert powers_of(sheet)["quake"]["modifiers"]["area"]["radius"] == 7
    assert (report["notes"], report["as_text"]) == ([], [])


@pytest.mark.parametrize(
    ("scenario", "data", "game", "change"),
    [(YARD, BULWARK, "6th", 'Flight 13"'), (SIXTH_YARD, COMET, "5th", "Flight 24m")],
    ids=["to 5th", "to 6th"],
)
def test_asking_says_what_would_change_and_imports_nothing(sit, scenario, data, game, change):
    table = sit(scenario)
    before, offer = table.gm.seq, bring(table, data, "ann", ask=1)
    assert (offer.status_code, table.gm.seq) == (200, before)
    assert game in offer.json()["game"]
    assert change in offer.json()["changes"][0]
    assert set(offer.json()["changes"]) < set(bring(table, data, "ann").json()["notes"])


def test_a_5th_edition_file_becomes_a_6th_edition_character(sit):
    table = sit(SIXTH_YARD)
    report = bring(table, COMET).json()
    sheet = sheet_of(table.gm, report["id"])
    powers = powers_of(sheet)
    assert (sheet["ocv"], sheet["omcv"], sheet["spd"], sheet["running"]) == (8, 3, 3, 12)
    assert (powers["glow"]["kind"], powers["leech"]["kind"]) == ("armor", "drain")
    assert powers["leech"]["ranged"] is False
    assert powers["tower"]["levels"] == 2
    assert '\\"' not in json.dumps([report, sheet])


def test_an_exported_character_is_converted_too_but_not_for_another_game(sit):
    fifth, sixth = sit(YARD), sit(SIXTH_YARD)
    exported = api(fifth.server, "character", fifth.keys["gm"], method="GET", params={"id": "ace"})
    assert "OCV 9" in " ".join(bring(sixth, exported.content, ask=1).json()["changes"])
    other = json.dumps({"hexfall_character": 2, "ruleset": "openhero", "sheet": {}})
    assert "another game" in bring(sixth, other, ask=1).json()["error"]


def test_a_table_is_made_for_a_character(table, connect):
    key = key_from(api(table.server, "tables/for-character", table.keys["gm"], data=BULWARK))
    state = connect(table.server, key).state
    assert (state["ruleset"], state["title"]) == ("hero6", "Bulwark's table")
    assert [token["sheet"]["flight"] for token in state["tokens"].values()] == [25]


def test_a_gms_link_adds_only_a_few_tables_even_through_the_links_that_it_gets(sit):
    table, other = sit(YARD), sit(YARD)

    def for_character(key):
        return api(table.server, "tables/for-character", key, data=BULWARK)

    def copy(key):
        return api(table.server, "copy", key, {"ruleset": "hero6"})

    made = copy(table.keys["gm"])
    for _ in range(MAX_RELATED_TABLES - 2):
        made = for_character(key_from(made))
    for refused in (for_character(key_from(made)), copy(table.keys["gm"])):
        assert "Ask the host to delete one" in refused.json()["error"]
    assert copy(other.keys["gm"]).ok
    assert for_character(table.server.host_key).ok
    api(table.server, f"tables/{made.json()['table']}/delete", table.server.host_key)
    assert copy(table.keys["gm"]).ok


def test_a_copy_has_the_maps_roster_seats_and_pictures(table, connect):
    gm, server = table.gm, table.server
    portrait = api(server, "portraits", table.keys["gm"], data=saved(quarters(), "PNG")).json()[
        "id"
    ]
    gm.do("save_character", target="ace", token={"portrait": portrait})
    street = gm.do("add_map", from_="street")["id"]
    gm.do("set", target="bolt", now={"stun": 7, "conditions": ["prone"]})
    gm.do("set", target="brute", hidden=True)
    gm.do("options", options={"dodge_bonus": 4})
    gm.do("start_combat")
    before = gm.view()

    key, copy = copy_of(table, connect)
    state = copy.state
    assert gm.view() == before
    assert (state["ruleset"], state["title"], state["clock"]) == (
        "hero6",
        "The yard (6th Edition)",
        None,
    )
    assert state["map"] == before["state"]["map"]
    assert [seat["name"] for seat in state["seats"].values()] == ["Ann", "Ben"]
    assert state["options"]["dodge_bonus"] == 4
    assert (copy.token("bolt")["stun"], copy.token("bolt")["conditions"]) == (7, ["prone"])
    assert (copy.token("ace")["ocv"], copy.token("ace")["sheet"]["running"]) == (9, 12)

    ann = connect(server, key_from(api(server, "seat-link", key, {"seat": "ann"})))
    assert set(ann.state["tokens"]) == {"ace", "bolt"}
    ann.do("save_character", target="ace", token={"sheet": sheet_of(ann, "ace") | {"ocv": 11}})
    assert copy.token("ace")["ocv"] == 11
    copy.do("change_map", to=street)
    assert copy.token("slagheap")["sheet"]["edition"] == 6

    api(server, f"tables/{table.id}/delete", server.host_key)
    assert api(server, f"../pictures/{portrait}", key, method="GET").ok
    assert "already plays" in api(server, "copy", key, {"ruleset": "hero6"}).json()["error"]


def test_a_copy_keeps_the_orders_of_the_gms_tokens_but_no_hand_over(table, connect):
    table.gm.do("autopilot", targets=["brute"], on=True, temperament="careful", target="ace")
    table.ann.do("autopilot", targets=["ace"], on=True)
    _, gm = copy_of(table, connect)
    assert gm.state["autopilot"]["orders"] == [
        {"token": "brute", "on": True, "temperament": "careful", "target": "ace"}
    ]


def test_a_converted_character_is_restored_by_its_file_in_a_copy(sit, connect):
    fifth, sixth = sit(YARD), sit(SIXTH_YARD)
    true_sheet = sheet_of(sixth.gm, bring(sixth, BULWARK).json()["id"])
    character = bring(fifth, BULWARK).json()["id"]
    edited = sheet_of(fifth.gm, character) | {"pre": 25}
    fifth.gm.do("save_character", target=character, token={"sheet": edited})

    key, copy = copy_of(fifth, connect)
    assert sheet_of(copy, character)["flight"] == 26  # 25m was rounded up to 13 hexes
    assert bring(fifth, BULWARK, key, over=character, ask=1).json()["kept"] == ["PRE"]
    restored = sheet_of(copy, character)
    assert restored["pre"] == 25
    for part in ("flight", "running", "powers", "talents"):
        assert restored[part] == true_sheet[part]


def test_a_character_that_0_2_0_converted_is_restored_by_its_file():
    """That version kept no original, fixed each END, and wrote powers with no rule as text."""
    stored = {
        "ocv": 7, "dcv": 3, "omcv": 3, "dmcv": 3, "running": 7, "flight": 13, "notes": "Owes Ann",
        "force_walls": [{"id": "slab", "name": "Slab", "def": 6, "end": 5}],
        "attacks": [
            {"id": "quake", "name": "Quake", "dice": "6d6", "area": {"radius": 4}, "end": 4},
            {"id": "bat", "name": "Bat", "dice": "2d6"},
        ],
        "talents": [{"name": "Brace", "text": "Damage Negation"}],
    }  # fmt: skip
    table, file = Table({"tokens": []}, lambda _: 0, "hero5"), read_character(BULWARK).sheet_to_save
    token = {"name": "Bulwark", "sheet": upgrade_sheet(stored)}
    roster = {"bulwark": RosterEntry(token, revision=4)}
    table.state = converted_table(replace(table.state, roster=roster), "hero6")
    save = {"do": "save_character", "target": "bulwark", "token": token | {"sheet": file}}
    assert set(table.send(None, save | {"from_file": True})["kept"]) == {
        "Background and notes",
        'Power "Bat"',
    }

    restored = plain(table.state.roster["bulwark"].token["sheet"])
    assert [each for each in restored["powers"] if each["id"] != "bat"] == file["powers"]
    assert (restored["flight"], restored["talents"]) == (25, file["talents"])
    assert "Owes Ann" in restored["notes"]


def test_a_copy_keeps_what_was_explored_drops_force_walls_and_exports(table, connect):
    server, gm = table.server, table.gm
    sheet = sheet_of(gm, "ace")
    wall = {"id": "screen", "kind": "force_wall", "def": 5}
    gm.do("save_character", target="ace", token={"sheet": sheet | {"powers": [wall]}})
    gm.do("fog", mode="sight")
    gm.do("place", target="ace", to=[9, 0])
    gm.do("place", target="ace", to=[0, 0])
    known = table.ann.state["map"]
    gm.do("power", by="ace", with_="screen", from_=[2, -1], to=[2, 1])

    key, copy = copy_of(table, connect)
    ann = connect(server, key_from(api(server, "seat-link", key, {"seat": "ann"})))
    assert ann.state["map"] == known
    ann.do("power", by="ace", with_="screen", from_=[2, -1], to=[2, 1])
    for route, back in (("export", "tables/import"), ("scenario", "tables/from-file")):
        exported = api(server, route, key, method="GET").content
        again = connect(server, key_from(api(server, back, server.host_key, data=exported)))
        assert again.state["ruleset"] == "hero6"
        assert again.token("ace")["sheet"] == copy.token("ace")["sheet"]
    exported = api(server, "character", key, method="GET", params={"id": "ace"}).content
    assert sheet_of(copy, bring(table, exported, key, ask=1).json()["id"])["running"] == 12
