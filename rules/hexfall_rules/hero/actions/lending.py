"""Usable On Others: a power that is in force on a willing target, while its owner pays for it."""

from msgspec.structs import replace

from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.engine.targets import line_of_fire
from hexfall_rules.hero.combat_state import Loan
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.state import Character


def can_be_lent(power: Power) -> bool:
    return power.modifiers.usable_on_others and power.is_lendable


def require_borrower(context: HeroContext, owner: Character, power: Power, target_id: str) -> None:
    if not can_be_lent(power):
        raise Refusal(f"{power.title} is not Usable On Others.")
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
    """Puts a power that its owner has just switched on in force on the target instead."""
    owner, target = context.tokens[owner_id], context.tokens[target_id]
    context.put(owner.with_now(lent=(*owner.now.lent, power.id)))
    # The borrower's player may not know the owner's sheet.
    loan = Loan(owner_id, replace(power, name=power.label, text=""))
    context.put(target.with_now(borrowed=(*target.now.borrowed, loan)))
    what = Secret((owner.named,), power.title, power.public_name)
    context.log(owner.named, " lends ", what, " to ", target.named, ".")


def settle_loans(context: HeroContext) -> None:
    """Ends each loan whose power has gone off, and turns off a power whose borrower has gone."""
    if not any(each.now.lent or each.now.borrowed for each in context.tokens.values()):
        return
    standing = set()
    for borrower in [each for each in context.tokens.values() if each.now.borrowed]:
        loans = tuple(loan for loan in borrower.now.borrowed if _is_on(context, loan))
        standing |= {(loan.by, loan.power.id) for loan in loans}
        if loans != borrower.now.borrowed:
            context.put(context.tokens[borrower.id].with_now(borrowed=loans))
            context.log(borrower.named, " loses a borrowed power.")
    for owner in [each for each in context.tokens.values() if each.now.lent]:
        if ended := {key for key in owner.now.lent if (owner.id, key) not in standing}:
            lent = tuple(key for key in owner.now.lent if key not in ended)
            on = {key: wall for key, wall in owner.now.on.items() if key not in ended}
            context.put(owner.with_now(lent=lent, on=on))


def _is_on(context: HeroContext, loan: Loan) -> bool:
    owner = context.tokens.get(loan.by)
    return bool(owner and loan.power.id in owner.now.lent and loan.power.id in owner.now.on)
