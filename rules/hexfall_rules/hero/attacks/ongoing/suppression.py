"""Suppression Fire, which attacks whoever moves into its hexes."""

from collections.abc import Mapping

from hexfall_rules.board.hexes import Hex
from hexfall_rules.hero.attacks.ongoing.watched_storeys import watches
from hexfall_rules.hero.commands import Attack
from hexfall_rules.hero.fight import AttackTask, HeroContext
from hexfall_rules.hero.state import Character


def suppression_zone(character: Character) -> tuple[Hex, ...]:
    """Returns the hexes under this character's Suppression Fire."""
    fire = character.now.suppressing
    return (fire.target, *fire.hexes) if fire and isinstance(fire.target, Hex) else ()


def shooters_by_hex(
    context: HeroContext, mover: Character, heights: Mapping[Hex, float]
) -> dict[Hex, Character]:
    """Returns each hex in which the mover would be fired at, at these heights, and by whom."""
    others = [each for each in context.tokens.values() if each.now.suppressing]
    return {
        cell: other
        for other in others
        for cell in suppression_zone(other)
        if other.id != mover.id
        and other.now.suppressing
        and watches(context.board, other.now.suppressing, cell, heights.get(cell, 0))
    }


def draw_fire(context: HeroContext, character: Character, shooter: Character) -> None:
    fire = shooter.now.suppressing
    assert fire
    prepared = Attack(
        shooter.id, character.id, fire.power, fire.maneuver, shots=fire.shots, use=fire.use
    )
    context.push_tasks(AttackTask(prepared, phase_already_spent=True))
