"""The random fights, with every attack modifier and defense power on both sides."""

import json

import pytest

from tests.rules.hero import test_random_fights as fights


def attack(name, kind="normal", **modifiers):
    dice = "1d6" if kind == "killing" else "4d6"
    return {"id": name, "kind": kind, "dice": dice, "ranged": True, "modifiers": modifiers}


def powers(prefix):
    area, armor = {"radius": 2}, {"kind": "armor", "rpd": 3, "red": 3}
    rows = [
        attack("lead", reduced_penetration=True, half_range_modifier=True),
        attack("spark", "killing", linked=f"{prefix}lead", stun_multiplier=1),
        attack("storm", area=area, selective=True, personal_immunity=True, stun_only=True),
        attack("cloud", area=area, nonselective=True, continuous=True, standard_effect=True),
        attack("fumes", "nnd", continuous=True, does_body=True, does_knockback=True),
        attack("dream", based_on_ecv=True, no_knockback=True, range=4),
        attack("curve", indirect=True, line_of_sight=True, affects_desolid=True),
        attack("mine", trigger=True),
        attack("trap", trigger=True, area=area),
        attack("aura", damage_shield=True) | {"on": True},
        armor | {"id": "vest", "locations": "9-13", "modifiers": {"activation": 11}},
        armor | {"id": "foam", "modifiers": {"ablative": True, "hardened": True, "only": "dry"}},
        {"id": "tough", "kind": "damage_reduction"},
        {"id": "mask", "kind": "life_support", "against": ["poison"]},
        {"id": "parry", "kind": "missile_deflection", "reflection": True},
        {"id": "eye", "kind": "find_weakness"},
        {"id": "smooth", "kind": "lack_of_weakness"},
        {"id": "steady", "kind": "cannot_be_stunned"},
        attack("knife", "killing", thrown=True, dcv_penalty=1, extra_reach=1) | {"ranged": False},
        attack("wave", area="line", line_width=3, side_effect="1d6", side_effect_always=True),
        attack("spit", area=area, further_hexes=2, activation=9, side_effect_text="Hiccups"),
        {"id": "aim", "kind": "penalty_levels"},
        {"id": "knack", "kind": "skill_levels"},
        {"id": "draw", "kind": "lightning_reflexes", "covers": "ranged"},
        {"id": "guard", "kind": "defense_maneuver"},
        {"id": "quick", "kind": "rapid_attack"},
        {"id": "blow", "kind": "deadly_blow"},
        {"id": "omen", "kind": "luck"},
        {"id": "temper", "kind": "enraged"},
        {"id": "allergy", "kind": "susceptibility"},
        {"id": "nose", "kind": "detect"},
    ]
    return [row | {"id": prefix + row["id"]} for row in rows]


@pytest.mark.parametrize("seed", range(3))
def test_a_random_fight_with_modifiers(seed, monkeypatch):
    written = json.loads(fights.BRAWL)
    for token in written["tokens"]:
        added = powers("added_" if "owner" in token else "classified_added_")
        if token.get("minion"):
            added.append({"id": "classified_machine", "kind": "takes_no_stun"})
        token["sheet"]["powers"] = [*token["sheet"].get("powers", ()), *added]
    monkeypatch.setattr(fights, "BRAWL", json.dumps(written).encode())
    brawl = fights.Brawl(seed)
    for _ in range(fights.COMMANDS):
        brawl.step()
        brawl.check()
        if brawl.fight.agenda:
            brawl.check_views_and_storage()
            brawl.check_it_can_go_on()
    assert brawl.done["attack"] > 10
