"""Using any power, whether it is an attack or is switched on: the checks, the rolls and the cost.

Call `require_usable`, then `roll_to_work`, and then `pay` whether or not it worked.
"""

from fractions import Fraction

from hexfall_rules.engine.events import Reason, Secret
from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.hero import log
from hexfall_rules.hero.dice_purposes import Purpose
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.formula import parse
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.powers.wording import condition_text, modifiers_text
from hexfall_rules.hero.rolls import UNSKILLED_ROLL, TargetNumber
from hexfall_rules.hero.senses.perception import is_silenced
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import charges, end_reserves, endurance, reserves, side_effects


def require_usable(
    context: HeroContext, character: Character, power: Power, uses: int = 1, push: int = 0
) -> None:
    """Refuses a power that cannot be used so many times now."""
    reserves.require_room(context, character, power.id, _share_used(character, power))
    if push and power.modifiers.charges is not None:
        log.forbid(context, character, " cannot push an attack that has charges.")
    if power.modifiers.incantations and is_silenced(context.fight, character):
        log.forbid(context, character, f" cannot speak the Incantations of {power.title} here.")
    problem = _hindrance(character, power) or shortage(context, character, power, uses, push)
    if problem:
        log.forbid(context, character, problem)


def _share_used(character: Character, power: Power) -> Fraction:
    """Returns the part of its Active Points that a power at part strength still uses."""
    whole, edition = character.sheet.power(power.id), character.sheet.priced_by
    if not whole or whole == power or (power.dice and whole.dice == power.dice):
        return Fraction(1)
    share = Fraction(power.price(edition).undiscounted, whole.price(edition).undiscounted or 1)
    return min(share, Fraction(1))  # what an Aid adds takes nothing of a reserve


def _hindrance(character: Character, power: Power) -> str | None:
    """Returns what stops a power from being used, as the words after its owner's name."""
    modifiers, title = power.modifiers, power.title
    if power.id in character.now.dropped:
        return f" has been disarmed of {title}."
    if character.has_unmet(power):
        return f"'s {title} has a condition that is not met: {condition_text(power)}."
    if any(effect.dispelled == power.id for effect in character.now.effects.values()):
        return f"'s {title} has been dispelled."
    if character.is_drained_of(power) and not isinstance(power, AttackPower):  # STR may still add
        return f"'s {title} has been drained to nothing."
    if power.id in character.now.lent and power.is_aimed_by_borrower:
        return f" has lent {title}, and must take it back first."
    if power.id in character.now.broken:
        return f"'s {title} {'is jammed' if modifiers.jammed else 'has burned out'}."
    if (modifiers.gestures and character.is_restrained) or character.is_deprived_of(power):
        return f" cannot use {title} while {'Entangled' if character.now.entangle else 'Grabbed'}."
    if modifiers.skill_roll and _skill(character, power) is None:
        return f"'s {title} needs the skill {modifiers.skill_roll}, which is not on the sheet."
    for other in character.switched_on:
        locks_out = other.modifiers.lockout or (modifiers.lockout and not other.is_persistent)
        if locks_out and other.id != power.id and character.sheet.power(power.id):
            return f" cannot use {title} while {other.title} is on (Lockout)."
    return None


def lent_by(
    context: HeroContext, borrower: Character, power: Power
) -> tuple[Character, Power] | None:
    """Returns the owner of a borrowed power, with the power as they pay for it."""
    if not (loan := borrower.loan_of(power.id)) or not (owner := context.tokens.get(loan.by)):
        return None
    own = owner.sheet.power(loan.source)
    if isinstance(own, AttackPower) and power.dice != own.dice:
        own = own.with_dice(parse(power.dice))
    return (owner, own) if own else None


def charge_lender(context: HeroContext, owner: Character, power: Power, uses: int) -> None:
    """Takes the cost of a lent power's use from its owner."""
    context.put(charges.continuing(owner, power) if uses else owner)
    _take_cost(context, owner.id, power, uses, push=0, str_end=0)


def shortage(
    context: HeroContext, character: Character, power: Power, uses: int = 1, push: int = 0
) -> str | None:
    """Returns what is short, of charges and reserve END, as the words after the owner's name."""
    if (lent := lent_by(context, character, power)) and shortage(context, *lent, uses):
        return f"'s {power.title} has run out, since its owner cannot pay for it."
    if (left := charges.charges_left(character, power)) is not None and left < uses:
        return f"'s {power.title} has {left} charges left."
    return reserve_shortage(context, character, power, uses, push)


def reserve_shortage(
    context: HeroContext, character: Character, power: Power, uses: int = 1, push: int = 0
) -> str | None:
    if not power.reserve:
        return None
    if (held := end_reserves.end_left(character).get(power.reserve)) is None:
        return f'\'s {power.title} draws on "{power.reserve}", which is not an END Reserve.'
    if held < (cost := _end_for(context, character, power, uses, push)):
        return f"'s {power.title} costs {cost} END, and its reserve has {held}."
    return None


def _end_for(context: HeroContext, character: Character, power: Power, uses: int, push: int) -> int:
    options = context.fight.options
    each = endurance.power_cost(character.sheet, power, options)
    return uses * each + endurance.push_cost(push, options)


def _skill(character: Character, power: Power) -> int | None:
    return character.stats.rolls.get(normalise_keyword(power.modifiers.skill_roll))


def own_rolls(character: Character, power: Power) -> list[tuple[Purpose, str, TargetNumber]]:
    """Returns the rolls that a power needs to work: each one's purpose, title and number."""
    modifiers = power.modifiers
    rolls: list[tuple[Purpose, str, TargetNumber]] = []
    if modifiers.activation is not None:
        rolls.append(("activation", "Activation Roll", TargetNumber(modifiers.activation)))
    if modifiers.skill_roll:
        points, per = power.price(character.sheet.priced_by).undiscounted, modifiers.skill_points
        skill, penalty = _skill(character, power), points // per if per else 0
        skill = UNSKILLED_ROLL if skill is None else skill
        title = f"{modifiers.skill_roll} {skill}-, less {penalty} for {points} Active Points"
        rolls.append(("skill", title, TargetNumber(skill - penalty)))
    return rolls


def _works_despite_failure(power: Power, purpose: Purpose) -> bool:
    return purpose == "activation" and power.modifiers.burnout and not power.modifiers.jammed


def chance_to_work(character: Character, power: Power) -> float:
    chance = 1.0
    for purpose, _, number in own_rolls(character, power):
        chance *= 1 if _works_despite_failure(power, purpose) else number.chance
    return chance


def roll_to_work(
    context: HeroContext, character_id: str, power: Power, what: str = "power"
) -> bool:
    """Makes a power's own rolls, and returns whether it works. `what` is its name to onlookers."""
    character, modifiers = context.tokens[character_id], power.modifiers
    name = character.named
    if power.id in character.now.broken and not context.forced:
        return False
    for purpose, title, number in own_rolls(character, power):
        check = number.roll(context.dice, purpose)
        why = [log.skill(character, title, check)]
        if check.succeeds:
            context.log(Secret((name,), f"{power.title} activates."), why=why)
            continue
        if not (works := _works_despite_failure(power, purpose)):
            called = Secret((name,), power.title, what)
            context.log(name, "'s ", called, " fails to go off.", tone="miss", why=why)
        if purpose == "activation" and (modifiers.burnout or modifiers.jammed):
            _break(context, character_id, power, why if works else [])
        side_effects.after_a_failure(context, character_id, power)
        if not works:
            return False
    return True


def _break(context: HeroContext, character_id: str, power: Power, why: list[Reason]) -> None:
    character = context.tokens[character_id]
    context.put(character.with_now(broken=tuple(sorted({*character.now.broken, power.id}))))
    fate = "jams" if power.modifiers.jammed else "works this once, and burns out"
    context.log(Secret((character.named,), f"{power.title} {fate}."), tone="condition", why=why)


def log_modifiers(context: HeroContext, character: Character, power: Power) -> None:
    """Lists a power's modifiers in the log, for those who know the sheet."""
    if text := modifiers_text(power, context.fight.edition):
        context.log(Secret((character.named,), f"Modifiers on {power.title}: {text}."), tone="gm")


def concentrating(character: Character, power: Power) -> Character:
    """Returns the character with the DCV that a power's Concentration leaves them."""
    if power.modifiers.concentration and character.now.spent.concentration != "zero":
        return character.with_spent(concentration=power.modifiers.concentration)
    return character


def pay(
    context: HeroContext,
    character_id: str,
    power: Power,
    uses: int = 1,
    push: int = 0,
    str_end: int = 0,
) -> None:
    """Takes a power's charges and END. `str_end` is for STR, and never comes from a reserve."""
    character = context.put(concentrating(context.tokens[character_id], power))
    _take_cost(context, character_id, power, uses, push, str_end)
    if lent := lent_by(context, character, power):
        charge_lender(context, *lent, uses)
    if uses:
        side_effects.after_a_use(context, character_id, power)


def _take_cost(
    context: HeroContext, character_id: str, power: Power, uses: int, push: int, str_end: int
) -> None:
    character = context.put(
        with_stock_used(context, context.tokens[character_id], power, uses, push)
    )
    end = 0 if power.reserve else _end_for(context, character, power, uses, push)
    endurance.spend(context, character_id, end + str_end)


def with_stock_used(
    context: HeroContext, character: Character, power: Power, uses: int, push: int
) -> Character:
    """Returns the character without the charges, and the END of a reserve, that a power takes."""
    character = charges.spent(character, power, uses)
    if not power.reserve:
        return character
    end = _end_for(context, character, power, uses, push)
    return end_reserves.drawn(character, power.reserve, end)
