"""An empty map on which to try an action, and the cache keys of those who take part."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import cycle, islice

import msgspec
from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.hexes import ORIGIN, Hex
from hexfall_rules.engine.autopilot.identity import ByIdentity
from hexfall_rules.engine.dice import Dice
from hexfall_rules.engine.fight import Size
from hexfall_rules.hero.combat_state import CombatState, Grip
from hexfall_rules.hero.dice_purposes import Purpose
from hexfall_rules.hero.fight import Clock, HeroContext, HeroFight
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.sheet import Sheet
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import charges, end_reserves, endurance

ACTOR, TARGET = "actor", "target"
# A friend's STUN, BODY and END are rounded to this many steps, so that few keys occur.
HEALTH_STEPS = 5
_EMPTY_MAP = Board(radius=12)

HouseRules = ByIdentity[Options]


@dataclass(frozen=True)
class Essence:
    """A character without their place, and without what changes from one Phase to the next."""

    sheet: ByIdentity[Sheet]
    size: Size
    encoded: bytes
    now: CombatState = field(compare=False)
    holding: Grip | None = None
    """The character's grip on their target, if they have one."""

    @classmethod
    def of(cls, character: Character, now: CombatState) -> "Essence":
        return cls(ByIdentity(character.sheet), character.size, msgspec.msgpack.encode(now), now)

    def with_state(self, now: CombatState) -> "Essence":
        return Essence(self.sheet, self.size, msgspec.msgpack.encode(now), now, self.holding)

    def with_grip(self, grip: Grip) -> "Essence":
        return Essence(self.sheet, self.size, self.encoded, self.now, replace(grip, by=ACTOR))

    def placed(self, key: str, side: str, at: Hex) -> Character:
        sheet = self.sheet.value
        return Character(id=key, side=side, at=at, size=self.size, sheet=sheet, now=self.now)


def _lasting(character: Character) -> CombatState:
    sheet, now = character.sheet, character.now
    return CombatState(
        sheet.stun,
        sheet.body,
        sheet.end,
        levels=now.levels,
        on=now.on,
        broken=now.broken,
        unmet=now.unmet,
        picked=now.picked,
        lent=now.lent,
        borrowed=now.borrowed,
        turned_down=now.turned_down,
        dropped=now.dropped,
        effects={key: replace(each, segments=None) for key, each in now.effects.items()},
    )


@lru_cache(maxsize=64)
def as_actor(key: ByIdentity[Character], rules: HouseRules) -> Essence:
    """Returns an attacker's essence, in which a power that has run out counts as broken."""
    character, now = key.value, key.value.now
    lasting = replace(_lasting(character), states=("blind",) if character.has("blind") else ())
    if now.charges_used or now.reserve_end_used:
        reserves, sheet = end_reserves.end_left(character), character.sheet
        empty = (
            power.id
            for power in sheet.used_powers
            if charges.charges_left(character, power) == 0
            or (
                power.reserve in reserves
                and reserves[power.reserve] < endurance.power_cost(sheet, power, rules.value)
            )
        )
        lasting = replace(lasting, broken=(*now.broken, *empty))
    return Essence.of(character, lasting)


@lru_cache(maxsize=256)
def as_foe(key: ByIdentity[Character]) -> tuple[Essence, Essence]:
    """Returns a foe's essence without their conditions, and with them."""
    character, now = key.value, key.value.now
    lasting = _lasting(character)
    states = tuple(each for each in character.conditions if each not in ("holding", "aborted"))
    in_state = replace(lasting, states=states, entangle=now.entangle)
    return Essence.of(character, lasting), Essence.of(character, in_state)


def as_friend(character: Character) -> Essence:
    def rounded(left: int, full: int) -> int:
        return full - (full - left) * HEALTH_STEPS // max(1, full) * full // HEALTH_STEPS

    sheet, now = character.sheet, character.now
    lasting = replace(
        _lasting(character),
        stun=rounded(now.stun, sheet.stun),
        body=rounded(now.body, sheet.body),
        end=rounded(now.end, sheet.end),
        states=tuple(each for each in now.states if each in ("knocked_out", "dying", "dead")),
    )
    return Essence.of(character, lasting)


class TypicalDice(Dice[Purpose]):
    """Dice that roll their average, except that the rolls to hit and to work succeed."""

    def __init__(self, options: Options) -> None:
        super().__init__(lambda _: 0)
        to_hit = 6 if options.attack_roll == "high" else 1
        self._best = {"to_hit": to_hit, "activation": 1, "skill": 1}

    def roll(self, purpose: Purpose, count: int, sides: int = 6) -> tuple[int, ...]:
        faces = (self._best[purpose],) if purpose in self._best else (3, 4)
        return tuple(min(face, sides) for face in islice(cycle(faces), count))


def arena(
    rules: HouseRules,
    actor: Essence,
    target: Essence | None = None,
    hexes: int = 1,
    side: str = "b",
) -> HeroContext:
    """Returns the actor's Phase, with a target so many hexes away. The actor is on side "a"."""
    tokens = {ACTOR: actor.placed(ACTOR, "a", ORIGIN)}
    if target:
        at = Hex(hexes + actor.size // 2 + target.size // 2, 0)
        tokens[TARGET] = target.placed(TARGET, side, at).with_now(grip=actor.holding)
    clock = Clock(1, 1, ACTOR)
    fight = HeroFight(board=_EMPTY_MAP, tokens=tokens, options=rules.value, clock=clock)
    # The arena has no roster, so the actor stands for whoever a power names.
    return HeroContext(fight, TypicalDice(rules.value), find_character=lambda *_: tokens[ACTOR])
