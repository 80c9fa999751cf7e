"""Defending: on one's own Phase, or by aborting to it."""

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.paths import Mover
from hexfall_rules.hero5 import cv, endurance, health, telling
from hexfall_rules.hero5.attacks import impacts
from hexfall_rules.hero5.clock.holding import take_prompt
from hexfall_rules.hero5.clock.phase import act, half_move, holds_time, require_awake, yield_turn
from hexfall_rules.hero5.commands import Abort, Defend, Defending, Improvise, Moving
from hexfall_rules.hero5.deeds import switches
from hexfall_rules.hero5.fight import EndPhase, Floor, HeroScene, OfferAbort, Reaction, Strike
from hexfall_rules.hero5.maneuvers import DEFENSES, STANDARD, Maneuver
from hexfall_rules.hero5.moving import moves
from hexfall_rules.hero5.powers import ForceField
from hexfall_rules.hero5.rolls import Check, Needs
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.edits import require_nothing_waiting
from hexfall_rules.play.events import Reason, Refusal, Secret, Walked

STANDARD_MANEUVER_END = 1
FURTHER_BLOCK = -2
# What each defense is any use against.
USEFUL = {
    "dodge": ("hand_to_hand", "ranged"),
    "block": ("hand_to_hand",),
    "roll_with": ("hand_to_hand",),
    "dive": ("hand_to_hand", "ranged", "area"),
}
# The defenses that a standing order tries, in turn.
ORDERED = {"dodge": ("dodge",), "block": ("block", "dodge")}
# What onlookers can tell a defense is, whatever the sheet calls it.
LOOKS_LIKE = {row.effect: row.title for row in STANDARD.values() if row.effect in DEFENSES}


def _defense(character: Character, name: str) -> Maneuver | ForceField:
    field = next((each for each in character.sheet.force_fields if each.id == name), None)
    maneuver = character.maneuver(name)
    if field:
        return field
    if maneuver and maneuver.effect in DEFENSES:
        return maneuver
    raise Refusal(character.named, f' has no defense "{name}".')


def useful_defenses(character: Character, against: str) -> list[Maneuver | ForceField]:
    rows = character.sheet.known_maneuvers.values()
    maneuvers = [row for row in rows if against in USEFUL.get(row.effect, ())]
    maneuvers.sort(key=lambda row: (DEFENSES.index(row.effect), not row.martial))
    return [*maneuvers, *(f for f in character.sheet.force_fields if f.id not in character.now.on)]


def defend(scene: HeroScene, command: Defend) -> None:
    defense = _defense(scene.tokens[command.by], command.defense)
    act(scene, command.by, 0 if isinstance(defense, ForceField) else 1, "A defense")
    _take_up(scene, command, defense, by_abort=False)
    scene.do_next(EndPhase(command.by))


def require_abort(scene: HeroScene, character: Character) -> None:
    name = character.named
    require_awake(scene, character)
    if character.has("stunned"):
        scene.forbid(name, " is Stunned, and cannot abort.")
    if holds_time(character, scene.fight.options):
        return
    if character.has("aborted"):
        scene.forbid(name, " has already given up the next Phase to an abort.")
    if scene.fight.is_now(character.now.acted_at):
        scene.forbid(name, " has already acted in this Segment, and cannot abort in it.")


def _pay_for_abort(
    scene: HeroScene, character_id: str, defense: Maneuver | ForceField | None
) -> None:
    """With the held Phase, the present one, or else the next."""
    clock = scene.fight.clock
    health.spoil_haymaker(scene, character_id)
    _give_up_attack(scene, character_id)
    character = scene.tokens[character_id].with_now(covering=None)
    if clock and (holds_time(character, scene.fight.options) or clock.acting == character_id):
        scene.put(character.without("holding").with_now(acted_at=clock.moment))
        yield_turn(scene, character_id)
        return
    # The new action takes the place of the last Phase's maneuvers.
    character = character.with_now(maneuvers=(), suppressing=None)
    character = character.with_spent(blocks=0, blocks_are_over=False)
    if clock:
        raised = defense.id if isinstance(defense, ForceField) else None
        character = character.without("holding").given("aborted").with_spent(paid_ahead=raised)
    scene.put(character)


def _give_up_attack(scene: HeroScene, character_id: str) -> None:
    agenda = (
        replace(task, is_given_up=True)
        if isinstance(task, Strike) and task.attack.by == character_id
        else task
        for task in scene.fight.agenda
    )
    scene.update(agenda=tuple(agenda))


def abort_to(scene: HeroScene, command: Defending) -> None:
    character = scene.tokens[command.by]
    defense = _defense(character, command.defense)
    require_abort(scene, character)
    # Rolling with a punch is declared with the other aborts, but costs nothing unless it lands.
    is_a_roll = isinstance(defense, Maneuver) and defense.effect == "roll_with"
    if not (is_a_roll and _react(scene, character.id, "rolls_with")):
        _pay_for_abort(scene, character.id, defense)
        _take_up(scene, command, defense, by_abort=True)


def foresee(scene: HeroScene, command: Defending) -> None:
    """For the odds. A Dive or a Roll with a Punch is left out, since it turns on its own dice."""
    defense = _defense(scene.controlled(command.by), command.defense)
    if isinstance(defense, ForceField) or defense.effect in ("dodge", "block"):
        abort_to(scene, command)


def abort(scene: HeroScene, command: Abort) -> None:
    if not take_prompt(scene, OfferAbort, command.by):
        require_nothing_waiting(scene)
    abort_to(scene, command)


def improvise(scene: HeroScene, command: Improvise) -> None:
    """The attack waits, so that the GM can give the deed its effect before the roll."""
    character = scene.tokens[command.by]
    if not take_prompt(scene, OfferAbort, command.by):
        raise Refusal("There is no attack for ", character.named, " to abort against.")
    require_abort(scene, character)
    _pay_for_abort(scene, character.id, None)
    scene.tell(character.named, " aborts to something of their own devising.")
    scene.do_next(Floor(character.id, "improvised"))


def offer_abort(scene: HeroScene, task: OfferAbort) -> bool:
    """Follows a standing order, or asks if an abort is legal and could help."""
    target, attacker = scene.tokens[task.by], scene.tokens[task.attacker]
    if task.answer:
        if scene.allows(abort_to, task.answer):
            abort_to(scene, task.answer)
        return False
    if not scene.fight.clock or target.has("surprised"):
        return False
    if not scene.allows(require_abort, target):
        return False
    if any(task.against in USEFUL.get(row.effect, ()) for row in target.now.maneuvers):
        return False
    if target.standing_order == "ask":
        is_one_of_a_mob = attacker.has("minion") and scene.fight.is_now(target.now.unasked_at)
        would_be_given_away = (
            target.hidden or not scene.knowledge.sees(target.id)
        ) and task.against == "area"
        return scene.prompts and not (is_one_of_a_mob or would_be_given_away)
    wanted = ORDERED.get(target.standing_order, ())
    rows = [row for row in useful_defenses(target, task.against) if isinstance(row, Maneuver)]
    if chosen := next((row for effect in wanted for row in rows if row.effect == effect), None):
        abort_to(scene, Defending(target.id, chosen.id))
    return False


def _take_up(
    scene: HeroScene, command: Defending, defense: Maneuver | ForceField, by_abort: bool
) -> None:
    character = scene.tokens[command.by]
    verb = " aborts to " if by_abort else " readies "
    if isinstance(defense, ForceField):
        scene.tell(character.named, f"{verb}a force field.")
        switches.turn_on(scene, character.id, defense)
        return
    name, bonus = character.named, cv.dcv_bonus(defense, scene.fight.options)
    scene.put(character.using(defense).with_spent(block_modifier=command.modifier))
    told = f"a {defense.title}: {bonus:+} DCV" if bonus else f"a {defense.title}"
    scene.tell(name, verb, Secret((name,), told, f"a {LOOKS_LIKE[defense.effect]}"), ".")
    if defense.effect == "dive":
        _dive(scene, character, command.to, command.modifier)
    endurance.spend(scene, character.id, 0 if defense.martial else STANDARD_MANEUVER_END)


def _dive(scene: HeroScene, character: Character, to: Hex | None, modifier: int) -> None:
    if to is None:
        raise Refusal('A Dive for Cover needs a hex "to" dive into.')
    if character.held_fast:
        scene.forbid(character.named, " is held fast, and cannot dive.")
    trip = moves.plan(scene, character, Moving(character.id, to))
    most = half_move(character, trip.mode, scene.fight.options)
    if trip.inches > most:
        rule = f' can Dive for Cover at most a half move, {most}", and that is {trip.inches}".'
        telling.forbid(scene, character, rule)
    check = Needs(character.sheet.rolls["dex"] - trip.inches + modifier).roll(scene.dice, "dive")
    has_room = Mover(scene.board, scene.fight.crowd(), character.figure).can_stop_at
    makes_it = check.succeeds and moves.is_open(scene, trip) and has_room(to)
    why = [telling.skill(character, f"DEX roll at -{trip.inches}", check)]
    scene.tell(character.named, " dives clear." if makes_it else " dives too late.", why=why)
    is_under_attack = _react(scene, character.id, "dived" if makes_it else "stumbled")
    character = scene.tokens[character.id]
    if makes_it:
        scene.put(character.dislodged(), at=to, altitude=trip.altitude)
        end_dive(scene, character.id)
        scene.events.append(Walked(character.named, trip.path.hexes))
        for height in trip.drops:
            impacts.drop(scene, character.id, height)
    elif not is_under_attack:
        end_dive(scene, character.id)


def end_dive(scene: HeroScene, character_id: str) -> None:
    """A Dive for Cover ends prone, except for a flyer who stays in the air."""
    if not (character := scene.tokens[character_id]).flying:
        scene.put(character.given("prone"))


def _react(scene: HeroScene, character_id: str, reaction: Reaction) -> bool:
    """Notes it on the attack that is on its way, if there is one."""
    agenda = list(scene.fight.agenda)
    for index, task in enumerate(agenda):
        if isinstance(task, Strike):
            left = {character_id: scene.tokens[character_id].at} if reaction == "dived" else {}
            reactions = task.reactions | {character_id: reaction}
            agenda[index] = replace(task, reactions=reactions, dived_from=task.dived_from | left)
            scene.update(agenda=tuple(agenda))
            return True
    return False


def parrying_ocv(defender: Character, maneuver: Maneuver, attacker: Character) -> cv.CV:
    spent = defender.now.spent
    terms = [
        (maneuver.title, maneuver.ocv),
        ("levels", cv.attack_levels(defender, ("hand_to_hand", maneuver.id)).ocv),
        ("each Block so far", FURTHER_BLOCK * spent.blocks),
        ("modifier", spent.block_modifier),
    ]
    return cv.ocv(defender, attacker, ranged=False).plus(terms)


def _parry(
    scene: HeroScene, defender: Character, maneuver: Maneuver, attacker: Character, their_ocv: int
) -> tuple[Check, list[Reason]]:
    """An attack roll against the attacker's OCV."""
    own = parrying_ocv(defender, maneuver, attacker)
    check = Needs.to_hit(own.value, their_ocv, scene.fight.options).roll(scene.dice, "block")
    both = (defender.named, attacker.named)
    return check, [
        telling.private(defender, f"OCV {own.value}: {own}"),
        Reason((f"Against OCV {their_ocv}, needs {check.needs}",), about=both),
        Reason((f"Rolls {check.total}",), check.faces),
    ]


def ready_block(defender: Character) -> Maneuver | None:
    is_over = defender.has("stunned") or defender.now.spent.blocks_are_over
    return None if is_over else defender.doing("block")


def blocks(scene: HeroScene, defender_id: str, attacker: Character, their_ocv: int) -> bool:
    """A failure ends the Blocks. A success wins the first move in their next shared Segment."""
    defender = scene.tokens[defender_id]
    if not (maneuver := ready_block(defender)):
        return False
    check, why = _parry(scene, defender, maneuver, attacker, their_ocv)
    if check.succeeds:
        ahead = tuple(dict.fromkeys((*defender.now.ahead_of, attacker.id)))
        so_far = defender.now.spent.blocks + 1
        scene.put(defender.with_now(ahead_of=ahead).with_spent(blocks=so_far))
    else:
        scene.put(defender.with_spent(blocks_are_over=True))
    outcome = " Blocks " if check.succeeds else " fails to Block "
    scene.tell(defender.named, outcome, attacker.named, ".", why=why)
    return check.succeeds


def rolls_with(
    scene: HeroScene, defender_id: str, attacker: Character, their_ocv: int, declared: bool
) -> bool:
    """After a hit: whether a Roll with a Punch halves it."""
    defender = scene.tokens[defender_id]
    if declared and not (defender.doing("roll_with") or defender.helpless):
        rows = defender.sheet.known_maneuvers.values()  # the sheet's own come first
        best = next(row for row in rows if row.effect == "roll_with")
        _pay_for_abort(scene, defender_id, best)
        _take_up(scene, Defending(defender_id, best.id), best, by_abort=True)
        defender = scene.tokens[defender_id]
    if not (maneuver := defender.doing("roll_with")) or defender.helpless:
        return False
    check, why = _parry(scene, defender, maneuver, attacker, their_ocv)
    outcome = " rolls with it." if check.succeeds else " fails to roll with it."
    scene.tell(defender.named, outcome, why=why)
    return check.succeeds
