"""Prepares an attack before any die is rolled: its to-hit number, and whether it is legal."""

from typing import NamedTuple

from msgspec.structs import replace

from hexfall_rules.board.features import Thing
from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine import guesses, knockback
from hexfall_rules.engine.dice import Dice
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.engine.targets import LineOfFire, line_of_fire
from hexfall_rules.openhero import awareness
from hexfall_rules.openhero.commands import AttackFields
from hexfall_rules.openhero.dice_purposes import Purpose
from hexfall_rules.openhero.fight import OpenContext, OpenFight
from hexfall_rules.openhero.options import Options
from hexfall_rules.openhero.results import RangeAndCover
from hexfall_rules.openhero.sheet import OpenAttack
from hexfall_rules.openhero.state import Character

INVISIBLE = -4
GUESS = ("unseen target", INVISIBLE)

Terms = tuple[tuple[str, int], ...]


class ToHit(NamedTuple):
    number: int
    edge: int
    """1 with advantage, -1 with disadvantage."""
    sure_rolls: bool
    die: int
    immune: bool = False

    def succeeds(self, roll: int) -> bool:
        if self.immune or (self.sure_rolls and roll in (1, self.die)):
            return roll == 1
        return roll <= self.number

    def roll(self, dice: Dice[Purpose], purpose: Purpose) -> tuple[int, tuple[int, ...]]:
        """Rolls to hit. Returns the face that counts, and all the faces rolled."""
        faces = dice.roll(purpose, 2 if self.edge else 1, self.die)
        return min(faces) if self.edge > 0 else max(faces), faces

    @property
    def chance(self) -> float:
        """
        >>> [round(ToHit(10, edge, True, 20).chance, 2) for edge in (-1, 0, 1)]
        [0.25, 0.5, 0.75]
        """
        once = sum(map(self.succeeds, range(1, self.die + 1))) / self.die
        return {-1: once**2, 0: once, 1: 1 - (1 - once) ** 2}[self.edge]


class PreparedAttack(NamedTuple):
    attack: AttackFields
    attacker: Character
    weapon: OpenAttack
    line: LineOfFire[Character]
    victim: Character | None
    modifiers: Terms
    ac: Terms
    edges: Terms
    """Each advantage as 1, and each disadvantage as -1."""
    to_hit: ToHit

    @property
    def guessed(self) -> Hex | None:
        """The hex, if the attack is aimed at one."""
        return self.line.target if isinstance(self.line.target, Hex) else None

    @property
    def before_ac(self) -> int:
        return self.weapon.base + total(self.modifiers)


def total(terms: Terms) -> int:
    return sum(amount for _, amount in terms)


def range_modifier(hexes: int, options: Options) -> int:
    """
    >>> [range_modifier(hexes, Options()) for hexes in (7, 8, 15, 16, 31, 32, 64)]
    [0, -1, -1, -2, -2, -3, -4]
    """
    return -(hexes // (options.short_range + 1)).bit_length()


def range_and_cover(line: LineOfFire[Character], options: Options) -> RangeAndCover:
    modifier = range_modifier(line.range, options)
    return {"range": line.range, "range_mod": modifier, "cover": line.sight.cover}


def weapon_for(attacker: Character, attack: AttackFields) -> OpenAttack:
    """Returns the attack's weapon, or the unarmed attack if none is named."""
    attacks = attacker.sheet.usable_attacks
    if attack.using is None:
        return min(attacks, key=lambda each: each.ranged or each.held)
    for each in attacks:
        if normalise_keyword(each.id) == normalise_keyword(attack.using):
            return each
    raise Refusal(attacker.named, f' has no attack "{attack.using}".')


def _target(context: OpenContext, key: str | Hex, is_declared: bool) -> Character | Thing | Hex:
    """Returns an attack's target, which may have hidden since the attack was declared."""
    if isinstance(key, Hex):
        return key
    return (
        (context.tokens.get(key) if is_declared else None)
        or context.thing(key)
        or context.token(key)
    )


def prepare_attack(
    context: OpenContext, attack: AttackFields, weapon: OpenAttack | None = None
) -> PreparedAttack:
    """Prepares an attack. A `weapon` is passed in for one that was declared earlier."""
    attacker, options = context.tokens[attack.by], context.fight.options
    if isinstance(attack.target, Hex) and not weapon:
        attack = replace(attack, target=guesses.target_for(context, attacker, attack.target))
    target = _target(context, attack.target, is_declared=weapon is not None)
    weapon = weapon or weapon_for(attacker, attack)
    line: LineOfFire[Character] = line_of_fire(
        context.board, attacker, target, attack.spot, attack.surface
    )
    victim = target if isinstance(target, Character) else None
    modifiers = [(f"range {line.range} m", range_modifier(line.range, options))]
    edges = [("situation", attack.advantage)]
    if attacker.has("grappled") and attacker.now.held_by != attack.target:
        edges.append(("GRAPPLED", -1))
    if victim:
        modifiers += _against(context.fight, attacker, victim, weapon)
        edges += _by_damage_type(victim, weapon)
    elif isinstance(target, Hex):
        modifiers.append(GUESS)
    modifiers.append(("other", attack.modifier))
    terms, edge = _nonzero(modifiers), _advantage(_nonzero(edges), options)
    ac = _ac(attacker, victim, options) if victim else ()
    immune = victim is not None and weapon.is_among(victim.sheet.immune)
    number = weapon.base + total(terms) - total(ac)
    to_hit = ToHit(number, edge, options.sure_rolls, options.to_hit_die, immune)
    return PreparedAttack(
        attack, attacker, weapon, line, victim, terms, ac, _nonzero(edges), to_hit
    )


def _nonzero(terms: list[tuple[str, int]]) -> Terms:
    return tuple(term for term in terms if term[1])


def _against(
    fight: OpenFight, attacker: Character, victim: Character, weapon: OpenAttack
) -> list[tuple[str, int]]:
    options = fight.options
    terms = [awareness.bonus(victim, attacker, options)]
    if victim.prone:
        terms.append(
            ("prone target", options.prone_ranged if weapon.ranged else options.prone_melee)
        )
    if awareness.invisible_to(fight, victim, attacker):
        terms.append(("invisible target" if victim.invisible else "unlit target", INVISIBLE))
    if (sniping := attacker.now.sniping) and sniping.target == victim.id:
        terms.append(("sniping", sniping.bonus))
    return [*terms, ("weakness", attacker.now.weaknesses.get(victim.id, 0))]


def _ac(attacker: Character, victim: Character, options: Options) -> Terms:
    velocity = attacker.now.displacement.steps_to(victim.now.displacement)
    raised = (velocity // options.fast_from).bit_length()
    return (("AC", victim.sheet.ac), *_nonzero([(f"velocity {velocity} m", raised)]))


def _by_damage_type(victim: Character, weapon: OpenAttack) -> list[tuple[str, int]]:
    kinds = (("resistant", victim.sheet.resistant, -1), ("vulnerable", victim.sheet.vulnerable, 1))
    return [(f"{name} target", edge) for name, types, edge in kinds if weapon.is_among(types)]


def _advantage(edges: Terms, options: Options) -> int:
    amounts = [amount for _, amount in edges]
    if options.advantage_cancels == "wholly":
        amounts = list({1 if amount > 0 else -1 for amount in amounts})
    return max(-1, min(1, sum(amounts)))


def require_possible(context: OpenContext, prepared: PreparedAttack) -> None:
    """Refuses an attack that would be illegal on any TICK."""
    attack, weapon, line = prepared.attack, prepared.weapon, prepared.line
    if attack.target == attack.by:
        raise Refusal(prepared.attacker.named, " needs somebody else to attack.")
    is_on_a_thing = not prepared.victim and prepared.guessed is None
    if is_on_a_thing and (attack.fling or attack.special not in (None, "cover", "weak_spot")):
        raise Refusal("That kind of attack needs a character for its target.")
    if attack.special == "grapple" and (weapon.ranged or attack.fling):
        raise Refusal("A grapple is a melee Special Attack, and does not fling.")
    if attack.fling and not weapon.physical:
        context.forbid("Only Physical damage knocks back, so only that can fling.")
    if not weapon.ranged and line.range > 1:
        context.forbid(f"A melee attack reaches 1 m, and that is {line.range} m away.")
    if not weapon.ranged and line.walled_off:
        context.forbid("A melee attack cannot reach through a wall.")
    if line.sight.cover >= 100:
        context.forbid("There is no shot: the cover is 100%.")
    if prepared.victim:
        knockback.knockback_direction(context, prepared.attacker, prepared.victim, attack.toward)
