"""Builds small Hero Designer files, and fights between the imported characters."""

import json
from xml.sax.saxutils import quoteattr

import msgspec
from msgspec.structs import asdict

from hexfall.importers.characters import read_character
from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.scenarios.scenario_runner import play
from hexfall_rules.hero.options import Options, SixthOptions
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.short_forms import read_sheet
from hexfall_rules.hero.usage.endurance import power_cost

FIFTH, SIXTH = "builtIn.Superheroic.hdt", "builtIn.Heroic6E.hdt"


def tag(element, /, *inside, **attributes):
    written = "".join(f" {key.upper()}={quoteattr(str(v))}" for key, v in attributes.items())
    return f"<{element}{written}>{''.join(inside)}</{element}>"


def power(xmlid, levels=0, *inside, **attributes):
    return tag("POWER", *inside, xmlid=xmlid, levels=levels, **attributes)


def mod(xmlid, cost=0, *inside, **attributes):
    return tag("MODIFIER", *inside, xmlid=xmlid, basecost=cost, **attributes)


def adder(xmlid, cost=0, **attributes):
    return tag("ADDER", xmlid=xmlid, basecost=cost, **attributes)


def skill(xmlid, levels=0, *inside, **attributes):
    return tag("SKILL", *inside, xmlid=xmlid, levels=levels, **attributes)


def maneuver(alias, effect, dc=0, **attributes):
    return tag("MANEUVER", xmlid="MANEUVER", alias=alias, effect=effect, dc=dc, **attributes)


def document(*powers, stats=None, template=FIFTH, name="Test", extra="", **sections):
    return tag(
        "CHARACTER",
        tag("CHARACTER_INFO", character_name=name),
        tag("CHARACTERISTICS", *(tag(k.upper(), levels=v) for k, v in (stats or {}).items())),
        tag("POWERS", *powers),
        *(tag(key.upper(), *inside) for key, inside in sections.items()),
        extra,
        template=template,
    )


def imported(*powers, **rest):
    return read_character(document(*powers, **rest).encode("utf-16"))


def sheet(*powers, **rest):
    return imported(*powers, **rest).sheet


def options_for(written):
    return SixthOptions() if written["edition"] == 6 else Options()


def powers_of(written, kind=object):
    """Each power as one flat row, with its defaults, its modifiers and the END that it costs."""
    whole = read_sheet(written)
    rows = []
    for each in whole.powers:
        if isinstance(each, kind):
            end = power_cost(whole, each, options_for(written))
            fields = dict(zip(each.__struct_encode_fields__, asdict(each).values(), strict=True))
            row = fields | asdict(each.modifiers) | {"kind": each.kind, "end": end}
            rows.append(msgspec.to_builtins(row))
    return rows


def attacks_of(written):
    return powers_of(written, AttackPower)


def has(row, **fields):
    assert {key: row[key] for key in fields} == fields


def said(sentences, *words):
    return any(all(word in sentence for word in words) for sentence in sentences)


def fight(written, *steps):
    """The lines of some steps by "hero", who stands next to "foe". Every die rolls 2."""
    foe = {"body": 900, "stun": 900, "con": 900, "kb_resistance": 900}
    scenario = {
        "ruleset": f"hero{written['edition']}",
        "tokens": [
            {"id": "hero", "at": [0, 0], "sheet": written},
            {"id": "foe", "at": [1, 0], "sheet": foe},
        ],
        "steps": [{"by": "hero"} | step for step in steps],
    }
    return [step.line for step in play(read_scenario(json.dumps(scenario).encode()), lambda _: 1)]


def strike(written, power=None, **how):
    [line] = fight(written, {"do": "attack", "target": "foe", "with": power, **how})
    assert line["ok"], line["error"]
    return line["result"]
