"""Senses, Darkness and Invisibility: the penalties, and what each seat is sent."""

import json

import pytest

from hexfall.scenarios.scenario_writer import scenario_of
from hexfall.table.views import SeatView, TableChange
from hexfall_rules.engine.events import Refusal
from tests.rules.tables import Table, plain

BLAST = {"id": "blast", "dice": "2d6", "ranged": True}
GLOOM = {"id": "gloom", "kind": "darkness", "radius": 2}
FADE = {"id": "fade", "kind": "invisibility", "on": True}
RADAR = {"id": "radar", "kind": "sense", "group": "radio", "targeting": True}
HIT, MISS = {"to_hit": [1, 1, 1]}, {"to_hit": [6, 6, 6]}
FOGS = pytest.mark.parametrize("fog", ["off", "sight"])


class Scene(Table):
    """Ann's Ace and the GM's Wraith, at DEX 18. Every die is a 1. It keeps what Ann is sent."""

    def __init__(self, own=(), theirs=(), at=(4, 0), fog="off", walls=(), **wraith):
        def sheet(powers):
            return {"dex": 18, "end": 99, "stun": 99, "attacks": [BLAST], "powers": list(powers)}

        tokens = [
            {"id": "ace", "at": [0, 0], "owner": "ann", "sheet": sheet(own)},
            {"id": "wraith", "at": at, "sheet": sheet(theirs)} | wraith,
        ]
        board = {"radius": 14, "fog": fog, "walls": list(walls)}
        super().__init__({"tokens": tokens, "map": board}, lambda _: 0, "hero5")
        self.watcher, self.heard = SeatView.of(self.state, "ann"), []

    def do(self, seat, verb, **fields):
        before = self.state
        answer = self.send(seat, {"do": verb} | {k.rstrip("_"): v for k, v in fields.items()})
        assert seat or isinstance(answer, dict), answer
        if self.state is not before:
            step = TableChange(before, self.state, self.journal[self.state.seq])
            self.watcher, update = self.watcher.after(step, self.journal.values())
            assert self.watcher.view == SeatView.of(self.state, "ann").view
            self.heard.append(plain(update))
        return answer

    def view(self, seat="ann"):
        return self.seen_by(seat)["state"]

    def shows_wraith(self):
        return "wraith" in self.view()["tokens"]

    def darken(self, at, by="wraith", power="gloom"):
        return self.do(None, "power", by=by, with_=power, at=at, dice=HIT)

    def perceived(self, by="ace", target="wraith"):
        return self.do(None, "measure", by=by, target=target)["perceived"]

    def needs(self, by, target, power=None):
        result = self.do(None, "attack", by=by, target=target, with_=power, dice=MISS)
        self.do(None, "undo")
        return result["needs"]


def test_a_sensed_foe_is_at_half_ocv_and_costs_one_dcv_hand_to_hand():
    scene = Scene(theirs=[FADE], at=(1, 0))
    assert (scene.needs("ace", "wraith"), scene.needs("wraith", "ace")) == (8, 14)
    scene.do("ann", "perceive", by="ace")
    assert (scene.needs("ace", "wraith"), scene.needs("wraith", "ace")) == (8, 12)
    assert scene.needs("wraith", "ace", "blast") == 11


def test_a_blind_character_who_senses_a_foe_has_only_the_tables_penalties():
    scene = Scene()
    scene.do(None, "set", target="ace", now={"conditions": ["blind"]})
    assert scene.needs("wraith", "ace", "blast") == 14
    scene.do("ann", "perceive", by="ace")
    assert (scene.needs("wraith", "ace", "blast"), scene.needs("ace", "wraith", "blast")) == (11, 8)


@pytest.mark.parametrize(
    ("at", "modifiers", "found"),
    [((1, 0), {}, True), ((2, 0), {}, False), ((1, 0), {"no_fringe": True}, False)],
)
def test_a_silent_invisible_foe_is_found_only_by_the_fringe(at, modifiers, found):
    scene = Scene(theirs=[FADE | {"groups": ["sight", "hearing"], "modifiers": modifiers}], at=at)
    assert not scene.shows_wraith()
    scene.do("ann", "perceive", by="ace")
    assert scene.shows_wraith() == found


def test_a_roll_that_finds_nobody_does_not_say_whether_anybody_is_there():
    def searched(target, **wraith):
        scene = Scene(**wraith)
        return scene.do("ann", "perceive", by="ace", target=target), scene.heard

    silent = [FADE | {"groups": ["sight", "hearing"]}]
    assert searched("wraith", theirs=silent) == searched("nobody", theirs=silent)
    assert searched(None, theirs=silent) == searched(None, theirs=[FADE], hidden=True)


def test_nobody_is_heard_through_a_wall():
    wall = {"id": "wall", "from": [2.5, -5], "to": [2.5, 5], "def": 5, "body": 5}
    scene = Scene(theirs=[FADE], walls=[wall])
    scene.do("ann", "perceive", by="ace")
    assert (scene.shows_wraith(), scene.perceived()) == (False, "none")


def test_a_keen_sense_adds_to_the_roll():
    scene = Scene([{"id": "ears", "kind": "sense", "group": "hearing", "bonus": 2}], [FADE])
    for faces, succeeds in (([4, 5, 5], False), ([4, 4, 5], True)):
        result = scene.do(None, "perceive", by="ace", target="wraith", dice={"perception": faces})
        assert result["succeeds"] is succeeds


def test_combat_sense_targets_only_the_next_hex():
    sense = RADAR | {"group": "unusual", "reach": 1}
    assert [Scene([sense], [FADE], (q, 0)).perceived() for q in (1, 2)] == ["targeting", "none"]


@pytest.mark.parametrize(
    ("own", "groups", "perceived"),
    [([RADAR], ["sight"], True), ([RADAR], ["sight", "radio"], False), ([], ["hearing"], True)],
)
def test_invisibility_hides_from_its_groups_and_previews_agree(own, groups, perceived):
    scene = Scene(own, [FADE | {"groups": groups}])
    assert scene.shows_wraith() == perceived
    aim = scene.do("ann", "aim", by="ace", target="wraith", with_="blast")
    assert ("unperceived" not in json.dumps(aim)) if perceived else "no token" in aim


@FOGS
def test_a_flashed_player_is_not_sent_foes_until_it_wears_off(fog):
    scene = Scene(theirs=[BLAST | {"id": "flare", "kind": "flash"}], fog=fog)
    dice = HIT | {"damage": [4, 4]}
    scene.do(None, "attack", by="wraith", target="ace", with_="flare", dice=dice)
    heard = len(scene.heard)
    scene.do(None, "move", by="wraith", to=[5, -3])
    assert not scene.shows_wraith()
    assert "wraith" not in json.dumps(scene.heard[heard:])
    scene.do(None, "pass_time", span="turn")
    assert scene.shows_wraith()


def test_each_group_has_its_own_flash_defense_and_the_gm_can_end_a_flash():
    bang = BLAST | {"id": "bang", "kind": "flash", "groups": ["sight", "hearing"]}
    scene = Scene([bang], sheet={"special_defenses": {"flash": 5}})
    scene.do(None, "attack", by="ace", target="wraith", with_="bang", dice=HIT | {"damage": [4, 4]})
    assert scene.view()["tokens"]["wraith"]["conditions"] == ["flashed"]
    scene.do(None, "set", target="wraith", now={"conditions": []})
    assert not scene.fight.tokens["wraith"].now.effects


@FOGS
@pytest.mark.parametrize("at", [[4, 0], [2, 0], [0, 0]])
def test_darkness_hides_a_foe_in_it_behind_it_or_from_inside_it(fog, at):
    scene = Scene(theirs=[GLOOM], fog=fog)
    scene.darken(at)
    assert not scene.shows_wraith()
    assert scene.view()["zones"] == [
        {"kind": "dark", "label": "Darkness", "centre": at, "radius": 2, "height": 0}
    ]
    heard = len(scene.heard)
    scene.do(None, "move", by="wraith", to=[5, 0])
    assert "wraith" not in json.dumps(scene.heard[heard:])
    scene.do(None, "undo")
    scene.do(None, "undo")
    assert (scene.shows_wraith(), scene.view()["zones"]) == (True, [])


@FOGS
def test_a_foe_in_darkness_can_be_heard_or_seen_by_radar(fog):
    scene, with_radar = Scene([], [GLOOM], fog=fog), Scene([RADAR], [GLOOM], fog=fog)
    scene.darken([4, 0])
    with_radar.darken([4, 0])
    scene.do("ann", "perceive", by="ace")
    assert (scene.shows_wraith(), with_radar.shows_wraith()) == (True, True)


def test_darkness_hides_the_ground_behind_it_unless_radar_passes():
    def in_sight(own, is_dark):
        scene = Scene(own, [GLOOM], fog="sight")
        if is_dark:
            scene.darken([4, 0])
        return scene.view()["in_sight"]

    assert in_sight([], True) != in_sight([], False) == in_sight([RADAR], True)


def test_a_flyer_above_darkness_is_seen():
    scene = Scene(theirs=[GLOOM])
    scene.darken([4, 0])
    scene.do(None, "set", target="wraith", altitude=4)
    assert scene.perceived() == "targeting"


def test_darkness_behind_a_wall_is_not_sent_under_fog():
    wall = {"id": "wall", "from": [2.5, -12], "to": [2.5, 12], "def": 5, "body": 5}
    scene = Scene(theirs=[GLOOM], fog="sight", walls=[wall])
    scene.darken([7, 0])
    assert (scene.view()["zones"], len(scene.view(None)["zones"])) == ([], 1)


def test_placing_darkness_is_an_attack_that_ends_the_phase_and_drifts_on_a_miss():
    scene = Scene([GLOOM], sheet={})
    scene.do(None, "start_combat")
    aim = scene.do("ann", "aim", by="ace", with_="gloom", target=[6, 0])
    assert (len(aim["area"]), aim["terms"][-1]["value"]) == (7, "12 or less")
    dice = {"to_hit": [4, 5, 5], "drift": [1]}
    result = scene.do(None, "attack", by="ace", with_="gloom", target=[6, 0], dice=dice)
    assert (result["hit"], result["centre"], scene.fight.clock.acting) == (False, [8, 0], "wraith")


@pytest.mark.parametrize(
    ("power", "at", "words"),
    [({}, [40, 0], "off the map"), ({"no_range": True}, [3, 0], 'reaches 1"')],
)
def test_a_bad_place_is_refused(power, at, words):
    assert words in Scene([GLOOM | power]).do("ann", "power", by="ace", with_="gloom", at=at)


@pytest.mark.parametrize(
    "ending", [{"verb": "remove", "target": "wraith"}, {"verb": "pass_time", "span": "1_minute"}]
)
def test_darkness_ends_with_its_owner_or_its_upkeep(ending):
    scene = Scene(theirs=[GLOOM])
    scene.darken([4, 0])
    scene.do(None, **ending)
    assert not scene.fight.zones


def test_incantations_cannot_be_spoken_in_darkness_to_hearing():
    spell = BLAST | {"id": "spell", "kind": "normal", "modifiers": {"incantations": True}}
    scene = Scene([spell], [GLOOM | {"groups": ["hearing"]}])
    cast = {"by": "ace", "target": "wraith", "with_": "spell"}
    scene.darken([0, 0])
    assert "Incantations" in scene.do("ann", "attack", **cast)
    scene.darken([4, 0])
    assert scene.do("ann", "attack", **cast)["hit"]


@FOGS
@pytest.mark.parametrize("is_invisible", [False, True])
def test_an_invisible_attackers_hex_is_shown_unless_the_attack_is_invisible(fog, is_invisible):
    bolt = BLAST | {"id": "bolt", "kind": "normal", "modifiers": {"invisible": is_invisible}}
    scene = Scene(theirs=[FADE, bolt], fog=fog)
    scene.do(None, "attack", by="wraith", target="ace", with_="bolt")
    assert [zone["centre"] for zone in scene.view()["zones"]] == [[4, 0]] * (not is_invisible)
    assert "wraith" not in json.dumps(scene.heard)
    scene.do(None, "move", by="wraith", to=[5, 0])
    assert not scene.view()["zones"]


def test_an_invisible_attack_does_not_name_an_attacker_who_is_in_plain_view():
    scene = Scene(
        theirs=[BLAST | {"id": "bolt", "kind": "normal", "modifiers": {"invisible": True}}]
    )
    scene.do(None, "attack", by="wraith", target="ace", with_="bolt")
    log = json.dumps(scene.seen_by("ann")["log"])
    assert "Something unseen hits ace" in log
    assert "wraith" not in log
    assert "wraith hits ace" in json.dumps(scene.seen_by(None)["log"])


def test_the_later_hits_of_an_invisible_attack_do_not_name_its_attacker():
    weak = {"kind": "normal", "dice": "1d6", "ranged": True}
    scene = Scene(
        theirs=[
            weak | {"id": "burn", "modifiers": {"invisible": True, "continuous": True}},
            weak | {"id": "mine", "modifiers": {"invisible": True, "trigger": True}},
        ]
    )
    scene.do(None, "attack", by="wraith", target=[0, 0], with_="mine")
    scene.do(None, "trigger", target="wraith", with_="mine")
    scene.do(None, "attack", by="wraith", target="ace", with_="burn")
    assert scene.view()["tokens"]["wraith"]["pending"] == []
    assert scene.view(None)["tokens"]["wraith"]["pending"] == ["Continuous attack"]
    scene.do(None, "start_combat")
    scene.do(None, "pass", by="ace")
    assert "continues" in json.dumps(scene.seen_by(None)["log"])
    assert "wraith's Trigger goes off" in json.dumps(scene.seen_by(None)["log"])
    assert "wraith" not in json.dumps(scene.seen_by("ann")["log"])


def test_a_secret_sheet_does_not_show_which_power_was_dispelled():
    scene = Scene(
        own=[{"id": "undo", "kind": "dispel", "dice": "6d6"}],
        theirs=[{"id": "claw", "kind": "killing", "dice": "1 point"}],
    )
    scene.do(None, "start_combat")
    scene.do(None, "hold", by=scene.fight.clock.acting)
    scene.do(None, "attack", by="ace", target="wraith", with_="undo", power="claw", prompts=False)
    labels = [scene.view(seat)["tokens"]["wraith"]["effects"][0]["label"] for seat in ("ann", None)]
    assert labels == ["A power dispelled", "Claw dispelled"]


def test_an_image_shows_only_its_words_and_clairsentience_shows_nothing():
    scene = Scene(
        theirs=[{"id": "lure", "kind": "images"}, {"id": "eye", "kind": "clairsentience"}]
    )
    scene.do(None, "power", by="wraith", with_="lure", at=[2, 2], text="A red dragon")
    scene.darken([0, 1], power="eye")
    assert [zone["label"] for zone in scene.view()["zones"]] == ["A red dragon"]
    assert len(scene.view(None)["zones"]) == 2
    assert not any(word in json.dumps(scene.heard) for word in ("Images", "Clairsentience"))


def test_change_environment_marks_whoever_is_inside_while_they_are():
    mud = {"id": "mud", "kind": "change_environment", "radius": 2, "changes": {"dcv": -2}}
    scene = Scene(theirs=[mud])
    scene.darken([0, 0], power="mud")
    dcvs = [scene.view()["tokens"]["ace"]["dcv"]]
    for to in ([-2, 0], [-1, 0]):
        scene.do("ann", "move", by="ace", to=to)
        dcvs.append(scene.view()["tokens"]["ace"]["dcv"])
    scene.do(None, "power", by="wraith", with_="mud", on=False)
    assert [*dcvs, scene.view()["tokens"]["ace"]["dcv"]] == [4, 6, 4, 6]


def test_a_mind_scan_that_finds_the_exact_place_shows_its_target_through_a_wall():
    wall = {"id": "wall", "from": [2.5, -12], "to": [2.5, 12], "def": 5, "body": 5}
    scene = Scene([{"id": "scan", "kind": "mind_scan", "dice": "30d6"}], fog="sight", walls=[wall])
    assert not scene.shows_wraith()
    scene.do(None, "attack", by="ace", target="wraith", with_="scan", level=20)
    assert scene.shows_wraith()


def test_under_brush_fog_a_player_does_not_share_a_rivals_radar():
    scene = Scene(theirs=[FADE], fog="brush")
    bat = {"id": "bat", "at": [0, 3], "owner": "ben", "sheet": {"powers": [RADAR]}}
    scene.do(None, "add", token=bat)
    scene.do(None, "reveal", points=[[0, 0]], radius=12)
    scene.do(None, "move", by="wraith", to=[5, 0])
    assert "wraith" in scene.view("ben")["tokens"]
    assert "wraith" not in json.dumps([scene.heard, scene.seen_by("ann")])
    scene.do(None, "power", by="wraith", with_="fade", on=False)
    assert scene.shows_wraith()


def test_an_exported_scenario_keeps_its_darkness_and_a_bad_one_is_refused():
    scene = Scene(theirs=[GLOOM])
    scene.darken([4, 0])
    written = plain(scenario_of(scene.state))
    again = Table(written, lambda _: 0)
    again.send("ann", {"do": "move", "by": "ace", "to": [1, 0]})
    assert again.fight.zones == scene.fight.zones != ()
    map_id = scene.do(None, "add_map", from_=written)["id"]
    added = scene.state.maps[map_id].fight
    assert [zone.owner for zone in added.zones] == ["wraith-2"]
    written["exactly"]["zones"][0]["radius"] = 5000
    with pytest.raises(Refusal, match="radius"):
        Table(written, lambda _: 0)
    with pytest.raises(Refusal, match='cannot hold "tokens"'):
        Table(written | {"exactly": {"tokens": []}}, lambda _: 0)


def test_shrinking_makes_a_foe_harder_to_perceive():
    scene = Scene(theirs=[FADE, {"id": "tiny", "kind": "shrinking", "levels": 1, "on": True}])
    for faces, succeeds in (([3, 3, 4], False), ([3, 3, 3], True)):
        result = scene.do(None, "perceive", by="ace", target="wraith", dice={"perception": faces})
        assert result["succeeds"] is succeeds
