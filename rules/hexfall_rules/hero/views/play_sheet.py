"""Lays out a character's sheet for play and for print."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from hexfall_rules.engine.action_context import ActionContext
from hexfall_rules.engine.dice import Dice
from hexfall_rules.engine.experience import Experience
from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.engine.play_sheet import PlaySheet, SheetLine, SheetSection
from hexfall_rules.engine.views import Term
from hexfall_rules.hero import combat_values
from hexfall_rules.hero.ability_costs import levels_titles
from hexfall_rules.hero.actions.skill_rolls import title_of
from hexfall_rules.hero.active_effects import MOVES
from hexfall_rules.hero.attacks.damage_classes import attack_dice_for
from hexfall_rules.hero.clock.speed import segments_of
from hexfall_rules.hero.commands import Attack
from hexfall_rules.hero.fight import HeroContext, HeroFight
from hexfall_rules.hero.formula import Formula
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.defense_power import ResistantDefense
from hexfall_rules.hero.powers.model import ConstantPower
from hexfall_rules.hero.powers.movement_power import MovementPower
from hexfall_rules.hero.sheet import Sheet, SheetRow
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.terms import DISADVANTAGES
from hexfall_rules.hero.usage.bought_end import Part, special_parts
from hexfall_rules.hero.views import point_totals
from hexfall_rules.hero.views.dock import maneuver_key, power_key
from hexfall_rules.hero.views.sheet_summary import SheetSummary, combat_value_terms, summarise_sheet
from hexfall_rules.hero.views.write_ups import (
    EFFECTS_WITH_DICE,
    in_words,
    maneuver_effect,
    power_write_up,
)


def play_sheet(fight: HeroFight, character: Character) -> PlaySheet:
    """Costs follow what was bought. Values and rolls are those in force."""
    summary = summarise_sheet(character.sheet, fight.options, {})
    totals, sheet, stats = summary.totals, summary.sheet, character.stats
    headline = (
        *combat_value_terms(stats),
        Term("Phases", ", ".join(map(str, segments_of(character)))),
        Term("Points", f"{totals.total}{'+' if totals.uncounted else ''}"),
    )
    alone = replace(fight, tokens={character.id: character.at_phase_start()}, agenda=())
    context: HeroContext = ActionContext(alone, Dice(lambda _: 0))
    rows = sheet.known_maneuvers.values()
    sections = (
        _characteristics(character, summary),
        _narrow("Defenses", (), _defenses(character)),
        _narrow("Movement", ("Full", "Noncom."), _movement(character)),
        _narrow("Skills", ("Roll",), _skills(character)),
        SheetSection("Powers", ("Cost", "END"), tuple(_powers(character, summary, fight.options))),
        _maneuvers("Martial arts", context, character, (row for row in rows if row.martial)),
        _written("Other abilities", point_totals.other_abilities(sheet)),
        _written("Equipment", _other_equipment(sheet)),
        _written(fight.edition.pick(DISADVANTAGES), sheet.disadvantages, "Points"),
        _maneuvers("Maneuvers", context, character, (row for row in rows if not row.martial)),
        _points(sheet, totals),
        _experience(summary.experience),
    )
    return PlaySheet(headline, tuple(each for each in sections if each.lines), sheet.notes)


def _narrow(title: str, columns: tuple[str, ...], lines: Iterable[SheetLine]) -> SheetSection:
    return SheetSection(title, columns or ("",), tuple(lines), is_narrow=True)


def _roll(character: Character, name: str) -> dict[str, Any]:
    return {"do": "check", "by": character.id, "with": name}


def _characteristics(character: Character, summary: SheetSummary) -> SheetSection:
    stats, lines = character.stats, []
    for row in summary.characteristics:
        value, is_rolled = stats.value(row.key), row.roll is not None
        shown = str(value) if value == row.value else f"{value} ({row.value})"
        cells = (shown, str(row.cost), f"{stats.rolls[row.key]}-" if is_rolled else "")
        roll = _roll(character, row.key) if is_rolled else None
        lines.append(SheetLine(row.key.upper(), cells, roll=roll))
    return _narrow("Characteristics", ("Val", "Pts", "Roll"), lines)


def _defenses(character: Character) -> Iterator[SheetLine]:
    stats = character.stats
    for vs, resistant in (("pd", stats.rpd), ("ed", stats.red)):
        yield SheetLine(vs.upper(), (str(stats.value(vs)),))
        if resistant:
            yield SheetLine(f"Resistant {vs.upper()}", (str(resistant),))
        # A blow with no hit location meets only these, so a helmet does not add to a coat.
        on = (
            p for p in character.switched_on if isinstance(p, ResistantDefense) and p.covers(None)
        )
        if added := sum(each.resistant_defense(vs) for each in on):
            yield SheetLine(f"{vs.upper()} with powers on", (str(stats.value(vs) + added),))
    for power in character.sheet.powers:
        if isinstance(power, ConstantPower):
            pd, ed = power.resistant_defense("pd"), power.resistant_defense("ed")
            if pd or ed:
                yield SheetLine(f"{power.title} (PD/ED)", (f"+{pd}/{ed}",), key=power_key(power.id))
    if stats.hardened:
        yield SheetLine("Hardened", ("yes",))
    if stats.impenetrable:
        yield SheetLine("Impenetrable", ("yes",))
    for against, classes in stats.damage_negation.items():
        yield SheetLine(f"{in_words(against)} Negation", (f"-{classes} DC",))
    for name, points in stats.special_defenses.items():
        yield SheetLine(f"{in_words(name)} defense", (str(points),))
    for vs in ("pd", "ed", "mental"):
        if percent := stats.reduction(vs):
            yield SheetLine(f"{in_words(vs)} Reduction", (f"{percent}%",))
    if stats.kb_resistance:
        yield SheetLine("Knockback", (f"-{stats.played_by.length(stats.kb_resistance)}",))
    for each in stats.vulnerabilities:
        lost = "STUN and BODY" if each.of == "both" else each.of.upper()
        yield SheetLine(f"From {in_words(each.to)}", (f"×{each.times:g} {lost}",))


def _movement(character: Character) -> Iterator[SheetLine]:
    stats = character.stats
    for mode in MOVES:
        if length := stats.value(mode):
            lengths = (length, length * stats.noncombat_multiple)
            costs = (_move_end(stats, part) for part in special_parts(character, mode))
            cells = tuple(map(stats.played_by.length, lengths))
            yield SheetLine(in_words(mode), cells, ", ".join(costs))
    for power in (each for each in stats.powers if isinstance(each, MovementPower)):
        length = stats.priced_by.to_sheet(power.levels)
        cells = tuple(map(stats.played_by.length, (length, length * stats.noncombat_multiple)))
        yield SheetLine(power.label, cells, key=power_key(power.id))


def _move_end(stats: Sheet, part: Part) -> str:
    cost = {"zero": "no", "half": "half"}.get(str(part.end), f"×{part.end}")
    words = [stats.played_by.length(part.amount)]
    if part.end:
        words.append(f"at {cost} END")
    if reserve := stats.power(part.reserve):
        words.append(f"from {reserve.title}")
    return " ".join(words)


def _skills(character: Character) -> Iterator[SheetLine]:
    stats = character.stats
    rolls = stats.rolls
    everyones = ("perception", *(() if stats.breakfall is None else ("breakfall",)))
    names = {normalise_keyword(name): name for name in (*everyones, *character.sheet.skills)}
    for key, name in names.items():
        title = title_of(name) if name == key else name
        yield SheetLine(title, (f"{rolls[key]}-",), roll=_roll(character, key))
    yield from (SheetLine(title, ("",)) for title in levels_titles(stats))
    if stats.lightning_reflexes:
        yield SheetLine(f"Lightning Reflexes +{stats.lightning_reflexes}", ("",))


def _powers(character: Character, summary: SheetSummary, options: Options) -> Iterator[SheetLine]:
    sheet = summary.sheet
    titles = {power.id: power.title for power in sheet.powers}
    for framework in sheet.frameworks:
        if cost := point_totals.framework_cost(sheet, framework):
            slots = ", ".join(titles.get(key) or in_words(key) for key in framework.slots)
            size = framework.reserve or framework.control
            text = f"{in_words(framework.kind)} of {size} points" + (f": {slots}" if slots else "")
            is_free = point_totals.is_equipment(sheet, framework)
            row = point_totals.write_up_of(sheet, framework)
            cells = ("gear" if is_free else str(cost), "")
            yield SheetLine(framework.title, cells, text, row.text if row else "")
    for power in sheet.used_powers:
        costs, charges = summary.powers[power.id], power.modifiers.charges
        end = str(costs.end) if charges is None else f"{costs.end or ''} [{charges}]".strip()
        real = "gear" if point_totals.is_equipment(sheet, power) else str(costs.real_cost)
        text, note = power_write_up(sheet, power, options.edition), power.text
        if note and power.adders and not power.effect_points(sheet.priced_by):
            text, note = note, text  # only its own text says what it does
        leader = power.modifiers.linked if isinstance(power, AttackPower) else ""
        yield SheetLine(power.title, (real, end), text, note, power_key(leader or power.id))


def _maneuvers(
    title: str, context: HeroContext, character: Character, rows: Iterable[Maneuver]
) -> SheetSection:
    lines = []
    for row in rows:
        per = row.velocity_for_ocv(context.fight.edition)
        ocv = f"-v/{per}" if per else f"{row.ocv:+}"
        dcv = "½" if row.half_dcv else f"{combat_values.dcv_bonus(row, context.fight.options):+}"
        effect = ", ".join((*_damage(context, character, row), *maneuver_effect(row)))
        cells = (_time(row), ocv, dcv)
        lines.append(SheetLine(row.title, cells, effect, key=maneuver_key(row.id)))
    return SheetSection(title, ("Phase", "OCV", "DCV"), tuple(lines))


def _time(maneuver: Maneuver) -> str:
    if maneuver.rule.adds_dex or maneuver.rule.offsets_range:
        return "0"
    return "1" if maneuver.whole_phase else "½"


def _damage(context: HeroContext, character: Character, maneuver: Maneuver) -> Iterator[str]:
    """Yields the dice of the maneuver when it is made unarmed, before velocity."""
    if not (maneuver.effect in EFFECTS_WITH_DICE or maneuver.has_own_damage):
        return
    if maneuver.needs == "ranged":
        yield f"+{maneuver.dc + character.sheet.extra_dc} DC"
        return
    attack = Attack(character.id, character.id, None, maneuver.id)
    dice = attack_dice_for(context, attack, replace(maneuver, velocity=0))
    if dice.formula != Formula(0):
        yield dice.text
    if maneuver.dc:
        yield f"or a weapon's +{maneuver.dc} DC"


def _other_equipment(sheet: Sheet) -> list[SheetRow]:
    """Returns the equipment that is not shown among the powers."""
    shown = {power.text for power in sheet.powers if power.text}
    return [row for row in sheet.equipment if row.text not in shown]


def _written(title: str, rows: Iterable[SheetRow], column: str = "Cost") -> SheetSection:
    lines = (
        SheetLine(row.name, ("" if row.points is None else str(row.points),), _past_its_name(row))
        for row in rows
    )
    return SheetSection(title, (column,), tuple(lines))


def _past_its_name(row: SheetRow) -> str:
    """Returns a row's text, less any beginning that only repeats its name.

    >>> _past_its_name(SheetRow("Hunted (The Mob)", text="Hunted, The Mob, Frequently."))
    'Frequently.'
    """
    kind, _, detail = row.name.removesuffix(")").partition(" (")
    rest = row.text.removeprefix(f"{kind}, ")
    return rest.removeprefix(f"{detail}, ") if detail else rest


def _experience(experience: Experience) -> SheetSection:
    """It has no lines, and so is left out, until something has been earned or spent."""
    terms = experience.terms if experience.earned or experience.spent else ()
    return SheetSection("Experience", ("",), tuple(SheetLine(t.label, (t.value,)) for t in terms))


def _points(sheet: Sheet, totals: point_totals.PointTotals) -> SheetSection:
    parts = totals.parts | {"Total": totals.total}
    if disadvantages := sum(row.points or 0 for row in sheet.disadvantages):
        parts[sheet.played_by.pick(DISADVANTAGES)] = disadvantages
    notes = [f"No cost is given for: {', '.join(totals.uncounted)}."] if totals.uncounted else []
    if sheet.edition != sheet.table_edition or sheet.nature != "character":
        number = sheet.table_edition
        notes.append(f"Characteristics are priced as those of a {number}th Edition character.")
    lines = tuple(SheetLine(name, (str(points),)) for name, points in parts.items())
    return SheetSection("Points", ("",), lines, note=" ".join(notes))
