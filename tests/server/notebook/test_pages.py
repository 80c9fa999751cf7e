"""The notebook: who may read what, editing at once, pins, and where pages must travel."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from PIL import Image

from hexfall.notebook.pages import Page, WholePage
from hexfall.store import backups, notebooks
from hexfall.store.store import Store
from hexfall.table.change_map import blank_table
from hexfall_rules.engine.events import Refusal
from tests.server.client import YARD, api, key_from
from tests.server.notebook.journal_client import Journal, journals


def test_a_seat_is_sent_nothing_of_a_page_that_it_may_not_read(table):
    gm, ann, ben = journals(table, "gm", "ann", "ben")
    seq, picture = table.gm.seq, gm.upload((3000, 1500))
    page = gm.add("Traitor", f"The mayor! ![](picture:{picture})", "Plots/Town")
    gm.do("pin", id=page, pin={"map": "map-1", "at": [1, 1]})
    missing = ben.get("page", id="f" * 32)

    def knows_nothing(seat):
        assert seat.titles() == seat.titles(search="mayor") == seat.pins() == []
        assert seat.get("overview").json()["handout"] is None
        answer = seat.get("page", id=page)
        assert (answer.status_code, answer.text) == (404, missing.text)
        assert seat.get("picture", id=picture).status_code == 404
        assert seat.post("save", id=page, title="x", text="", revision=1).text == missing.text

    knows_nothing(ann)
    gm.do("share", id=page, sharing="chosen", readers=["ann"], show=True)
    knows_nothing(ben)
    assert (len(table.ann.received("notebook")), table.ben.received("notebook")) == (1, [])
    assert (
        ann.titles(search="MAYOR town") == ann.pins() == gm.titles(**{"as": "ann"}) == ["Traitor"]
    )
    assert gm.titles(**{"as": "ben"}) == []
    assert ann.get("overview").json()["handout"]["page"] == page
    assert Image.open(io.BytesIO(ann.get("picture", id=picture).content)).size == (2048, 1024)
    read = ann.get("page", id=page).json()
    assert (read["pin"], read["readers"], read["may_edit"]) == (None, [], False)
    assert ann.post("save", id=page, title="x", text="", revision=1).status_code == 403

    ben.add("Mine", f"![](picture:{picture})")
    assert ben.get("picture", id=picture).status_code == 404
    assert table.gm.seq == seq, "pages are no part of the table's state"

    api(table.server, "remove-player", table.keys["gm"], {"seat": "ann"})
    joined = api(table.server, "join", invitation(table), {"name": "Cy", "seat": "ann"})
    assert Journal(table.server, key_from(joined)).titles() == ["Mine"]


def invitation(table):
    return key_from(api(table.server, "invitation", table.keys["gm"]))


def test_of_saves_from_one_revision_one_wins_and_the_others_are_given_it_to_merge(table):
    seats = journals(table, "gm", "ann", "ben")
    page = seats[1].add("Notes", "First")

    def save(number):
        return seats[number % 3].do("save", id=page, title="Notes", text=f"{number}", revision=1)

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(save, range(6)))
    [winner] = [answer["page"] for answer in answers if answer["is_saved"]]
    assert {(each["page"]["text"], each["page"]["revision"]) for each in answers} == {
        (winner["text"], 2)
    }


def test_a_write_by_another_worker_in_between_is_not_overwritten(tmp_path):
    store = Store(tmp_path)
    table_id, page = store.create(blank_table("hero5")), Page(id="a" * 32)
    one, other = (notebooks.Notebook(store.engine, table_id) for _ in range(2))
    rivals = iter(["B", None, "C", None])

    def append(old):
        if rival := next(rivals):
            other.change(page.id, lambda now: WholePage(page, (now.text if now else "") + rival))
        return WholePage(page, (old.text if old else "") + "a")

    one.change(page.id, append)
    assert one.change(page.id, append)[1].text == "BaCa"
    store.close()


def test_the_limits_refuse_more_but_let_a_page_shrink(tmp_path, monkeypatch):
    monkeypatch.setattr(notebooks, "MAX_PAGES", 10)
    monkeypatch.setattr(notebooks, "MAX_TEXT_BYTES", 100)
    store = Store(tmp_path)
    notebook = notebooks.Notebook(store.engine, store.create(blank_table("hero5")))

    def write(digit, text, seat=None):
        page = Page(id=digit * 32, author=seat and (seat, 0))
        notebook.change(page.id, lambda _: WholePage(page, text), seat)

    write("1", "", "ann")
    with pytest.raises(Refusal, match="A player can add at most 1 pages"):
        write("2", "", "ann")
    write("1", "x" * 10, "ann")
    with pytest.raises(Refusal, match="A player can add at most"):
        write("1", "x" * 11, "ann")
    write("1", "", "ann")
    write("2", "x" * 100)
    with pytest.raises(Refusal, match="A journal keeps at most"):
        write("1", "x")
    write("2", "x")
    store.close()


def test_erasing_a_page_sweeps_only_old_pictures_that_nothing_uses(tmp_path, monkeypatch):
    store = Store(tmp_path)
    notebook = notebooks.Notebook(store.engine, store.create(blank_table("hero5")))
    in_page, in_scene, _ = (notebook.add_picture(b"picture", None) for _ in range(3))
    notebook.change("a" * 32, lambda _: WholePage(Page(id="a" * 32, pictures=(in_page,)), ""))
    notebook.erase(Page(id="b" * 32), [in_scene])
    assert len(notebook.picture_ids()) == 3
    monkeypatch.setattr(notebooks, "UNUSED_PICTURE_SECONDS", -1)
    notebook.erase(Page(id="b" * 32), [in_scene])
    assert set(notebook.picture_ids()) == {in_page, in_scene}
    store.close()


def test_deleting_bringing_back_erasing_folders_and_search(table):
    gm, ann, ben = journals(table, "gm", "ann", "ben")
    picture = ann.upload()
    page = ann.add(
        " Café\n clues ", f"{'so ' * 40}Señor **Núñez** lied. ![](picture:{picture})", "A / B/"
    )
    gm.add("Other", "100% true\0", "AB")
    [hit] = ben.get("pages", search="nunez CAFE").json()
    assert (hit["title"], hit["folder"]) == ("Café clues", "A/B")
    assert hit["excerpt"] == "…so so so Señor Núñez lied."
    assert gm.titles(search="%") == ["Other"]
    gm.do("rename-folder", folder="A", to="Z/Y")
    assert sorted(each["folder"] for each in gm.get("pages").json()) == ["AB", "Z/Y/B"]
    assert "5 deep" in gm.post("rename-folder", folder="Z", to="1/2/3/4").text
    assert "100000" in gm.post("save", id=page, title="", text="x" * 100_001).text.replace(",", "")

    assert ben.post("delete", id=page).status_code == 403
    assert "Only a deleted page" in gm.post("erase", id=page).text
    ann.do("delete", id=page)
    assert (ben.titles(), ben.get("picture", id=picture).status_code) == ([], 404)
    assert "Núñez" in ann.do("delete", id=page, is_deleted=False)["text"]
    assert ben.get("picture", id=picture).ok
    gm.do("delete", id=page)
    gm.do("erase", id=page)
    assert (gm.titles(), gm.get("picture", id=picture).status_code) == (["Other"], 404)


def test_a_pin_is_sent_only_once_its_place_is_explored(table):
    gm, ann = journals(table, "gm", "ann")
    prepared = table.gm.do("add_map")["id"]
    for title, map_id, at in (
        ("Near", "map-1", [1, 0]),
        ("Far", "map-1", [12, 0]),
        ("Next", prepared, [0, 0]),
    ):
        gm.do("pin", id=gm.add(title, sharing="everyone"), pin={"map": map_id, "at": at})
    assert (ann.pins(map=prepared), gm.pins(map=prepared)) == (["Far", "Near"], ["Next"])
    table.gm.do("fog", mode="brush")
    table.gm.do("reveal", points=[[1, 0]], radius=2)
    assert (ann.pins(), ann.get("overview").json()["may_find_pins"]) == (["Near"], True)


def test_a_pin_on_another_storey_stays_under_fog(sit):
    hexes = [[q, r] for q in range(-12, 13) for r in range(-12, 13)]
    floors = [
        {"id": name, "hexes": hexes, "elevation": up, "def": 5, "body": 5}
        for name, up in (("upstairs", 2), ("roof", 4))
    ]
    ace = YARD["tokens"][0] | {"altitude": 2}
    table = sit({"title": "House", "map": {"radius": 24, "floors": floors}, "tokens": [ace]})
    gm, ann = journals(table, "gm", "ann")
    for title, height in (("Below", 0), ("Here", 2)):
        pin = {"map": "map-1", "at": [1, 0], "height": height}
        gm.do("pin", id=gm.add(title, sharing="everyone"), pin=pin)
    table.gm.do("fog", mode="sight")
    assert ann.pins() == ["Here"]


def test_pages_and_scenes_survive_a_kill_and_go_into_exports_copies_and_backups(
    doomed, connect, tmp_path
):
    server, [gm] = doomed.server, journals(doomed, "gm")
    picture, backdrop = gm.upload(), gm.upload()
    text = f"Dear Ann ![](picture:{picture})"
    url, folder = (store := Store(server.data)).engine.url, tmp_path / "backups"
    store.close()
    scene = doomed.gm.do("add_scene", title="The inn", picture=backdrop)["id"]
    assert journals(doomed, "ann")[0].get("picture", id=backdrop).status_code == 404
    assert "inn" not in str(doomed.ann.heard) and backdrop not in str(doomed.ann.heard)
    doomed.gm.do("change_map", to=scene)
    backups.take_daily_backup(url, folder, date(2030, 1, 1))
    page = gm.add("Letter", text, "Post", sharing="chosen", readers=["ann"])
    backups.take_daily_backup(url, folder, date(2030, 1, 2))
    assert b"Dear Ann" in (folder / "hexfall.2030-01-02.backup").read_bytes()
    doomed.crash()

    exported = api(server, "export", gm.key, method="GET").content
    imported = api(server, "tables/import", server.host_key, data=exported)
    copied = api(server, "copy", gm.key, {"ruleset": "hero6"})
    for key in (gm.key, key_from(imported), key_from(copied)):
        there, as_ann = Journal(server, key), {"as": "ann"}
        assert there.get("page", id=page, **as_ann).json()["text"] == text
        assert there.titles(**{"as": "ben"}) == []
        assert all(there.get("picture", id=each, **as_ann).ok for each in (picture, backdrop))
        assert connect(server, key, auth=as_ann).state["scenes"] == {scene: {"picture": backdrop}}

    cut = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(exported)) as old, zipfile.ZipFile(cut, "w") as new:
        for name in old.namelist():
            new.writestr(name, b"" if name.endswith("pages.jsonl") else old.read(name))
    refused = api(server, "tables/import", server.host_key, data=cut.getvalue())
    assert "should have 1 pages" in refused.text
    for step in ("delete", "erase"):
        assert api(server, f"tables/{copied.json()['table']}/{step}", server.host_key).ok
