"""The three-way merge, on seeded random sheets."""

import copy
import random

import pytest

from hexfall.table.characters.merging import merge


def random_sheet(rng):
    entries = [{"id": f"e{n}", "a": rng.randrange(9), "b": rng.randrange(9)} for n in range(6)]
    return {"numbers": {f"n{n}": rng.randrange(9) for n in range(6)}, "entries": entries}


def edited(sheet, seed, mine):
    """Each side changes only its own half of the numbers and entries."""
    rng, sheet = random.Random(seed), copy.deepcopy(sheet)
    for n in range(mine, 6, 2):
        [entry] = (each for each in sheet["entries"] if each["id"] == f"e{n}")
        match rng.randrange(5):
            case 0:
                sheet["numbers"][f"n{n}"] = 100
            case 1:
                del sheet["numbers"][f"n{n}"]
            case 2:
                entry["a"] = 100
            case 3:
                sheet["entries"].remove(entry)
            case 4:
                sheet["entries"].append({"id": f"new{n}"})
    return sheet


@pytest.mark.parametrize("mine_wins", [True, False])
def test_separate_changes_merge_as_if_made_in_turn(mine_wins):
    for seed in range(300):
        base = random_sheet(random.Random(seed))
        mine, theirs = edited(base, seed, True), edited(base, -seed - 1, False)
        merged = merge(base, mine, theirs, mine_wins=mine_wins)
        assert (merged.value, merged.conflicts) == (edited(theirs, seed, True), [])


def test_an_item_that_one_side_removed_and_the_other_changed_stays():
    base, changed = [{"id": "x", "a": 1}], [{"id": "x", "a": 2}]
    for mine, theirs in ((changed, []), ([], changed)):
        assert merge(base, mine, theirs, mine_wins=True).value == changed


def test_an_item_with_no_name_is_not_doubled_when_both_change_its_number():
    base, mine, theirs = ([{"scope": "all", "count": n}] for n in (1, 2, 3))
    merged = merge(base, mine, theirs, mine_wins=False)
    assert (merged.value, merged.conflicts) == (theirs, [((0, "count"), 2, 3)])
