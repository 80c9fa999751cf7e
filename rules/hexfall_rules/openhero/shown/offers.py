"""The buttons for a character: what is legal now, and why the rest is not."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from hexfall_rules.openhero import awareness, health, ticks
from hexfall_rules.openhero import commands as do
from hexfall_rules.openhero.attacks import declare
from hexfall_rules.openhero.attacks.aim import INVISIBLE
from hexfall_rules.openhero.deeds import actions, downtime, fleeing, grappling, moving, sniping
from hexfall_rules.openhero.fight import OpenScene
from hexfall_rules.openhero.sheet import OpenAttack
from hexfall_rules.openhero.state import Character
from hexfall_rules.play import guesses
from hexfall_rules.play.commands import Command, Offers
from hexfall_rules.play.showing import FARTHEST_SHADED, ready_to_send
from hexfall_rules.play.views import Choice, Choices, Field, Offer, Pick, Travel

ATTACKS_IN_VIEW = 3
WHOM = Pick("target", "Click whom to aim at.", "token")
HABITS = (Choice("ask", "Ask me"), Choice("always", "Always"), Choice("never", "Never"))
FACINGS = tuple(
    Choice(*each)
    for each in enumerate(("East", "South-east", "South-west", "West", "North-west", "North-east"))
)
GM_OFFERS = (
    Offer(
        "Let time pass",
        {"do": "pass_time"},
        "Everyone rests. The DYING die in 4d4 hours without care.",
        fields=(
            Field("minutes", "How long", 1, tuple(Choice(*x) for x in downtime.SPANS.items())),
            Field("care", "The DYING are cared for", False),
        ),
    ),
    Offer(
        "Grant a weakness",
        {"do": "weakness"},
        "A lasting bonus for one character to hit another. 0 takes it away.",
        fields=(Field("bonus", "Bonus to hit", 2),),
        picks=(
            Pick("by", "Click who knows the weakness.", "token"),
            Pick("target", "Click who has it.", "token"),
        ),
    ),
)


def choices(scene: OpenScene, query: Offers) -> Choices:
    character = scene.tokens[query.by]
    cannot_move = scene.objection(moving.require_footing, character)
    is_shaded = bool(scene.fight.clock) and not cannot_move
    travel = (_travel(scene, character, mode, is_shaded) for mode in moving.modes_of(character))
    return Choices(tuple(_Offering(scene, character).all()), tuple(travel), cannot_move, ())


def _travel(scene: OpenScene, character: Character, mode: do.Mode, is_shaded: bool) -> Travel:
    """The nearer shade is an even share of what is left, over the TICKs that are left."""
    left = moving.metres_left(scene, character, mode)
    share = left // max(2, len(character.now.ticks))
    height = character.figure.feet(scene.board)
    mover = moving.mover_for(scene, character, mode, height)
    reach = mover.reach(min(left, FARTHEST_SHADED)) if is_shaded and left else {}
    full = fleeing.speed(character, mode, scene.fight.options)
    return Travel(
        mode,
        f"{'Fly' if mode == 'flight' else 'Move'} {left}{f' of {full}' if left < full else ''} m",
        airborne=mode == "flight",
        near=tuple(cell for cell, cost in reach.items() if cost <= share),
        far=tuple(cell for cell, cost in reach.items() if cost > share),
        legend=(f"to {share} m", f"to {left} m"),
    )


class _Offering:
    def __init__(self, scene: OpenScene, character: Character) -> None:
        self.scene, self.character = scene, character
        self.by, self.sheet, self.now = character.id, character.sheet, character.now

    def all(self) -> Iterator[Offer]:
        yield from self._in_a_fix()
        yield from self._attacks()
        yield from self._sniping()
        yield from self._holds()
        yield from self._powers()
        yield from self._others()
        yield from self._rolls()
        yield from self._guessed_attacks()
        if self.scene.fight.clock:
            label = "End TICK" if self.now.busy else "Pass"
            yield self._offer(label, actions.pass_tick, do.Pass(self.by), ends_turn=True)

    def _offer(
        self,
        label: str,
        rule: Callable[[OpenScene, Any], object],
        command: Command,
        detail: str = "",
        **more: Any,
    ) -> Offer:
        why_not = self.scene.objection(rule, command)
        return Offer(label, ready_to_send(command), detail, why_not=why_not, **more)

    def _in_a_fix(self) -> Iterator[Offer]:
        by, character = self.by, self.character
        if character.has("grappled"):
            roll = f"d{self.scene.fight.options.escape_die} + STR"
            yield self._offer("Escape", grappling.escape, do.Escape(by), roll)
        if character.prone:
            yield self._offer("Get up", actions.stand, do.Stand(by))
        if character.has("disarmed"):
            yield self._offer("Pick up", actions.pick_up, do.PickUp(by), "what was dropped")
        for other in self.scene.tokens.values():
            is_down = other.has("unconscious") or other.verdict == "incapacitated"
            if is_down and other.id != by and awareness.within_reach(self.scene, character, other):
                menu = "" if other.side == character.side else "Actions"
                rouse = do.Rouse(by, other.id)
                yield self._offer(
                    f"Rouse {other.name}", actions.rouse, rouse, "END save", menu=menu
                )

    def _attack(self, label: str, weapon: OpenAttack, does: str, menu: str, **more: Any) -> Offer:
        cost, _ = declare.price(self.scene, self.character, weapon)
        return Offer(
            label,
            {"do": "attack", "by": self.by, "with": weapon.id, **more},
            f"{does} · {cost} PR" if cost else does,
            targets="thing",
            why_not=self.scene.objection(declare.require_able, self.character, weapon),
            menu=menu,
        )

    def _attacks(self) -> Iterator[Offer]:
        weapons = self.sheet.usable_attacks
        for number, weapon in enumerate(weapons):
            menu = "" if number < ATTACKS_IN_VIEW else "Attacks"
            yield self._attack(weapon.title, weapon, str(weapon.formula), menu)
        if physical := [each for each in weapons if each.physical]:
            best = max(physical, key=lambda each: (not each.ranged, each.formula.mean))
            yield self._attack("Fling", best, f"with {best.title}", "", fling=True)
        if melee := [each for each in weapons if not each.ranged]:
            best = max(melee, key=lambda each: each.base)
            yield self._attack("Grapple", best, "a Special Attack", "Actions", special="grapple")

    def _guessed_attacks(self) -> Iterator[Offer]:
        """They are always offered, or the buttons would tell that an unseen foe is about."""
        for weapon in self.sheet.usable_attacks:
            label, does = guesses.label(weapon.title), f"{INVISIBLE:+} to hit"
            yield replace(self._attack(label, weapon, does, guesses.MENU), targets="hex")

    def _sniping(self) -> Iterator[Offer]:
        scene, aim = self.scene, self.now.sniping
        why_not = scene.objection(ticks.require_tick, self.character)
        is_unseen = sniping.is_unseen(self.character)
        if is_unseen:
            command = {"do": "stalk", "by": self.by}
            yield Offer("Stalk", command, "+1 a TICK, free", why_not=why_not, picks=(WHOM,))
        elif self.now.busy:
            why_not = why_not or f"{self.character.name}{sniping.NOT_WHOLLY}"
        target = scene.tokens.get(aim.target) if aim else None
        if aim and target and not is_unseen:
            detail = f"{target.name}: {ticks.steadier(aim).bonus:+}"
            yield self._offer("Keep aiming", sniping.snipe, do.Snipe(self.by, target.id), detail)
        yield Offer(
            "Snipe",
            {"do": "snipe", "by": self.by},
            "+1 for this TICK",
            why_not=why_not,
            menu="Actions" if target or is_unseen else "",
            picks=(WHOM,),
        )

    def _holds(self) -> Iterator[Offer]:
        scene, by = self.scene, self.by
        held = scene.fight.held_by(by)
        for each in held:
            yield Offer(
                f"Haul {each.name}",
                {"do": "shift", "by": by, "target": each.id},
                "to another hex",
                why_not=scene.objection(ticks.require_limbs, self.character),
                menu="Actions",
                picks=(Pick("to", "Click a free hex next to the grappler.", "hex"),),
            )
        if held:
            yield self._offer("Let go", grappling.release, do.Release(by))
        if scene.fight.clock and fleeing.opponents(scene, self.character):
            detail = "let the opponent leave"
            yield self._offer("Agree to part", fleeing.part, do.Part(by), detail, menu="Actions")

    def _powers(self) -> Iterator[Offer]:
        for power in self.sheet.powers:
            cost, _ = health.cost(self.scene.fight, self.character, power.pr, True)
            hides, command = power.kind == "invisibility", do.UsePower(self.by, power.id)
            if hides and self.character.has("invisible"):
                off = do.UsePower(self.by, power.id, on=False)
                yield self._offer("Reappear", actions.use_power, off, menu="Powers")
            if not (hides and sniping.is_unseen(self.character)):
                menu = "" if hides else "Powers"
                yield self._offer(power.title, actions.use_power, command, f"{cost} PR", menu=menu)

    def _others(self) -> Iterator[Offer]:
        by, menu = self.by, "Actions"
        detail = "locates the invisible"
        yield self._offer("Detect Hidden", actions.detect, do.Detect(by), detail, menu=menu)
        if not self.character.prone:
            yield self._offer("Drop prone", actions.lie_down, do.LieDown(by), menu=menu)
        yield self._turning()
        span = "the whole Turn" if self.scene.fight.clock else "a minute"
        yield self._offer("Rest", downtime.rest, do.Rest(by), span, menu=menu)
        habits = (
            Field("turns", "Turn to face an attack", self.now.turns, HABITS),
            Field("rolls_with", "Roll with damage", self.now.rolls_with, HABITS),
        )
        command = ready_to_send(do.Orders(by))
        yield Offer("Standing orders", command, "answer prompts ahead", menu=menu, fields=habits)

    def _turning(self) -> Offer:
        fight, facing = self.scene.fight, self.character.facing
        cost, _ = health.cost(fight, self.character, fight.options.turning_pr)
        return Offer(
            "Change facing",
            {"do": "face", "by": self.by},
            f"{cost} PR" if fight.clock and not fight.is_acting(self.by) else "free",
            why_not=self.scene.objection(actions.face, do.Face(self.by, facing)),
            menu="Actions",
            fields=(Field("facing", "To face", facing, FACINGS),),
        )

    def _rolls(self) -> Iterator[Offer]:
        for attribute, needs in self.sheet.saves.items():
            command = {"do": "check", "by": self.by, "with": attribute}
            yield Offer(f"{attribute.upper()} save", command, f"{needs} or less", menu="Saves")
