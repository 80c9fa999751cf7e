"""Weapons and accessible foci: which one a Disarm or a Grab takes, and who then has it."""

from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.commands import AttackFields
from hexfall_rules.hero.fight import HeroContext, HeroFight
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.state import Character

ANY_FOCUS = "focus"
"""As an attack's `power`, the first weapon or focus that the target holds."""
GRAB_A_FOCUS = -2


def is_grabbed_for(attack: AttackFields, maneuver: Maneuver) -> bool:
    """Whether an attack is a Grab for a focus, and not for its owner."""
    return maneuver.rule.holds and attack.target_power is not None


def in_hand(character: Character) -> list[list[Power]]:
    """Returns the powers of each weapon and accessible focus that is held, the weapons first."""
    sheet = character.sheet
    powers = [each for each in sheet.used_powers if each.id not in character.now.dropped]
    weapons = [each for each in powers if isinstance(each, AttackPower) and each.is_weapon]
    found: list[list[Power]] = []
    for power in (
        *(each for each in weapons if each.modifiers.focus != "inaccessible"),
        *(each for each in powers if each.modifiers.focus == "accessible"),
    ):
        name = power.modifiers.focus_name
        group = [each for each in powers if each.modifiers.focus_name == name] if name else [power]
        if group not in found:
            found.append(group)
    return found


def named(character: Character, name: str | None) -> tuple[str, ...]:
    """Returns the ids of the powers that go with the named one, or else with the first focus."""
    groups = (tuple(power.id for power in group) for group in in_hand(character))
    return next((ids for ids in groups if name in (None, ANY_FOCUS, *ids)), ())


def require_named(
    context: HeroContext, name: str | None, maneuver: Maneuver, victim: Character | None
) -> None:
    """Refuses to go for a focus that the target is known to lack."""
    if not (victim and name and maneuver.rule.can_take_a_focus):
        return
    has_one = named(victim, name) or holds_anothers(context.fight, victim.id)
    if context.knowledge.knows_sheet(victim.id) and not has_one:
        raise Refusal(victim.named, " holds no such weapon or accessible focus.")


def holds_anothers(fight: HeroFight, holder_id: str) -> bool:
    return any(holder_id in each.now.taken_by for each in fight.tokens.values())


def take(context: HeroContext, victim_id: str, name: str | None, taker: str | None) -> bool:
    """Takes a focus from a character, to the ground if there is no taker. Returns whether it did.

    Somebody else's focus that they hold goes first, and an owner who Grabs it has it back.
    """
    if name in (None, ANY_FOCUS) and holds_anothers(context.fight, victim_id):
        let_go(context, victim_id, taker)
        return True
    victim = context.tokens[victim_id]
    if ids := named(victim, name):
        victim = victim.with_now(dropped=(*victim.now.dropped, *ids))
        context.put(_held_by(victim, taker, ids) if taker else victim)
    return bool(ids)


def _held_by(owner: Character, taker: str, ids: tuple[str, ...]) -> Character:
    if taker == owner.id:
        return owner.with_now(dropped=tuple(key for key in owner.now.dropped if key not in ids))
    taken = owner.now.taken_by
    return owner.with_now(taken_by=taken | {taker: (*taken.get(taker, ()), *ids)})


def let_go(context: HeroContext, holder_id: str, taker: str | None = None) -> None:
    """Moves the foci that a character has Grabbed to a taker, or else to the ground."""
    for owner in [each for each in context.tokens.values() if holder_id in each.now.taken_by]:
        others = dict(owner.now.taken_by)
        ids = others.pop(holder_id)
        freed = owner.with_now(taken_by=others)
        context.put(_held_by(freed, taker, ids) if taker else freed)


def settle(context: HeroContext) -> None:
    """Drops each focus whose holder is Stunned, out or gone, or that the GM has given back."""
    for owner in [each for each in context.tokens.values() if each.now.taken_by]:
        kept = {
            key: ids
            for key, ids in owner.now.taken_by.items()
            if key in context.tokens and not context.tokens[key].helpless and owner.now.dropped
        }
        if kept != owner.now.taken_by:
            context.put(owner.with_now(taken_by=kept))


def out_of_reach(owner: Character) -> tuple[str, ...]:
    """Returns the dropped powers that cannot be picked up, since somebody holds their focus."""
    return tuple(key for ids in owner.now.taken_by.values() for key in ids)
