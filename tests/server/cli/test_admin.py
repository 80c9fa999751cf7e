"""The host deletes tables, brings them back and recovers links, while the server runs."""

import json

import pytest
from click.testing import CliRunner

from hexfall.cli import main
from tests.server.client import TIMEOUT_SECONDS, YARD, Refused, api, key_from, opens
from tests.server.files.test_table_files import picture, rows_in


def run(server, *arguments, **options):
    """In this process, which is another than the server's."""
    given = [*arguments, "--data", str(server.data)]
    return CliRunner().invoke(main, given, catch_exceptions=False, **options)


def listed(server, which):
    return [
        each["id"] for each in api(server, "tables", server.host_key, method="GET").json()[which]
    ]


@pytest.fixture(params=["page", "command line"])
def keep(request, server):
    """Says whether it was done."""
    if request.param == "page":
        return lambda verb, table: api(server, f"tables/{table.id}/{verb}", server.host_key).ok
    return lambda verb, table: run(server, verb, table.id, input="y\n").exit_code == 0


def test_a_deleted_table_shuts_everybody_out_until_it_is_back(server, table, sit, keep):
    other = sit(YARD)
    table.ann.do("move", by="ace", to=[1, 0])
    before = table.ann.view()
    assert keep("delete", table)
    assert table.ann.shown_out.wait(TIMEOUT_SECONDS) and table.gm.shown_out.wait(TIMEOUT_SECONDS)
    assert {opens(server, key).status_code for key in (table.invitation, *table.keys.values())} == {
        401
    }
    with pytest.raises(Refused):
        table.open("gm")
    assert api(server, f"tables/{table.id}/gm-link", server.host_key).status_code == 404
    assert table.id in set(listed(server, "deleted")) - set(listed(server, "tables"))
    assert not keep("delete", table)
    other.ann.do("chat", text="Undisturbed")

    assert keep("undelete", table)
    assert table.open("ann").view() == before
    assert table.id in set(listed(server, "tables")) - set(listed(server, "deleted"))


def test_only_a_deleted_table_can_be_erased_and_nothing_of_it_stays(server, sit, keep):
    before, table = rows_in(server.data), sit(YARD)
    api(server, "portraits", table.keys["gm"], data=picture())
    for _ in range(120):
        table.gm.do("chat", text="More than one transaction's worth")
    assert not keep("erase", table)
    assert keep("delete", table) and keep("erase", table)
    assert rows_in(server.data) == before
    assert not keep("undelete", table)


def test_erasing_asks_first(server, table):
    run(server, "delete", table.id)
    assert run(server, "erase", table.id, input="\n").exit_code == 1
    assert table.id in [
        each["id"] for each in json.loads(run(server, "tables", "--deleted", "--json").stdout)
    ]


def test_a_lost_gm_link_is_recovered_by_the_tables_title(server, sit, connect):
    table = sit(YARD | {"title": "Lost \x1b[2J and found"})
    assert f"{table.id}  " in (lines := run(server, "tables").stdout) and "\x1b" not in lines
    link = run(server, "gm-link", " lost \x1b[2J AND found", "--address", f"{server.url}/").stdout
    address, key = link.strip().split("#")
    assert address == f"{server.url}/join"
    assert connect(server, key).view() == table.gm.view()

    renewed = run(server, "gm-link", table.id, "--renew").stdout.strip().split("#")[1]
    assert table.gm.shown_out.wait(TIMEOUT_SECONDS)
    assert [opens(server, each).ok for each in (key, renewed, table.keys["ann"])] == [
        False,
        True,
        True,
    ]


def test_a_table_that_is_not_named_plainly_is_left_alone(server, table, sit, tmp_path):
    sit(YARD)
    assert 'tables are called "The yard", so give an id' in run(server, "delete", "The yard").stderr
    assert 'There is no table "yrad"' in run(server, "delete", "yrad").stderr
    assert opens(server, table.keys["gm"]).ok
    mistyped = CliRunner().invoke(main, ["tables", "--data", str(tmp_path / "dta")])
    assert "Give the server's --data" in mistyped.stderr and not (tmp_path / "dta").exists()


def test_renewing_the_hosts_link_stops_every_earlier_one_and_no_seat(doomed):
    server = doomed.server
    earlier = [server.host_key, key_from(api(server, "host-key", server.host_key))]
    earlier.append(run(server, "host-link").stdout.strip().split("/#")[1])
    assert all(opens(server, key).json()["type"] == "host" for key in earlier)
    new = run(server, "host-link", "--renew").stdout.strip().split("/#")[1]
    assert {opens(server, key).status_code for key in earlier} == {401}
    assert opens(server, new).ok and opens(server, doomed.keys["gm"]).ok


@pytest.mark.parametrize("ruleset", ["hero5", "openhero"])
def test_a_table_can_start_from_a_blank_map(server, connect, ruleset):
    key = key_from(api(server, "tables", server.host_key, {"ruleset": ruleset, "title": "Ours"}))
    state = connect(server, key).state
    assert (state["title"], state["ruleset"], state["tokens"], state["map"]["walls"]) == (
        "Ours",
        ruleset,
        {},
        {},
    )
