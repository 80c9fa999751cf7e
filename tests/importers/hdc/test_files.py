"""Encodings, editions, refusals, limits, Hexfall's own files and the command line."""

import base64
import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexfall.importers.characters import MAX_BYTES, read_character
from hexfall.importers.hdc.character import RULES
from hexfall.importers.hdc.items import GROUPS
from hexfall.importers.reports import report_on
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.parsing import read
from hexfall_rules.hero.sheet import Sheet
from tests.importers.hdc_files import (
    SIXTH,
    attacks_of,
    document,
    has,
    imported,
    mod,
    power,
    said,
    skill,
    tag,
)
from tests.server_process import hexfall

BLASTER = document(power("ENERGYBLAST", 8, name="Rayo ½"), name="Señor 火")
EXPORT = {"hexfall_character": 1, "ruleset": "hero5", "name": "Ace", "sheet": {"str": 20}}


@pytest.mark.parametrize("mark", ["\ufeff", ""])
@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-16-le", "utf-8"])
@pytest.mark.parametrize("declared", ["UTF-16", "UTF-8"])
def test_the_bytes_decide_the_encoding(mark, encoding, declared):
    text = f'{mark}<?xml version="1.0" encoding="{declared}"?>\r\n{BLASTER}'
    found = read_character(text.encode(encoding))
    assert found.name == "Señor 火"
    assert found == read_character(BLASTER.encode())


def test_an_old_file_keeps_its_accents():
    found = read_character(document(name="Señor", stats={"str": 5}).encode("latin-1"))
    assert (found.name, found.sheet["str"]) == ("Señor", 15)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n", "neither a Hero Designer"),
        (b"<html><p>Hello</html>", "<html>, not <CHARACTER>"),
        (b"<CHARACTER><NAME/></CHARACTER>", "no CHARACTERISTICS"),
        (b"<CHARACTER><A></B></CHARACTER>", "damaged: mismatched tag: line 1"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><CHARACTER>&b;</CHARACTER>', "expand entities"),
        (b"<CHARACTER>" + b"<A>" * 100, "nested too deeply"),
        (b"<CHARACTER>" + b"<A/>" * 30_000, "at most 30,000 XML elements"),
        (document(stats={"str": "lots"}).encode(), 'STR cannot be read: its LEVELS is "lots"'),
        (b"<CHARACTER" + b' a=""' * 500_001, "at most 500,000 XML attributes"),
        (b'{"sheet": [' + b"0," * 4_000_000 + b"0]}", "more than 4 million values"),
        (b'{"name": "%b"}' % (b"a" * 8_000_000), "Without its portrait.* 8 MB"),
        (b'{"hexfall_character": 1, "sheet": {"str": 20, "str": 40}}', '"str" is given twice'),
        (b"// Ace\n" + json.dumps(EXPORT).encode(), "comment at line 1, column 1"),
        (b'{"tokens": []}', 'no "hexfall_character"'),
        (b'{"a":' * 100_000, "nested too deeply"),
        (json.dumps(EXPORT).encode()[:-5], "cut short"),
        (json.dumps(EXPORT | {"hexfall_character": 3, "new": 1}).encode(), "newer Hexfall.* is 3"),
        (json.dumps(EXPORT | {"ruleset": "chess"}).encode(), '"chess" is unknown'),
        (json.dumps(EXPORT | {"sheet": {"spd": 13}}).encode(), "sheet.spd"),
        (json.dumps(EXPORT | {"portrait": "?"}).encode(), "portrait"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_character(data)


def test_the_size_limit_is_exact():
    data = BLASTER.encode().ljust(MAX_BYTES)
    assert read_character(data).name == "Señor 火"
    with pytest.raises(Refusal, match="at most 30 MB"):
        read_character(data + b" ")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
def test_a_file_cut_anywhere_is_called_cut_short(encoding):
    data = BLASTER.encode(encoding)
    for length in range(4, len(data)):
        with pytest.raises(Refusal, match="cut short"):
            read_character(data[:length])


@pytest.mark.parametrize(
    ("written", "edition"),
    [
        ({"template": SIXTH}, 6),
        ({"stats": {"ocv": 0}}, 5),
        ({"template": "", "extra": tag("BASIC_CONFIGURATION", template=SIXTH)}, 6),
        ({"template": "", "extra": f'<TEMPLATE extends="{SIXTH}"/>'}, 6),
        ({"template": "Mine6E.hdt", "stats": {"com": 0}}, 5),
        ({"template": "", "stats": {"def": 0}}, 5),
        ({"template": "Mine.hdt", "stats": {"ocv": 0}}, 6),
    ],
)
def test_the_edition_is_found(written, edition):
    found = imported(**written)
    assert found.facts["edition"] == edition
    assert found.ruleset == f"hero{edition}"


def test_a_custom_template_and_unread_sections_are_told():
    found = imported(template="Mine.hdt", extra="<RULES/><PETS/>")
    assert all(said(found.notes, each) for each in ("custom template", "campaign rules", "PETS"))


def test_a_name_is_never_empty_or_too_long_and_stays_text():
    assert imported(name=" ").name == "Unnamed character"
    assert imported(name="<b>A</b> & B").name == "<b>A</b> & B"
    found = imported(name="N" * 300)
    assert len(found.name) == 100
    assert said(found.notes, "cut to 100")


def test_the_portrait_comes_as_found_and_a_damaged_one_is_told():
    picture = bytes(range(256))
    image = f"<IMAGE><![CDATA[{base64.encodebytes(picture).decode()}]]></IMAGE>"
    assert imported(extra=image).portrait == picture
    found = imported(extra="<IMAGE>not ½ base64</IMAGE>")
    assert found.portrait is None
    assert said(found.notes, "portrait is damaged")


def test_long_text_and_long_lists_are_cut_with_a_note():
    wordy = power("RKA", 1, tag("NOTES", "word " * 1000), name="Wordy")
    story = tag("CHARACTER_INFO", tag("BACKGROUND", "Once. " * 4000))
    found = imported(wordy, *[power("HKA", 1)] * 5000, extra=story)
    assert (len(attacks_of(found.sheet)), len(found.sheet["notes"])) == (2000, 20_000)
    assert found.sheet["notes"].startswith("Background: Once.")
    for note in ("Wordy was cut", "background was cut", "2,000 of 5,000 powers", "first 5,000"):
        assert said(found.notes, note)


def lines_run_for(text):
    count = 0

    def trace(frame, event, _):
        nonlocal count
        count += 1
        return trace if "hexfall" in frame.f_globals["__name__"] else None

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        read_character(text.encode())
    finally:
        sys.settrace(earlier)
    return count


REDUCTION = power("DAMAGEREDUCTION", option_alias="Physical Damage Reduction, 50%")


def with_links(count):
    leaders = [power("RKA", 1, id=n) for n in range(count)]
    return document(*leaders, *[power("RKA", 1, mod("LINKED", linked_id=n)) for n in range(count)])


def with_skills_to_look_up(count):
    known = [skill("KNOWLEDGE_SKILL", alias=f"a{n}", input=f"b{n}") for n in range(count)]
    return document(skills=known + [skill("SKILL_LEVELS", 1, option_alias="x,y,z," * 6)] * count)


@pytest.mark.parametrize(
    "file_of",
    [
        lambda count: document(tag("COMPOUNDPOWER", *[power("HKA", 1)] * count)),
        lambda count: document(tag("COMPOUNDPOWER", *[power("REACH", 1)] * count)),
        with_links,
        with_skills_to_look_up,
        lambda count: document(*[power("RKA", 1)] * count, *[REDUCTION] * count),
    ],
    ids=["weapons", "reach", "links", "skills", "reductions"],
)
def test_the_work_grows_no_faster_than_the_file(file_of):
    read_character(file_of(1).encode())  # fills the caches
    assert lines_run_for(file_of(80)) < 4.1 * lines_run_for(file_of(20))


def test_a_group_with_endless_modifiers_keeps_its_slots_as_text():
    group = tag("LIST", *[mod("GESTURES", -0.25)] * 61, id=1, alias="Spells")
    found = imported(group, power("RKA", 1, name="Bolt", parentid=1))
    assert not attacks_of(found.sheet)
    assert said(found.as_text, "Bolt", "more modifiers")


_VALUES = st.sampled_from(
    [
        "",
        "0",
        "1",
        "7",
        "-3",
        "0.5",
        "999999999",
        "-999999999",
        "NaN",
        "Yes",
        "No",
        "STR",
        "x" * 150,
    ]
)
_KEYS = "levels basecost pdlevels mdlevels name alias input option_alias id parentid dc ocv roll"
_OPTIONS = st.sampled_from(["", "RADIUS", "HALFEND", "LVL50RESISTANT", "ALL", "SINGLE"])
_EFFECTS = st.sampled_from(["", "[NNDDC]", "[KILLINGDC]", "Grab, [STRDC]", "Strike +v/0"])
_ATTRIBUTES = st.fixed_dictionaries(
    {"optionid": _OPTIONS, "effect": _EFFECTS},
    optional=dict.fromkeys(("weight", "characteristic", "affects_total"), _VALUES),
).flatmap(
    lambda some: st.dictionaries(st.sampled_from(_KEYS.split()), _VALUES, max_size=5).map(
        some.__or__
    )
)
_MODIFIERS = "AOE AUTOFIRE CHARGES REDUCEDEND INCREASEDEND NND STRMINIMUM RESISTANT HARDENED"


@st.composite
def _things(draw):
    xmlid = draw(st.sampled_from([*RULES, *GROUPS, "COMBAT_LEVELS", "VULNERABILITY", "HEALING"]))
    modifiers = draw(st.lists(st.sampled_from(_MODIFIERS.split()), max_size=2))
    inside = [tag("MODIFIER", xmlid=each, **draw(_ATTRIBUTES)) for each in modifiers]
    element = draw(st.sampled_from(["POWER", "POWER", "POWER", "SKILL", "MANEUVER"]))
    return tag(element, *inside, xmlid=xmlid, **draw(_ATTRIBUTES))


@given(st.lists(_things(), max_size=6), st.lists(_things(), max_size=1), st.booleans())
def test_no_odd_power_stops_an_import(powers, disadvantages, is_sixth):
    edition = {"template": SIXTH} if is_sixth else {}
    found = imported(*powers, power("RKA", 2, name="Last"), disadvantages=disadvantages, **edition)
    assert read(json.loads(json.dumps(found.sheet)), Sheet, "It").attacks[-1].name == "Last"


def test_an_exported_character_comes_back_whole():
    written = read_character(BLASTER.encode()).sheet
    looks = {"icon": "fist", "colour": "#aa0000"}
    file = EXPORT | looks | {"sheet": written, "portrait": base64.b64encode(b"face").decode()}
    found = read_character(json.dumps(file).encode())
    has(found._asdict(), name="Ace", sheet=written, portrait=b"face", looks=looks)


def test_an_exported_characters_keys_may_be_in_any_case():
    file = {key.upper(): value for key, value in EXPORT.items()}
    assert report_on(json.dumps(file).encode(), "ace.json").name == "Ace"


def test_an_exported_sheet_has_its_figured_values_filled_in():
    has(read_character(json.dumps(EXPORT).encode()).sheet, pd=4, stun=25)


def test_the_command_prints_a_report_or_json_and_names_what_is_wrong(tmp_path):
    file = tmp_path / "hero.hdc"
    file.write_text(document(power("RKA", 2, name="Gun"), power("ODD", name="Knack")), "utf-16")
    assert hexfall("import", file).stdout.endswith(
        "  - Gun: 2d6 killing attack, 3 END.\n\n"
        "Kept as text:\n  - Knack: Hexfall has no rule for it.\n"
    )
    found = json.loads(hexfall("import", file, "--json").stdout)
    assert found["attacks"] == [{"name": "Gun", "dice": "2d6", "kind": "killing", "end": 3}]
    assert said(found["notes"], "Knack")

    file.write_text("<CHARACTER>", encoding="utf-8")
    done = hexfall("import", file)
    assert (done.returncode, done.stdout) == (2, "")
    assert "cut short" in done.stderr


def test_an_exported_characters_game_reads_its_own_fields():
    file = EXPORT | {"Minion": "true", "order": "dodge", "icon": "star"}
    looks = read_character(json.dumps(file).encode()).looks
    assert looks == {"icon": "star", "minion": True, "order": "dodge"}
    for unknown in ("at", "now", "wings"):
        with pytest.raises(Refusal, match=unknown):
            read_character(json.dumps(EXPORT | {unknown: {}}).encode())
