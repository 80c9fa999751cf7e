"""To hit: range, cover, and the number that the attacker needs."""

from typing import NamedTuple

from hexfall_rules.hero5.blow import Blow, blow_with
from hexfall_rules.hero5.commands import Attacking
from hexfall_rules.hero5.state import Character, HeroScene
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.fight import Toward
from hexfall_rules.play.targets import Bearing, bearing
from hexfall_rules.play.throws import line_of_blow

# Each row is the least percentage of cover that brings its OCV modifier.
COVER = ((90, -8), (75, -4), (25, -2), (0, 0))
DCV_OF_A_HEX = 3


def range_modifier(inches: int) -> int:
    """
    >>> [range_modifier(inches) for inches in (0, 4, 5, 8, 9, 33)]
    [0, 0, -2, -2, -4, -8]
    """
    return -2 * (max(inches - 1, 0) // 4).bit_length()


def cover_modifier(percent: int) -> int | None:
    """None when there is no shot."""
    return None if percent >= 100 else next(ocv for least, ocv in COVER if percent >= least)


def measured(line: Bearing[Character]) -> dict[str, int | None]:
    return {
        "range": line.range,
        "range_mod": range_modifier(line.range),
        "cover": line.sight.cover,
        "cover_mod": cover_modifier(line.sight.cover),
    }


class Shot(NamedTuple):
    attacker: Character
    blow: Blow
    line: Bearing[Character]
    modifiers: tuple[tuple[str, int], ...]
    toward: Toward | None
    """Where knockback would send a character."""

    @property
    def victim(self) -> Character | None:
        return self.line.target if isinstance(self.line.target, Character) else None

    @property
    def ocv(self) -> int:
        return self.attacker.sheet.cv + sum(value for _, value in self.modifiers)

    @property
    def dcv(self) -> int:
        """A wall or an object is as easy to hit as a hex."""
        return self.victim.dcv if self.victim else DCV_OF_A_HEX * (self.line.range > 1)

    def needs(self, dcv: int | None = None) -> int:
        return 11 + self.ocv - (self.dcv if dcv is None else dcv)


def line_to(scene: HeroScene, attack: Attacking) -> Bearing[Character]:
    target = scene.thing(attack.target) or scene.tokens[attack.target]
    return bearing(scene.board, scene.tokens[attack.by], target, attack.spot)


def aim(scene: HeroScene, attack: Attacking, line: Bearing[Character]) -> Shot:
    attacker, name = scene.tokens[attack.by], line.named
    if attack.target == attack.by:
        raise Refusal(attacker.named, " needs somebody else to attack.")
    blow = blow_with(attacker, attack.power)
    cover = cover_modifier(line.sight.cover)
    if blow.reach is None and line.range > 1:
        raise Refusal(
            "Hand-to-hand reaches only the next hex, and ", name, f' is {line.range}" away.'
        )
    if blow.reach is None and line.walled_off:
        raise Refusal("Hand-to-hand does not reach through a wall.")
    if blow.reach is not None and line.range > max(blow.reach, 1):
        raise Refusal(f'{blow.title} reaches {blow.reach}", and ', name, f' is {line.range}" away.')
    if cover is None:
        raise Refusal("There is no shot: ", name, " is wholly behind cover.")
    modifiers = (
        (f'range {line.range}"', range_modifier(line.range)),
        (f"cover {line.sight.cover}%", cover),
    )
    toward = None
    if isinstance(line.target, Character):
        toward = line_of_blow(scene, attacker, line.target, attack.toward)
    return Shot(attacker, blow, line, tuple(row for row in modifiers if row[1]), toward)
