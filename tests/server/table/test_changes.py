"""A difference, applied or reversed, gives the other side exactly, with its keys in order."""

import copy
import json

from hypothesis import given
from hypothesis import strategies as st

from hexfall.table import changes

keys = st.sampled_from("abcdefg")
documents = st.fixed_dictionaries({"tokens": st.dictionaries(keys, st.integers(0, 2))})


@given(documents, documents)
def test_there_and_back(old, new):
    difference, document = changes.diff(old, new), copy.deepcopy(old)
    changes.apply(document, difference)
    assert json.dumps(document) == json.dumps(new)
    changes.apply(document, changes.reverse_changes(difference))
    assert json.dumps(document) == json.dumps(old)
