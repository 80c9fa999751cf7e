"""The use of Grabs, mental powers, frameworks, Summon, and effects new to the autopilot."""

from typing import ClassVar

import pytest
from msgspec.structs import replace

from hexfall.scenarios.rehearsal import Rehearsal, rehearse
from hexfall.table.characters.called_characters import FixedRoster
from hexfall_rules.engine.autopilot.planner import plan
from hexfall_rules.hero.active_effects import ActiveEffect
from hexfall_rules.hero.editions import ByEdition
from hexfall_rules.hero.mental.mental_hold import MentalHold
from hexfall_rules.hero.powers.attack_power import NonDamagingAttack, Outcome
from hexfall_rules.hero.powers.combat_use import CombatUse
from tests.rules.autopilot.test_planner import (
    BLAST,
    BLASTER,
    BRICK,
    HERO,
    SLOW,
    commands,
    fight,
    play,
    suggest,
    token,
)

EDITIONS = ("hero5", "hero6")
CONTROL = {"id": "trick", "kind": "mind_control", "dice": "14d6"}
WEAK = BLAST | {"id": "weak", "dice": "2d6"}
SHADE = {"id": "trick", "kind": "darkness", "radius": 2}
WALL = {"id": "trick", "kind": "force_wall", "def": 8}
LANCE = {"id": "lance", "kind": "ego", "dice": "5d6", "ranged": True}
IMP = token("imp", [-9, 0], BLASTER | {"dex": 5}, "ann", now={"stun": -40})


def with_powers(*powers, **more):
    return HERO | {"powers": [{"kind": "normal"} | each for each in powers]} | more


def pool(*powers, **more):
    slots = {power["id"]: 50 for power in powers}
    framework = {"id": "kit", "kind": "pool", "reserve": 50, "slots": slots} | more
    return with_powers(*powers, frameworks=[framework], skills={"power": 25})


TRICKS = {
    "mind control": with_powers(CONTROL, WEAK, ego=26),
    "illusions": with_powers(CONTROL | {"kind": "mental_illusions"}),
    "darkness": with_powers(SHADE | {"modifiers": {"personal_immunity": True}}, WEAK),
    "summon": with_powers({"id": "trick", "kind": "summon", "character": "imp"}, WEAK),
    "pool": pool(WEAK, BLAST | {"id": "trick"}),
    "wall": with_powers(LANCE, WALL),
}


class Dud(NonDamagingAttack, frozen=True, kw_only=True, tag="dud"):
    label = "Dud"
    cost_per_die = ByEdition(5, 5)

    def on_hit(self, target, rolled, defenses):
        return Outcome(target, " feels odd.")


class Jinx(Dud, frozen=True, kw_only=True, tag="jinx"):
    def on_hit(self, target, rolled, defenses):
        jinxed = ActiveEffect(name="Jinx", changes={"ocv": -rolled.count_of_body})
        return Outcome(target.with_effect("jinx", jinxed), " is jinxed.")


class Banishment(Dud, frozen=True, kw_only=True, tag="banishment"):
    combat_uses: ClassVar = (CombatUse(0.8),)


@pytest.mark.parametrize(("effect", "is_used"), [(Jinx, True), (Banishment, True), (Dud, False)])
def test_an_effect_that_it_has_never_heard_of_is_used_if_it_does_good(effect, is_used):
    table = fight(token("ann", [0, 0], HERO), token("bob", [4, 0], SLOW))
    ann, power = table.fight.tokens["ann"], effect(id="new", dice="6d6", ranged=True)
    ann = replace(ann, sheet=replace(ann.sheet, powers=(power,)))
    armed = replace(table.fight, tokens=table.fight.tokens | {"ann": ann})
    steps = plan(table.state.game.tactics, armed, "ann").steps
    assert (getattr(steps[-1].command, "power", None) == "new") == is_used


@pytest.mark.parametrize("name", TRICKS)
def test_a_power_is_used_and_a_foe_who_is_not_perceived_changes_nothing(name):
    seen = token("ann", [0, 0], TRICKS[name]), token("bob", [6, 0], SLOW), IMP
    alone = suggest(table := fight(*seen))
    for at in ([1, 0], [-1, 0], [6, 1]):
        for how in ({"hidden": True}, {"now": {"conditions": ["invisible"]}}):
            assert suggest(fight(*seen, token("cat", at, BLASTER | SLOW, "bob", **how))) == alone
    assert play(table)[-1]["with"] == "trick"


@pytest.mark.parametrize(
    "sheet",
    [
        with_powers(CONTROL | {"dice": "4d6"}, BLAST),
        with_powers(CONTROL | {"kind": "telepathy"}, BLAST),
        with_powers(SHADE, BLAST),
        with_powers(WALL, BLAST),
        with_powers({"id": "trick", "kind": "summon", "character": "nobody"}, BLAST),
        pool(BLAST, WEAK | {"id": "trick"}),
    ],
)
def test_a_power_that_would_do_no_good_is_left_alone_and_reported(sheet):
    table = fight(token("ann", [0, 0], sheet), token("bob", [6, 0], SLOW))
    *_, report = rehearse(Rehearsal("hero5", table.fight, 1), 1)
    assert report.unused == {"ann": ("Trick",)}


def test_a_pool_is_changed_once_and_then_used():
    table = fight(token("ann", [0, 0], TRICKS["pool"]), token("bob", [6, 0], SLOW))
    steps = [each for each in Rehearsal("hero5", table.fight, 1).steps(0) if "with" in each]
    own = [(each["do"], each["with"]) for each in steps if each["by"] == "ann"]
    assert own[:2] == [("allocate", "trick"), ("attack", "trick")]
    assert own.count(("allocate", "trick")) == 1


@pytest.mark.parametrize("end", [0, 50])
def test_a_pool_of_defenses_is_not_changed_back_and_forth(end):
    fields = ({"id": f"field{n}", "kind": "force_field", "rpd": n, "red": n} for n in (20, 24))
    sheet = pool(WEAK | {"dice": "9d6"}, *fields, change_takes="no_time", skill="") | {"str": 50}
    table = fight(token("ann", [0, 0], sheet, now={"end": end}), token("bob", [6, 0], SLOW))
    steps = Rehearsal("hero5", table.fight, 1).steps(0)
    assert 1 <= sum(each["do"] == "allocate" for each in steps) <= 4


def test_a_multipower_drops_a_small_field_for_a_large_attack():
    field = {"id": "field", "kind": "force_field", "rpd": 1, "red": 1, "on": True}
    kit = {"id": "kit", "reserve": 50, "slots": {"field": 10, "blast": 50}}
    ann = token("ann", [0, 0], with_powers(field, BLAST, frameworks=[kit]))
    table = fight(ann, token("bob", [6, 0], SLOW))
    assert [play(table)[-1]["do"] for _ in range(2)] == ["allocate", "attack"]


def test_a_rehearsal_summons_from_the_roster_and_the_summoned_fight():
    table = fight(token("ann", [0, 0], TRICKS["summon"]), token("bob", [6, 0], SLOW), IMP)
    rehearsal = Rehearsal("hero5", table.fight, 1, find_character=FixedRoster(table.state))
    attackers = {each["by"] for each in rehearsal.steps(0) if each["do"] == "attack"}
    assert attackers - table.fight.tokens.keys()


@pytest.mark.parametrize("ruleset", EDITIONS)
def test_the_strong_grab_a_weaker_foe_and_press_the_advantage(ruleset):
    bob = token("bob", [1, 0], SLOW | {"stun": 200, "dcv": 3}, revealed=True)
    table = fight(token("ann", [0, 0], BRICK | {"ocv": 12, "end": 200}), bob, ruleset=ruleset)
    steps = Rehearsal(ruleset, table.fight, 1, plain=("bob",)).steps(0)
    own = [each.get("maneuver") or each["do"] for each in steps if each["by"] == "ann"]
    assert own[:2] == ["grab", "follow_up"]
    assert own[2] in ("squeeze", "slam", "sweep", "multiple_attack")


def under(table, hold):
    ann = table.fight.tokens["ann"].with_now(mental_holds=(hold,))
    changed = replace(table.fight, tokens=table.fight.tokens | {"ann": ann})
    table.state = replace(table.state, fight=changed)
    return table


def controlled(level, text, *more, label="Mind Control"):
    tokens = token("bob", [4, 0], SLOW), token("cat", [2, 0], SLOW, "bob")
    table = fight(token("ann", [0, 0], BLASTER), token("pal", [0, 3], SLOW, "ann"), *tokens, *more)
    return under(table, MentalHold("bob", "trick", label, 50, "controlled", level, text))


@pytest.mark.parametrize(("level", "text"), [(0, "Wait"), (20, "Fight for me"), (30, "Dance")])
def test_the_controlled_spare_their_controllers_side_and_nobody_else(level, text):
    assert suggest(controlled(level, text))["reason"] == "do nothing, because of the Mind Control"
    assert commands(controlled(level, text, token("dan", [-5, 0], SLOW)))[-1]["target"] == "dan"


def test_the_controlled_obey_an_order_to_change_sides():
    assert play(controlled(30, "fight for me!"))[-1]["target"] == "pal"


def test_only_an_illusion_of_another_setting_stops_its_target():
    assert commands(controlled(10, "", label="Mental Illusions"))[-1]["do"] == "attack"
    assert commands(controlled(20, "", label="Mental Illusions"))[-1]["do"] == "pass"


def test_a_foe_who_is_controlled_is_left_for_later():
    hold = MentalHold("bob", "trick", "Mind Control", 50, "controlled", 20)
    foes = token("ann", [2, 0], SLOW), token("pal", [-6, 0], SLOW, "ann")
    for sheet in (BLASTER, TRICKS["mind control"]):
        table = fight(token("bob", [0, 0], sheet), *foes)
        assert commands(table)[-1]["target"] == "ann"
        assert commands(under(table, hold))[-1]["target"] == "pal"
