"""Places Darkness and the like, by an attack on a hex, and takes them off the map."""

from typing import NamedTuple

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.surfaces import ceiling_over, level_beside
from hexfall_rules.engine.events import Reason, Refusal, Secret
from hexfall_rules.engine.targets import LineOfFire, line_of_fire
from hexfall_rules.hero import combat_values, log
from hexfall_rules.hero.attacks import legality
from hexfall_rules.hero.attacks.drift import drift
from hexfall_rules.hero.attacks.to_hit import DCV_OF_A_HEX, cover_modifier, range_penalty
from hexfall_rules.hero.combat_values import CV
from hexfall_rules.hero.commands import AttackFields, UsePower
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.powers.placed_power import PlacedPower
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.senses.perception import perceived_or_aimed
from hexfall_rules.hero.senses.zones import Zone
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage.power_use import chance_to_work


class Placement(NamedTuple):
    owner: Character
    power: PlacedPower
    at: Hex
    line: LineOfFire[Character]
    ocv: CV
    dcv: int
    target_number: TargetNumber
    command: UsePower

    @property
    def chance(self) -> float:
        """The chance that the power works, and lands on the hex that it is aimed at."""
        return chance_to_work(self.owner, self.power) * self.target_number.chance


def as_placement(context: HeroContext, attack: AttackFields) -> UsePower | None:
    """Returns the `power` command that an attack with a placed power stands for, or None."""
    if not isinstance(context.tokens[attack.by].power(attack.power or ""), PlacedPower):
        return None
    assert attack.power
    if not isinstance(target := attack.target, Hex):
        target = Hex.containing(attack.spot) if attack.spot else context.token(target).at
    return UsePower(attack.by, attack.power, at=target, text=attack.text, modifier=attack.modifier)


def cover_for(power: PlacedPower, line: LineOfFire[Character]) -> int:
    return 0 if power.is_remote_sense or power.modifiers.indirect else line.sight.cover


def _reach(edition: Edition, owner: Character, power: PlacedPower, wanted: int) -> int:
    """Returns the power's range in hexes, or `wanted` if it has no limit."""
    limit = None if power.modifiers.range is None else edition.in_hexes(power.modifiers.range)
    if power.modifiers.line_of_sight:
        return wanted if limit is None else limit
    usual = edition.range_of(power.price(owner.sheet.priced_by)) if power.ranged else 1
    return usual if limit is None else min(usual, limit)


def prepare(context: HeroContext, power: PlacedPower, command: UsePower) -> Placement:
    """Checks the range and the line of fire, and works out the roll."""
    owner, fight = context.tokens[command.by], context.fight
    if not power.radius:
        raise Refusal(f"{power.title} has been drained to nothing.")
    at = context.on_map(command.at or owner.at)
    line: LineOfFire[Character] = line_of_fire(context.board, owner, at)
    reach, modifiers = _reach(fight.edition, owner, power, line.range), power.modifiers
    if line.range > reach:
        log.forbid_distance(context, owner, f"'s {power.title} reaches", reach, line.range)
    cover = cover_for(power, line)
    if modifiers.indirect and not power.is_remote_sense:
        legality.require_perceived(context, owner, line)
    if cover:
        legality.require_sight(context, line)
    ocv = combat_values.ocv(owner, None, power.ranged, perceived_or_aimed(fight, owner, None)).plus(
        [
            (
                f"range {fight.edition.distance(line.range)}",
                range_penalty(power, line.range, fight.edition),
            ),
            (f"cover {cover}%", cover_modifier(min(cover, 99)) or 0),
            ("levels", combat_values.attack_levels(owner, ("ranged", power.id)).ocv),
            ("modifier", command.modifier),
        ]
    )
    dcv = DCV_OF_A_HEX if line.range > 1 else 0
    needs = TargetNumber.to_hit(ocv.value, dcv, fight.options)
    return Placement(owner, power, at, line, ocv, dcv, needs, command)


def place(context: HeroContext, placement: Placement) -> None:
    """Rolls to hit the hex, and puts the zone where it lands."""
    owner, power, centre = placement.owner, placement.power, placement.at
    modifier = placement.command.modifier
    check, name = placement.target_number.roll(context.dice, "to_hit"), owner.named
    why = [
        log.private_reason(owner, f"OCV {placement.ocv.value}: {placement.ocv}"),
        log.private_reason(owner, f"DCV {placement.dcv} as a hex: needs {check.target_number}"),
        Reason((f"Rolls {check.total}",), check.faces),
    ]
    outcome = f" {'hits' if check.succeeds else 'misses'} the hex"
    what = Secret((name,), f" with {power.title}")
    rolls = (f" at {modifier:+}" if modifier else "") + f": rolls {check.total}."
    context.log(name, outcome, what, rolls, tone="hit" if check.succeeds else "miss", why=why)
    if not check.succeeds:
        centre = drift(
            context,
            owner,
            centre,
            placement.line.range,
            max(1, -check.margin),
            placement.line.height,
        )
    context.result.update({"hit": check.succeeds, "roll": check.total, "centre": centre})
    context.result["needs"] = Secret((name,), check.target_number.number)
    level = level_beside(context.board, centre, placement.line.height)
    ceiling = ceiling_over(context.board, centre, level)
    zone = Zone(
        owner.id,
        power.id,
        centre,
        owner.sheet.in_hexes(power.radius),
        level,
        power.zone_label(placement.command.text),
        power.blocks,
        power.marker,
        is_private=power.is_remote_sense,
        spares_owner=power.modifiers.personal_immunity,
        is_on_a_floor=level > context.board.elevation(centre),
        ceiling=ceiling.height if ceiling.floor else None,
    )
    context.fight = context.fight.with_zones((*context.fight.zones, zone))


def remove(context: HeroContext, owner: str, power: str | None = None) -> None:
    """Takes the zone of one of a character's powers off the map, or all of their zones."""
    zones = context.fight.zones
    kept = tuple(z for z in zones if z.owner != owner or power not in (None, z.power))
    if len(kept) < len(zones):
        context.fight = context.fight.with_zones(kept)


def clear_ended(context: HeroContext) -> None:
    """Removes each zone whose owner has left the map, or whose power is no longer on."""
    for zone in context.fight.zones:
        owner = context.tokens.get(zone.owner)
        if not owner or zone.power not in owner.now.on:
            remove(context, zone.owner, zone.power)


def lacks_a_zone(context: HeroContext, owner: Character, power: Power) -> bool:
    """Whether a power is on with nothing on this map, as after a change of maps."""
    return isinstance(power, PlacedPower) and not any(
        (zone.owner, zone.power) == (owner.id, power.id) for zone in context.fight.zones
    )
