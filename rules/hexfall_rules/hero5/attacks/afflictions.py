"""The attacks that do something other than damage: Entangle, Flash, Drain and Aid."""

from collections.abc import Callable

from hexfall_rules.hero5 import adjustments, health
from hexfall_rules.hero5.attacks import told
from hexfall_rules.hero5.attacks.aim import Shot
from hexfall_rules.hero5.damage import Rolled
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.state import Character, Entangle
from hexfall_rules.play.events import Secret


def _entangle(scene: HeroScene, shot: Shot, victim: Character, rolled: Rolled) -> None:
    """A second Entangle leaves the stronger of the two, with 1 more BODY."""
    new = Entangle(rolled.formula.dice, rolled.count_of_body)
    if victim.intangible:
        outcome = " is Desolid, and slips through."
    elif not new.body:
        outcome = " shakes off the Entangle."
    else:
        if old := victim.now.entangle:
            stronger = max(old, new, key=lambda each: (each.defense + each.body, each.defense))
            new = Entangle(stronger.defense, stronger.body + 1)
        scene.put(victim.with_now(entangle=new))
        outcome = f" is Entangled: DEF {new.defense}, BODY {new.body}."
    told.affected(scene, shot, victim, rolled, outcome)


def _flash(scene: HeroScene, shot: Shot, victim: Character, rolled: Rolled) -> None:
    defense = victim.sheet.special_defense(shot.power.defense)
    segments = rolled.count_of_body - defense
    sums = f"{rolled.count_of_body} BODY − {defense} Flash Defense"
    if segments <= 0:
        told.affected(scene, shot, victim, rolled, " is not dazzled.", sums)
        return
    scene.put(victim.with_now(flashed=max(victim.now.flashed, segments)))
    outcome = Secret((victim.named,), f" is blind for {segments} Segments.", " is blind.")
    told.affected(scene, shot, victim, rolled, outcome, sums)


def _drain(scene: HeroScene, shot: Shot, victim: Character, rolled: Rolled) -> None:
    affects, total = shot.power.affects, rolled.damage.stun
    defense = victim.sheet.special_defense(shot.power.defense)
    lost = max(0, total - defense)
    words = f" loses {lost} Character Points of {affects.upper()}."
    sums = f"{total} − {defense} Power Defense" if defense else ""
    outcome = Secret((victim.named,), words, " is hit by a Drain.")
    told.affected(scene, shot, victim, rolled, outcome, sums)
    points = adjustments.points_on(victim, affects) - lost
    health.change(scene, adjustments.adjusted(victim, affects, points))


def _aid(scene: HeroScene, shot: Shot, victim: Character, rolled: Rolled) -> None:
    """It builds up to the most that its dice can roll."""
    affects = shot.power.affects
    before = adjustments.points_on(victim, affects)
    gained = max(0, min(rolled.damage.stun, rolled.formula.highest - before))
    words = f" gains {gained} Character Points of {affects.upper()}."
    told.affected(scene, shot, victim, rolled, Secret((victim.named,), words, " is Aided."))
    health.change(scene, adjustments.adjusted(victim, affects, before + gained))


AFFLICTIONS: dict[str, Callable[[HeroScene, Shot, Character, Rolled], None]] = {
    "entangle": _entangle,
    "flash": _flash,
    "drain": _drain,
    "aid": _aid,
}
