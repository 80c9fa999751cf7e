"""Keeping powers on: their cost and their rolls each Phase, and what makes them go off."""

from hexfall_rules.engine.events import Secret
from hexfall_rules.hero.actions import lending
from hexfall_rules.hero.actions.powers import turn_off
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.model import Power, WallPower
from hexfall_rules.hero.powers.placed_power import PlacedPower
from hexfall_rules.hero.senses import placing
from hexfall_rules.hero.senses.concealment import concealing
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import charges, end_reserves, endurance, power_use


def _end_each_phase(context: HeroContext, character: Character, power: Power) -> int:
    if power.modifiers.end_to_activate:
        return 0
    return endurance.power_cost(character.sheet, power, context.fight.options)


def _needs_a_charge(character: Character, power: Power) -> bool:
    return power.modifiers.charges is not None and power.id not in character.now.charge_time


def _reserve_is_empty(character: Character, power: Power) -> bool:
    """Whether STR or a move that is paid for as it is used has nothing left to draw on."""
    return power.is_paid_as_used and not end_reserves.end_left(character).get(power.reserve)


def _drop(context: HeroContext, character_id: str, power: Power) -> None:
    """Turns a power off, unless it has already gone off with another."""
    if power.id in context.tokens[character_id].now.on:
        turn_off(context, character_id, power)


def pay_upkeep(context: HeroContext, character_id: str) -> None:
    """Pays and rolls for each power that is on, as its owner's Phase begins."""
    character, own_end = context.tokens[character_id], 0
    for power in character.switched_on:
        if power.id != character.now.spent.prepaid_field:
            own_end += _keep_up(context, character_id, power)
    if own_end:
        context.log(Secret((character.named,), f"{character.name} pays {own_end} END for upkeep."))
        endurance.spend(context, character_id, own_end)


def _keep_up(context: HeroContext, character_id: str, power: Power) -> int:
    """Keeps one power on if it can stay on, and returns the END that its owner owes for it."""
    character = context.tokens[character_id]
    if power.id not in character.now.on or character.is_deprived_of(power):
        return 0
    end = _end_each_phase(context, character, power)
    needs_a_charge = _needs_a_charge(character, power)
    if (
        (power.id in character.now.broken and not power.is_rolled_when_hit)
        or (needs_a_charge and not charges.charges_left(character, power))
        or (end and power_use.reserve_shortage(context, character, power))
        or (power.reserve and _reserve_is_empty(character, power))
        or not _lender_pays(context, character, power)
    ):
        turn_off(context, character_id, power)
        return 0
    if needs_a_charge:
        character = charges.continuing(charges.spent(character, power, 1), power)
    if end and power.reserve:
        text = f"{power.title} draws {end} END from its reserve."
        context.log(Secret((character.named,), text))
        character, end = end_reserves.drawn(character, power.reserve, end), 0
    if character is not context.tokens[character_id]:
        context.put(character)
    if not power.is_rolled_when_hit and power_use.own_rolls(character, power):
        with concealing(context, character, power):
            if not power_use.roll_to_work(context, character_id, power):
                _fail(context, character_id, power)
    return end


def _lender_pays(context: HeroContext, borrower: Character, power: Power) -> bool:
    """Takes a Phase's cost from the owner of a borrowed power. Returns False if they are short."""
    if not (lent := power_use.lent_by(context, borrower, power)):
        return True
    if not (_end_each_phase(context, *lent) or _needs_a_charge(*lent)):
        return True
    if is_able := not power_use.shortage(context, *lent):
        power_use.charge_lender(context, *lent, uses=1)
    return is_able


def _fail(context: HeroContext, character_id: str, power: Power) -> None:
    """Turns off a power whose roll failed. A persistent one only rests until the next Phase."""
    character = context.tokens[character_id]
    if power.is_persistent and power.id not in (*character.now.broken, *character.now.lent):
        failed = (*character.now.spent.failed_powers, power.id)
        context.put(character.with_spent(failed_powers=failed))
    else:
        _drop(context, character_id, power)


def shut_down(context: HeroContext, character_id: str) -> None:
    """Turns off the powers that are not persistent, for a Stunned or knocked-out character."""
    character = context.tokens[character_id]
    for power in character.switched_on:
        if not (power.stays_on(character.sheet.priced_by) or power.id in character.now.charge_time):
            _drop(context, character_id, power)


def stop_paying(context: HeroContext, character_id: str) -> None:
    """Turns off the powers that cost something each Phase, as time passes outside combat."""
    character = context.tokens[character_id]
    for power in character.switched_on:
        costs = _end_each_phase(context, character, power) or _needs_a_charge(character, power)
        if costs and not power.is_persistent:
            _drop(context, character_id, power)


def run_down_charges(context: HeroContext, character_id: str, segments: int) -> None:
    """Counts time off each continuing charge, and turns off the powers whose time is up."""
    character = context.tokens[character_id]
    if not (before := character.now.charge_time):
        return
    left = {key: time - segments for key, time in before.items() if time > segments}
    context.put(character.with_now(charge_time=left))
    for power in character.switched_on:
        if power.id in before and power.id not in left:
            _drop(context, character_id, power)


def _acts_elsewhere(character: Character, power: Power) -> bool:
    """Whether a power that is on works on the map or on others, and so cannot simply rest."""
    is_attack = isinstance(power, AttackPower) and not power.modifiers.damage_shield
    return is_attack or isinstance(power, WallPower | PlacedPower) or power.id in character.now.lent


def drop_unusable(context: HeroContext) -> None:
    """Turns off holed force walls and powers whose owner lost their use, and ends their loans."""
    placing.clear_ended(context)
    for character in [each for each in context.tokens.values() if each.now.on]:
        for power in character.switched_on:
            wall = context.board.walls.get(character.now.on[power.id])
            is_lost = not power.is_persistent and character.is_deprived_of(power)
            is_lost |= character.has_unmet(power) and _acts_elsewhere(character, power)
            if is_lost or (wall and wall.worn) or placing.lacks_a_zone(context, character, power):
                _drop(context, character.id, power)
    lending.settle_loans(context, turn_off)
