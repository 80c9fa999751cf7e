"""The random fights again, with every effect and every modifier, each on a random partner."""

import json
import random
from contextlib import suppress

import pytest

from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.conversion.sheets import convert_sheet
from hexfall_rules.hero.options import Options, SixthOptions
from hexfall_rules.hero.powers.modifiers import MODIFIERS
from hexfall_rules.hero.powers.registry import EFFECTS
from hexfall_rules.hero.short_forms import read_sheet, without_short_forms
from tests.rules.hero import test_random_fights as fights

SEEDS = range(2)
# An effect gets those of these fields that it has.
FIELDS = {"dice": "2d6", "levels": 3, "rpd": 3, "red": 3, "def": 4, "radius": 2, "str": 20}
# A modifier that is not here is bought as `true`.
AMOUNTS = {
    "autofire": 3, "area": {"radius": 2}, "charges": 4, "clips": 2, "lasts": "turn",
    "activation": 12, "skill_roll": "dex", "skill_points": 20, "side_effect": "1d6",
    "str_minimum": 8, "end": "half", "stun_multiplier": 1, "range": 6, "linked": "classified_lead",
    "extra_time": "segment", "concentration": "half", "focus": "accessible", "focus_name": "rod",
    "only": "by day", "increased_maximum": 4, "ocv_penalty": 1, "dcv_penalty": 1,
    "side_effect_drains": "str", "side_effect_text": "a flash", "extra_reach": 1,
    "damage_over_time": {"times": 3, "segments": 2}, "reduced_negation": 1,
    "line_width": 2, "further_hexes": 2, "attack_cv": "omcv", "target_cv": "dmcv",
}  # fmt: skip
NEEDS = {"selective": "area", "nonselective": "area"}
LEAD = {"id": "classified_lead", "kind": "normal", "dice": "2d6", "ranged": True}


def written(kind, modifier=None):
    own = EFFECTS[kind].__struct_encode_fields__
    fields = {key: value for key, value in FIELDS.items() if key in own}
    keys = (modifier, NEEDS.get(modifier) or MODIFIERS[modifier].part_of) if modifier else ()
    modifiers = {key: AMOUNTS.get(key, True) for key in keys if key}
    if modifier == "line_width":
        modifiers["area"] = {"line": 4}
    return {
        "id": f"classified_{modifier or ''}_{kind}",
        "kind": kind,
        "modifiers": modifiers,
    } | fields


def with_some_effect(modifier, choose):
    """A power with the modifier, or nothing if no effect takes it as it is written here."""
    for kind in choose.sample(sorted(EFFECTS), len(EFFECTS)):
        with suppress(Refusal):
            read_sheet({"powers": [LEAD, power := written(kind, modifier)]})
            return [power]
    return []


def brawl_of(seed, monkeypatch):
    scenario, choose = json.loads(fights.BRAWL), random.Random(seed)
    powers = [written(kind) for kind in EFFECTS]
    powers += (each for modifier in MODIFIERS for each in with_some_effect(modifier, choose))
    choose.shuffle(powers)
    tokens = scenario["tokens"]
    for index, token in enumerate(tokens):
        sheet = without_short_forms(token["sheet"])
        added = json.dumps([LEAD, *powers[index :: len(tokens)]])
        added = added.replace("classified", "own") if "owner" in token else added
        token["sheet"] = sheet | {"powers": [*sheet.get("powers", []), *json.loads(added)]}
    monkeypatch.setattr(fights, "BRAWL", json.dumps(scenario).encode())
    return fights.Brawl(seed)


def test_the_first_fight_has_every_effect_and_every_modifier(monkeypatch):
    """A later one may be converted to 6th Edition, which replaces some."""
    tokens = brawl_of(SEEDS[0], monkeypatch).fight.tokens.values()
    powers = [power for token in tokens for power in token.sheet.powers]
    assert set(EFFECTS) - {power.kind for power in powers} == set()
    assert set(MODIFIERS) - {key for power in powers for key in power.modifiers.bought} == set()


def press_every_power(brawl):
    """Presses each power's buttons from the start, since a random fight reaches only some."""
    pressed = 0
    for token in brawl.start.fight.tokens.values():
        brawl.table = brawl.start
        offers = brawl.send(None, {"do": "offers", "by": token.id}).offers
        for offer in (each for each in offers if "_" in each.command.get("with", "")):
            brawl.table = brawl.start
            command = brawl.filled(None, token, offer.command, offer.fields, offer.picks)
            if offer.targets:
                command = brawl.attack(None, token, offer)
            pressed += brawl.send(None, command | {"force": True, "prompts": False}) is not None
            brawl.send(None, {"do": "start_combat", "prompts": False})
            brawl.check()
    brawl.table, brawl.journal = brawl.start, {}
    return pressed


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_fight_with_every_power(seed, monkeypatch):
    brawl = brawl_of(seed, monkeypatch)
    assert press_every_power(brawl) > len(MODIFIERS)
    for number in range(fights.COMMANDS // 2):
        brawl.step()
        brawl.check()
        if number % 25 == 0:
            brawl.check_views_and_storage()
            brawl.check_it_can_go_on()
    while brawl.table.history.done:
        assert brawl.send(None, {"do": "undo"}) is not None
    assert brawl.fight.tokens == brawl.start.fight.tokens


def test_every_effect_with_any_modifier_that_it_takes_converts_to_sixth_edition():
    for kind, effect in EFFECTS.items():
        powers = [LEAD]
        for modifier in filter(effect.can_have, MODIFIERS):
            if MODIFIERS[modifier].needs or modifier in effect.also_takes:
                with suppress(Refusal):
                    read_sheet({"powers": [power := written(kind, modifier)]})
                    powers.append(power)
        converted = convert_sheet({"powers": powers}, Options(), SixthOptions()).sheet
        assert len(read_sheet(converted).powers) == len(powers)
