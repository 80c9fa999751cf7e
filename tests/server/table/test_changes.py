"""A difference, applied or reversed, gives the other side exactly, with its keys in order."""

import json

from hypothesis import given
from hypothesis import strategies as st

from hexfall.table.journal import changes
from hexfall.table.journal.apply_changes import apply_changes

keys = st.sampled_from("abcdefg")
documents = st.fixed_dictionaries({"tokens": st.dictionaries(keys, st.integers(0, 2))})


@given(documents, documents)
def test_there_and_back(old, new):
    difference = changes.diff(old, new)
    after = apply_changes(old, difference)
    before = apply_changes(after, changes.reverse_changes(difference))
    assert json.dumps([before, after]) == json.dumps([old, new])
