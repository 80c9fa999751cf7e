"""What a seat is shown before it acts. The fight here already holds no secret of the GM's."""

from dataclasses import replace as changed
from typing import Any

from msgspec.structs import replace

from hexfall_rules.board.cover import figure_of, look
from hexfall_rules.board.flight import Collision
from hexfall_rules.board.things import called
from hexfall_rules.hero5 import impacts, moves, odds, rolls, telling
from hexfall_rules.hero5.aim import Shot, aim, line_to, measured
from hexfall_rules.hero5.commands import AskOdds, PlanMove, TakeAim
from hexfall_rules.hero5.phase import require_time
from hexfall_rules.hero5.state import Character, HeroScene, Hurl
from hexfall_rules.play import throws
from hexfall_rules.play.commands import Measure, Trace
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.targets import bearing, require_target
from hexfall_rules.play.views import Aim, Fan, Outlook, Route, Term, Traced

NEAREST_FOES = 8
SECRET_SHEET = "Secret sheet: odds are by DCV, and knockback is before any resistance."


def percent(chance: float) -> str:
    """Never 0% or 100% for what is merely unlikely or likely."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def measure(scene: HeroScene, query: Measure) -> dict[str, int | None]:
    target = scene.thing(query.target) or scene.token(query.target)
    return measured(bearing(scene.board, scene.token(query.by), target))


def ask_odds(scene: HeroScene, query: AskOdds) -> dict[str, Any]:
    victim = scene.token(query.target)
    shot = aim(scene, query, line_to(scene, query))
    given = odds.given_hit(scene, shot, victim)
    answer = {"knocks_back": sum(given.distances.values()), "fan": _fan(scene, shot, victim, given)}
    if not scene.knowledge.knows_sheet(victim.id):
        return answer | {"by_dcv": _by_dcv(shot), "note": SECRET_SHEET}
    return answer | {
        "hit": rolls.chance(shot.needs()),
        "stun": given.mean_stun,
        "stuns": given.stuns,
    }


def _by_dcv(shot: Shot) -> dict[int, float]:
    """The DCVs around an even chance."""
    lowest = max(0, shot.ocv - 3)
    return {dcv: rolls.chance(shot.needs(dcv)) for dcv in range(lowest, lowest + 6)}


def _fan(scene: HeroScene, shot: Shot, victim: Character, given: odds.GivenHit) -> Fan:
    after = changed(scene)
    for barrier in shot.line.sight.barriers:
        after.update(board=after.board.worn_at(barrier, 0))
    start = impacts.launch(after, Hurl(victim.id, 0, shot.toward or "down"))
    return throws.fan(after, start, given.distances)


def take_aim(scene: HeroScene, query: TakeAim) -> Aim:
    require_target(scene, query.target)
    attacker, line = scene.tokens[query.by], line_to(scene, query)
    givers = [
        Term(called(thing) if (thing := scene.thing(key)) else key, f"{share}%")
        for key, share in line.sight.givers.items()
    ]
    givers += [Term(called(m.wall), f"barrier, −{m.toughness} damage") for m in line.sight.barriers]
    seen = Aim(
        title=scene.knowledge.text([line.named]),
        start=attacker.at.centre,
        end=line.point,
        range=line.range,
        cover=line.sight.cover,
        givers=tuple(givers),
    )
    try:
        seen = _with_odds(scene, seen, aim(scene, query, line))
        require_time(scene, attacker, 1, "An attack")
    except Refusal as refusal:
        return replace(seen, why_not=scene.knowledge.text(refusal.parts))
    return seen


def _with_odds(scene: HeroScene, seen: Aim, shot: Shot) -> Aim:
    victim = shot.victim
    secret = bool(victim and not scene.knowledge.knows_sheet(victim.id))
    terms = [Term(f"{shot.blow.title} {shot.blow.dice}", f"{shot.blow.end} END")]
    terms += [Term("OCV from DEX", str(shot.attacker.sheet.cv))]
    terms += [Term(label.capitalize(), f"{value:+}") for label, value in shot.modifiers]
    chances, ladder, fan = [], [], None
    if secret:
        terms += [Term("OCV", str(shot.ocv))] if shot.modifiers else []
        ladder = [Term("DCV", "hit")]
        ladder += [Term(str(dcv), percent(chance)) for dcv, chance in _by_dcv(shot).items()]
    else:
        because = telling.dcv_terms(victim) if victim else "as a hex"
        terms += [Term(f"DCV ({because})", str(shot.dcv)), Term("Needs", f"{shot.needs()} or less")]
        chances.append(Term("to hit", percent(rolls.chance(shot.needs()))))
    if victim and shot.blow.formula.faces <= odds.MOST_DICE:
        given = odds.given_hit(scene, shot, victim)
        fan = _fan(scene, shot, victim, given)
        if not secret:
            chances.append(Term("mean STUN", f"{given.mean_stun:.1f}"))
            chances.append(Term("to Stun", percent(given.stuns)))
            chances.append(Term("to knock out", percent(given.knocks_out)))
        chances.append(Term("to knock back", percent(sum(given.distances.values()))))
    return replace(
        seen,
        terms=tuple(terms),
        chances=tuple(chances),
        ladder=tuple(ladder),
        note=SECRET_SHEET if secret else "",
        fan=fan,
    )


def route(scene: HeroScene, query: PlanMove) -> Route:
    character, trip = scene.tokens[query.by], moves.plan(scene, query)
    notes, why_not = [], None
    try:
        moves.require_range(scene, character, trip)
        if scene.fight.clock:
            _, uses, end = moves.price(character, trip)
            notes += ["half move" if uses == "half" else "whole Phase", f"{end} END"]
    except Refusal as refusal:
        why_not = scene.knowledge.text(refusal.parts)
    for height in trip.mover.drops(trip.path):
        notes.append(f'drops {height:g}" for {impacts.fall_dice(height)}')
    there = replace(character.without("prone"), at=query.to, altitude=trip.altitude)
    return Route(
        trip.path.hexes, trip.inches, trip.altitude, " · ".join(notes), why_not, _foes(scene, there)
    )


def _foes(scene: HeroScene, viewer: Character) -> tuple[Outlook, ...]:
    board = scene.board
    foes = [foe for foe in scene.tokens.values() if foe.side != viewer.side and foe.conscious]
    foes.sort(key=lambda foe: foe.at.steps_to(viewer.at))
    outlooks = []
    for foe in foes[:NEAREST_FOES]:
        line = bearing(board, viewer, foe)
        own_cover = look(board, foe.figure, figure_of(board, viewer.figure)).cover
        outlooks.append(Outlook(foe.id, line.range, line.sight.cover, own_cover))
    return tuple(outlooks)


def trace(scene: HeroScene, query: Trace) -> Traced:
    flight = impacts.launch(scene, impacts.by_hand(scene, query)).fly(query.hexes)
    if flight.fall:
        ending = f'Falls {flight.fall:g}": {impacts.fall_dice(flight.fall)}'
    elif impacts.ends_on_open_ground(flight, query.hexes):
        ending = f"Lands on open ground: {impacts.ground_dice(query.hexes)}"
    elif flight.altitude:
        ending = f"Stays in the air, at altitude {flight.altitude:g}"
    else:
        ending = f'Comes to rest {len(flight.path) - 1}" away' if query.hexes else "Knocked down"

    def dice(collision: Collision) -> str:
        formula, kind = impacts.collision_dice(scene, collision)
        return f"{formula}{' killing' * (kind == 'killing')}"

    return throws.traced(scene, flight, dice, ending)
