"""What pointing at a target shows. The fight here already holds no secret of the GM's."""

from typing import Any

from msgspec.structs import replace

from hexfall_rules.openhero.attacks import damage, odds, told
from hexfall_rules.openhero.attacks.aim import Shot, aim, measured, require_possible
from hexfall_rules.openhero.attacks.declare import declare, price
from hexfall_rules.openhero.commands import AskOdds, Attack, TakeAim
from hexfall_rules.openhero.fight import Hurl, OpenScene
from hexfall_rules.openhero.state import Character
from hexfall_rules.play import guesses, throws
from hexfall_rules.play.commands import Measure, given
from hexfall_rules.play.showing import cover_givers, percent
from hexfall_rules.play.targets import bearing
from hexfall_rules.play.views import Aim, Choice, Fan, Field, Term

SECRET_SHEET = "Secret sheet: odds are by AC, and knock-back is for an unarmoured adult."
LADDER = range(0, 12, 2)


def measure(scene: OpenScene, query: Measure) -> dict[str, int]:
    target = scene.thing(query.target) or scene.token(query.target)
    return measured(bearing(scene.board, scene.token(query.by), target), scene.fight.options)


def _is_secret(scene: OpenScene, shot: Shot) -> bool:
    if shot.victim:
        return not scene.knowledge.knows_sheet(shot.victim.id)
    return shot.guessed is not None


def _secrecy_note(shot: Shot) -> str:
    return SECRET_SHEET if shot.victim else guesses.NOTE


def _by_ac(shot: Shot) -> dict[int, float]:
    """A disguised target has AC 0."""
    return {ac: shot.to_hit._replace(number=shot.to_hit.number - ac).chance for ac in LADDER}


def _fan(scene: OpenScene, shot: Shot, victim: Character, distances: dict[int, float]) -> Fan:
    toward = throws.line_of_blow(scene, shot.attacker, victim, shot.attack.toward)
    return throws.fan(scene, throws.launch(scene, Hurl(victim.id, 0, toward)), distances)


def ask_odds(scene: OpenScene, query: AskOdds) -> dict[str, Any]:
    shot = aim(scene, query)
    require_possible(scene, shot)
    answer: dict[str, Any] = {"hit": shot.to_hit.chance}
    if _is_secret(scene, shot):
        answer = {"by_ac": _by_ac(shot), "note": _secrecy_note(shot)}
    if shot.victim and (given_a_hit := odds.of_a_hit(scene, shot, shot.victim)):
        answer["knocks_back"] = sum(given_a_hit.distances.values())
        answer["fan"] = _fan(scene, shot, shot.victim, given_a_hit.distances)
        if not _is_secret(scene, shot):
            answer |= {"hp": given_a_hit.mean_hp, "knocks_out": given_a_hit.knocks_out}
    return answer


def take_aim(scene: OpenScene, query: TakeAim) -> Aim:
    """The odds are shown even out of turn, so that a player can plan."""
    shot = aim(scene, query)
    line = shot.line
    barriers = damage.barriers(line.sight, scene.fight.options)
    seen = Aim(
        title=scene.knowledge.text([line.named]),
        start=shot.attacker.at.centre,
        end=line.point,
        range=line.range,
        cover=line.sight.cover,
        givers=(
            *cover_givers(scene, line.sight),
            *(Term(name, f"barrier, −{takes} damage") for name, takes in barriers),
        ),
        fields=_fields(shot),
        why_not=scene.objection(declare, Attack(**given(query))),
    )
    return _with_odds(scene, seen, shot) if scene.allows(require_possible, shot) else seen


def _fields(shot: Shot) -> tuple[Field, ...]:
    attack, fields = shot.attack, []
    if shot.victim:
        specials = [
            Choice(key, label)
            for key, label in told.SPECIALS.items()
            if key != "grapple" or not shot.weapon.ranged
        ]
        choices = (Choice(None, "None"), *specials)
        fields.append(Field("special", "Special Attack", attack.special, choices))
        if attack.special == "weak_spot":
            fields.append(Field("called", "Which spot", attack.called))
        if shot.weapon.physical:
            fields.append(Field("fling", "Fling (half damage)", attack.fling))
    edges = (Choice(0, "Even"), Choice(1, "Advantage"), Choice(-1, "Disadvantage"))
    fields.append(Field("advantage", "Situation", attack.advantage, edges))
    return (*fields, Field("modifier", "Other modifier", attack.modifier))


def _terms(scene: OpenScene, shot: Shot) -> tuple[Term, ...]:
    weapon = shot.weapon
    cost, _ = price(scene, shot.attacker, weapon)
    title = f"{weapon.title} {weapon.formula}{', flinging' if shot.attack.fling else ''}"
    terms = [Term(title, f"{cost} PR"), Term("Base chance", str(weapon.base))]
    terms += [Term(label, f"{amount:+}") for label, amount in shot.modifiers]
    terms += [
        Term(label, "advantage" if amount > 0 else "disadvantage") for label, amount in shot.edges
    ]
    known = shot.ac[1:] if _is_secret(scene, shot) else shot.ac
    terms += [Term(label, f"{-amount:+}" if amount else "0") for label, amount in known]
    if not _is_secret(scene, shot):
        terms.append(Term("Needs", told.needs(shot.to_hit)))
    return tuple(terms)


def _with_odds(scene: OpenScene, seen: Aim, shot: Shot) -> Aim:
    seen, chances = replace(seen, terms=_terms(scene, shot)), []
    is_secret = _is_secret(scene, shot)
    if is_secret:
        rungs = (Term(str(ac), percent(chance)) for ac, chance in _by_ac(shot).items())
        seen = replace(seen, ladder=(Term("AC", "hit"), *rungs), note=_secrecy_note(shot))
    else:
        seen = replace(seen, to_hit=percent(shot.to_hit.chance))
    if not shot.victim or not (given_a_hit := odds.of_a_hit(scene, shot, shot.victim)):
        return seen
    if not is_secret:
        if shot.attack.special:
            chances.append(Term("Special Attack", percent(odds.special_chance(scene, shot))))
        chances.append(Term("mean HP lost", f"{given_a_hit.mean_hp:.1f}"))
        chances.append(Term("to knock out", percent(given_a_hit.knocks_out)))
    if distances := given_a_hit.distances:
        chances.append(Term("to knock back", percent(sum(distances.values()))))
        seen = replace(seen, fan=_fan(scene, shot, shot.victim, distances))
    return replace(seen, chances=tuple(chances))
