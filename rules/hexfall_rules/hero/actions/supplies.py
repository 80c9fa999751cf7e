"""The commands that get a power ready for use again: `reload`, and the GM's `restore`."""

from hexfall_rules.engine.events import Refusal, Secret
from hexfall_rules.hero.clock.phase import act
from hexfall_rules.hero.commands import Reload, Restore
from hexfall_rules.hero.fight import EndPhase, HeroContext
from hexfall_rules.hero.usage import charges


def reload(context: HeroContext, command: Reload) -> None:
    character = context.tokens[command.by]
    stock = next((s for s in charges.stocks(character.sheet) if s.id == command.stock), None)
    if not stock and (slot := character.sheet.power(command.stock)):
        stock = charges.stock_of(character.sheet, slot)
    if not stock:
        raise Refusal(character.named, f' has nothing called "{command.stock}" with charges.')
    if not charges.spare_clips(character, stock):
        raise Refusal(f"{stock.title} has no clip left.")
    if not character.now.charges_used.get(stock.id):
        raise Refusal(f"{stock.title} is fully loaded.")
    if stock.id in character.now.dropped:
        raise Refusal(f"{stock.title} must be picked up first.")
    character = context.put(charges.reloaded(act(context, command.by, 2, "Reloading"), stock))
    what = f" {stock.title}. Spare clips: {charges.spare_clips(character, stock)}"
    context.log(character.named, " reloads", Secret((character.named,), what), ".")
    context.push_tasks(EndPhase(command.by))


def restore(context: HeroContext, command: Restore) -> None:
    """Mends a worn, burned-out or jammed power, or else refills its charges or its END."""
    character, key = context.token(command.target), command.power
    now = character.now
    owner = character.sheet.power(key) or character.sheet.framework(key)
    if not owner:
        raise Refusal(character.named, f' has no power "{key}".')
    if key in now.ablated:
        character = character.with_now(ablated={k: n for k, n in now.ablated.items() if k != key})
    elif key in now.broken:
        character = character.with_now(broken=tuple(each for each in now.broken if each != key))
    else:
        used = {each: end for each, end in now.reserve_end_used.items() if each != key}
        character = charges.refilled(character, {key}).with_now(reserve_end_used=used)
    context.put(character)
    text = f"The GM restores {character.name}'s {owner.title}."
    context.log(Secret((character.named,), text), tone="gm")
