"""Defensive actions, taken on a character's own Phase or by aborting."""

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.paths import Mover
from hexfall_rules.engine.events import Reason, Refusal, Secret, WalkEvent
from hexfall_rules.engine.gm_edits import require_nothing_waiting
from hexfall_rules.engine.relocation import follow_route
from hexfall_rules.hero import combat_values, health, log
from hexfall_rules.hero.actions import powers
from hexfall_rules.hero.clock.holding import take_prompt
from hexfall_rules.hero.clock.phase import act, half_move, has_held_time, require_awake, yield_turn
from hexfall_rules.hero.commands import Abort, Defend, DefenseFields, Improvise, MoveFields
from hexfall_rules.hero.fight import (
    AttackTask,
    EndPhase,
    HeldActionWindow,
    HeroContext,
    HeroFight,
    OfferAbort,
    Reaction,
)
from hexfall_rules.hero.maneuver_rules import RULES, Threat
from hexfall_rules.hero.maneuvers import STANDARD, STANDARD_MANEUVER_END, Maneuver
from hexfall_rules.hero.movement import planning
from hexfall_rules.hero.powers.model import ConstantPower, Power
from hexfall_rules.hero.rolls import RollResult, TargetNumber
from hexfall_rules.hero.senses.perception import perceived
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import endurance, power_use

FURTHER_BLOCK = -2
# The defenses that a standing order tries, in turn.
STANDING_ORDER_DEFENSES = {"dodge": ("dodge",), "block": ("block", "deflect", "guard", "dodge")}
# What onlookers can tell a defense is, whatever the sheet calls it.
PUBLIC_TITLES = {row.effect: row.title for row in STANDARD.values() if row.rule.is_defense}
PUBLIC_TITLES |= {"deflect": "Missile Deflection", "guard": "Deflection", "shield": "Block"}


def _defensive_powers(character: Character) -> list[ConstantPower]:
    sheet = character.sheet
    constant = (each for each in sheet.used_powers if isinstance(each, ConstantPower))
    return [power for power in constant if power.is_defensive and not power.modifiers.extra_time]


def _defense(character: Character, name: str) -> Maneuver | ConstantPower:
    if power := next((each for each in _defensive_powers(character) if each.id == name), None):
        return power
    if (maneuver := character.maneuver(name)) and maneuver.rule.is_defense:
        return maneuver
    raise Refusal(character.named, f' has no defense "{name}".')


def useful_defenses(character: Character, against: Threat) -> list[Maneuver | ConstantPower]:
    rows = character.sheet.known_maneuvers.values()
    maneuvers = [
        row
        for row in rows
        if against
        in (with_a_shield(character, row) if against == "ranged" else row).rule.useful_against
    ]
    maneuvers.sort(key=lambda row: (list(RULES).index(row.effect), not row.martial))
    off = (power for power in _defensive_powers(character) if power.id not in character.now.on)
    return [*maneuvers, *(() if against == "at_an_ally" else off)]


def with_a_shield(character: Character, maneuver: Maneuver) -> Maneuver:
    """Returns a Block as one that also stops ranged attacks, if the edition allows that."""
    is_allowed = maneuver.rule.blocks and character.sheet.played_by.blocks_missiles
    return replace(maneuver, effect="shield") if is_allowed else maneuver


def is_bare(character: Character, defense: Maneuver | ConstantPower) -> bool:
    """Whether a defense is a Block that a shield would make useful against ranged attacks."""
    return isinstance(defense, Maneuver) and with_a_shield(character, defense) != defense


def defend(context: HeroContext, command: Defend) -> None:
    defense = _defense(context.tokens[command.by], command.defense)
    is_free = isinstance(defense, ConstantPower) or defense.full_move
    act(context, command.by, 0 if is_free else 1, "A defense")
    _start_defense(context, command, defense, by_abort=False)
    context.push_tasks(EndPhase(command.by))


def require_abort(context: HeroContext, character: Character) -> None:
    name = character.named
    require_awake(context, character)
    if character.has("stunned"):
        context.forbid(name, " is Stunned, and cannot abort.")
    if has_held_time(character, context.fight.options):
        return
    if character.has("aborted"):
        context.forbid(name, " has already given up the next Phase to an abort.")
    if context.fight.is_now(character.now.acted_at):
        context.forbid(name, " has already acted in this Segment, and cannot abort in it.")


def _pay_for_abort(
    context: HeroContext, character_id: str, defense: Maneuver | ConstantPower | None
) -> None:
    """Pays for an abort with the held Phase, the present one, or else the next."""
    clock = context.fight.clock
    health.spoil_haymaker(context, character_id)
    health.spoil_delayed_use(context, character_id)
    _give_up_attack(context, character_id)
    character = context.tokens[character_id].with_now(covering=None)
    if clock and (has_held_time(character, context.fight.options) or clock.acting == character_id):
        context.put(character.without_condition("holding").with_now(acted_at=clock.moment))
        yield_turn(context, character_id)
        return
    # The new action takes the place of the last Phase's maneuvers.
    character = character.with_now(maneuvers=(), suppressing=None)
    character = character.with_spent(blocks=0, block_failed=False)
    if clock:
        raised = defense.id if isinstance(defense, ConstantPower) else None
        character = (
            character.without_condition("holding")
            .with_condition("aborted")
            .with_spent(prepaid_field=raised)
        )
    context.put(character)


def _give_up_attack(context: HeroContext, character_id: str) -> None:
    agenda = (
        replace(task, is_given_up=True)
        if isinstance(task, AttackTask) and task.attack.by == character_id
        else task
        for task in context.fight.agenda
    )
    context.update(agenda=tuple(agenda))


def abort_to(context: HeroContext, command: DefenseFields) -> None:
    character = context.tokens[command.by]
    defense = _defense(character, command.defense)
    require_abort(context, character)
    # Rolling with a punch is declared with the other aborts, but costs nothing unless it lands.
    is_a_roll = isinstance(defense, Maneuver) and defense.rule.halves_hit
    if not (is_a_roll and _react(context, character.id, "rolls_with")):
        _pay_for_abort(context, character.id, defense)
        _start_defense(context, command, defense, by_abort=True)


def preview_abort(context: HeroContext, command: DefenseFields) -> None:
    """Applies an abort for the odds.

    It skips a Dive or a Roll with a Punch, which have their own dice.
    """
    defense = _defense(context.controlled(command.by), command.defense)
    if isinstance(defense, ConstantPower) or not (defense.rule.dives or defense.rule.halves_hit):
        abort_to(context, command)


def abort(context: HeroContext, command: Abort) -> None:
    if not take_prompt(context, OfferAbort, command.by):
        require_nothing_waiting(context)
    abort_to(context, command)


def improvise(context: HeroContext, command: Improvise) -> None:
    """Aborts to an improvised action.

    The attack waits, so that the GM can apply its effect first.
    """
    character = context.tokens[command.by]
    if not take_prompt(context, OfferAbort, command.by):
        raise Refusal("There is no attack for ", character.named, " to abort against.")
    require_abort(context, character)
    _pay_for_abort(context, character.id, None)
    context.log(character.named, " aborts to something of their own devising.")
    context.push_tasks(HeldActionWindow(character.id, "improvised"))


def offer_abort(context: HeroContext, task: OfferAbort) -> bool:
    """Follows a standing order, or asks if an abort is legal and could help."""
    target, attacker = context.tokens[task.by], context.tokens[task.attacker]
    if task.answer:
        if context.allows(abort_to, task.answer):
            abort_to(context, task.answer)
        return False
    if not context.fight.clock or target.has("surprised"):
        return False
    if task.against == "at_an_ally" and target.standing_order != "ask":
        return False
    if not context.allows(require_abort, target):
        return False
    if any(task.against in row.rule.useful_against for row in target.now.maneuvers):
        return False
    if target.standing_order == "ask":
        is_one_of_a_mob = attacker.has("minion") and context.fight.is_now(
            target.now.abort_declined_at
        )
        is_unseen = not (task.is_asked or context.knowledge.sees(target.id))
        would_be_given_away = (target.hidden or is_unseen) and task.against == "area"
        return context.prompts and not (is_one_of_a_mob or would_be_given_away)
    wanted = STANDING_ORDER_DEFENSES.get(target.standing_order, ())
    rows = [row for row in useful_defenses(target, task.against) if isinstance(row, Maneuver)]
    rows = [row for row in rows if task.against in row.rule.useful_against]
    if chosen := next((row for effect in wanted for row in rows if row.effect == effect), None):
        abort_to(context, DefenseFields(target.id, chosen.id, bare=True))
    return False


def _start_defense(
    context: HeroContext, command: DefenseFields, defense: Maneuver | ConstantPower, by_abort: bool
) -> None:
    character = context.tokens[command.by]
    verb = " aborts to " if by_abort else " readies "
    if isinstance(defense, ConstantPower):
        context.log(character.named, f"{verb}{defense.public_name}.")
        powers.turn_on(context, character.id, defense)
        return
    defense = defense if command.bare else with_a_shield(character, defense)
    name, bonus = character.named, combat_values.dcv_bonus(defense, context.fight.options)
    context.put(character.using(defense).with_spent(block_modifier=command.modifier))
    text = f"a {defense.title}: {bonus:+} DCV" if bonus else f"a {defense.title}"
    if power := deflecting_power(character, defense):
        power_use.require_usable(context, character, power)
        text = power.title
    how = ", with a shield or the like." if defense.rule.blocks_missiles else "."
    context.log(name, verb, Secret((name,), text, f"a {PUBLIC_TITLES[defense.effect]}"), how)
    if defense.rule.dives:
        _dive(context, character, command.to, command.modifier)
    endurance.spend(context, character.id, 0 if defense.martial else STANDARD_MANEUVER_END)
    if power:
        power_use.pay(context, character.id, power)


def deflecting_power(character: Character, maneuver: Maneuver) -> Power | None:
    """Returns the power that gives a deflection. A martial maneuver has none."""
    power = character.sheet.power(maneuver.id) if maneuver.rule.deflects else None
    return power if power and power.deflects else None


def _dive(context: HeroContext, character: Character, to: Hex | None, modifier: int) -> None:
    if to is None:
        raise Refusal('A Dive for Cover needs a hex "to" dive into.')
    if character.is_restrained:
        context.forbid(character.named, " is held fast, and cannot dive.")
    dive = planning.plan(context, character, MoveFields(character.id, to))
    most = half_move(character, dive.mode, context.fight.options)
    if dive.cost > most:
        limit, wanted = map(context.fight.edition.distance, (most, dive.cost))
        rule = f" can Dive for Cover at most a half move, {limit}, and that is {wanted}."
        log.forbid(context, character, rule)
    check = TargetNumber(character.stats.rolls["dex"] - dive.cost + modifier).roll(
        context.dice, "dive"
    )
    others = (other for other in context.fight.crowd()(to) if other.id != character.id)
    has_room = not any(other.crowds(context.board, dive.height) for other in others)
    if not context.board.has_storeys:
        has_room = Mover(context.board, context.fight.crowd(), character.figure).can_stop_at(to)
    makes_it = check.succeeds and planning.is_path_clear(context, dive) and has_room
    why = [log.skill(character, f"DEX roll at -{dive.cost}", check)]
    context.log(character.named, " dives clear." if makes_it else " dives too late.", why=why)
    is_under_attack = _react(context, character.id, "dived" if makes_it else "stumbled")
    character = context.tokens[character.id]
    if makes_it:
        context.events.append(WalkEvent(character.named, dive.path.hexes, dive.heights))
        follow_route(context, character, dive, "evade")
        end_dive(context, character.id)
    elif not is_under_attack:
        end_dive(context, character.id)


def end_dive(context: HeroContext, character_id: str) -> None:
    """A Dive for Cover ends prone, except for a flyer who stays in the air."""
    if not (character := context.tokens[character_id]).flying:
        context.put(character.with_condition("prone"))


def _react(context: HeroContext, character_id: str, reaction: Reaction) -> bool:
    """Records a reaction on the pending attack, if there is one."""
    agenda = list(context.fight.agenda)
    for index, task in enumerate(agenda):
        if isinstance(task, AttackTask):
            if reaction == "dived":
                diver = context.tokens[character_id]
                task = replace(
                    task,
                    dived_from=task.dived_from | {diver.id: diver.at},
                    altitudes_before_dive=task.altitudes_before_dive | {diver.id: diver.altitude},
                )
            agenda[index] = replace(task, reactions=task.reactions | {character_id: reaction})
            context.update(agenda=tuple(agenda))
            return True
    return False


def parrying_ocv(
    fight: HeroFight, defender: Character, maneuver: Maneuver, attacker: Character
) -> combat_values.CV:
    scopes = (maneuver.id,) if maneuver.rule.deflects else ("hand_to_hand", maneuver.id)
    spent = defender.now.spent
    terms = [
        (maneuver.title, maneuver.ocv),
        ("levels", combat_values.attack_levels(defender, scopes).ocv),
        ("each Block so far", FURTHER_BLOCK * spent.blocks),
        ("modifier", spent.block_modifier),
    ]
    seen_by = perceived(fight, defender, attacker)
    return combat_values.ocv(defender, attacker, maneuver.rule.deflects, seen_by).plus(terms)


def parry(
    context: HeroContext,
    defender: Character,
    maneuver: Maneuver,
    attacker: Character,
    their_ocv: int,
    terms: tuple[combat_values.CvTerm, ...] = (),
) -> tuple[RollResult, list[Reason]]:
    """Makes an attack roll against the attacker's OCV."""
    own = parrying_ocv(context.fight, defender, maneuver, attacker).plus(terms)
    target_number = TargetNumber.to_hit(own.value, their_ocv, context.fight.options)
    check = target_number.roll(context.dice, "deflect" if maneuver.rule.deflects else "block")
    both = (defender.named, attacker.named)
    return check, [
        log.private_reason(defender, f"OCV {own.value}: {own}"),
        Reason((f"Against OCV {their_ocv}, needs {check.target_number}",), about=both),
        Reason((f"Rolls {check.total}",), check.faces),
    ]


def ready_block(defender: Character) -> Maneuver | None:
    is_over = defender.has("stunned") or defender.now.spent.block_failed
    return None if is_over else defender.blocking


def blocks(context: HeroContext, defender_id: str, attacker: Character, their_ocv: int) -> bool:
    """Rolls a Block.

    A failure ends further Blocks, and a success acts first in the next shared Segment.
    """
    defender = context.tokens[defender_id]
    if not (maneuver := ready_block(defender)):
        return False
    check, why = parry(context, defender, maneuver, attacker, their_ocv)
    if check.succeeds:
        ahead = tuple(dict.fromkeys((*defender.now.acts_before, attacker.id)))
        so_far = defender.now.spent.blocks + 1
        if any(row.follows == "block" for row in defender.sheet.known_maneuvers.values()):
            defender = defender.with_now(blocked=(*defender.now.blocked, attacker.id))
        context.put(defender.with_now(acts_before=ahead).with_spent(blocks=so_far))
    else:
        context.put(defender.with_spent(block_failed=True))
    outcome = " Blocks " if check.succeeds else " fails to Block "
    context.log(defender.named, outcome, attacker.named, ".", why=why)
    return check.succeeds


def rolls_with(
    context: HeroContext, defender_id: str, attacker: Character, their_ocv: int, declared: bool
) -> bool:
    """Returns whether a Roll with a Punch halves a hit."""
    defender = context.tokens[defender_id]
    if declared and not (defender.rolling_with_punch or defender.helpless):
        rows = defender.sheet.known_maneuvers.values()  # the sheet's own come first
        best = next(row for row in rows if row.rule.halves_hit)
        _pay_for_abort(context, defender_id, best)
        _start_defense(context, DefenseFields(defender_id, best.id), best, by_abort=True)
        defender = context.tokens[defender_id]
    if not (maneuver := defender.rolling_with_punch) or defender.helpless:
        return False
    check, why = parry(context, defender, maneuver, attacker, their_ocv)
    outcome = " rolls with it." if check.succeeds else " fails to roll with it."
    context.log(defender.named, outcome, why=why)
    return check.succeeds
