"""Prompts about an attack that is waiting. They are dropped once it can no longer be made."""

from hexfall_rules.hero5.attacks.aim import Shot
from hexfall_rules.hero5.attacks.declare import abort_offers
from hexfall_rules.hero5.attacks.strike import as_things_stand
from hexfall_rules.hero5.clock import holding
from hexfall_rules.hero5.commands import Abort, Improvise
from hexfall_rules.hero5.deeds import defenses
from hexfall_rules.hero5.fight import HeroScene, OfferAbort, OfferInterrupt, Strike


def _shots(scene: HeroScene, attacker: str) -> list[Shot]:
    """What the attacker's waiting attack would now be; empty if it has been stopped."""
    strikes = (task for task in scene.fight.agenda if isinstance(task, Strike))
    strike = next((task for task in strikes if task.attack.by == attacker), None)
    return as_things_stand(scene, strike) if strike else []


def _is_threatened(scene: HeroScene, task: OfferAbort) -> bool:
    shots = _shots(scene, task.attacker)
    return bool(shots) and any(offer.by == task.by for offer in abort_offers(scene, shots))


def offer_interrupt(scene: HeroScene, task: OfferInterrupt) -> bool:
    return holding.offer_interrupt(scene, task) and bool(_shots(scene, task.attacker))


def offer_abort(scene: HeroScene, task: OfferAbort) -> bool:
    # The cheap test comes first, since an area can catch hundreds of minions.
    order = scene.tokens[task.by].standing_order
    if not task.answer and (order == "never" or (order == "ask" and not scene.prompts)):
        return False
    return _is_threatened(scene, task) and defenses.offer_abort(scene, task)


def abort(scene: HeroScene, command: Abort | Improvise) -> None:
    """It costs nothing if the GM stopped the attack while the prompt waited."""
    task = scene.fight.agenda[0] if scene.fight.agenda else None
    if isinstance(task, OfferAbort) and task.by == command.by and not _is_threatened(scene, task):
        holding.take_prompt(scene, OfferAbort, command.by)
        scene.tell(scene.tokens[command.by].named, " no longer needs to abort.")
    elif isinstance(command, Abort):
        defenses.abort(scene, command)
    else:
        defenses.improvise(scene, command)
