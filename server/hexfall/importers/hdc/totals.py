"""Builds the finished sheet: adds up the totals and applies the limits."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import msgspec

from hexfall.importers.hdc.catalogue import MOVES
from hexfall.importers.hdc.draft import MAX_ROWS, SheetDraft
from hexfall.importers.hdc.kinds.characteristics import CVS, FIGURED, values
from hexfall_rules.engine.parsing import read
from hexfall_rules.hero.ability_costs import ability_costs
from hexfall_rules.hero.editions import FIFTH
from hexfall_rules.hero.rounding import round_half_up
from hexfall_rules.hero.sheet import FIGURED_VALUES, MAX_POWERS, ROLLED_CHARACTERISTICS, Sheet
from hexfall_rules.values import MAX_NUMBER, as_json

_RANGES = {"body": (1, MAX_NUMBER), "spd": (1, 12), "extra_dc": (0, 100)}


def sheet_of(draft: SheetDraft, levels: Mapping[str, int]) -> dict[str, Any]:
    alone = values(draft.template, levels, {}, {})
    with_powers = values(draft.template, levels, draft.bought, draft.unfigured)
    bought = {key: n - draft.in_powers[key] for key, n in draft.bought.items()}
    unfigured = {key: n - draft.unfigured_in_powers[key] for key, n in draft.unfigured.items()}
    total = values(draft.template, levels, bought, unfigured)
    resistant = _add_armor(draft, total, with_powers)
    keys = (
        *ROLLED_CHARACTERISTICS,
        *FIGURED,
        *MOVES,
        *(key for key in CVS if key in draft.edition.costs),
    )
    numbers = {key: total[key] for key in keys} | resistant
    numbers |= {key: draft.sums[key] for key in ("lightning_reflexes", "extra_dc")}
    numbers["kb_resistance"] = draft.sums["kb_resistance"] + total["size"]
    numbers["vehicle_size"] = total["size"]
    numbers = {key: _within(draft, key, value) for key, value in numbers.items()}
    gains = {key: numbers[key] - _nearest(key, alone[key]) for key in keys}

    special = draft.special_defenses
    if "mental" in special and draft.edition.ego_adds_to_mental_defense:
        special["mental"] += round_half_up(with_powers["ego"], 5)
    lists = {key: first(draft, rows, key.replace("_", " ")) for key, rows in draft.rows.items()}
    weapons = [row.id for row in draft.attacks[:MAX_ROWS] if row.is_weapon]
    fields = numbers | draft.fields | lists
    fields.update(
        edition=draft.edition.number,
        table_edition=draft.edition.number,
        nature=draft.template.nature,
        from_powers={key: gain for key, gain in gains.items() if gain},
        noncombat_multiple=max(2, draft.sums["noncombat_multiple"]),
        hardened=_is_mostly(draft, "hardened"),
        impenetrable=_is_mostly(draft, "impenetrable"),
        special_defenses={
            key: _within(draft, f"{key} defense", special[key])
            for key in first(draft, list(special), "special defenses")
        },
        weapon_elements=weapons if draft.sums["armed"] else [],
    )
    built = read(as_json(fields), Sheet, "The character")
    # What has no cost of its own here has it on a write-up.
    paid = ((line, draft.costs[line.key]) for line in ability_costs(built))
    costs = {line.key: cost for line, cost in paid if cost != line.usual}
    sheet: dict[str, Any] = as_json(msgspec.structs.replace(built, costs=costs))
    return sheet


def figured_keys(draft: SheetDraft, sheet: Mapping[str, Any]) -> frozenset[str]:
    """Returns the keys that are not saved: the table's own, and what should follow edits."""
    unsaved = frozenset({"table_edition"})
    if draft.edition is not FIFTH or draft.template.nature != "character":
        return unsaved
    bases = FIFTH.bases({key: sheet[key] for key in ROLLED_CHARACTERISTICS})
    return unsaved | {key for key in FIGURED_VALUES if sheet[key] == bases[key]}


def first(draft: SheetDraft, rows: list[Any], what: str) -> list[Any]:
    limit = MAX_POWERS if what == "powers" else MAX_ROWS
    if len(rows) > limit:
        draft.notes.append(f"Only the first {limit:,} of {len(rows):,} {what} were kept.")
    return rows[:limit]


def _add_armor(draft: SheetDraft, total: Counter[str], with_powers: Counter[str]) -> dict[str, int]:
    """Adds Armor to PD and ED, and returns how much of each is resistant."""
    resistant = {}
    for key in ("pd", "ed"):
        own, armor = max(0, with_powers[key]), draft.sums[f"r{key}"]
        is_all = draft.template.has_hull or draft.sums[f"all_{key}_resists"]
        resistant[f"r{key}"] = armor + (own if is_all else min(own, draft.sums[f"made_r{key}"]))
        total[key] += armor
    return resistant


def _is_mostly(draft: SheetDraft, advantage: str) -> bool:
    """Whether the defenses that add to the totals count as Hardened, or as Impenetrable."""
    hard, name = draft.sums[advantage], advantage.capitalize()
    soft = max(0, draft.sums["hardened"] + draft.sums["soft"] - hard)
    if hard and soft:
        draft.notes.append(
            f"{hard} points of defense are {name} and {soft} are not. A sheet is one or the "
            f"other, so {'all' if hard >= soft else 'none'} of it counts as {name}."
        )
    return hard > 0 and hard >= soft


def _nearest(key: str, value: int) -> int:
    least, most = _RANGES.get(key, (0, MAX_NUMBER))
    return max(least, min(value, most))


def _within(draft: SheetDraft, key: str, value: int) -> int:
    kept = _nearest(key, value)
    if kept != value:
        name = key.upper() if len(key) <= 4 else key.replace("_", " ").capitalize()
        draft.notes.append(
            f"{name} comes to {value}, and the nearest that a sheet holds is {kept}."
        )
    return kept
