"""No player can be mistaken for another, or for the GM."""
# ruff: noqa: RUF001

import pytest

from hexfall.scenarios import scenario_reader
from hexfall.table import names
from hexfall.table.seats import with_every_seat_taken
from hexfall_rules.engine.events import Refusal
from tests.server.client import api, key_from

TAKEN = ["Ann", "Mary Jo", "Zoë", "Ian", "Вера"]


@pytest.mark.parametrize(
    "name",
    [
        *("ann", "ANN", " Ann\t", "A nn", "Mary\u00a0 Jo", "Zoe\u0308", "lan", "ВЕРА", "Bepa"),
        *("An\u200bn", "Ann\u3164", "Ann\ufe0f", "\uff21nn", "\u0410nn", "\u0391\u039d\u039d"),
    ],
    ids=ascii,
)
def test_a_name_that_looks_like_anothers_is_refused(name):
    with pytest.raises(Refusal, match="already called"):
        names.accepted(name, TAKEN)


@pytest.mark.parametrize(
    "name", ["GM", "gm", "the  GM", "[G.M.]", "G\u041c", "\uff27\uff2d", "spectators"], ids=ascii
)
def test_no_player_is_called_the_gm(name):
    with pytest.raises(Refusal, match="cannot be called"):
        names.accepted(name, ())


def test_a_name_must_be_visible_and_cannot_be_reversed():
    with pytest.raises(Refusal, match="visible"):
        names.accepted("\u200b\u2800", ())
    assert names.accepted("\u202eMG", ()) == "MG"


@pytest.mark.parametrize(
    "name", ["Anna", "Ann B", "Zoe", "Lan", "Gemma", "Иван", "李", "?", "👩\u200d🚀"], ids=ascii
)
def test_other_names_are_kept_as_typed(name):
    assert names.accepted(name, TAKEN) == name


def test_a_name_is_free_again_once_its_player_has_left(server, table):
    refused = api(server, "join", table.invitation, {"name": "ANN"})
    assert refused.status_code == 400
    assert 'already called "Ann"' in refused.json()["error"]
    api(server, "remove-player", table.keys["gm"], {"seat": "ann"})
    invitation = key_from(api(server, "invitation", table.keys["gm"]))
    key_from(api(server, "join", invitation, {"name": "ANN"}))


def test_a_table_that_is_made_with_its_seats_has_distinct_names():
    owners = ["Ann", "ann", "Ann-2", "GM"]
    tokens = [{"id": f"hero{n}", "at": [n, 0], "owner": each} for n, each in enumerate(owners)]
    table = with_every_seat_taken(scenario_reader.scenario_from({"tokens": tokens}).table)
    assert [seat.name for seat in table.seats.values()] == ["Ann", "ann-3", "Ann-2", "GM-2"]
