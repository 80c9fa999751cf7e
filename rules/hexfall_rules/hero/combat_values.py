"""Combat Values: every modifier is added first, and the sum is halved once."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.hero.conditions import Condition
from hexfall_rules.hero.maneuvers import STANDARD, Maneuver
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.rounding import round_half_up
from hexfall_rules.hero.senses.groups import Perceived
from hexfall_rules.hero.state import Character

HALF_DCV: tuple[Condition, ...] = (
    "prone",
    "stunned",
    "grabbed",
    "grabbing",
    "surprised",
    "recovering",
    "noncombat",
    "awed",
)
NO_DCV: tuple[Condition, ...] = ("knocked_out", "dead", "entangled", "cowed")
DCV_SCOPES = ("dcv", "all", "hand_to_hand")
AT_THE_GRABBER = -3
AGAINST_A_SENSED_FOE = -1

CvTerm = tuple[str, int]


class CV(NamedTuple):
    base: CvTerm
    modifiers: tuple[CvTerm, ...] = ()
    halved_by: tuple[str, ...] = ()
    zeroed_by: tuple[str, ...] = ()

    @property
    def value(self) -> int:
        """The final CV. Halving or zeroing never raises a total that is already below 0."""
        total = self.base[1] + sum(value for _, value in self.modifiers)
        if self.zeroed_by:
            return min(total, 0)
        return min(total, round_half_up(total, 2)) if self.halved_by else total

    def plus(self, modifiers: Iterable[CvTerm]) -> "CV":
        added = [term for term in modifiers if term[1]]
        return self._replace(modifiers=(*self.modifiers, *added)) if added else self

    @property
    def limit(self) -> tuple[str, str] | None:
        """The condition that halves or zeroes this CV and its effect, or None."""
        causes = ", ".join(self.zeroed_by or self.halved_by).replace("_", " ")
        return (causes, "0" if self.zeroed_by else "half") if causes else None

    def __str__(self) -> str:
        terms = [
            f"{self.base[1]} {self.base[0]}",
            *(f"{n:+} {label}" for label, n in self.modifiers),
        ]
        return ", ".join(terms) + (f"; {self.limit[1]} for {self.limit[0]}" if self.limit else "")


def dcv_bonus(maneuver: Maneuver, options: Options) -> int:
    return options.dodge_bonus if maneuver == STANDARD["dodge"] else maneuver.dcv


def _levels_on_dcv(character: Character) -> dict[str, int]:
    """Returns the levels assigned to DCV, taking first those that serve it best."""
    wanted, taken = character.now.levels.dcv, {}
    for scope in DCV_SCOPES:
        have = sum(
            row.count for row in character.sheet.levels if normalise_keyword(row.scope) == scope
        )
        taken[scope] = min(wanted, have)
        wanted -= taken[scope]
    return taken


class AttackLevels(NamedTuple):
    ocv: int
    dc: int


def attack_levels(character: Character, scopes: Iterable[str]) -> AttackLevels:
    """Returns what the assigned levels add to an attack in these scopes."""
    fitting = {"all", *map(normalise_keyword, scopes)} - {"dcv"}
    rows = character.sheet.levels
    free = sum(
        row.count
        for row in rows
        if fitting.intersection(map(normalise_keyword, (row.scope, *row.also)))
    )
    free -= sum(count for scope, count in _levels_on_dcv(character).items() if scope in fitting)
    ocv = min(character.now.levels.ocv, free)
    return AttackLevels(ocv, min(character.now.levels.dc, (free - ocv) // 2))


def dcv(
    character: Character, options: Options, ranged: bool = False, perceived: Perceived | None = None
) -> CV:
    """Returns the DCV. `perceived` is how the character perceives the attacker, if there is one."""
    levels = _levels_on_dcv(character) if character.now.levels.dcv else {}
    counted = sum(n for scope, n in levels.items() if not (ranged and scope == "hand_to_hand"))
    conditions, maneuvers = character.conditions, character.now.maneuvers
    terms = [(row.title, dcv_bonus(row, options)) for row in maneuvers]
    is_unseen = perceived == "none" if perceived else character.blind
    unseen = "blind" if character.blind else "an unperceived attacker"
    if perceived == "other" and not ranged:
        terms.append(("no targeting sense", AGAINST_A_SENSED_FOE))
    no_dcv = NO_DCV
    if options.stunned_dcv == "zero":
        no_dcv = (*NO_DCV, "stunned")
    concentration = character.now.spent.concentration
    return CV(
        character.stats.combat_value("dcv"),
        halved_by=(
            *(("Concentration",) if concentration == "half" else ()),
            *(state for state in conditions if state in HALF_DCV),
            *(row.title for row in maneuvers if row.half_dcv),
            *((unseen,) if is_unseen else ()),
        ),
        zeroed_by=(
            *(state for state in conditions if state in no_dcv),
            *(("Concentration",) if concentration == "zero" else ()),
        ),
    ).plus(
        [("Size", character.sheet.size_dcv), *character.changes("dcv"), *terms, ("levels", counted)]
    )


def ecv(character: Character, which: Literal["omcv", "dmcv"]) -> CV:
    out = () if character.conscious else ("knocked_out",)
    base = character.stats.combat_value(which)
    stunned = ("stunned",) if which == "dmcv" and character.has("stunned") else ()
    terms = [*character.changes(which, "ecv"), ("levels", character.now.levels.ecv)]
    return CV(base, halved_by=stunned, zeroed_by=out).plus(terms)


def ocv(
    character: Character,
    against: Character | None,
    ranged: bool,
    perceived: Perceived,
    guess: bool = False,
) -> CV:
    """Returns the OCV from the attacker's own state, for any physical attack or Block."""
    halved_by, zeroed_by, terms = [], [], character.changes("ocv")
    if against and (for_size := against.change("ocv_against")):
        terms.append(("their size", for_size))
    if character.now.entangle:
        halved_by.append("entangled")
    if against and character.is_held_by(against):
        terms.append(("grabbed", AT_THE_GRABBER))
    elif character.is_under("grabbed"):
        halved_by.append("grabbed")
    if guess or perceived == "none":
        cause = "blind" if character.blind else "a guess" if guess else "an unperceived target"
        if ranged:
            zeroed_by.append(cause)
        else:
            halved_by.append(cause)
    elif perceived == "other":
        halved_by.append("no targeting sense")
    if character.has("noncombat"):
        zeroed_by.append("noncombat")
    if haste := character.hurrying:
        terms.append((haste.title, haste.ocv))
    return CV(character.stats.combat_value("ocv"), tuple(terms), tuple(halved_by), tuple(zeroed_by))
