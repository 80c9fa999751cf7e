"""The `stabilise` command: a Paramedics roll that stops a dying character's loss of BODY."""

from hexfall_rules.engine.events import Reason, Refusal, Secret
from hexfall_rules.engine.targets import line_of_fire
from hexfall_rules.hero import log
from hexfall_rules.hero.active_effects import ActiveEffect
from hexfall_rules.hero.clock.phase import require_time, spend_time
from hexfall_rules.hero.commands import Stabilise
from hexfall_rules.hero.fight import EndPhase, HeroContext
from hexfall_rules.hero.health import STABLE
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.talents.bonuses import skill_levels_text

SKILL, TITLE = "paramedics", "Paramedics"
BODY_PER_PENALTY = 2


def paramedics_roll(character: Character) -> int | None:
    rolls = character.stats.rolls
    return rolls.get(SKILL, rolls.get("paramedic"))


def stabilise(context: HeroContext, command: Stabilise) -> None:
    medic, patient = context.tokens[command.by], context.token(command.target)
    if (skill := paramedics_roll(medic)) is None:
        raise Refusal(medic.named, f" has no {TITLE} skill.")
    require_time(context, medic, 2, TITLE)
    if not patient.has("dying"):
        raise Refusal(patient.named, " is not dying.")
    if STABLE in patient.now.effects:
        raise Refusal(patient.named, " is already stable.")
    if patient.id != medic.id:
        line = line_of_fire(context.board, medic, patient)
        if line.range > medic.reach or line.walled_off:
            context.forbid(medic.named, " must be next to ", patient.named, ".")
    spend_time(context, medic.id, 2)
    penalty = max(0, -patient.now.body) // BODY_PER_PENALTY
    check = TargetNumber(skill - penalty + command.modifier).roll(context.dice, "skill")
    both = (medic.named, patient.named)
    context.result.update({"roll": check.total, "succeeds": check.succeeds})
    context.result["needs"] = Secret(both, check.target_number.number)
    modifier = f", {command.modifier:+} modifier" if command.modifier else ""
    why = [
        log.private_reason(medic, f"{TITLE} {skill}-{skill_levels_text(medic, SKILL)}{modifier}"),
        log.private_reason(patient, f"{-penalty:+} for {patient.now.body} BODY"),
        Reason((f"Needs {check.target_number}",), about=both),
        Reason((f"Rolls {check.total}",), check.faces),
    ]
    if check.succeeds:
        marker = ActiveEffect(name="Stable", changes={})
        context.put(context.tokens[patient.id].with_effect(STABLE, marker))
    outcome = " stabilises " if check.succeeds else " fails to stabilise "
    context.log(medic.named, outcome, patient.named, ".", why=why)
    context.push_tasks(EndPhase(medic.id))
