"""The views of senses: zones on the map, the aim card of a placed power, and their buttons."""

from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from hexfall_rules.board.hexes import Point, within
from hexfall_rules.board.sight.cell_mask import is_near
from hexfall_rules.board.sight.storey_cells import level_at
from hexfall_rules.board.surfaces import level_beside
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.targets import LineOfFire, line_of_fire
from hexfall_rules.engine.view_helpers import percent
from hexfall_rules.engine.views import ActionOption, AttackPreview, Field, Term, ZoneView
from hexfall_rules.engine.visibility.knowledge import Knowledge
from hexfall_rules.hero.actions import powers
from hexfall_rules.hero.attacks.areas import MAX_PREVIEW_SIZE
from hexfall_rules.hero.clock.phase import require_time
from hexfall_rules.hero.commands import UsePower
from hexfall_rules.hero.fight import HeroContext, HeroFight
from hexfall_rules.hero.powers.placed_power import PlacedPower
from hexfall_rules.hero.results import OddsAnswer
from hexfall_rules.hero.senses import perceive, placing
from hexfall_rules.hero.senses.perception import eye_height, perceives_hex
from hexfall_rules.hero.senses.zones import Zone, outline
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.views.buttons import MODIFIER
from hexfall_rules.hero.views.power_use_views import switch_text

ATTACKED_FROM = "An attack came from here"


def show_zones(fight: HeroFight, knowledge: Knowledge) -> tuple[ZoneView, ...]:
    if not (fight.zones or fight.invisible_tokens):
        return ()
    zones = [
        ZoneView(
            "dark" if "sight" in each.blocks else "field",
            each.label,
            each.centre,
            each.radius,
            each.base,
        )
        for each in fight.zones
        if _is_shown(fight, each, knowledge)
    ]
    for token in fight.invisible_tokens:
        if (cell := token.now.shown_at) and _saw_attack_from(fight, token, knowledge):
            level = level_beside(fight.board, cell, token.figure.feet(fight.board))
            zones.append(ZoneView("trace", ATTACKED_FROM, cell, 1, level))
    return tuple(sorted(zones, key=lambda zone: (zone.kind, zone.centre, zone.label)))


def _is_shown(fight: HeroFight, zone: Zone, knowledge: Knowledge) -> bool:
    owner = fight.tokens.get(zone.owner)
    if knowledge.is_gm or (owner and knowledge.controls(owner)):
        return True
    if zone.is_private:
        return knowledge.sees(zone.owner) and knowledge.knows_sheet(zone.owner)
    if not knowledge.memory:
        return True
    # Sight ends at the edge of Darkness, so the edge is looked at too.
    edges = outline(zone.centre, zone.radius)
    middles = (Point((x1 + x2) / 2, (y1 + y2) / 2) for x1, y1, x2, y2 in edges)
    points = chain(middles, (cell.centre for cell in zone.hexes))
    level = level_at(fight.board, zone.centre, zone.base)
    return any(is_near(knowledge.in_sight, point, level) for point in points)


def _saw_attack_from(fight: HeroFight, attacker: Character, knowledge: Knowledge) -> bool:
    cell = attacker.now.shown_at
    if not cell or attacker.hidden:
        return False
    if not knowledge.watches(cell, level_at(fight.board, cell, attacker.figure.feet(fight.board))):
        return False
    if knowledge.seat is None:
        return True
    party, height = fight.parties.get(knowledge.seat), eye_height(fight, attacker)
    is_seen = not party or any(perceives_hex(fight, each, cell, height) for each in party)
    return is_seen and not knowledge.sees(attacker.id)


def perceive_button(context: HeroContext, character: Character) -> Iterator[ActionOption]:
    """It is always offered, so that it reveals no unseen foe."""
    yield ActionOption(
        "Find the unseen",
        {"do": "perceive", "by": character.id},
        f"Perception {perceive.perception_roll(character)}- · half Phase",
        why_not=context.refusal_reason(require_time, character, 1, perceive.TITLE),
        menu="Rolls",
        fields=(MODIFIER,),
    )


def place_button(context: HeroContext, character: Character, power: PlacedPower) -> ActionOption:
    radius = context.fight.edition.length(power.radius)
    return ActionOption(
        power.title,
        {"do": "attack", "by": character.id, "with": power.id},
        f"{radius} radius · {switch_text(context, character, power)}",
        "hex",
        context.refusal_reason(require_time, character, powers.halves_for(power), "A power"),
        menu="Powers",
    )


def _placed_power(context: HeroContext, command: UsePower) -> PlacedPower:
    power = context.tokens[command.by].stats.power(command.power)
    assert isinstance(power, PlacedPower)
    return power


def placement_odds(context: HeroContext, command: UsePower) -> OddsAnswer:
    placement = placing.prepare(context, _placed_power(context, command), command)
    return {"hit": placement.chance}


def preview_placement(context: HeroContext, command: UsePower) -> AttackPreview:
    owner, power = context.tokens[command.by], _placed_power(context, command)
    assert command.at
    line: LineOfFire[Character] = line_of_fire(context.board, owner, context.on_map(command.at))
    radius = owner.sheet.in_hexes(power.radius)
    cells = within(command.at, min(radius, MAX_PREVIEW_SIZE) - 1)
    described = (Field("text", "What it shows", command.text),) if power.is_described else ()
    preview = AttackPreview(
        title=power.title,
        verb="Place",
        start=owner.at.centre,
        end=line.point,
        range=line.range,
        cover=placing.cover_for(power, line),
        givers=(),
        area=tuple(cell for cell in cells if cell in context.board),
        caught=tuple(
            key for key, each in context.tokens.items() if each.at.steps_to(command.at) < radius
        ),
        fields=(*described, Field("modifier", "Other OCV", command.modifier)),
        why_not=context.refusal_reason(powers.use_power, command),
    )
    try:
        placement = placing.prepare(context.trial(), power, command)
    except Refusal:  # `why_not` has it
        return preview
    ocv = placement.ocv
    terms = (
        Term(power.zone_label(command.text), switch_text(context, owner, power)),
        Term(f"OCV {ocv.base[0]}", str(ocv.base[1])),
        *(Term(label, f"{amount:+}") for label, amount in ocv.modifiers),
        *((Term(*ocv.limit),) if ocv.limit else ()),
        Term("DCV as a hex", str(placement.dcv)),
        Term("Needs", str(placement.target_number)),
    )
    return replace(preview, terms=terms, to_hit=percent(placement.chance))
