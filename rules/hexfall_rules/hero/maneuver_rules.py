"""What each `effect` of a maneuver does. Rules ask a maneuver's `rule`, and never its name."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from hexfall_rules.hero.conditions import Condition

Effect = Literal[
    "strike", "grab", "disarm", "cover", "club", "pull", "blaze", "series", "snap", "hurl", "free",
    "haymaker", "set", "suppress", "squeeze", "throw", "escape",
    "dodge", "block", "deflect", "dive", "roll_with", "brace", "haste",
    "shove", "trip", "fell", "slam", "strafe", "shield", "guard",
]  # fmt: skip
Requirement = Literal["ranged", "hand_to_hand", "strength", "killing", "autofire"]
Threat = Literal["hand_to_hand", "ranged", "area", "at_an_ally"]


@dataclass(frozen=True)
class ManeuverRule:
    """The defaults are those of a Strike."""

    # What it can be made with, and at
    needs: Requirement | None = None
    allows_area: bool = True
    allows_guess: bool = True
    """The maneuver can be aimed at the hex where somebody unseen may be."""
    hurts_things: bool = True
    """The maneuver can be aimed at a wall or an object."""
    covers_hexes: bool = False
    """The maneuver is aimed at hexes, and attacks whoever enters them."""
    targets_held: bool = False
    """The maneuver is made on whoever the attacker has Grabbed, and cannot miss."""
    if_held: Effect | None = None
    """The effect that the maneuver has instead on whoever the attacker has Grabbed."""
    targets_entangle: bool = False
    throws_thing: bool = False
    """An object or a held character is the weapon."""

    # When and how it is rolled
    only_aims: bool = False
    """The maneuver attacks nobody, and its OCV is for later attacks on the same target."""
    winds_up: bool = False
    """In combat the attack lands at the end of the next Segment."""
    steps_out: bool = False
    """The attacker steps out of cover to attack, and then back."""
    runs_to_target: bool = True
    """If it is made while moving, the move passes next to the target."""
    is_series: bool = False
    """The maneuver is several attacks, each at a penalty, until one misses."""
    is_wild: bool = False
    """The maneuver is any number of shots, each of which hits only on the best roll."""
    keeps_hit: bool = False
    """A hit is kept, to be applied when the attacker chooses."""

    # What a hit does
    does_damage: bool = True
    rebounds: bool = False
    """The attacker takes a share of the damage, in a Move By or a Move Through."""
    knocks_back: bool = True
    holds: bool = False
    disarms: bool = False
    throws_target: bool = False
    shoves_target: bool = False
    makes_damage_normal: bool = False
    body_share: Fraction = Fraction(1)
    classes_per_ocv: int | None = None
    """The number of Damage Classes that cost the attack 1 OCV."""

    # Defenses
    useful_against: tuple[Threat, ...] = ()
    """The attacks that the maneuver defends against. A defense can be aborted to."""
    condition: Condition | None = None
    """The condition that the character has while using the maneuver."""
    blocks: bool = False
    deflects: bool = False
    dives: bool = False
    halves_hit: bool = False
    """The defense is rolled after a hit, to halve it, and costs nothing on a miss."""

    # Neither attacks nor defenses
    escapes: bool = False
    offsets_range: bool = False
    """The maneuver takes no time, and its OCV only offsets the range modifier."""
    adds_dex: bool = False
    """The maneuver is declared ahead of a Phase, to act sooner."""

    @property
    def is_defense(self) -> bool:
        return bool(self.useful_against)

    @property
    def is_attack(self) -> bool:
        return not (self.is_defense or self.escapes)

    @property
    def can_take_a_focus(self) -> bool:
        return self.holds or self.disarms

    @property
    def blocks_missiles(self) -> bool:
        return self.blocks and "ranged" in self.useful_against

    @property
    def has_own_roll(self) -> bool:
        """Whether it is a defense that must be rolled for."""
        return self.blocks or self.deflects or self.dives or self.halves_hit


# The menus list the defenses in this order.
# fmt: off
RULES: dict[Effect, ManeuverRule] = {
    "strike": ManeuverRule(rebounds=True),
    "grab": ManeuverRule(needs="strength", hurts_things=False, does_damage=False, holds=True),
    "disarm": ManeuverRule(needs="strength", hurts_things=False, does_damage=False, disarms=True),
    "cover": ManeuverRule(keeps_hit=True, allows_area=False, allows_guess=False),
    "club": ManeuverRule(makes_damage_normal=True),
    "pull": ManeuverRule(body_share=Fraction(1, 2), classes_per_ocv=5),
    "blaze": ManeuverRule(is_wild=True, allows_area=False, allows_guess=False),
    "series": ManeuverRule(is_series=True),
    "snap": ManeuverRule(steps_out=True),
    "hurl": ManeuverRule(throws_thing=True),
    "free": ManeuverRule(targets_entangle=True, allows_area=False, allows_guess=False,
                         hurts_things=False, does_damage=False),
    "haymaker": ManeuverRule(winds_up=True),
    "set": ManeuverRule(only_aims=True, allows_guess=False, does_damage=False),
    "suppress": ManeuverRule(covers_hexes=True, allows_area=False, does_damage=False),
    "squeeze": ManeuverRule(targets_held=True, allows_guess=False, hurts_things=False,
                            knocks_back=False),
    "throw": ManeuverRule(targets_held=True, allows_guess=False, hurts_things=False,
                          does_damage=False, throws_target=True),
    "shove": ManeuverRule(needs="strength", hurts_things=False, does_damage=False,
                          shoves_target=True),
    "trip": ManeuverRule(needs="strength", hurts_things=False, does_damage=False),
    "fell": ManeuverRule(needs="strength", hurts_things=False, knocks_back=False, if_held="throw"),
    "slam": ManeuverRule(targets_held=True, allows_guess=False, hurts_things=False,
                         knocks_back=False),
    "strafe": ManeuverRule(needs="ranged", runs_to_target=False),
    "escape": ManeuverRule(escapes=True),
    "dodge": ManeuverRule(useful_against=("hand_to_hand", "ranged"), condition="dodging"),
    "block": ManeuverRule(useful_against=("hand_to_hand",), condition="blocking", blocks=True),
    "deflect": ManeuverRule(useful_against=("ranged",), condition="blocking", deflects=True),
    "shield": ManeuverRule(useful_against=("hand_to_hand", "ranged"), condition="blocking",
                           blocks=True),
    "guard": ManeuverRule(useful_against=("ranged", "at_an_ally"), condition="blocking",
                          deflects=True),
    "dive": ManeuverRule(useful_against=("hand_to_hand", "ranged", "area"), dives=True),
    "roll_with": ManeuverRule(useful_against=("hand_to_hand",), halves_hit=True),
    "brace": ManeuverRule(offsets_range=True),
    "haste": ManeuverRule(adds_dex=True),
}
# fmt: on
