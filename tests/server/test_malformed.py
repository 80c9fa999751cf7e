"""Whatever is sent, the answer is a sentence, and the table can still be loaded."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec import inspect

from hexfall.games import GAMES
from hexfall.table.commands import Envelope, vocabulary
from tests.server.playing import BLAST

VOCABULARY = vocabulary(GAMES["hero5"])
NAMES = ["ace", "ace", "ace", "bolt", "brute", "fence", "gate", "crate", "blast", "3d6", "ground"]

junk = st.recursive(
    st.sampled_from(
        [
            *(None, True, 0, -1, 0.5, 9999, 10**4, 2**63, -(10**400), 1e308, 5e-324),
            *(float("nan"), float("inf"), "nan", "-inf", "1e999"),
            *("", " ", "\0", "\ud800", "x" * 101, "9" * 99 + "d6", "up", b"bytes"),
        ]
    ),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["", "id", "by", "stun", "\udfff"]), inner, max_size=2)
    ),
    max_leaves=4,
)
edges = st.sampled_from([0, 1, -1, 12, 9999, -9999])
now = st.dictionaries(st.sampled_from(["stun", "body", "end", "conditions"]), edges | junk)
sheet = st.dictionaries(
    st.sampled_from(["str", "dex", "con", "body", "spd", "stun", "flight", "running", "attacks"]),
    edges | st.just([BLAST | {"dice": "999d6"}]) | junk,
    max_size=3,
)


def fitting(shape):
    """Values of the right type, so that a command gets past the reader and into the rules."""
    match shape:
        case inspect.UnionType():
            return st.one_of(*map(fitting, shape.types))
        case inspect.LiteralType():
            return st.sampled_from(shape.values)
        case inspect.StrType():
            return st.sampled_from(NAMES)
        case inspect.IntType() | inspect.FloatType():
            return st.integers(0, 4) | st.integers(-3, 7) | edges
        case inspect.BoolType():
            return st.booleans()
        case inspect.NamedTupleType():
            return st.tuples(*(fitting(field.type) for field in shape.fields)).map(list)
        case inspect.CollectionType():
            return st.lists(fitting(shape.item_type), max_size=2)
        case inspect.DictType(value_type=inspect.AnyType()):
            return now | st.fixed_dictionaries({"at": st.just([2, 2]), "sheet": sheet})
        case inspect.DictType():
            return st.dictionaries(fitting(shape.key_type), fitting(shape.value_type), max_size=2)
        case inspect.StructType():
            return st.fixed_dictionaries(
                {f.encode_name: fitting(f.type) for f in shape.fields if f.required},
                optional={f.encode_name: fitting(f.type) for f in shape.fields if not f.required},
            )
    return st.none()


def commands(do):
    """Well typed, or with junk in one field."""
    shape = inspect.type_info(VOCABULARY[do])
    keys = [*(field.encode_name for field in shape.fields), *Envelope.__struct_fields__, "do", "x"]
    spoiled = st.dictionaries(st.sampled_from(keys), junk, max_size=1)
    return st.builds(lambda good, bad: {"do": do} | good | bad, fitting(shape), spoiled)


@pytest.mark.parametrize("in_combat", [False, True])
def test_every_command_with_any_values(table, in_combat):
    numbers = iter(range(10**9))
    if in_combat:
        table.gm.do("start_combat")
    accepted = set()

    @settings(max_examples=800, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(["gm", "gm", "ann"]), st.one_of(*map(commands, VOCABULARY)))
    def send(seat, command):
        before = table.gm.seq
        answer = getattr(table, seat).call("command", {"id": next(numbers)} | command)
        if answer["ok"]:
            accepted.add(command["do"])
            if command["do"] == "remove":
                table.gm.do("undo")  # or soon there is nobody left to command
        else:
            assert answer["error"].endswith(".")
            assert "has a fault" not in answer["error"], command
            assert table.gm.seq == before

    send()
    assert len(accepted) > len(VOCABULARY) / 3
    for seat in table.keys:
        assert getattr(table, seat).state == table.snapshot_from_disk(seat)["state"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("null", "A command is a JSON object."),
        ('"move"', "A command is a JSON object."),
        ('{"id": 1}', 'needs a "do"'),
        ('{"id": 1, "do": "dance"}', 'no command "dance"'),
        ('{"id": 1, "do": "move", "by": "ace"}', 'missing required field "to"'),
        ('{"id": 1, "do": "move", "by": "ace", "to": [1, NaN]}', "to[1]"),
        ('{"id": 1, "do": "set", "target": "ace", "altitude": NaN}', "altitude"),
        ('{"id": 1, "do": "pass", "by": "ace", "BY": "bolt"}', '"by" is given twice'),
        ('{"id": 1, "do": "chat", "text": "\\ud800"}', "broken text"),
        ('{"id": 1, "do": "roll", "formula": "1001d6"}', "1000"),
        ('{"id": 1, "do": "chat", "text": ' + "[" * 50_000 + "]" * 50_000 + "}", "nested"),
        ('{"id": ' + "9" * 5000 + "}", "vast number"),
        ('{"id": 1, "do": ', "not JSON"),
    ],
    ids=lambda value: value[:30],
)
def test_the_refusal_names_the_cause(table, text, cause):
    before = table.gm.view()
    assert cause in table.gm.call_with_text(text)["error"]
    assert table.gm.view() == before


def test_asking_for_earlier_pages_of_the_log_with_junk(table):
    for seq in (None, "3", -1, 1.5, [], -(10**30)):
        assert table.ann.call("earlier", seq) == []
    assert table.ann.call("earlier", 10**30) == table.ann.view()["log"]
