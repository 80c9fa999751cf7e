"""The GM's markers, and the rolls that the GM applies by hand."""

from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.hero import damage, health, log
from hexfall_rules.hero.active_effects import ActiveEffect, Markable, marker_key
from hexfall_rules.hero.commands import ApplyRoll, Mark
from hexfall_rules.hero.damage import Damage
from hexfall_rules.hero.defenses import negation
from hexfall_rules.hero.defenses.defense_rolls import meet_hit
from hexfall_rules.hero.defenses.mitigation import Blow
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.formula import parse_or_refuse
from hexfall_rules.hero.powers.adjustment import value_title
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.effects.killing import KillingAttack
from hexfall_rules.hero.powers.effects.normal import NormalAttack
from hexfall_rules.hero.powers.manual_attack import WAITING_ROLL
from hexfall_rules.hero.state import Character

MAX_MARKERS = 50


def changes_text(changes: dict[Markable, int]) -> str:
    return ", ".join(f"{amount:+} {value_title(name)}" for name, amount in changes.items())


def duration_text(marker: ActiveEffect) -> str:
    if marker.segments is not None:
        return f"for {marker.segments} Segment{'' if marker.segments == 1 else 's'}"
    return "until their next Phase" if marker.ends_at_phase else "until removed"


def mark(context: HeroContext, command: Mark) -> None:
    target, name = context.token(command.target), command.name.strip()
    key = marker_key(name)
    if not name:
        raise Refusal("A marker needs a name.")
    if command.remove:
        if key not in target.now.effects:
            raise Refusal(target.named, f' has no marker "{name}".')
        context.log("The GM takes ", f"{name} off ", target.named, ".", tone="gm")
        context.put(target.with_effect(key, None))
        return
    markers = {k for k, each in target.now.effects.items() if each.changes is not None}
    if len(markers | {key}) > MAX_MARKERS:
        raise Refusal(f"A token can have at most {MAX_MARKERS} markers.")
    changes = {value: amount for value, amount in command.changes.items() if amount}
    marker = ActiveEffect(
        name=name,
        changes=changes,
        ends_at_phase=command.lasts == "phase",
        segments=command.lasts if isinstance(command.lasts, int) else None,
    )
    details = ", ".join(filter(None, (changes_text(changes), duration_text(marker))))
    secret = Secret((target.named,), f": {details}.", ".")
    context.log("The GM marks ", target.named, f" as {name}", secret, tone="gm")
    after = target.with_effect(key, marker)
    context.put(after.with_effect(WAITING_ROLL, None) if command.for_roll else after)


def without_phase_markers(character: Character) -> Character:
    for key, effect in character.now.effects.items():
        if effect.ends_at_phase:
            character = character.with_effect(key, None)
    return character


def apply_roll(context: HeroContext, command: ApplyRoll) -> None:
    """Applies free dice, or else the roll that an `other` power left on the token."""
    target, is_killing = context.token(command.target), command.use.startswith("killing")
    if command.formula:
        formula = parse_or_refuse(command.formula)
        roll = damage.roll(context, "damage", formula, "killing" if is_killing else "normal")
        if command.use.endswith(("pd", "ed")):
            roll = negation.own_part(context, target, _as_attack(command.use), roll)
        rolled, why = roll.damage, [*negation.reasons(target, roll), *log.dice(roll)]
        context.result.update({"dice": str(formula), "rolled": rolled.as_result()})
    elif waiting := target.effect(WAITING_ROLL).roll:
        rolled, why = Damage(*waiting), []
        target = context.put(target.with_effect(WAITING_ROLL, None))
        if is_killing:  # the total is the BODY
            (face,) = context.dice.roll("multiplier", 1)
            multiplier = damage.stun_multiplier(context.fight.edition.stun_multipliers[face - 1], 0)
            why = [log.private_reason(target, f"STUN is BODY × {multiplier}", (face,))]
            rolled = Damage(rolled.stun * multiplier, rolled.stun)
    else:
        raise Refusal("No roll is waiting on ", target.named, ". Give the dice to roll.")

    if command.use == "nothing":
        context.log("The GM sets aside the roll on ", target.named, ".", tone="gm", why=why)
    elif command.use == "healing":
        healed = _healed(target, rolled)
        why += log.differences(target, healed)
        context.log("The GM heals ", target.named, ".", tone="gm", why=why)
        health.change(context, healed)
    else:
        taken, steps = _past_defenses(context, target, command.use, rolled)
        why += (log.private_reason(target, step) for step in steps)
        takes = Secret((target.named,), f" takes {taken}.", " takes damage.")
        context.log("The GM rules that ", target.named, takes, tone="gm", why=why)
        context.result["taken"] = Secret((target.named,), taken.as_result())
        health.injure(context, target.id, taken)


def _healed(target: Character, rolled: Damage) -> Character:
    now, most = target.now, target.stats
    return target.with_now(
        stun=max(now.stun, min(most.stun, now.stun + rolled.stun)),
        body=max(now.body, min(most.body, now.body + rolled.body)),
    )


def _as_attack(use: str) -> AttackPower:
    effect = KillingAttack if use.startswith("killing") else NormalAttack
    return effect(id="roll", dice="1d6", vs=use.removeprefix("killing_"))


def _past_defenses(
    context: HeroContext, target: Character, use: str, rolled: Damage
) -> tuple[Damage, list[str]]:
    if use == "no_defense":
        return rolled if target.sheet.takes_stun else Damage(0, rolled.body), []
    defense = meet_hit(context, target, _as_attack(use), rolled, target.knocked_out, Blow())
    return defense.against(rolled), defense.explained(rolled)
