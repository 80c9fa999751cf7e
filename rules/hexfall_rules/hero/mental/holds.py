"""Finds, stores and ends what mental powers have left on a character."""

from hexfall_rules.engine.events import Private
from hexfall_rules.hero.fight import HeroContext, HeroFight
from hexfall_rules.hero.mental.mental_hold import MentalHold
from hexfall_rules.hero.powers.mental_power import MentalPower
from hexfall_rules.hero.state import Character


def in_force(character: Character) -> list[MentalHold]:
    return [hold for hold in character.now.mental_holds if hold.condition]


def all_in_force(fight: HeroFight) -> list[tuple[str, MentalHold]]:
    """Returns the target's id and the hold, for each hold that has reached its level."""
    targets = (each for each in fight.tokens.values() if each.now.mental_holds)
    return [(target.id, hold) for target in targets for hold in in_force(target)]


def find(target: Character, attacker_id: str, power_id: str) -> MentalHold | None:
    held = target.now.mental_holds
    return next((hold for hold in held if (hold.by, hold.power) == (attacker_id, power_id)), None)


def store(context: HeroContext, target_id: str, hold: MentalHold) -> None:
    """Stores a hold, in the place of any earlier one by the same power."""
    target = context.tokens[target_id]
    earlier, held = find(target, hold.by, hold.power), target.now.mental_holds
    held = tuple(hold if each is earlier else each for each in held) if earlier else (*held, hold)
    context.put(target.with_now(mental_holds=held))


def remove(context: HeroContext, target_id: str, hold: MentalHold) -> None:
    target = context.tokens[target_id]
    stored = find(target, hold.by, hold.power)
    left = tuple(each for each in target.now.mental_holds if each is not stored)
    context.put(target.with_now(mental_holds=left))


def made_by(fight: HeroFight, attacker_id: str, power_id: str) -> list[tuple[str, MentalHold]]:
    return [
        (target_id, hold)
        for target_id, hold in all_in_force(fight)
        if (hold.by, hold.power) == (attacker_id, power_id)
    ]


def power_of(fight: HeroFight, hold: MentalHold) -> MentalPower | None:
    """Returns the power behind a hold, unless it or its owner has gone."""
    attacker = fight.tokens.get(hold.by)
    power = attacker.power(hold.power) if attacker else None
    return power if isinstance(power, MentalPower) else None


def is_kept_on(fight: HeroFight, hold: MentalHold) -> bool:
    attacker = fight.tokens.get(hold.by)
    return attacker is not None and hold.power in attacker.now.on


def is_locked_on(attacker: Character, target: Character) -> bool:
    """Whether a Mind Scan lets the attacker use mental powers with no line of sight."""
    return any(hold.by == attacker.id and hold.is_locked_on for hold in target.now.mental_holds)


def end(context: HeroContext, target_id: str, hold: MentalHold) -> None:
    remove(context, target_id, hold)
    context.log(context.tokens[target_id].named, f" is free of the {hold.label}.", tone="condition")


def for_owners(text: str, *characters: Character) -> Private:
    """Returns words that only the GM and these characters' players are sent."""
    return Private(tuple(each.owner for each in characters if each.owner), text)
