"""The arithmetic of damage, with no dice, so that the attack and its odds agree."""

from typing import NamedTuple

from hexfall_rules.board.board import Barrier, Board
from hexfall_rules.board.features import MapObject, display_name
from hexfall_rules.board.known.secret_doors import public_name
from hexfall_rules.board.sight.cover import Sight
from hexfall_rules.openhero.options import Options
from hexfall_rules.openhero.state import Character

# The ground has no DEF to take off. It stops everything.
SOLID = 10**9


class Cover(NamedTuple):
    name: str
    up_to: int
    """The highest d100 roll that strikes this cover, if no earlier one is struck."""
    takes: int


class DamageAfterArmor(NamedTuple):
    left: int
    ar_lost: int
    sums: tuple[str, ...]


class Loss(NamedTuple):
    hp: int
    pr: int

    def __str__(self) -> str:
        losses = [f"{n} {name}" for n, name in zip(self, ("HP", "PR"), strict=True) if n]
        return " and ".join(losses) or "nothing"


def shield_of(defense: int, body: int, options: Options) -> int:
    return defense + body if options.cover_takes == "toughness" else defense


def covers(board: Board, sight: Sight, options: Options) -> list[Cover]:
    """Returns each source of cover with its share of the d100, the largest first."""
    found, so_far = [], 0
    for key, share in sorted(sight.givers.items(), key=lambda giver: -giver[1]):
        so_far = min(sight.cover, so_far + share)
        if thing := board.thing(key):
            takes = shield_of(thing.defense, thing.body, options)
            found.append(Cover(public_name(board, thing), so_far, takes))
        else:
            found.append(Cover(key, so_far, SOLID))
    # The shares are rounded one by one, and may not add up.
    return [*found[:-1], found[-1]._replace(up_to=sight.cover)] if found else []


def barriers(sight: Sight, options: Options) -> list[tuple[str, int]]:
    return [
        (display_name(met.thing), shield_of(met.thing.defense, met.body, options))
        for met in sight.barriers
    ]


def apply_armor(
    character: Character, damage: int, on_armor: bool, options: Options
) -> DamageAfterArmor:
    """Reduces damage by AR, then SR, then DR."""
    sheet, sums, ar_lost = character.sheet, [], 0
    if on_armor:
        ar_lost = min(damage, character.now.ar)
        damage = damage - ar_lost if options.armor_overflows else 0
        sums.append(f"AR drops by {ar_lost} to {character.now.ar - ar_lost}, and {damage} goes on")
    if damage and damage < sheet.sr:
        sums.append(f"{damage} is less than SR {sheet.sr}, and does nothing")
        damage = 0
    elif damage and sheet.sr:
        left = damage - sheet.sr if options.sr_subtracts else damage
        sums.append(f"{damage} reaches SR {sheet.sr}, and {left} goes on")
        damage = left
    if damage and sheet.dr:
        sums.append(f"{damage} − DR {sheet.dr} = {max(0, damage - sheet.dr)}")
        damage = max(0, damage - sheet.dr)
    return DamageAfterArmor(damage, ar_lost, tuple(sums))


def max_roll_with(character: Character, damage: int, options: Options) -> int:
    if not character.alert:
        return 0
    return min(damage, character.now.pr * options.roll_with_percent // 100)


def loss(character: Character, damage: int, rolled_with: int = 0) -> Loss:
    hp = min(character.now.hp, damage - rolled_with)
    return Loss(hp, min(character.now.pr, damage - hp))


def knockback(character: Character, rolled: int, left: int, flung: bool) -> tuple[int, str]:
    block = character.sheet.block
    if flung:
        return rolled // block, f"Flung: {rolled} rolled ÷ BLOCK {block}"
    return left // 2 // block, f"{left} damage ÷ 2 ÷ BLOCK {block}"


def damage_obstacle(
    board: Board, target: Barrier | MapObject, damage: int
) -> tuple[Board, str, bool]:
    """Damages a wall, a floor or an object, less its DEF.

    Returns the board, the sum, and whether it broke.
    """
    thing = target.thing if isinstance(target, Barrier) else target
    lost = max(0, damage - thing.defense)
    left = max(0, target.body - lost)
    if lost and isinstance(target, Barrier):
        board = board.with_damage_at(target, left)
    elif lost and isinstance(target, MapObject):
        board = board.with_object(target.with_body_left(left))
    sums = f"{damage} − DEF {thing.defense}: the {public_name(board, thing)} has {left} HP left"
    return board, sums, bool(lost) and not left
