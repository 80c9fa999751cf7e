"""Builds the buttons of skills and talents, and what they add to the aim card."""

from collections.abc import Iterator

from hexfall_rules.engine.view_helpers import command_to_json
from hexfall_rules.engine.views import ActionOption, Field, Pick
from hexfall_rules.hero.clock.phase import require_time
from hexfall_rules.hero.commands import AttackFields, UseTalent
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.effects.defense_maneuver import DefenseManeuver
from hexfall_rules.hero.powers.effects.detect import Detect
from hexfall_rules.hero.powers.effects.enraged import Enraged
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.senses.perceive import perception_roll
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.talents import coordination, first_aid, use
from hexfall_rules.hero.views.buttons import MODIFIER

_PLACE = Pick("at", "Click the hex to examine.", "hex")


def buttons(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    for talent in filter(use.is_used_by_command, character.sheet.powers):
        command, is_a_sense = UseTalent(character.id, talent.id), isinstance(talent, Detect)
        yield ActionOption(
            talent.title,
            command_to_json(command),
            _detail(character, talent),
            why_not=context.refusal_reason(use.begin, command),
            menu="Defenses" if isinstance(talent, DefenseManeuver) else "Rolls",
            fields=(MODIFIER,) if is_a_sense else (),
            picks=(_PLACE,) if is_a_sense else (),
        )
    if (roll := first_aid.paramedics_roll(character)) is not None:
        yield ActionOption(
            "Stabilise",
            {"do": "stabilise", "by": character.id},
            f"Paramedics {roll}- · whole Phase",
            why_not=context.refusal_reason(require_time, character, 2, first_aid.TITLE),
            menu="Rolls",
            fields=(MODIFIER,),
            picks=(Pick("target", "Click whoever is dying.", "token"),),
        )


def _detail(character: Character, talent: Power) -> str:
    match talent:
        case DefenseManeuver():
            return "no attack from behind · half Phase"
        case Detect():
            time = "half Phase" if talent.half_phase else "no time"
            return f"Perception {perception_roll(character) + talent.bonus}- · {time}"
        case Enraged():
            is_enraged = use.ENRAGED in character.now.effects
            return f"recover {talent.recover}-" if is_enraged else f"go {talent.go}-"
    return talent.dice


def aim_fields(context: HeroContext, attack: AttackFields, power: AttackPower) -> Iterator[Field]:
    bought = context.tokens[attack.by].sheet.power(power.id) or power
    if context.knowledge.is_gm and bought.modifiers != bought.modifiers.without_side_effects:
        yield Field("no_side_effect", "Waive the Side Effect", attack.no_side_effect)
    if power.is_helpful:
        return
    if attack.target in context.tokens and not (power.area or power.aims_with_ecv):
        yield Field("behind", "From behind (half DCV)", attack.behind)
    roll = coordination.teamwork_roll(context.tokens[attack.by])
    if roll and context.fight.clock and power.does_damage:
        yield Field("coordinate", f"Coordinate (Teamwork {roll.number}-)", attack.coordinate)
