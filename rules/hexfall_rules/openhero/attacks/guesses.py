"""An attack that is aimed at a hex, where the attacker guesses a foe to be."""

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.openhero import awareness
from hexfall_rules.openhero.attacks.aim import GUESS, Shot, aim, require_possible
from hexfall_rules.openhero.fight import OpenScene
from hexfall_rules.play import guesses


def at_occupant(scene: OpenScene, shot: Shot, cell: Hex) -> Shot | None:
    """The same attack on whoever is in the hex, if it can reach anybody there."""
    for victim in guesses.occupants(scene, shot.attacker, cell):
        attack = replace(shot.attack, target=victim.id, toward=None, roll_with=None)
        found = aim(scene, attack, shot.weapon)
        if not scene.allows(require_possible, found):
            continue
        if awareness.invisible_to(victim, shot.attacker):  # it has the penalty already
            return found
        to_hit = found.to_hit._replace(number=found.to_hit.number + GUESS[1])
        return found._replace(modifiers=(*found.modifiers, GUESS), to_hit=to_hit)
    return None
