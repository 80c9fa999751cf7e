"""The buttons for a character: what is legal now, and why the rest is not."""

from collections.abc import Callable, Iterator
from typing import Any, get_args

import msgspec

from hexfall_rules.board.things import called
from hexfall_rules.hero5 import commands as do
from hexfall_rules.hero5 import cv
from hexfall_rules.hero5.attacks import declare, grabs
from hexfall_rules.hero5.attacks.aim import suits
from hexfall_rules.hero5.attacks.blow import PUNCH, blow_for, charges_left, own_end
from hexfall_rules.hero5.clock import holding
from hexfall_rules.hero5.clock.phase import rate, require_awake, require_time
from hexfall_rules.hero5.deeds import actions, checks, defenses, switches
from hexfall_rules.hero5.endurance import MOST_PUSH, str_cost
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.maneuvers import DEFENSES, STANDARD, Maneuver
from hexfall_rules.hero5.moving import moves
from hexfall_rules.hero5.moving.ways import mover_for, usual_mode
from hexfall_rules.hero5.options import Options
from hexfall_rules.hero5.powers import ForceField, ForceWall, OtherPower
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.commands import Command, Offers
from hexfall_rules.play.reading import read
from hexfall_rules.play.views import Choice, Choices, Field, Offer, Pick, Travel

# Shading further than this would fill any screen, and only slow the answer.
FARTHEST_SHADED = 40
ATTACKS_IN_VIEW = 4
DIVE_TO = Pick("to", "Click the hex to dive into.", "hex")
MODIFIER = Field("modifier", "Modifier", 0)
PUSH = Field("push", "Push (points)", 0, least=0)

Rule = Callable[[HeroScene, Any], object]


def ready_to_send(command: Command) -> dict[str, Any]:
    written: dict[str, Any] = msgspec.to_builtins(command)
    return {
        key: value
        for key, value in written.items()
        if value not in (None, (), [], 0) or value is False
    }


def terms_of(maneuver: Maneuver, options: Options) -> str:
    ocv = "-v/5" if maneuver.moving == "through" else f"{maneuver.ocv:+}" if maneuver.ocv else ""
    dcv = (
        "½"
        if maneuver.half_dcv
        else f"{bonus:+}"
        if (bonus := cv.dcv_bonus(maneuver, options))
        else ""
    )
    return " · ".join(filter(None, (ocv and f"{ocv} OCV", dcv and f"{dcv} DCV")))


def modes_of(character: Character) -> list[do.Mode]:
    modes = [mode for mode in get_args(do.Mode) if character.sheet.value(mode)]
    modes = [mode for mode in modes if not character.flying or mode in ("flight", "teleportation")]
    return sorted(modes, key=lambda mode: mode != usual_mode(character)) or ["running"]


def attack_maneuvers(scene: HeroScene, character: Character) -> list[Maneuver]:
    """Those that are worth offering just now."""
    only_if = {
        "squeeze": character.has("grabbing"),
        "throw": character.has("grabbing"),
        "free": any(other.now.entangle for other in scene.tokens.values()),
    }
    apart = (*DEFENSES, "escape", "haste", "hurl")
    known = character.sheet.known_maneuvers.values()
    rows = (row for row in known if row.effect not in apart and only_if.get(row.effect, True))
    return sorted(rows, key=lambda row: row.id != "strike")


def choices(scene: HeroScene, query: Offers) -> Choices:
    character = scene.tokens[query.by]
    pace = read(query.moving, do.Pace, "That move")
    cannot_move = scene.objection(moves.require_footing, character)
    pacing = moves.at_pace(character, pace.noncombat, min(pace.push, MOST_PUSH))
    is_shaded = bool(scene.fight.clock) and not cannot_move
    has_water = any(ground.water for ground in scene.board.ground.values())
    travel = [
        _travel(scene, pacing, mode, is_shaded)
        for mode in modes_of(character)
        if mode != "swimming" or has_water
    ]
    fields = (Field("noncombat", "Noncombat speed (OCV 0, half DCV)", False), PUSH)
    return Choices(tuple(_Offering(scene, character).all()), tuple(travel), cannot_move, fields)


def _travel(scene: HeroScene, character: Character, mode: do.Mode, is_shaded: bool) -> Travel:
    near, far = moves.inches_left(character, mode, scene.fight.options) if is_shaded else (0, 0)
    mover = mover_for(
        scene, scene.fight.crowd(), character, mode, character.figure.feet(scene.board)
    )
    reach = mover.reach(min(far, FARTHEST_SHADED))
    if mode == "leaping":
        reach = {cell: cost for cell, cost in reach.items() if cost == character.at.steps_to(cell)}
    return Travel(
        mode,
        f'{mode.capitalize()} {rate(character, mode)}"',
        airborne=mode == "flight",
        near=tuple(cell for cell, cost in reach.items() if cost <= near and far),
        far=tuple(cell for cell, cost in reach.items() if cost > near),
        legend=("half move", "full move"),
    )


class _Offering:
    def __init__(self, scene: HeroScene, character: Character) -> None:
        self.scene, self.character = scene, character
        self.by, self.sheet, self.now = character.id, character.sheet, character.now
        clock = scene.fight.clock
        self.has_turn = not clock or clock.acting == character.id or character.has("holding")

    def all(self) -> Iterator[Offer]:
        yield from self._in_a_fix()
        yield from self._attacks()
        yield from self._maneuvers()
        yield from self._defenses()
        yield from self._powers()
        yield from self._time()
        yield from self._rolls()

    def _offer(
        self, label: str, rule: Rule, command: Command, detail: str = "", **more: Any
    ) -> Offer:
        return Offer(
            label,
            ready_to_send(command),
            detail,
            why_not=self.scene.objection(rule, command),
            **more,
        )

    def _aimed(
        self,
        label: str,
        detail: str,
        maneuver: Maneuver,
        menu: str = "",
        at_hex: bool = False,
        **fields: Any,
    ) -> Offer:
        attack = do.Attack(self.by, self.by, maneuver=maneuver.id, **fields)
        why_not = self.scene.objection(declare.require_phase, attack, maneuver)
        command = {key: value for key, value in ready_to_send(attack).items() if key != "target"}
        return Offer(label, command, detail, "hex" if at_hex else "thing", why_not, menu)

    def _in_a_fix(self) -> Iterator[Offer]:
        by, now = self.by, self.now
        if self.character.prone:
            yield self._offer("Stand up", actions.stand, do.Stand(by), "half Phase")
        if now.grip or now.entangle:
            for row in self.sheet.known_maneuvers.values():
                if row.effect == "escape":
                    yield self._offer(row.title, grabs.escape, do.Escape(by, row.id), "with STR")
            yield self._offer(
                "Shrug off", grabs.escape, do.Escape(by, casual=True), "Casual STR, no time"
            )
        if now.dropped:
            yield self._offer("Pick up weapon", actions.pick_up, do.PickUp(by), "half Phase")
        if now.covering:
            yield self._offer("Fire", declare.fire, do.Fire(by), "the Covered shot")
        if self.character.has("grabbing"):
            yield self._offer("Let go", grabs.release, do.Release(by), "no time")

    def _attacks(self) -> Iterator[Offer]:
        options, strike = self.scene.fight.options, STANDARD["strike"]
        for index, power in enumerate((*self.sheet.attacks, PUNCH)):
            menu = "Attacks" if index >= ATTACKS_IN_VIEW else ""
            key = None if power is PUNCH else power.id
            blow = blow_for(self.scene, do.Attack(self.by, self.by, key), strike)
            left = charges_left(self.character, power)
            end = (
                own_end(power, options) * power.autofire
                + str_cost(self.character, options) * power.adds_str
            )
            reach = " area" if power.area else " ranged" * power.ranged
            detail = f"{blow.dice}{reach} · {f'{end} END' if left is None else f'{left} left'}"
            yield self._aimed(power.title, detail, strike, menu, at_hex=bool(power.area), power=key)

    def _maneuvers(self) -> Iterator[Offer]:
        """Each with the first attack that suits it. The aim card can change either."""
        character, options = self.character, self.scene.fight.options
        for row in attack_maneuvers(self.scene, character):
            first = (
                (PUNCH, *self.sheet.attacks)
                if row.martial or row.moving
                else (*self.sheet.attacks, PUNCH)
            )
            power = next((each for each in first if not suits(character, row, each)), None)
            if power and row.id != "strike" and row.effect != "brace":
                menu = (
                    ""
                    if row.effect in ("squeeze", "throw")
                    else "Martial arts"
                    if row.martial
                    else "Maneuvers"
                )
                at_hex = bool(power.area) or row.effect == "suppress"
                yield self._aimed(
                    row.title,
                    terms_of(row, options),
                    row,
                    menu,
                    at_hex,
                    power=None if power is PUNCH else power.id,
                )
        near = (self.scene.board.object_at(cell) for cell in character.at.neighbours())
        missiles = {thing.id: f"the {called(thing)}" for thing in near if thing}
        if held := self.scene.fight.held_by(self.by):
            missiles[held.id] = held.name
        for key, name in missiles.items():
            yield self._aimed(
                f"Throw {name} at…", "STR dice, ranged", STANDARD["hurl"], "Maneuvers", thing=key
            )
        if any(power.ranged for power in self.sheet.attacks):
            yield self._offer(
                "Brace",
                actions.ready,
                do.Ready(self.by, "brace"),
                "+2 against range · ½ DCV",
                menu="Maneuvers",
            )

    def _defenses(self) -> Iterator[Offer]:
        scene, character = self.scene, self.character
        for index, row in enumerate(defenses.useful_defenses(character, "hand_to_hand")):
            if isinstance(row, ForceField) and self.has_turn:
                continue
            command: Command = (
                do.Defend(self.by, row.id) if self.has_turn else do.Abort(self.by, row.id)
            )
            if self.has_turn:
                why_not = scene.objection(require_time, character, 1, row.title)
            else:
                why_not = scene.objection(defenses.require_abort, character)
            label = row.title if self.has_turn else f"Abort to {row.title}"
            detail = (
                "force field" if isinstance(row, ForceField) else terms_of(row, scene.fight.options)
            )
            picks = (DIVE_TO,) if isinstance(row, Maneuver) and row.effect == "dive" else ()
            yield Offer(
                label,
                ready_to_send(command),
                detail,
                why_not=why_not,
                menu="Defenses" * bool(index),
                picks=picks,
                fields=(MODIFIER,) * len(picks),
            )
        resists = f'−{self.sheet.strength // 5}" · half Phase'
        yield self._offer(
            "Brace against knockback", actions.brace, do.Brace(self.by), resists, menu="Defenses"
        )
        order = Field(
            "with",
            "When attacked",
            character.standing_order,
            tuple(Choice(*each) for each in actions.ORDERS.items()),
        )
        command = do.Orders(self.by, character.standing_order)
        yield self._offer(
            "Standing order",
            actions.give_orders,
            command,
            actions.ORDERS[character.standing_order],
            menu="Defenses",
            fields=(order,),
        )

    def _powers(self) -> Iterator[Offer]:
        for power in self.sheet.switches:
            cost = f"{switches.upkeep(power, self.scene.fight.options)} END"
            use = do.UsePower(self.by, power.id)
            if power.id in self.now.on:
                yield self._offer(
                    f"Drop {power.title}",
                    switches.use_power,
                    do.UsePower(self.by, power.id, on=False),
                    f"on · {cost} a Phase",
                    menu="Powers",
                )
            elif isinstance(power, ForceWall):
                ends = (
                    Pick("from", "Click one end of the wall.", "point"),
                    Pick("to", "Click its other end.", "point"),
                )
                why_not = self.scene.objection(require_time, self.character, 1, "A force wall")
                yield Offer(
                    power.title,
                    ready_to_send(use),
                    f"DEF {power.defense} · {cost}",
                    why_not=why_not,
                    menu="Powers",
                    picks=ends,
                )
            elif isinstance(power, OtherPower) and power.kind == "other":
                yield self._offer(
                    power.title,
                    switches.use_power,
                    use,
                    f"{power.dice} {cost}".strip(),
                    menu="Powers",
                )
            else:
                yield self._offer(
                    power.title, switches.use_power, use, f"{cost} a Phase", menu="Powers"
                )
        if self.sheet.levels:
            levels = self.now.levels
            uses = {"ocv": "OCV", "dcv": "DCV", "ecv": "ECV", "dc": "Damage Classes (2 each)"}
            fields = tuple(
                Field(key, label, getattr(levels, key), least=0) for key, label in uses.items()
            )
            label = f"Levels ({sum(row.count for row in self.sheet.levels)})"
            yield self._offer(
                label,
                actions.assign_levels,
                do.AssignLevels(self.by),
                actions.spoken_levels(levels),
                fields=fields,
            )

    def _time(self) -> Iterator[Offer]:
        by, in_combat = self.by, bool(self.scene.fight.clock)
        yield self._offer(
            "Recover", actions.recover, do.Recover(by), f"+{self.sheet.rec} STUN, END"
        )
        if not in_combat:
            return
        for row in self.sheet.known_maneuvers.values():
            if row.effect == "haste":
                detail = f"+{row.dice or 1} DEX · {terms_of(row, self.scene.fight.options)}"
                yield self._offer(
                    row.title, actions.ready, do.Ready(by, row.id), detail, menu="Going sooner"
                )
        if not self.character.has("holding"):
            yield self._offer("Hold", holding.hold, do.Hold(by))
        yield self._offer("End Phase", actions.pass_phase, do.Pass(by), ends_turn=True)

    def _rolls(self) -> Iterator[Offer]:
        rolls = tuple(
            Choice(key, f"{checks.title_of(key)}  {needs}-")
            for key, needs in self.sheet.rolls.items()
        )
        skill = Field("with", "Roll", "dex", rolls)
        secret = (Field("secret", "In secret", False),) * self.scene.knowledge.is_gm
        check = ready_to_send(do.SkillRoll(self.by, "dex"))
        feat = (Field("extraordinary", "Extraordinary feat (-10)", False),) * (
            max(self.sheet.rolls.values()) >= checks.LEAST_EXTRAORDINARY_SKILL
        )
        yield Offer(
            "Skill or characteristic", check, menu="Rolls", fields=(skill, MODIFIER, *feat, *secret)
        )
        theirs = Field(
            "against_with",
            "Against their",
            None,
            (Choice(None, "The same"), *(Choice(c.value, checks.title_of(c.value)) for c in rolls)),
        )
        rival = Pick("against", "Click the opponent.", "token")
        yield Offer(
            "Contest",
            check,
            menu="Rolls",
            fields=(skill, theirs, MODIFIER, *secret),
            picks=(rival,),
        )
        yield Offer(
            "Presence Attack",
            {"do": "presence", "by": self.by},
            f"{self.sheet.pre // 5}d6 · no time",
            why_not=self.scene.objection(require_awake, self.character),
            menu="Rolls",
            fields=(Field("modifier", "Extra dice", 0),),
            picks=(Pick("targets", "Click each target.", "token", many=True),),
        )
