"""The buttons for a character: what is legal now, and why the rest is not."""

from collections.abc import Iterator

from hexfall_rules.hero5 import commands as do
from hexfall_rules.hero5.attacks import declare, grabs
from hexfall_rules.hero5.clock import holding
from hexfall_rules.hero5.clock.phase import require_time
from hexfall_rules.hero5.deeds import actions, checks, defenses, switches
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.formula import Formula
from hexfall_rules.hero5.maneuvers import Maneuver
from hexfall_rules.hero5.moving import moves
from hexfall_rules.hero5.powers import ForceWall, OtherPower, Switch
from hexfall_rules.hero5.shown import attack_offers, travel
from hexfall_rules.hero5.shown.buttons import MODIFIER, button, dive_to, terms_of
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.commands import Offers
from hexfall_rules.play.reading import read
from hexfall_rules.play.showing import ready_to_send
from hexfall_rules.play.views import Choice, Choices, Field, Offer, Pick

LEVEL_USES = {"ocv": "OCV", "dcv": "DCV", "ecv": "ECV", "dc": "Damage Classes (2 each)"}
WALL_ENDS = (
    Pick("from", "Click one end of the wall.", "point"),
    Pick("to", "Click its other end.", "point"),
)


def choices(scene: HeroScene, query: Offers) -> Choices:
    character = scene.tokens[query.by]
    cannot_move = scene.objection(moves.require_footing, character)
    is_shaded = bool(scene.fight.clock) and not cannot_move
    ways = travel.ways_to_travel(
        scene, character, read(query.moving, do.Pace, "That move"), is_shaded
    )
    kinds = (
        _in_a_fix,
        attack_offers.attacks,
        attack_offers.maneuvers,
        attack_offers.missiles,
        _defenses,
        _stances,
        _powers,
        _time,
        _rolls,
        attack_offers.guessed_attacks,
    )
    offers = tuple(offer for kind in kinds for offer in kind(scene, character))
    return Choices(offers, ways, cannot_move, travel.PACE)


def _in_a_fix(scene: HeroScene, character: Character) -> Iterator[Offer]:
    by, now = character.id, character.now
    if character.prone:
        yield button(scene, "Stand up", actions.stand, do.Stand(by), "half Phase")
    if now.grip or now.entangle:
        for row in character.sheet.known_maneuvers.values():
            if row.effect == "escape":
                yield button(scene, row.title, grabs.escape, do.Escape(by, row.id), "with STR")
        yield button(scene, "Shrug off", grabs.escape, do.Escape(by, casual=True), "Casual STR")
    if now.dropped:
        yield button(scene, "Pick up weapon", actions.pick_up, do.PickUp(by), "half Phase")
    if now.covering:
        yield button(scene, "Fire", declare.fire, do.Fire(by), "the Covered shot")
    if character.has("grabbing"):
        yield button(scene, "Let go", grabs.release, do.Release(by), "no time")


def _defenses(scene: HeroScene, character: Character) -> Iterator[Offer]:
    """The best Dodge is in view. Out of turn, each is an abort."""
    by, clock = character.id, scene.fight.clock
    has_turn = not clock or clock.acting == by or character.has("holding")
    for index, row in enumerate(defenses.useful_defenses(character, "hand_to_hand")):
        effect = row.effect if isinstance(row, Maneuver) else None
        if has_turn and not effect:
            continue  # a force field is among the powers
        if has_turn:
            label, command = row.title, ready_to_send(do.Defend(by, row.id))
            why_not = scene.objection(require_time, character, 1, row.title)
        else:
            label, command = f"Abort to {row.title}", ready_to_send(do.Abort(by, row.id))
            why_not = scene.objection(defenses.require_abort, character)
        yield Offer(
            label,
            command,
            terms_of(row, scene.fight.options) if isinstance(row, Maneuver) else "force field",
            why_not=why_not,
            menu="Defenses" if index else "",
            fields=(MODIFIER,) if effect in ("block", "dive", "roll_with") else (),
            picks=(dive_to(scene, character),) if effect == "dive" else (),
        )


def _stances(scene: HeroScene, character: Character) -> Iterator[Offer]:
    by, sheet, order = character.id, character.sheet, character.standing_order
    if any(power.ranged for power in sheet.attacks):
        detail = "+2 against range · ½ DCV"
        yield button(scene, "Brace", actions.ready, do.Ready(by, "brace"), detail, menu="Maneuvers")
    detail = f'−{sheet.strength // 5}" · half Phase'
    yield button(scene, "Brace for knockback", actions.brace, do.Brace(by), detail, menu="Defenses")
    orders = Field(
        "with", "When attacked", order, tuple(Choice(*o) for o in actions.ORDERS.items())
    )
    command, detail = ready_to_send(do.Orders(by, order)), actions.ORDERS[order]
    yield Offer("Standing order", command, detail, menu="Defenses", fields=(orders,))
    if sheet.levels:
        levels = character.now.levels
        fields = tuple(Field(k, use, getattr(levels, k), least=0) for k, use in LEVEL_USES.items())
        label, detail = (
            f"Levels ({sum(row.count for row in sheet.levels)})",
            actions.spoken_levels(levels),
        )
        yield button(
            scene, label, actions.assign_levels, do.AssignLevels(by), detail, fields=fields
        )


def _powers(scene: HeroScene, character: Character) -> Iterator[Offer]:
    return (_power(scene, character, power) for power in character.sheet.switches)


def _power(scene: HeroScene, character: Character, power: Switch) -> Offer:
    cost, is_on = f"{switches.upkeep(power, scene.fight.options)} END", power.id in character.now.on
    use = do.UsePower(character.id, power.id, on=not is_on)
    if isinstance(power, ForceWall) and not is_on:
        why_not = scene.objection(require_time, character, 1, "A force wall")
        command, detail = ready_to_send(use), f"DEF {power.defense} · {cost} a Phase"
        return Offer(power.title, command, detail, why_not=why_not, menu="Powers", picks=WALL_ENDS)
    is_once = isinstance(power, OtherPower) and power.kind == "other"
    label = f"Drop {power.title}" if is_on else power.title
    detail = cost if is_once else f"{cost} a Phase"
    return button(scene, label, switches.use_power, use, detail, menu="Powers")


def _time(scene: HeroScene, character: Character) -> Iterator[Offer]:
    by, sheet = character.id, character.sheet
    yield button(scene, "Recover", actions.recover, do.Recover(by), f"REC {sheet.rec}")
    if not scene.fight.clock:
        return
    for row in sheet.known_maneuvers.values():
        if row.effect == "haste":
            detail = f"+{row.dice or 1} DEX · {terms_of(row, scene.fight.options)}"
            yield button(
                scene, row.title, actions.ready, do.Ready(by, row.id), detail, menu="Sooner"
            )
    if not character.has("holding"):
        yield button(scene, "Hold", holding.hold, do.Hold(by))
    yield button(scene, "End Phase", actions.pass_phase, do.Pass(by), ends_turn=True)


def _rolls(scene: HeroScene, character: Character) -> Iterator[Offer]:
    rolls, check = character.sheet.rolls, {"do": "check", "by": character.id}
    own = tuple(Choice(key, f"{checks.title_of(key)}  {needs}-") for key, needs in rolls.items())
    fields = [Field("with", "Roll", "dex", own), MODIFIER]
    if max(rolls.values()) >= checks.LEAST_EXTRAORDINARY_SKILL:
        fields.append(Field("extraordinary", "Extraordinary feat (-10)", False))
    if scene.knowledge.is_gm:
        fields.append(Field("secret", "In secret", False))
    yield Offer("Skill or characteristic", check, menu="Rolls", fields=tuple(fields))

    theirs = (Choice(None, "The same"), *(Choice(key, checks.title_of(key)) for key in rolls))
    fields.insert(1, Field("against_with", "Against their", None, theirs))
    rival = Pick("against", "Click the opponent.", "token")
    yield Offer("Contest", check, menu="Rolls", fields=tuple(fields), picks=(rival,))
    yield Offer(
        "Presence Attack",
        {"do": "presence", "by": character.id},
        f"{Formula.normal(character.sheet.pre)} · no time",
        why_not=scene.objection(checks.require_presence, character),
        menu="Rolls",
        fields=(Field("modifier", "Extra dice", 0),),
        picks=(Pick("targets", "Click each target.", "token", many=True),),
    )
