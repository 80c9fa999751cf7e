"""What pointing at a target shows. The fight here already holds no secret of the GM's."""

from typing import Any

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.things import called
from hexfall_rules.hero5.attacks import areas, grabs, impacts, odds, run_up, told
from hexfall_rules.hero5.attacks.aim import Shot, aim, line_to, maneuver_for, measured, suits
from hexfall_rules.hero5.attacks.blow import power_for
from hexfall_rules.hero5.attacks.declare import declare, require_named
from hexfall_rules.hero5.attacks.hits import HARMFUL, barriers_to
from hexfall_rules.hero5.commands import AskOdds, Attack, Attacking, TakeAim
from hexfall_rules.hero5.cv import CV
from hexfall_rules.hero5.fight import HeroScene, Hurl
from hexfall_rules.hero5.locations import PLACES
from hexfall_rules.hero5.maneuvers import STANDARD, Maneuver
from hexfall_rules.hero5.moving import moves
from hexfall_rules.hero5.rolls import Needs
from hexfall_rules.hero5.shown.offers import attack_maneuvers, modes_of, terms_of
from hexfall_rules.hero5.state import Character
from hexfall_rules.play import throws
from hexfall_rules.play.commands import Measure, given
from hexfall_rules.play.events import Refusal, Walked
from hexfall_rules.play.targets import bearing
from hexfall_rules.play.views import Aim, Choice, Fan, Field, Pick, Term

SECRET_SHEET = "Secret sheet: odds are by DCV, and knockback is before any resistance."
# These do their own thing on a hit, so damage and knockback have no odds to show.
NOT_DAMAGE = ("grab", "disarm", "free", "set", "suppress", "throw")
PICKS = {
    "series": Pick("also", "Click each further target.", "token", many=True),
    "suppress": Pick("hexes", "Click each further hex to cover.", "hex", many=True),
    "snap": Pick("to", "Click a hex to step out to another.", "hex"),
    "throw": Pick("to", "Click where they should land.", "hex"),
    "by": Pick("to", "Click where the run should end.", "hex"),
}


def percent(chance: float) -> str:
    """Never 0% or 100% for what is merely unlikely or likely."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def measure(scene: HeroScene, query: Measure) -> dict[str, int | None]:
    target = scene.thing(query.target) or scene.token(query.target)
    return measured(bearing(scene.board, scene.token(query.by), target))


def _is_secret(scene: HeroScene, shot: Shot) -> bool:
    return bool(shot.victim and not scene.knowledge.knows_sheet(shot.victim.id))


def ask_odds(scene: HeroScene, query: AskOdds) -> dict[str, Any]:
    require_named(scene, query)
    run_up.approach(scene := scene.trial(), query, maneuver_for(scene, query))
    shot = aim(scene, query, line_to(scene, query, query.target))
    answer: dict[str, Any] = {"hit": shot.needs.chance if shot.needs else 1.0}
    if (
        not (victim := shot.victim)
        or shot.power.kind not in HARMFUL
        or shot.maneuver.effect in NOT_DAMAGE
    ):
        return {} if _is_secret(scene, shot) else answer
    distances = odds.distances(scene, shot, victim)
    knocks = {"knocks_back": sum(distances.values()), "fan": _fan(scene, shot, victim, distances)}
    if _is_secret(scene, shot):
        return knocks | {"by_dcv": _by_dcv(scene, shot), "note": SECRET_SHEET}
    wounds = odds.wounds(scene, shot, victim)
    return answer | knocks | {"stun": wounds.mean_stun, "stuns": wounds.stuns}


def _by_dcv(scene: HeroScene, shot: Shot) -> dict[int, float]:
    """The DCVs around an even chance."""
    ocv = shot.ocv.value
    dcvs = range(max(0, ocv - 3), max(0, ocv - 3) + 6)
    return {dcv: Needs.to_hit(ocv, dcv, scene.fight.options).chance for dcv in dcvs}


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
    why_not = scene.objection(declare, Attack(**given(query)))
    there, can_aim = scene.trial(), True
    there.forced = True
    try:
        run_up.approach(there, query, maneuver)
        if rest := run_up.onward(query, maneuver):
            moves.go(onward := there.scratch(), rest)
            there.events += onward.events
    except Refusal:
        can_aim = False
    there.forced = False
    line = line_to(there, query, query.target)
    givers = [
        Term(called(thing) if (thing := scene.thing(key)) else key, f"{share}%")
        for key, share in line.sight.givers.items()
    ]
    givers += [Term(called(m.wall), f"barrier, −{m.toughness} damage") for m in line.sight.barriers]
    seen = Aim(
        title=scene.knowledge.text([line.named]),
        start=there.tokens[query.by].at.centre,
        end=line.point,
        range=line.range,
        cover=line.sight.cover,
        givers=tuple(givers),
        run=tuple(
            cell for event in there.events if isinstance(event, Walked) for cell in event.path
        ),
        fields=_fields(scene, query, maneuver),
        pick=PICKS.get(maneuver.moving or maneuver.effect),
        why_not=why_not,
    )
    try:
        return _with_odds(there, seen, aim(there, query, line)) if can_aim else seen
    except Refusal:
        return seen


def _fields(scene: HeroScene, query: Attacking, maneuver: Maneuver) -> tuple[Field, ...]:
    attacker, options = scene.tokens[query.by], scene.fight.options
    power = power_for(scene, query, STANDARD["strike"])
    rows = [row for row in attack_maneuvers(scene, attacker) if not suits(attacker, row, power)]
    choices = (
        Choice(row.id, f"{row.title}  {terms_of(row, options)}".strip())
        for row in rows or [maneuver]
    )
    fields = [Field("maneuver", "Maneuver", maneuver.id, tuple(choices))] * (maneuver in rows)
    if maneuver.moving:
        ways = (
            Choice(mode, mode.capitalize())
            for mode in modes_of(attacker)
            if mode != "teleportation"
        )
        fields.append(Field("mode", "By", query.mode or modes_of(attacker)[0], tuple(ways)))
    if power.autofire > 1 or maneuver.effect in ("blaze", "series"):
        usual = 2 if maneuver.effect in ("blaze", "series") else power.autofire
        fields.append(
            Field(
                "shots",
                "Attacks" if maneuver.effect == "series" else "Shots",
                query.shots or usual,
                least=1,
            )
        )
    if power.kind in ("normal", "killing") and not power.area and query.target in scene.tokens:
        places = (
            Choice(name, f"{name.capitalize()}  {place.to_aim}") for name, place in PLACES.items()
        )
        fields.append(
            Field("location", "Aim at", query.location, (Choice(None, "Anywhere"), *places))
        )
    fields += [Field("push", "Push (points)", query.push, least=0)] * (power.charges is None)
    return (*fields, Field("modifier", "Other OCV", query.modifier))


def _cv_terms(name: str, value: CV) -> list[Term]:
    terms = [Term(f"{name} {value.base[0]}", str(value.base[1]))]
    terms += [Term(label, f"{amount:+}") for label, amount in value.modifiers]
    terms += [Term(*value.limit)] if value.limit else []
    return terms + [Term(name, str(value.value))] * (len(terms) > 1)


def _with_odds(scene: HeroScene, seen: Aim, shot: Shot) -> Aim:
    own, theirs = ("ECV", "ECV") if shot.power.kind == "ego" else ("OCV", "DCV")
    does_damage = shot.maneuver.effect not in NOT_DAMAGE or shot.maneuver.effect == "free"
    terms = [
        Term(
            f"{shot.title} {shot.blow.dice * does_damage}".strip(),
            f"{told.end_of(scene, shot)} END",
        )
    ]
    terms += [Term("Velocity", f'{moves.velocity(shot.attacker)}"')] * bool(shot.maneuver.moving)
    chances, ladder, note = [], [], ""
    if shot.needs and shot.maneuver.effect not in ("set", "suppress"):
        terms += _cv_terms(own, shot.ocv)
        if _is_secret(scene, shot) and not shot.power.area and shot.maneuver.effect != "blaze":
            rungs = (
                Term(str(dcv), percent(chance)) for dcv, chance in _by_dcv(scene, shot).items()
            )
            ladder, note = [Term(theirs, "hit"), *rungs], SECRET_SHEET
        else:
            terms += [*_cv_terms(theirs, shot.dcv), Term("Needs", str(shot.needs))]
    to_hit = "" if ladder else percent(shot.needs.chance if shot.needs else 1)
    seen = replace(seen, terms=tuple(terms), ladder=tuple(ladder), note=note)
    if shot.maneuver.effect in ("set", "suppress"):
        zone = (
            (areas.aimed_at(shot), *shot.attack.hexes) if shot.maneuver.effect == "suppress" else ()
        )
        return replace(seen, area=zone)
    if shot.power.area:
        centre: Hex = areas.aimed_at(shot)
        caught = tuple(character.id for character, _ in areas.caught(scene, shot, centre))
        area = tuple(areas.spread(scene, shot, centre).hexes())
        return replace(seen, title=shot.title, to_hit=to_hit, area=area, caught=caught)
    victim, fan = shot.victim, None
    if victim and shot.maneuver.effect == "throw":
        hurl = grabs.throw_of(shot, victim)
        fan = throws.fan(scene, impacts.launch(scene, hurl), {hurl.hexes: 1})
    elif (
        victim
        and does_damage
        and shot.maneuver.effect != "free"
        and shot.power.kind in HARMFUL
        and shot.blow.formula.faces <= odds.MOST_DICE
    ):
        if not _is_secret(scene, shot):
            wounds = odds.wounds(scene, shot, victim)
            chances.append(Term("mean STUN", f"{wounds.mean_stun:.1f}"))
            chances.append(Term("to Stun", percent(wounds.stuns)))
            chances.append(Term("to knock out", percent(wounds.knocks_out)))
        if distances := odds.distances(scene, shot, victim):
            chances.append(Term("to knock back", percent(sum(distances.values()))))
            fan = _fan(scene, shot, victim, distances)
    return replace(seen, to_hit=to_hit, chances=tuple(chances), fan=fan)
