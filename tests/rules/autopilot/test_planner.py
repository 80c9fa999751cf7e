"""What the autopilot suggests, asked and played as the GM's page does."""

from random import Random

import pytest

from tests.rules.board.maps import within
from tests.rules.tables import Table

BLAST = {"id": "blast", "dice": "10d6", "vs": "ed", "ranged": True}
HERO = {"dex": 20, "con": 25, "pd": 15, "ed": 15, "spd": 4, "stun": 50, "end": 50, "rec": 10}
BLASTER, BRICK = HERO | {"attacks": [BLAST]}, HERO | {"str": 50}
SLOW = HERO | {"dex": 10}
GUN = {"id": "blast", "dice": "2d8", "base": 12, "ranged": True}
SHEETS = {
    "hero5": (BLASTER, SLOW),
    "hero6": (BLASTER | {"ocv": 7, "dcv": 7}, SLOW),
    "openhero": ({"agl": 40, "hp": 30, "attacks": [GUN]}, {"agl": 1, "hp": 30}),
}


def token(key, at, sheet, side=None, **more):
    return {"id": key, "at": at, "sheet": sheet, "side": side or key} | more


def fight(*tokens, ruleset="hero5", **board):
    table = Table({"map": {"radius": 14} | board, "tokens": tokens}, Random(1).randrange, ruleset)
    table.send(None, {"do": "start_combat"})
    return table


def suggest(table, **orders):
    return table.send(None, {"do": "suggest"} | orders)


def commands(table, **orders):
    return [step["command"] for step in suggest(table, **orders)["steps"]]


def play(table, **orders):
    sent = commands(table, **orders)
    for command in sent:
        assert not isinstance(result := table.send(None, command), str), result
    return sent


def wall(start, end, **more):
    return {"from": start, "to": end, "def": 20, "body": 20} | more


@pytest.mark.parametrize("ruleset", SHEETS)
def test_a_suggestion_is_ordinary_commands_with_a_reason_and_is_only_the_gms(ruleset):
    own, theirs = SHEETS[ruleset]
    ann = token("ann", [0, 0], own, owner="pat")
    table = fight(ann, token("bob", [4, 0], theirs), ruleset=ruleset)
    assert table.send("pat", {"do": "suggest"}) == "Only the GM can do that."
    assert suggest(table, by="bob") == "The fight is not waiting for bob."
    suggestion = suggest(table)
    attack = suggestion["steps"][-1]
    assert (suggestion["by"], attack["target"]) == ("ann", "bob")
    assert f"at bob: {attack['hit']:.0%}" in suggestion["reason"]
    assert play(table)[-1]["with"] == "blast"


@pytest.mark.parametrize("ruleset", SHEETS)
@pytest.mark.parametrize("how", ["hidden", "invisible", "behind a wall"])
def test_a_foe_whom_the_side_does_not_perceive_changes_nothing(ruleset, how):
    own, theirs = SHEETS[ruleset]
    more = {"hidden": {"hidden": True}, "invisible": {"now": {"conditions": ["invisible"]}}}
    board = {"fog": "sight", "walls": [wall([-9, -1.3], [9, -1.3])], "ruleset": ruleset}
    places = [[1, -2], [4, -3]] + ([] if how == "behind a wall" else [[1, 0], [2, 1], [-1, 0]])
    for others in ([token("bob", [9, 0], theirs)], []):
        seen = (token("ann", [0, 0], own), *others)
        alone = suggest(fight(*seen, **board))
        assert alone["steps"]
        for at in places:
            lurker = token("cat", at, theirs, "bob", **more.get(how, {}))
            assert suggest(fight(*seen, lurker, **board)) == alone


@pytest.mark.parametrize("ruleset", SHEETS)
def test_a_sheet_changes_nothing_until_it_is_revealed(ruleset):
    own, theirs = SHEETS[ruleset]
    tough = theirs | ({"dr": 99, "ac": 9} if ruleset == "openhero" else {"ed": 99, "dcv": 15})

    def suggested(sheet, **more):
        foes = token("bob", [3, 0], sheet, **more), token("cat", [-9, 0], theirs, "bob")
        return suggest(fight(token("ann", [0, 0], own), *foes, ruleset=ruleset))

    assert suggested(tough) == suggested(theirs)
    assert suggested(tough)["steps"][-1]["target"] == "bob"
    assert suggested(tough, revealed=True)["steps"][-1]["target"] == "cat"


def test_a_chosen_target_comes_first():
    foes = token("bob", [2, 0], SLOW), token("cat", [-8, 0], SLOW, "bob")
    table = fight(token("ann", [0, 0], BLASTER), *foes)
    assert commands(table)[-1]["target"] == "bob"
    assert commands(table, target="cat")[-1]["target"] == "cat"


def test_the_careful_shoot_from_behind_cover():
    car = {"id": "car", "at": [1, 2], "def": 5, "body": 9, "height": 0.6}
    table = fight(token("ann", [0, 0], BLASTER), token("bob", [5, 2], SLOW), objects=[car])
    assert suggest(table, temperament="careful")["reason"].startswith("half move behind the car, ")


def test_the_fleeing_run_and_the_guarding_hold_and_then_interrupt():
    table = fight(token("ann", [0, 0], BRICK), token("bob", [7, 0], SLOW | {"attacks": [BLAST]}))
    assert commands(table, temperament="fleeing")[0]["to"][0] < 0
    assert play(table, temperament="guarding") == [{"do": "hold", "by": "ann"}]
    table.send(None, {"do": "attack", "by": "bob", "target": "ann", "with": "blast"})
    assert play(table) == [{"do": "interrupt", "by": "ann"}]


def test_an_area_is_used_on_a_crowd_but_never_on_a_friend():
    bomb = BLAST | {"id": "bomb", "dice": "9d6", "area": {"radius": 3}, "end": 4}
    ann = token("ann", [0, 0], HERO | {"attacks": [BLAST, bomb]})
    foes = [token(f"foe{n}", at, SLOW, "foes") for n, at in enumerate(([7, 0], [7, 1], [8, 0]))]
    assert commands(fight(ann, *foes))[-1]["with"] == "bomb"
    assert commands(fight(ann, *foes, token("pal", [8, 1], SLOW, "ann")))[-1]["with"] == "blast"


def test_knockback_is_aimed_off_a_ledge():
    roof = [{"hexes": [cell for cell in within(9) if cell[1] <= 1], "elevation": 8}]
    table = fight(token("ann", [0, 0], BRICK), token("bob", [1, 0], SLOW), ground=roof)
    step = suggest(table)["steps"][-1]
    assert step["command"]["toward"] == [1, 1]
    assert step["words"].endswith("may fall")


def test_it_gets_up_and_turns_on_what_helps_but_not_what_stops_it_attacking():
    powers = [{"id": "ghost", "kind": "desolidification"}]
    sheet = BLASTER | {"force_fields": [{"id": "field", "rpd": 9, "red": 9}], "powers": powers}
    ann = token("ann", [0, 0], sheet, now={"conditions": ["prone"]})
    sent = play(fight(ann, token("bob", [4, 0], SLOW)))
    assert [(each["do"], each.get("with")) for each in sent] == [
        ("stand", None),
        ("power", "field"),
        ("attack", "blast"),
    ]


@pytest.mark.parametrize(
    "power",
    [
        {"kind": "entangle", "dice": "6d6"},
        {"kind": "flash", "dice": "10d6"},
        {"kind": "drain", "dice": "6d6", "affects": "dex"},
        {"kind": "ego", "dice": "6d6"},
    ],
)
def test_a_power_is_rated_by_what_it_does(power):
    sheet = HERO | {"powers": [{"id": "trick", "ranged": True} | power]}
    table = fight(token("ann", [0, 0], sheet), token("bob", [4, 0], SLOW))
    assert play(table)[-1]["with"] == "trick"


def test_it_heals_a_friend_who_is_down_and_not_one_who_is_well():
    medic = token(
        "ann", [0, 0], BLASTER | {"powers": [{"id": "mend", "kind": "healing", "dice": "6d6"}]}
    )
    for stun, wanted in ((-5, ("mend", "pal")), (50, ("blast", "bob"))):
        pal = token("pal", [0, 2], SLOW, "ann", now={"stun": stun})
        attack = play(fight(medic, pal, token("bob", [6, 0], SLOW)))[-1]
        assert (attack["with"], attack["target"]) == wanted


def test_the_exhausted_take_a_recovery():
    ann = token("ann", [0, 0], BLASTER, now={"end": 0, "stun": 12})
    assert play(fight(ann, token("bob", [9, 0], SLOW))) == [{"do": "recover", "by": "ann"}]


@pytest.mark.parametrize(("stun", "answer"), [(50, "go_on"), (8, "abort")])
def test_it_aborts_only_when_a_hit_would_finish_it(stun, answer):
    bob = token("bob", [4, 0], BLASTER | {"dex": 18}, now={"stun": stun})
    table = fight(token("ann", [0, 0], BLASTER), bob, token("pal", [9, 0], SLOW, "bob"))
    table.send(None, {"do": "attack", "by": "ann", "target": "bob", "with": "blast"})
    assert [each["do"] for each in play(table)] == [answer]


@pytest.mark.parametrize(("strength", "deed"), [(50, "escape"), (35, "attack")])
def test_it_breaks_out_of_a_grab_or_else_hits_the_grabber(strength, deed):
    bob = token("bob", [1, 0], HERO | {"str": strength})
    table = fight(token("ann", [0, 0], BRICK | {"dex": 40}), bob)
    grab = {"do": "attack", "by": "ann", "target": "bob", "maneuver": "grab", "prompts": False}
    assert table.send(None, grab)["hit"]
    assert [each["do"] for each in play(table)] == [deed]


@pytest.mark.parametrize("ruleset", SHEETS)
def test_it_opens_a_door_on_the_way_to_a_foe(ruleset):
    own, theirs = SHEETS[ruleset]
    walls = [wall([2.3, -15], [2.3, -0.6]), wall([2.3, 0.6], [2.3, 15])]
    walls.append(wall([2.3, -0.6], [2.3, 0.6], id="gate", kind="door"))
    table = fight(
        token("ann", [0, 0], own), token("bob", [6, 0], theirs), ruleset=ruleset, walls=walls
    )
    assert [each["do"] for each in play(table)] == ["move", "door"]
    assert play(table)[-1]["target"] == "bob"


@pytest.mark.parametrize(("owner", "opens"), [(None, True), ("pat", False)])
def test_only_the_gms_tokens_use_a_secret_door(owner, opens):
    walls = [wall([2.3, -15], [2.3, -0.6]), wall([2.3, 0.6], [2.3, 15])]
    walls.append(wall([2.3, -0.6], [2.3, 0.6], id="gate", kind="door", secret=True))
    table = fight(
        token("ann", [0, 0], BLASTER, owner=owner), token("bob", [6, 0], SLOW), walls=walls
    )
    play(table)
    assert (table.fight.board.walls["gate"].state == "open") == opens


def test_it_shoots_a_foe_in_the_back_where_facing_counts():
    own, theirs = SHEETS["openhero"]
    table = fight(
        token("ann", [0, 0], own), token("bob", [4, 0], theirs, facing=3), ruleset="openhero"
    )
    assert play(table)[0]["to"] == [5, 0]


def test_levels_go_where_they_do_most():
    lance = {"id": "lance", "kind": "ego", "dice": "6d6", "ranged": True}
    levels = {"levels": [{"count": 2, "scope": "all"}]}

    def assigned(sheet):
        return play(fight(token("ann", [0, 0], sheet | levels), token("bob", [1, 0], SLOW)))[0]

    assert assigned(HERO | {"attacks": [lance]})["ecv"] == 2
    assert assigned(BRICK)["ocv"] == 2
    assert "ocv" not in assigned(BRICK | {"ocv": 18})


def test_it_climbs_a_ladder_to_a_foe_on_a_roof():
    roof = {"id": "roof", "hexes": [[2, 0], [3, 0], [4, 0]], "elevation": 3, "material": "concrete"}
    ladder = {"at": [1, 0], "def": 3, "body": 3, "height": 3, "ladder": True}
    bob = token("bob", [4, 0], SLOW, altitude=3)
    table = fight(token("ann", [0, 0], BRICK), bob, floors=[roof], objects=[ladder])
    play(table)
    assert table.fight.tokens["ann"].altitude == 3


def test_it_breaks_a_locked_door_that_it_cannot_go_round():
    walls = [wall([0.3, -15], [0.3, -0.6]), wall([0.3, 0.6], [0.3, 15])]
    walls.append(wall([0.3, -0.6], [0.3, 0.6], id="gate", kind="door", state="locked"))
    table = fight(token("ann", [0, 0], BRICK), token("bob", [1, 0], SLOW), walls=walls)
    assert play(table)[-1]["target"] == "gate"


def test_it_throws_something_at_a_flyer_whom_it_cannot_reach():
    crate = {"id": "crate", "at": [0, 1], "def": 5, "body": 5, "width": 0.5, "mass": 50}
    bob = token("bob", [2, 0], SLOW | {"flight": 10}, altitude=4)
    attack = play(fight(token("ann", [0, 0], BRICK), bob, objects=[crate]))[-1]
    assert (attack["thing"], attack["target"]) == ("crate", "bob")


def test_everybody_in_an_area_can_be_answered_for_at_once():
    bomber = token("ann", [0, 0], HERO | {"attacks": [BLAST | {"area": {"radius": 2}}]})
    table = fight(bomber, token("bob", [5, 0], SLOW), token("cat", [5, 1], SLOW, now={"stun": 5}))
    table.send(None, {"do": "attack", "by": "ann", "target": [5, 0], "with": "blast"})
    assert play(table, by="cat", temperament="careful")[0]["with"] == "dive_for_cover"
    assert play(table) == [{"do": "go_on", "by": "bob"}]


def test_it_leaps_a_gap_to_a_foe():
    roofs = [{"hexes": [cell for cell in within(14) if cell[0] not in (2, 3)], "elevation": 9}]
    table = fight(token("ann", [0, 0], BRICK), token("bob", [5, 0], SLOW), ground=roofs)
    assert play(table)[0]["mode"] == "leaping"
    assert table.fight.tokens["ann"].steps_to(table.fight.tokens["bob"]) == 1


def test_it_blasts_its_way_out_of_an_entangle_that_its_str_cannot_break():
    web = {"id": "web", "kind": "entangle", "dice": "5d6", "ranged": True}
    ann = token("ann", [0, 0], HERO | {"dex": 50, "attacks": [web]})
    table = fight(ann, token("bob", [2, 0], BLASTER))
    table.send(
        None, {"do": "attack", "by": "ann", "target": "bob", "with": "web", "prompts": False}
    )
    assert play(table) == [{"do": "attack", "by": "bob", "target": "bob", "with": "blast"}]
