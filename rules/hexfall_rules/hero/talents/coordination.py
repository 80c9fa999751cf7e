"""Coordinated attacks: those who make a Teamwork roll add their STUN together for Stunning."""

from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero import health, log
from hexfall_rules.hero.combat_state import CoordinatedHit
from hexfall_rules.hero.commands import AttackFields
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.talents.bonuses import skill_levels_text

SKILL = "teamwork"


def teamwork_roll(character: Character) -> TargetNumber | None:
    roll = character.stats.rolls.get(SKILL)
    return None if roll is None else TargetNumber(roll)


def require_teamwork(context: HeroContext, attack: AttackFields) -> None:
    attacker = context.tokens[attack.by]
    if not context.fight.clock:
        raise Refusal("Attacks are coordinated in combat, within one Segment.")
    if not teamwork_roll(attacker):
        raise Refusal(attacker.named, " needs Teamwork to coordinate an attack.")


def roll_to_coordinate(context: HeroContext, attack: AttackFields) -> bool:
    attacker = context.tokens[attack.by]
    if not (attack.coordinate and (number := teamwork_roll(attacker))):
        return False
    check = number.roll(context.dice, "skill")
    why = [log.skill(attacker, f"Teamwork{skill_levels_text(attacker, SKILL)}", check)]
    outcome = " coordinates the attack." if check.succeeds else " fails to coordinate the attack."
    context.log(attacker.named, outcome, why=why)
    return check.succeeds


def add_hit(context: HeroContext, attacker_id: str, victim_id: str, stun: int) -> None:
    """Counts a coordinated hit, and Stuns its victim if this Segment's together exceed their CON.

    Only each attacker's hardest hit counts.
    """
    victim, moment = context.tokens[victim_id], context.fight.moment
    if moment is None:
        return
    hardest = {hit.by: hit.stun for hit in victim.now.coordinated if hit.moment == moment}
    hardest[attacker_id] = max(stun, hardest.get(attacker_id, 0))
    hits = tuple(CoordinatedHit(key, each, moment) for key, each in hardest.items())
    victim = context.put(victim.with_now(coordinated=hits))
    total, con = sum(hardest.values()), victim.stats.con
    if total > con and victim.can_be_stunned and not victim.helpless:
        sums = f"{' + '.join(map(str, hardest.values()))} STUN is more than CON {con}"
        why = [log.private_reason(victim, sums)]
        context.log(victim.named, " is Stunned by the attacks together.", tone="condition", why=why)
        health.change(context, victim.with_condition("stunned"))
