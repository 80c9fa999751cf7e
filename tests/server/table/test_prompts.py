"""An action that waits: for the target's abort, or for the GM's word on a knockback."""

import pytest

INTO_THE_FENCE = [5, 0]
OVER_OPEN_GROUND = [4, 1]
# 12 BODY, less 2, sends Brute through the fence.
GREAT_BLOW = {"to_hit": [1, 1, 1], "damage": [4] * 12, "knockback": [1, 1]}


def ace_attacks_bolt(table):
    table.gm.do("settings", rulings="never")
    table.gm.do("start_combat")
    return table.ann.do("attack", by="ace", target="bolt", with_="blast", prompts=False)


def brute_awaits_a_ruling(table):
    table.gm.do("attack", by="ace", target="brute", with_="blast", dice=GREAT_BLOW)
    assert table.ann.state["waiting"]["text"] == "The GM is ruling on Brute's knockback."


def test_only_the_owner_of_the_target_and_the_gm_may_answer(table):
    assert ace_attacks_bolt(table) == {"waiting": "abort"}
    assert table.ann.state["waiting"]["choices"] == []
    assert table.ben.state["waiting"]["choices"] == table.gm.state["waiting"]["choices"] != []
    assert "not yours" in table.ann.refused("go_on", by="bolt")
    assert "not being asked" in table.ann.refused("go_on", by="ace")
    assert "waiting" in table.ann.refused("move", by="ace", to=[1, 0])
    assert "roll" in table.gm.do("go_on", by="bolt")
    assert table.ann.state["waiting"] is None


def test_a_player_cannot_answer_for_the_target_in_advance(table):
    aborts = [{"by": "bolt", "with": "dodge"}]
    error = table.ann.refused("attack", by="ace", target="bolt", with_="blast", aborts=aborts)
    assert "not yours" in error


def test_the_abort_prompt_survives_a_crash(doomed):
    ace_attacks_bolt(doomed)
    asked = doomed.ben.view()
    assert doomed.open("ben").view() == asked
    doomed.crash()
    assert doomed.ben.view() == asked
    doomed.ben.do(**asked["state"]["waiting"]["choices"][1]["command"])
    assert "dodging" in doomed.ann.token("bolt")["conditions"]
    assert doomed.ann.state["waiting"] is None


@pytest.mark.parametrize(
    ("rulings", "toward", "waits"),
    [
        ("collisions", INTO_THE_FENCE, True),
        ("collisions", OVER_OPEN_GROUND, False),
        ("always", OVER_OPEN_GROUND, True),
        ("never", INTO_THE_FENCE, False),
    ],
)
def test_the_setting_chooses_which_knockbacks_wait(table, rulings, toward, waits):
    table.gm.do("settings", rulings=rulings)
    attack = {"by": "ace", "target": "brute", "with": "blast", "toward": toward}
    impact = [1] * (4 if toward == INTO_THE_FENCE else 5)
    table.gm.do("attack", **attack, dice=GREAT_BLOW | {"impact": impact})
    assert bool(table.open("gm").state["waiting"]) == waits
    assert (table.ann.token("brute")["at"] == [4, 0]) == waits


def test_only_the_gm_rules_on_a_knockback(table):
    brute_awaits_a_ruling(table)
    assert table.ann.state["waiting"]["throw"] is None
    assert table.ann.refused("rule") == "Only the GM rules on knockback."
    table.gm.do("rule", cancel=True)
    assert (table.ann.state["waiting"], table.ann.token("brute")["at"]) == (None, [4, 0])


@pytest.mark.parametrize("rulings", ["collisions", "always"])
def test_a_ruling_survives_a_crash_and_one_undo_restores_it_all(doomed, rulings):
    doomed.gm.do("settings", rulings=rulings)
    before = doomed.gm.state
    brute_awaits_a_ruling(doomed)
    waiting = doomed.gm.view()
    doomed.crash()
    assert doomed.gm.view() == waiting
    doomed.gm.do("rule")
    assert doomed.ann.state["map"]["walls"]["fence"]["worn"]
    doomed.gm.do("undo")
    assert doomed.gm.state == before | {"can_redo": True}
