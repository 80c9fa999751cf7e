"""Who may read an import's report again, and a copy's notes."""

from tests.importers.hdc_files import document, power
from tests.server.client import api
from tests.server.table.test_roster import edit

FILE = document(power("CLAIRSENTIENCE", 0, name="Spyglass", basecost=20)).encode("utf-16")


def imported(table, seat):
    return api(table.server, "characters", table.keys[seat], data=FILE).json()


def test_the_report_is_kept_through_edits_for_whoever_imported_the_file(table):
    report = imported(table, "ann")
    edit(table.ann, report["id"], talents=[], powers=[])
    for browser in (table.ann, table.gm):
        kept = browser.do("sheet", target=report["id"])["report"]
        assert kept == {key: report[key] for key in ("automated", "as_text", "notes")}
    assert "no character" in table.ben.refused("sheet", target=report["id"])


def test_a_player_is_not_shown_a_report_that_names_what_the_gm_erased(table):
    character = imported(table, "gm")["id"]
    table.gm.do("hand_over", target=character, seat="ann")
    assert "Spyglass" in str(table.ann.do("sheet", target=character)["report"])
    edit(table.gm, character, talents=[], powers=[])
    assert "Spyglass" not in str(table.ann.do("sheet", target=character))


def test_a_player_who_has_one_copy_does_not_read_its_notes(table):
    thug = table.gm.do("save_character", token={"name": "Thug", "sheet": {"notes": "A spy"}})["id"]
    table.gm.do("deploy", target=thug, at=[5, 0], count=2)
    copy = table.gm.state["roster"][thug]["tokens"][0]
    table.gm.do("set", target=copy, owner="ann")
    assert table.gm.do("sheet", target=copy)["sheet"]["notes"] == "A spy"
    assert table.ann.do("sheet", target=copy)["sheet"]["notes"] == ""
