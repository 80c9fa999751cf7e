"""Imports the skills and talents that a fight reads, apart from Combat Skill Levels."""

import re
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from hexfall.importers.hdc.draft import SheetDraft, slug
from hexfall.importers.hdc.items import CUSTOM, Item, NotAutomated
from hexfall.importers.hdc.kinds.characteristics import require_always_on
from hexfall.importers.hdc.kinds.skills import LevelTargets, split_names
from hexfall.importers.hdc.powers import add_power
from hexfall.importers.hdc.writeup import dice_of
from hexfall_rules.hero.editions import ByEdition
from hexfall_rules.hero.powers.registry import EFFECTS
from hexfall_rules.hero.sheet import ROLLED_CHARACTERISTICS

_HAND_TO_HAND = re.compile(r"hth|hand.to.hand|melee", re.IGNORECASE)
_PENALTIES = {"range_modifier": r"range|rmod", "hit_location": r"location|placed shot|aim"}
_BREADTHS = {"VERYLIMITED": "very_limited", "LIMITED": "limited"}
_STEPS = {"ONE": 1, "TWO": 2, "THREE": 3, "FOUR": 4}
# The characteristics on which each group of skills is based.
_SKILL_GROUPS = {
    "agility": "dex", "dex": "dex", "intellect": "int", "int": "int", "interaction": "pre",
    "pre": "pre",
}  # fmt: skip
_RAPID_ATTACK_IS_ONE_SKILL = ByEdition(False, True)
_COMBAT_SKILLS = ("Breakfall", "Teamwork", "Acrobatics")


def _add(kind: str, item: Item, draft: SheetDraft, what: str, **fields: Any) -> None:
    add_power(EFFECTS[kind], item, draft, {}, **fields)
    draft.list_as_equipment(item)
    draft.report_automated(item, what)


def _add_scoped(
    kind: str, item: Item, draft: SheetDraft, what: str, covers: list[str] | None, **fields: Any
) -> None:
    """Adds a talent. If its words name nothing on the sheet, it covers nothing until edited."""
    if covers is None:
        add_power(EFFECTS[kind], item, draft, {}, covers="nothing yet", **fields)
        draft.list_as_equipment(item)
        draft.report_manual(item, "it names nothing on the sheet: edit it to say what it covers")
        return
    said = ", ".join(covers).replace("_", " ") or "everything"
    _add(kind, item, draft, f"{what}, with {said}", covers=", ".join(covers), **fields)


def _names(item: Item) -> list[str]:
    """Returns the words that may say what an item covers, whole and then in parts."""
    listed = [each for each in item.adders if each.xmlid in CUSTOM and each.cost >= 0]
    item.used.update(listed)
    texts = [item.text("OPTION_ALIAS"), item.text("INPUT"), *(each.alias for each in listed)]
    return [name for text in texts if text for name in (text, *split_names(text))]


def _attacks(item: Item, targets: LevelTargets) -> list[str] | None:
    named = [key for name in _names(item) for key in targets.named(name)]
    if not named:
        named = targets.in_group[item.compound] if item.compound else targets.named(item.label)
    return list(dict.fromkeys(named)) or None


def _by_range(text: str) -> list[str] | None:
    """Returns the one of hand-to-hand and ranged that some words name."""
    is_close, is_ranged = bool(_HAND_TO_HAND.search(text)), "ranged" in text.lower()
    return None if is_close == is_ranged else ["ranged" if is_ranged else "hand_to_hand"]


def penalty_levels(item: Item, draft: SheetDraft, targets: LevelTargets) -> None:
    written = (item.text("INPUT") or f"{item.text('OPTION_ALIAS')} {item.label}").lower()
    offsets = next((key for key, words in _PENALTIES.items() if re.search(words, written)), None)
    if not offsets or item.option.endswith("DCV"):
        raise NotAutomated("only levels against range or hit location penalties are automated")
    covers = [] if item.option == "ALL" else _attacks(item, targets)
    what = f"offsets {item.levels} against the {offsets.replace('_', ' ')}"
    _add_scoped("penalty_levels", item, draft, what, covers, levels=item.levels, offsets=offsets)


def skill_levels(item: Item, draft: SheetDraft, targets: LevelTargets) -> None:
    if item.option.endswith("MOVEMENT"):
        raise NotAutomated("Hexfall has no rule for levels with movement")
    what = f"{item.levels:+} to rolls"
    _add_scoped("skill_levels", item, draft, what, _rolls(item, draft), levels=item.levels)


def overall_levels(item: Item, draft: SheetDraft) -> None:
    """Adds the use on rolls of Overall levels, which are Combat Skill Levels too."""
    power = add_power(EFFECTS["skill_levels"], item, draft, {}, levels=item.levels, on=False)
    paid_already = int(power.price(draft.edition).base)
    draft.rows["powers"][-1] = replace(power, discount=paid_already)


def _rolls(item: Item, draft: SheetDraft) -> list[str] | None:
    if item.says("LEVELSONLY", "yes"):  # a tool that adds to the skill of the same name
        names = [item.text("INPUT") or item.alias or item.xmlid]
    elif item.option == "NONCOMBAT":
        return [slug(name) for name in draft.skill_bases if name not in _COMBAT_SKILLS] or None
    else:
        names = [*_names(item), "agility skills" if item.option == "AGILITY" else item.label]
    found: list[str] = []
    for name in names:
        key = re.sub(r"^(with_)?(all_)?|_rolls?$", "", slug(name))
        group = re.fullmatch(r"([a-z]+)(_based)?_skills", key)
        if group and (basis := _SKILL_GROUPS.get(group[1])):
            found += (slug(skill) for skill, each in draft.skill_bases.items() if each == basis)
        elif key in (*ROLLED_CHARACTERISTICS, "perception", "per"):
            found.append("perception" if key == "per" else key)
        elif skill := draft.skill_with(key):
            found.append(slug(skill))
    return list(dict.fromkeys(found)) or None


def lightning_reflexes(item: Item, draft: SheetDraft, targets: LevelTargets) -> None:
    what = f"{item.levels:+} DEX to act first"
    if item.xmlid == "LIGHTNING_REFLEXES_ALL" and item.option in ("", "ALL"):
        require_always_on(item)
        draft.sums["lightning_reflexes"] += item.levels
        draft.add_writeup(item)
        draft.report_automated(item, what)
        return
    is_by_range = item.option in ("ALLHTH", "ALLRANGED")
    covers = _by_range(item.option) if is_by_range else _attacks(item, targets)
    _add_scoped("lightning_reflexes", item, draft, what, covers, levels=item.levels)


def deadly_blow(item: Item, draft: SheetDraft, targets: LevelTargets) -> None:
    """Imports Deadly Blow or Weaponmaster as a switch, since its owner judges when it applies."""
    written = f"{item.option} {item.text('OPTION_ALIAS')}"
    covers = _attacks(item, targets) or _by_range(written) or []
    kind = "weaponmaster" if item.xmlid == "WEAPON_MASTER" else "deadly_blow"
    fields = {"levels": item.levels, "breadth": _BREADTHS.get(item.option, "any")}
    what = f"+{item.levels}d6 killing once it is switched on"
    _add_scoped(kind, item, draft, what, covers, **fields)


def rapid_attack(item: Item, draft: SheetDraft, targets: LevelTargets) -> None:
    limit = item.use("HTHONLY", "RANGEDONLY")
    is_for_both = draft.edition.pick(_RAPID_ATTACK_IS_ONE_SKILL) and not limit
    covers = [] if is_for_both else _by_range((limit or item).xmlid)
    _add_scoped("rapid_attack", item, draft, "a series of attacks in a half Phase", covers)


def defense_maneuver(item: Item, draft: SheetDraft, targets: LevelTargets) -> None:
    levels = _STEPS.get(item.option, 1)
    _add("defense_maneuver", item, draft, "stops attacks from behind", levels=levels)


def luck(item: Item, draft: SheetDraft, targets: LevelTargets) -> None:
    _add("luck", item, draft, "counts its sixes for the GM", dice=str(dice_of(item)))


def detect(item: Item, draft: SheetDraft, targets: LevelTargets) -> None:
    """Imports a sense, or an improvement of one, whose use is a Perception roll."""
    fields: dict[str, Any] = {"half_phase": item.xmlid == "DETECT" and not item.use("SENSE")}
    if item.xmlid == "DETECT":
        keener, far = item.use("ENHANCEDPERCEPTION"), item.use("TELESCOPIC")
        fields["bonus"] = item.levels + (keener.levels if keener else 0)
        fields["telescopic"] = far.levels if far else 0
        item.use("RANGE")
    elif item.xmlid == "TELESCOPIC":
        fields["telescopic"] = item.levels
    _add("detect", item, draft, "a Perception roll, of which the GM says the result", **fields)


RULES: dict[str, Callable[[Item, SheetDraft, LevelTargets], None]] = {
    "PENALTY_SKILL_LEVELS": penalty_levels,
    "SKILL_LEVELS": skill_levels,
    **dict.fromkeys(("LIGHTNING_REFLEXES_ALL", "LIGHTNING_REFLEXES_SINGLE"), lightning_reflexes),
    **dict.fromkeys(("DEADLYBLOW", "WEAPON_MASTER"), deadly_blow),
    **dict.fromkeys(("RAPID_ATTACK_HTH", "RAPID_ATTACK_RANGED"), rapid_attack),
    "DEFENSE_MANEUVER": defense_maneuver,
    "LUCK": luck,
    **dict.fromkeys(("DETECT", "TRACKINGSENSE", "MICROSCOPIC", "TELESCOPIC"), detect),
}


def has_rule(item: Item) -> bool:
    return item.xmlid in RULES or item.says("LEVELSONLY", "yes")


def read(item: Item, draft: SheetDraft, targets: LevelTargets) -> None:
    RULES.get(item.xmlid, skill_levels)(item, draft, targets)
