"""The knockback code that every game shares: the launch, the GM's ruling and the previews."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from hexfall_rules.board.features import EPSILON, MapObject, display_name
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.heights import round_height
from hexfall_rules.board.hexes import DIRECTIONS, ORIGIN, Hex, Point
from hexfall_rules.board.trajectory import Collision, Launch, Trajectory
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.commands import RuleOnKnockback, provided_fields
from hexfall_rules.engine.events import Part, Refusal
from hexfall_rules.engine.fight import PendingKnockback, Token, Toward
from hexfall_rules.engine.targets import name_of
from hexfall_rules.engine.views import (
    CollisionPreview,
    Hazard,
    Landing,
    LandingOdds,
    TrajectoryPreview,
)
from hexfall_rules.engine.visibility.invisibility import undetected


def knockback_direction(
    context: AnyContext, attacker: Token, target: Token, aim: Toward | None
) -> Toward:
    """Returns the direction of a knockback: straight back, or as aimed within 90° of that."""
    line = target.at.minus(attacker.at)
    if isinstance(aim, str):
        return aim
    if aim:
        if aim == target.at:
            raise Refusal("Aim the knockback at a hex other than the target's own.")
        if aim.minus(target.at).dot(line) < 0:
            context.forbid("Knockback can be aimed at most 90° from the line of the blow.")
        return aim
    if line != ORIGIN:
        return target.at.plus(line)
    above = attacker.figure.feet(context.board) - target.figure.feet(context.board)
    if above:
        return "down" if above > 0 else "up"
    return target.at.plus(DIRECTIONS[attacker.facing])


def thrown_target(context: AnyContext, target: str) -> Token | MapObject:
    """Returns the token or object that the seat named."""
    thing = context.board.objects.get(target)
    if thing and thing.broken:
        raise Refusal(f"The {display_name(thing)} is only rubble.")
    token: Token | MapObject = thing or context.token(target)
    return token


def launch(context: AnyContext, throw: PendingKnockback, extra: int = 0) -> Launch:
    board, tokens = context.board, context.tokens
    footprint: tuple[Hex, ...] = ()
    if thing := board.objects.get(throw.target):
        altitude = board.base_of(thing, thing.at) - board.elevation(thing.at)
        body, flying = Figure(thing.id, thing.at, altitude), False
        footprint = tuple(cell.minus(thing.at) for cell in thing.also)
        board = board.with_object(thing.with_body_left(0))  # so that it does not hit itself
    else:
        body, flying = tokens[throw.target].figure, tokens[throw.target].flying
        footprint = tuple(cell.minus(body.at) for cell in body.hexes if cell != body.at)
    if throw.toward == body.at:
        raise Refusal("A knockback needs a direction: choose a hex other than the target's own.")
    return Launch(
        board,
        context.fight.crowd(),
        body,
        direction=throw.toward if isinstance(throw.toward, str) else throw.toward.minus(body.at),
        flying=flying,
        sturdiness=lambda token_id: tokens[token_id].sturdiness,
        extra=extra,
        footprint=footprint,
        skip=throw.skip,
        toughness=throw.toughness,
    )


def needs_ruling(context: AnyContext, target: Token, flight: Trajectory) -> bool:
    if not context.prompts or context.rulings == "never" or _is_secret(context, target):
        return False
    return context.rulings == "always" or bool(flight.collisions or flight.fall)


def _is_secret(context: AnyContext, target: Token) -> bool:
    """Whether a wait would tell players that an area had caught somebody whom they cannot see."""
    fight = context.fight
    is_sensed = [target.id not in undetected(fight, seat) for seat in fight.parties]
    is_unnoticed = bool(is_sensed) and not any(is_sensed)
    return target.hidden or is_unnoticed or not context.knowledge.sees(target.id)


def apply_ruling(context: AnyContext, command: RuleOnKnockback) -> PendingKnockback | None:
    """Takes the waiting knockback off the agenda, and returns it as ruled, or None if cancelled."""
    if not context.knowledge.is_gm:
        raise Refusal("Only the GM rules on knockback.")
    agenda = context.fight.agenda
    if not agenda or not isinstance(agenda[0], PendingKnockback):
        raise Refusal("No knockback is waiting for a ruling.")
    context.update(agenda=agenda[1:])
    if command.all:
        context.rulings = "never"
    throw = replace(agenda[0], **provided_fields(command, "cancel", "all"))
    name = context.tokens[throw.target].named
    if command.cancel:
        context.log("The GM cancels ", name, "'s knockback.", tone="gm")
        return None
    words = {
        "hexes": "distance",
        "toward": "direction",
        "skip": "obstacles",
        "toughness": "obstacles",
    }
    changed = [
        word for key, word in words.items() if getattr(throw, key) != getattr(agenda[0], key)
    ]
    if changed:
        what = " and ".join(dict.fromkeys(changed))
        context.log(f"The GM changes the {what} of ", name, "'s knockback.", tone="gm")
    return throw


def obstacle_name(context: AnyContext, collision: Collision) -> Part:
    if collision.kind == "character":
        token: Token = context.tokens[collision.id]
        return token.named
    thing = context.thing(collision.id) if collision.kind in ("wall", "object", "floor") else None
    return name_of(context.board, thing) if thing else f"the {collision.id}"


def trajectory_preview(
    context: AnyContext,
    start: Launch,
    flight: Trajectory,
    damage: Callable[[Collision], str],
    ending: str,
) -> TrajectoryPreview:
    """Returns a flight's preview, with the floors that its fall meets."""
    falls, rest = start.falls_after(flight)
    has_storeys = context.board.has_storeys
    collisions = tuple(
        CollisionPreview(
            hit.id,
            context.knowledge.text([obstacle_name(context, hit)]),
            hit.point,
            hit.toughness,
            hit.through,
            damage(hit),
            hit.height if has_storeys else None,
        )
        for hit in (*flight.collisions, *falls)
    )
    return TrajectoryPreview(flight.path, collisions, ending, rest.feet if has_storeys else None)


def _hazard(context: AnyContext, hit: Collision) -> tuple[str, str]:
    """Returns the id and the words under which the odds count a collision."""
    name = context.knowledge.text([obstacle_name(context, hit)])
    if hit.kind == "character" and not context.tokens[hit.id].side:
        return hit.id, f"into {name}, a bystander"
    if hit.kind != "floor":
        return hit.id, f"into {name}"
    floor = context.board.floors[hit.id]
    if not hit.through:
        return f"{hit.id} holds", f"{'into' if hit.height < floor.elevation else 'onto'} {name}"
    is_downward = hit.height > floor.elevation - EPSILON
    room = f", into the {floor.room_below}" if is_downward and floor.room_below else ""
    return hit.id, f"through {name}{room}"


def landing_odds(context: AnyContext, start: Launch, distances: Mapping[int, float]) -> LandingOdds:
    """Returns the chance of each landing hex. Any chance not in `distances` means no movement."""
    landings: dict[tuple[Hex, float | None], float] = defaultdict(float)
    chances: dict[str, float] = defaultdict(float)
    places: dict[str, tuple[str, Point]] = {}
    has_storeys, feet = start.board.has_storeys, round_height(start.body.feet(start.board))
    landings[start.body.at, feet if has_storeys else None] = max(0, 1 - sum(distances.values()))
    hazards: dict[tuple[str, bool], tuple[str, str]] = {}
    for hexes, chance in sorted(distances.items()):
        flight = start.fly(hexes)
        for share, hits, rest in start.outcomes(flight):
            landings[rest.landing, rest.feet if has_storeys else None] += chance * share
            met = set()
            for hit in hits:
                if (hit.id, hit.through) not in hazards:
                    hazards[hit.id, hit.through] = _hazard(context, hit)
                key, text = hazards[hit.id, hit.through]
                places.setdefault(key, (text, hit.point))
                if key not in met:
                    chances[key] += chance * share
                    met.add(key)
            if flight.fall or rest.fall:
                chances["fall"] += chance * share
                places.setdefault("fall", ("ending in a fall", flight.landing.centre))
    return LandingOdds(
        tuple(
            Landing(at, chance, height)
            for (at, height), chance in landings.items()
            if chance > 1e-12
        ),
        tuple(Hazard(key, text, point, chances[key]) for key, (text, point) in places.items()),
    )
