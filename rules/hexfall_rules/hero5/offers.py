"""The buttons for a character: what is legal now, and why the rest is not."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, get_args

import msgspec

from hexfall_rules.hero5 import actions, moves
from hexfall_rules.hero5.blow import blow_with
from hexfall_rules.hero5.commands import Abort, Brace, Defend, Mode, Pass, Recover, Stand
from hexfall_rules.hero5.phase import rate, require_time
from hexfall_rules.hero5.state import DODGE_BONUS, Character, HeroScene
from hexfall_rules.play.commands import Command, Offers
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.views import Choices, Offer, Travel

# Shading further than this would fill any screen, and only slow the answer.
FARTHEST_SHADED = 40


def why_not(scene: HeroScene, rule: Callable[..., object], *arguments: Any) -> str | None:
    """Tries a rule on a scene that is thrown away, so that a button and its rule always agree."""
    try:
        rule(replace(scene, events=[], result={}), *arguments)
    except Refusal as refusal:
        return scene.knowledge.text(refusal.parts)
    return None


def choices(scene: HeroScene, query: Offers) -> Choices:
    character = scene.tokens[query.by]
    cannot_move = why_not(scene, moves.require_footing, character)
    modes = sorted(get_args(Mode), key=lambda mode: mode != moves.usual_mode(character))
    travel = tuple(
        _travel(scene, character, mode, shaded=bool(scene.fight.clock) and not cannot_move)
        for mode in modes
        if rate(character.sheet, mode) and not (mode == "running" and character.flying)
    )
    return Choices((*_attacks(scene, character), *_deeds(scene, character)), travel, cannot_move)


def _attacks(scene: HeroScene, character: Character) -> list[Offer]:
    refusal = why_not(scene, require_time, character, 1, "An attack")
    offers = []
    for power in (*(power.id for power in character.sheet.attacks), None):
        blow = blow_with(character, power)
        command = {"do": "attack", "by": character.id, "with": power}
        detail = f"{blow.dice}{' ranged' * (blow.reach is not None)} · {blow.end} END"
        offers.append(Offer(blow.title, command, detail, targets=True, why_not=refusal))
    return offers


def _deeds(scene: HeroScene, character: Character) -> list[Offer]:
    by, sheet, clock = character.id, character.sheet, scene.fight.clock
    dodge = f"+{DODGE_BONUS} DCV"
    rows: list[tuple[str, str, Callable[..., object], Command]] = []
    if character.prone:
        rows.append(("Stand up", "half Phase", actions.stand, Stand(by)))
    if clock and clock.acting != by:
        rows.append(("Abort to Dodge", f"{dodge} · next Phase", actions.abort, Abort(by, "dodge")))
    else:
        rows.append(("Dodge", dodge, actions.defend, Defend(by, "dodge")))
    rows.append(("Brace", f'−{sheet.strength // 5}" knockback', actions.brace, Brace(by)))
    rows.append(("Recover", f"+{sheet.rec} STUN, END", actions.recover, Recover(by)))
    if clock:
        rows.append(("End Phase", "", actions.pass_phase, Pass(by)))
    return [
        Offer(label, msgspec.to_builtins(command), detail, why_not=why_not(scene, rule, command))
        for label, detail, rule, command in rows
    ]


def _travel(scene: HeroScene, character: Character, mode: Mode, shaded: bool) -> Travel:
    near, far = moves.inches_left(character, mode) if shaded else (0, 0)
    height = character.figure.feet(scene.board) if mode == "flight" else None
    reach = moves.mover_for(scene, character, height).reach(min(far, FARTHEST_SHADED))
    return Travel(
        mode,
        f'{mode.capitalize()} {rate(character.sheet, mode)}"',
        airborne=mode == "flight",
        near=tuple(cell for cell, cost in reach.items() if cost <= near and far),
        far=tuple(cell for cell, cost in reach.items() if cost > near),
        legend=("half move", "full move"),
    )
