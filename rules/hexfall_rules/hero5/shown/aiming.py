"""What pointing at a target shows. The fight here already holds no secret of the GM's."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from hexfall_rules.board.things import called
from hexfall_rules.hero5.attacks import areas, grabs, impacts, odds, run_up, told
from hexfall_rules.hero5.attacks.aim import Shot, aim, line_to, maneuver_for, measured
from hexfall_rules.hero5.attacks.declare import aimed, require_named, require_phase, shots_of
from hexfall_rules.hero5.attacks.hits import HARMFUL, barriers_to
from hexfall_rules.hero5.commands import AskOdds, Attacking, TakeAim
from hexfall_rules.hero5.cv import CV
from hexfall_rules.hero5.deeds import defenses
from hexfall_rules.hero5.fight import HeroScene, Hurl
from hexfall_rules.hero5.maneuvers import Maneuver
from hexfall_rules.hero5.moving import moves
from hexfall_rules.hero5.rolls import Needs
from hexfall_rules.hero5.shown.attack_offers import tuning
from hexfall_rules.hero5.shown.buttons import throw_to
from hexfall_rules.hero5.state import Character
from hexfall_rules.play import guesses, throws
from hexfall_rules.play.commands import Measure
from hexfall_rules.play.events import Refusal, Walked
from hexfall_rules.play.showing import cover_givers, percent
from hexfall_rules.play.targets import Bearing, bearing
from hexfall_rules.play.views import Aim, Fan, Pick, Term

SECRET_SHEET = "Secret sheet: odds are by DCV, and knockback is before any resistance."
# These do their own thing on a hit, so damage and knockback have no odds to show.
NOT_DAMAGE = ("grab", "disarm", "free", "set", "suppress", "throw")
PICKS = {
    "series": Pick("also", "Click each further target.", "token", many=True),
    "suppress": Pick("hexes", "Click each further hex to cover.", "hex", many=True),
    "snap": Pick("to", "Click a hex to step out to another.", "hex"),
    "by": Pick("to", "Click where the run should end.", "hex"),
}


def measure(scene: HeroScene, query: Measure) -> dict[str, int | None]:
    target = scene.thing(query.target) or scene.token(query.target)
    return measured(bearing(scene.board, scene.token(query.by), target))


def _is_secret(scene: HeroScene, shot: Shot) -> bool:
    return bool(shot.victim and not scene.knowledge.knows_sheet(shot.victim.id))


def _turns_on_a_secret_dcv(scene: HeroScene, shot: Shot) -> bool:
    is_against_dcv = bool(shot.needs and shot.sole_victim) and shot.maneuver.effect != "blaze"
    return shot.is_guess or (is_against_dcv and _is_secret(scene, shot))


def _secrecy_note(shot: Shot) -> str:
    return guesses.NOTE if shot.is_guess else SECRET_SHEET


def ask_odds(scene: HeroScene, query: AskOdds) -> dict[str, Any]:
    require_named(scene, query)
    maneuver = maneuver_for(scene, query)
    scene, query = scene.trial(), aimed(scene, query, maneuver)
    run_up.approach(scene, query, maneuver)
    for abort in query.aborts:
        defenses.foresee(scene, abort)
    shot = aim(scene, query, line_to(scene, query, query.target))
    answer: dict[str, Any] = {"hit": odds.to_hit(scene, shot)}
    if _turns_on_a_secret_dcv(scene, shot):
        answer = {"by_dcv": _by_dcv(scene, shot), "note": _secrecy_note(shot)}
    if not ((victim := shot.victim) and _wounds(shot)):
        return answer
    distances = odds.distances(scene, shot, victim)
    knocks = {"knocks_back": _above_zero(distances), "fan": _fan(scene, shot, victim, distances)}
    if _is_secret(scene, shot):
        return answer | knocks | {"note": SECRET_SHEET}
    wounds = odds.wounds(scene, shot, victim)
    return answer | knocks | {"stun": wounds.mean_stun, "stuns": wounds.stuns}


def _above_zero(distances: dict[int, float]) -> float:
    return sum(chance for hexes, chance in distances.items() if hexes)


def _by_dcv(scene: HeroScene, shot: Shot) -> dict[int, float]:
    """The DCVs around an even chance."""
    ocv = shot.ocv.value
    dcvs = range(max(0, ocv - 3), max(0, ocv - 3) + 6)
    needs = {dcv: Needs.to_hit(ocv, dcv, scene.fight.options) for dcv in dcvs}
    return {dcv: odds.to_hit(scene, shot._replace(needs=needs[dcv])) for dcv in dcvs}


def _fan(scene: HeroScene, shot: Shot, victim: Character, distances: dict[int, float]) -> Fan:
    after = scene.scratch()
    for barrier in barriers_to(shot, shot.line.sight.barriers):
        after.update(board=after.board.worn_at(barrier, 0))
    toward = shot.toward or throws.line_of_blow(scene, shot.attacker, victim, None)
    return throws.fan(after, impacts.launch(after, Hurl(victim.id, 0, toward)), distances)


def take_aim(scene: HeroScene, query: TakeAim) -> Aim:
    """The odds are shown even out of turn, so that a player can plan."""
    require_named(scene, query)
    maneuver = maneuver_for(scene, query)
    query = aimed(scene, query, maneuver)
    why_not = scene.objection(require_phase, query, maneuver) or scene.objection(
        _run, query, maneuver
    )
    there = scene.trial()
    there.forced = True
    with suppress(Refusal):  # `why_not` has it
        _run(there, query, maneuver)
    there.forced = False
    line = line_to(there, query, query.target)
    seen = Aim(
        title=scene.knowledge.text([line.named]),
        start=there.tokens[query.by].at.centre,
        end=line.point,
        range=line.range,
        cover=line.sight.cover,
        givers=tuple(_in_the_way(scene, line)),
        run=tuple(at for event in there.events if isinstance(event, Walked) for at in event.path),
        fields=tuple(tuning(scene, query, maneuver)),
        pick=PICKS.get(maneuver.moving or maneuver.effect),
        why_not=why_not,
    )
    try:
        shot = aim(there, query, line)
        series = shots_of(there, query) if maneuver.effect == "series" else [shot]
    except Refusal as refusal:
        return replace(seen, why_not=why_not or scene.knowledge.text(refusal.parts))
    return _with_effects(there, _with_to_hit(there, seen, series), shot)


def _run(scene: HeroScene, attack: Attacking, maneuver: Maneuver) -> None:
    """Leaves the attacker where the blow is struck, with the whole of the run among the events."""
    run_up.approach(scene, attack, maneuver)
    if rest := run_up.onward(attack, maneuver):
        moves.go(onward := scene.scratch(), rest)
        scene.events += onward.events


def _in_the_way(scene: HeroScene, line: Bearing[Character]) -> Iterator[Term]:
    yield from cover_givers(scene, line.sight)
    for barrier in line.sight.barriers:
        yield Term(called(barrier.wall), f"barrier, −{barrier.toughness} damage")


def _cv_terms(name: str, value: CV) -> Iterator[Term]:
    yield Term(f"{name} {value.base[0]}", str(value.base[1]))
    yield from (Term(label, f"{amount:+}") for label, amount in value.modifiers)
    if value.limit:
        yield Term(*value.limit)
    if value.modifiers or value.limit:
        yield Term(name, str(value.value))


def _with_to_hit(scene: HeroScene, seen: Aim, series: list[Shot]) -> Aim:
    shot, effect = series[0], series[0].maneuver.effect
    title = f"{shot.title} {shot.blow.dice}" if _rolls_its_dice(shot) else shot.title
    cost = told.price(shot, shot.attacker.afresh(), scene.fight.options)
    terms = [Term(title, "" if effect == "set" else cost)]
    for later in series[1:]:
        name = scene.knowledge.text([later.line.named])
        terms.append(Term(f"then {name}", f'{later.line.range}" · OCV {later.ocv.value}'))
    if shot.maneuver.moving:
        terms.append(Term("Velocity", f'{moves.velocity(shot.attacker)}"'))
    if not shot.needs or effect in ("set", "suppress"):
        return replace(seen, terms=tuple(terms))
    own, theirs = ("ECV", "ECV") if shot.power.kind == "ego" else ("OCV", "DCV")
    terms += (Term(label, percent(chance)) for label, chance in odds.hurdles(scene, shot).items())
    terms += _cv_terms(own, shot.ocv)
    if _turns_on_a_secret_dcv(scene, shot):
        rungs = (Term(str(dcv), percent(chance)) for dcv, chance in _by_dcv(scene, shot).items())
        ladder = (Term(theirs, "hit"), *rungs)
        return replace(seen, terms=tuple(terms), ladder=ladder, note=_secrecy_note(shot))
    if effect != "blaze":
        terms += _cv_terms(theirs, shot.dcv)
    terms.append(Term("Needs", str(shot.needs)))
    return replace(seen, terms=tuple(terms), to_hit=percent(odds.to_hit(scene, shot)))


def _with_effects(scene: HeroScene, seen: Aim, shot: Shot) -> Aim:
    """What a hit would do, and where."""
    effect, victim, centre = shot.maneuver.effect, shot.victim, areas.aimed_at(shot)
    if effect == "suppress":
        return replace(seen, area=(centre, *shot.attack.hexes))
    if shot.power.area:
        caught = tuple(character.id for character, _ in areas.caught(scene, shot, centre))
        area = tuple(areas.spread(scene, shot, centre).hexes())
        return replace(seen, title=shot.title, area=area, caught=caught)
    if victim and effect == "throw":
        hurl = grabs.throw_of(shot, victim)
        landing = throws.fan(scene, impacts.launch(scene, hurl), {hurl.hexes: 1})
        return replace(seen, fan=landing, pick=throw_to(scene, shot.attacker, victim))
    if not (victim and _wounds(shot)) or shot.blow.formula.faces > odds.MOST_DICE:
        return seen
    chances, fan = [], None
    if not _is_secret(scene, shot):
        wounds = odds.wounds(scene, shot, victim)
        chances.append(Term("mean STUN", f"{wounds.mean_stun:.1f}"))
        chances.append(Term("to Stun", percent(wounds.stuns)))
        chances.append(Term("to knock out", percent(wounds.knocks_out)))
    if distances := odds.distances(scene, shot, victim):
        chances.append(Term("to knock back", percent(_above_zero(distances))))
        fan = _fan(scene, shot, victim, distances)
    return replace(seen, chances=tuple(chances), fan=fan)


def _rolls_its_dice(shot: Shot) -> bool:
    is_a_choke = shot.maneuver.effect == "grab" and bool(shot.maneuver.dice)
    return is_a_choke or shot.maneuver.effect not in NOT_DAMAGE


def _wounds(shot: Shot) -> bool:
    return shot.power.kind in HARMFUL and _rolls_its_dice(shot)
