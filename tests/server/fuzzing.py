"""Generates valid and malformed values from the types of commands."""

import copy
import os
import random

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from msgspec import inspect

from tests.server.client import BLAST

NAMES = ["ace", "ace", "ace", "bolt", "brute", "fence", "gate", "crate", "blast", "3d6", "ground"]
NAMES += ["ann", "map-1", "brick", "street", "#ff0000"]

SCRAPS = [
    *(None, True, 0, -1, 0.5, 9999, 10**4, 2**31, 2**63, -(10**400), 1e308, 5e-324),
    *(float("nan"), float("inf"), "nan", "-inf", "1e999"),
    *("", " ", "\0", "\ud800", "x" * 101, "9" * 99 + "d6", "up", "<b>'\"%s{}\n"),
]


def tries(count):
    """A table keeps what is done to it, so a failing case is reported as it is, unshrunk."""
    depth = int(os.environ.get("HEXFALL_TEST_DEPTH", "1"))
    return settings(
        max_examples=count * depth,
        phases=[Phase.explicit, Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


_keys = st.sampled_from(["", "id", "by", "stun", "\udfff"])
junk = st.recursive(
    st.sampled_from(SCRAPS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_keys, inner, max_size=2),
    max_leaves=4,
)
edges = st.sampled_from([0, 1, -1, 12, 9999, -9999])
now = st.dictionaries(st.sampled_from(["stun", "body", "end", "hp", "conditions"]), edges | junk)
sheet = st.dictionaries(
    st.sampled_from(
        [
            "str",
            "dex",
            "con",
            "body",
            "spd",
            "stun",
            "flight",
            "running",
            "attacks",
            "agl",
            "hp",
            "move",
        ]
    ),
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
        case inspect.TupleType():
            return st.tuples(*map(fitting, shape.item_types)).map(list)
        case inspect.CollectionType():
            least = shape.min_length or 0
            return st.lists(fitting(shape.item_type), min_size=least, max_size=least + 2)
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


def plainest(shape):
    """One value that the reader accepts. Any text in it is the id of Ann's hero."""
    match shape:
        case inspect.UnionType():
            return plainest(shape.types[0])
        case inspect.LiteralType():
            return shape.values[0]
        case inspect.StrType():
            return "ace"
        case inspect.IntType() | inspect.FloatType():
            return 1
        case inspect.BoolType():
            return True
        case inspect.NamedTupleType():
            return [plainest(field.type) for field in shape.fields]
        case inspect.TupleType():
            return list(map(plainest, shape.item_types))
        case inspect.CollectionType():
            return [plainest(shape.item_type)] * (shape.min_length or 0)
        case inspect.StructType():
            return {f.encode_name: plainest(f.type) for f in shape.fields if f.required}
    return {}


def _places(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value)
    for key, each in inside:
        yield (*path, key)
        if isinstance(each, dict | list):
            yield from _places(each, (*path, key))


def flaws(document):
    """A place at any depth, and junk to put there or ... to take it out. `spoiled` applies one."""
    return st.tuples(st.sampled_from(list(_places(document))), junk | edges | st.just(...))


def spoiled(document, flaw):
    (*parents, key), replacement = flaw
    place = changed = copy.deepcopy(document)
    for parent in parents:
        place = place[parent]
    if replacement is ...:
        del place[key]
    else:
        place[key] = replacement
    return changed


def scuffed(data, seed):
    """A file cut short, or with a few bytes changed, mostly near its ends where headers are."""
    chance, data = random.Random(seed), bytearray(data)
    if seed % 5 == 0:
        return bytes(data[: chance.randrange(len(data))])
    for _ in range(chance.randint(1, 3)):
        near = chance.randrange(min(300, len(data)))
        data[chance.choice([near, -near, chance.randrange(len(data))])] = chance.randrange(256)
    return bytes(data)
