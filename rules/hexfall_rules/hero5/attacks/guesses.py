"""An attack on one target that is aimed at a hex, where the attacker guesses a foe to be."""

from typing import TypeVar

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.hero5.attacks import told
from hexfall_rules.hero5.attacks.aim import Shot, aim, is_guess, line_to
from hexfall_rules.hero5.attacks.blow import power_for
from hexfall_rules.hero5.commands import Attacking
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.maneuvers import Maneuver
from hexfall_rules.hero5.rolls import Check, Needs
from hexfall_rules.play import guesses
from hexfall_rules.play.events import Refusal

A = TypeVar("A", bound=Attacking)


def at_anyone_in_view(scene: HeroScene, attack: A, maneuver: Maneuver) -> A:
    """An attack on a hex where somebody stands in plain view is an ordinary attack on them."""
    cell = attack.target
    if not (isinstance(cell, Hex) and is_guess(cell, maneuver, power_for(scene, attack, maneuver))):
        return attack
    return replace(attack, target=guesses.target_for(scene, scene.tokens[attack.by], cell))


def roll(scene: HeroScene, shot: Shot, forced: bool) -> tuple[Shot, Check] | None:
    """Rolls to hit. On a hit, gives the shot at whoever is in the hex, and the roll."""
    cell = shot.line.target
    assert isinstance(cell, Hex)
    found = _at_occupant(scene, shot, cell, forced)
    needs = Needs.to_hit(shot.ocv.value, (found or shot).dcv.value, scene.fight.options)
    check = needs.roll(scene.dice, "to_hit")
    if found and check.succeeds:
        told.to_hit(scene, found, check)
        guesses.show_hit(scene, shot.attacker, cell)
        return found, check
    told.guess_missed(scene, shot, check, found)
    return None


def _at_occupant(scene: HeroScene, shot: Shot, cell: Hex, forced: bool) -> Shot | None:
    """It keeps the OCV that the attacker was shown."""
    scratch = scene.scratch()
    scratch.forced = forced
    for victim in guesses.occupants(scene, shot.attacker, cell):
        attack = replace(shot.attack, target=victim.id, toward=None)
        try:
            return aim(scratch, attack, line_to(scratch, attack, victim.id))._replace(ocv=shot.ocv)
        except Refusal:  # out of reach, or wholly behind cover
            continue
    return None
