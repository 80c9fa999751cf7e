"""Usable On Others: a power that a willing target has for a time, while its owner pays for it.

An attack, a wall or a zone becomes the borrower's to use. Any other power is in force on them.
"""

from msgspec.structs import replace

from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.engine.targets import line_of_fire
from hexfall_rules.hero.active_effects import unused_key
from hexfall_rules.hero.combat_state import Loan
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.sheet_change import TurnOff
from hexfall_rules.hero.state import Character


def can_be_lent(power: Power) -> bool:
    return power.modifiers.usable_on_others and power.is_lendable and not power.modifiers.linked


def require_borrower(context: HeroContext, owner: Character, power: Power, target_id: str) -> None:
    if not can_be_lent(power) or owner.loan_of(power.id):
        raise Refusal(f"{power.title} is not Usable On Others.")
    if power.id in (*owner.now.on, *owner.now.lent):
        raise Refusal(f"{power.title} is already in use.")
    if not (target := context.tokens.get(target_id)):
        raise Refusal("The target is gone.")
    if target.id == owner.id:
        raise Refusal(f"To use {power.title} on its owner, switch it on with no target.")
    if target.side != owner.side:
        context.forbid(target.named, " is not on ", owner.named, "'s side, and so is not willing.")
    line = line_of_fire(context.board, owner, target)
    if line.range > 1 or line.walled_off:
        context.forbid(owner.named, " must be next to ", target.named, " to lend a power.")


def lend(context: HeroContext, owner_id: str, power: Power, target_id: str) -> None:
    """Gives the target a power, and those linked to it that can be lent too."""
    owner, target = context.tokens[owner_id], context.tokens[target_id]
    loans = [Loan(owner_id, _in_force(power))]
    if power.is_aimed_by_borrower:
        loans = [_to_use(owner_id, power, _new_id(_ids_of(target), power), leader="")]
        for each in owner.sheet.attacks:
            if each.modifiers.linked == power.id and each.modifiers.usable_on_others:
                taken = _ids_of(target) | {loan.power.id for loan in loans}
                loans.append(_to_use(owner_id, each, _new_id(taken, each), loans[0].power.id))
    context.put(owner.with_now(lent=(*owner.now.lent, *(loan.lent_id for loan in loans))))
    context.put(target.with_now(borrowed=(*target.now.borrowed, *loans)))
    what = Secret((owner.named,), power.title, power.public_name)
    context.log(owner.named, " lends ", what, " to ", target.named, ".")


def _ids_of(character: Character) -> set[str]:
    return {each.id for each in character.stats.powers}


def _new_id(taken: set[str], power: Power) -> str:
    return unused_key(taken, f"borrowed {power.kind}")


def _in_force(power: Power) -> Power:
    """Returns the copy that is in force on a borrower, whose player may not know the sheet."""
    return replace(power, name=power.label, text="", reserve="")


def _up_to_date(context: HeroContext, loan: Loan) -> Loan:
    """Returns a loan at the strength that Drains and Aids have left its owner's power."""
    if not (power := context.tokens[loan.by].stats.power(loan.lent_id)):
        return loan
    if not loan.source:
        return Loan(loan.by, _in_force(power))
    return _to_use(loan.by, power, loan.power.id, loan.power.modifiers.linked)


def _to_use(owner_id: str, power: Power, new_id: str, leader: str) -> Loan:
    """Returns the borrower's copy of a power, which costs them no END and no charges."""
    free = replace(power.modifiers, charges=None, clips=1, lasts=None, recoverable=False)
    copy = replace(
        power,
        id=new_id,
        name=f"Borrowed {power.label}",
        text="",
        end=0,
        reserve="",
        modifiers=replace(free, linked=leader),
    )
    return Loan(owner_id, copy, power.id)


def take_back(context: HeroContext, owner: Character, power: Power) -> None:
    """Ends the loan of a power that its borrower uses."""
    followers = (each.id for each in owner.sheet.attacks if each.modifiers.linked == power.id)
    ended = {power.id, *followers}
    context.put(owner.with_now(lent=tuple(key for key in owner.now.lent if key not in ended)))
    context.log(owner.named, " takes back ", Secret((owner.named,), power.title, "a power"), ".")


def settle_loans(context: HeroContext, turn_off: TurnOff) -> None:
    """Keeps each loan in step with its power, and turns off a power whose borrower has gone."""
    if not any(each.now.lent or each.now.borrowed for each in context.tokens.values()):
        return
    standing = set()
    for borrower in [each for each in context.tokens.values() if each.now.borrowed]:
        loans = tuple(loan for loan in borrower.now.borrowed if _stands(context, loan))
        leaders = {"", *(loan.power.id for loan in loans)}
        loans = tuple(loan for loan in loans if loan.power.modifiers.linked in leaders)
        standing |= {(loan.by, loan.lent_id) for loan in loans}
        if loans != borrower.now.borrowed:
            for loan in borrower.now.borrowed:
                if loan.source and loan not in loans and loan.power.id in borrower.now.on:
                    turn_off(context, borrower.id, loan.power)
            context.put(context.tokens[borrower.id].with_now(borrowed=loans))
            context.log(borrower.named, " loses a borrowed power.")
        if (current := tuple(_up_to_date(context, loan) for loan in loans)) != loans:
            context.put(context.tokens[borrower.id].with_now(borrowed=current))
    for owner in [each for each in context.tokens.values() if each.now.lent]:
        if ended := {key for key in owner.now.lent if (owner.id, key) not in standing}:
            lent = tuple(key for key in owner.now.lent if key not in ended)
            on = {key: wall for key, wall in owner.now.on.items() if key not in ended}
            context.put(owner.with_now(lent=lent, on=on))


def _stands(context: HeroContext, loan: Loan) -> bool:
    owner = context.tokens.get(loan.by)
    if not (owner and loan.lent_id in owner.now.lent):
        return False
    if (whole := owner.sheet.power(loan.lent_id)) and owner.is_drained_of(whole):
        return False
    if not loan.source:
        return loan.lent_id in owner.now.on
    power = owner.sheet.power(loan.source)
    return bool(power and not (owner.helpless or owner.is_barred_from(power)))
