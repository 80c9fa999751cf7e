"""Mental powers on a mind that is named and not clicked: a Mind Scan, and what follows its lock.

The attacker's player is told the same whether the power missed, was resisted or met nobody.
"""

from msgspec.structs import replace

from hexfall_rules.engine.events import GM_ONLY, Reason, Refusal, Secret
from hexfall_rules.hero import combat_values, log
from hexfall_rules.hero.attacks import automatic, legality, linked
from hexfall_rules.hero.attacks.damage_classes import power_for
from hexfall_rules.hero.attacks.ongoing import continuous
from hexfall_rules.hero.clock.phase import require_time, spend_time
from hexfall_rules.hero.commands import Attack
from hexfall_rules.hero.fight import EndPhase, HeroContext
from hexfall_rules.hero.maneuvers import STANDARD
from hexfall_rules.hero.mental import holds
from hexfall_rules.hero.mental.effect_roll import has_mind
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.senses.concealment import concealing
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.terms import combat_value_names
from hexfall_rules.hero.usage import extra_time, power_use


def can_reach(power: Power) -> bool:
    """Whether a power can be used on a mind that is out of sight."""
    is_mental = isinstance(power, AttackPower) and power.aims_with_ecv
    return is_mental and not (power.modifiers.area or power.modifiers.trigger)


def declare(context: HeroContext, attack: Attack) -> None:
    """Spends the attacker's Phase, and uses the power now or after its Extra Time."""
    attacker, power = context.tokens[attack.by], _usable_power(context, attack)
    halves = max(1, extra_time.halves_for(power))
    require_time(context, attacker, halves, "An attack")
    if delay := extra_time.delay_for(context, attacker, power):
        extra_time.begin(context, attack, power, delay)
        return
    spend_time(context, attack.by, halves)
    context.push_tasks(EndPhase(attack.by))
    carry_out(context, attack)


def _usable_power(context: HeroContext, attack: Attack) -> AttackPower:
    attacker = context.tokens[attack.by]
    power = power_for(context, attack, STANDARD["strike"])
    if not can_reach(power):
        raise Refusal("Only a mental power on one target can reach a mind that is out of sight.")
    plain = Attack(attack.by, attack.by, attack.power, mind=attack.mind, use=attack.use)
    if attack != replace(plain, level=attack.level, text=attack.text, modifier=attack.modifier):
        raise Refusal('An attack on a "mind" is a plain Strike, whose "target" is its attacker.')
    linked.require_usable_alone(context, attack)
    legality.require_able_to_attack(context, attack, STANDARD["strike"], power, 1)
    if power.needs_sight and not _mind(context, attacker, power, attack.mind or ""):
        raise Refusal(attacker.named, " has no Mind Scan locked on to that mind.")
    return power


def _mind(
    context: HeroContext, attacker: Character, power: AttackPower, name: str
) -> Character | None:
    """Returns the nearest mind of that name. With no name, an unseen foe's comes first."""
    name = name.strip().casefold()

    def fits(other: Character) -> bool:
        if power.needs_sight:
            return holds.is_locked_on(attacker, other) and name in ("", other.name.casefold())
        is_wanted = other.name.casefold() == name if name else other.is_foe_of(attacker)
        is_hidden = other.hidden and not context.knowledge.is_gm
        return is_wanted and other.id != attacker.id and has_mind(other) and not is_hidden

    def rank(other: Character) -> tuple[bool, int]:
        return context.knowledge.sees(other.id), attacker.distance_to(other, context.board)

    return min(filter(fits, context.tokens.values()), key=rank, default=None)


def carry_out(context: HeroContext, attack: Attack) -> None:
    """Uses a power whose time has been spent."""
    attacker, power = context.tokens[attack.by], _usable_power(context, attack)
    with concealing(context, attacker, power):
        power_use.log_modifiers(context, attacker, power)
        if power_use.roll_to_work(context, attacker.id, power, "attack"):
            _roll(context, attack, power)
        power_use.pay(context, attacker.id, power)


def _roll(context: HeroContext, attack: Attack, power: AttackPower) -> None:
    attacker = context.tokens[attack.by]
    victim, name = _mind(context, attacker, power, attack.mind or ""), attacker.named
    reach = power.greatest_range(context.fight.edition, attacker.sheet.priced_by)
    if victim and reach is not None and attacker.distance_to(victim, context.board) > reach:
        victim = None
    own = combat_values.ecv(attacker, "omcv").plus([("modifier", attack.modifier)])
    theirs = combat_values.ecv(victim, "dmcv").value if victim else 0
    check = TargetNumber.to_hit(own.value, theirs, context.fight.options).roll(
        context.dice, "to_hit"
    )
    offense, defense = combat_value_names(context.fight.edition, is_mental=True)
    truth = "No such mind"
    if victim:
        truth = f"{victim.name} has {defense} {theirs}: needs {check.target_number}"
    why = [
        log.private_reason(attacker, f"{offense} {own.value}: {own}"),
        Reason((truth,), about=GM_ONLY),
        Reason((f"Rolls {check.total}",), check.faces),
    ]
    what = Secret((name,), f" with {power.title}")
    at = f" at {attack.modifier:+}" if attack.modifier else ""
    context.log(name, " reaches for a mind", what, f"{at}: rolls {check.total}.", why=why)
    succeeds = False
    if victim and check.succeeds:
        succeeds = _land(context, replace(attack, target=victim.id, mind=None), victim)
    context.result.update({"roll": check.total, "succeeds": succeeds})
    outcome = "reaches the mind" if succeeds else "comes to nothing"
    context.log(Secret((name,), f"{power.title} {outcome}."), tone="hit" if succeeds else "miss")


def _land(context: HeroContext, attack: Attack, victim: Character) -> bool:
    """Applies a hit, and returns whether it had its effect."""
    prepared = automatic.unobstructed(automatic.prepare(context, attack))
    before = holds.find(victim, attack.by, prepared.power.id)
    followers = linked.linked_attacks(context, prepared)
    automatic.land(context, prepared)
    continuous.begin(context, prepared)
    for each in followers:
        if power_use.roll_to_work(context, attack.by, each.power, "attack"):
            automatic.land(context, automatic.unobstructed(each))
        power_use.pay(context, attack.by, each.power)
    if not prepared.power.effect_levels:
        return True
    hold = holds.find(context.tokens[victim.id], attack.by, prepared.power.id)
    return bool(hold and hold is not before and hold.condition and hold.level == attack.level)
