"""An attack that is aimed at a hex, where the attacker guesses a foe to be."""

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine import guesses
from hexfall_rules.openhero import awareness
from hexfall_rules.openhero.attacks.to_hit import (
    GUESS,
    PreparedAttack,
    prepare_attack,
    require_possible,
)
from hexfall_rules.openhero.fight import OpenContext


def at_occupant(context: OpenContext, prepared: PreparedAttack, cell: Hex) -> PreparedAttack | None:
    """Returns the same attack aimed at whoever is in the hex, if it can reach anybody there."""
    for victim in guesses.occupants(context, prepared.attacker, cell):
        attack = replace(prepared.attack, target=victim.id, toward=None, roll_with=None)
        found = prepare_attack(context, attack, prepared.weapon)
        if not context.allows(require_possible, found):
            continue
        if awareness.invisible_to(context.fight, victim, prepared.attacker):
            return found  # it has the penalty already
        to_hit = found.to_hit._replace(number=found.to_hit.number + GUESS[1])
        return found._replace(modifiers=(*found.modifiers, GUESS), to_hit=to_hit)
    return None
