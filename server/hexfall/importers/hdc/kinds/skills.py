"""Imports skills with their rolls, and Combat Skill Levels with the attacks that they cover."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from hexfall.importers.hdc.catalogue import BACKGROUND_SKILLS
from hexfall.importers.hdc.draft import (
    MAX_LABEL_LENGTH,
    MAX_ROWS,
    SheetDraft,
    checked,
    slug,
    truncate,
)
from hexfall.importers.hdc.items import CUSTOM, Item, NotAutomated
from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.hero.ability_costs import levels_key, scopes_text, skill_key
from hexfall_rules.hero.maneuvers import STANDARD
from hexfall_rules.hero.rounding import round_half_up
from hexfall_rules.hero.sheet import ROLLED_CHARACTERISTICS, Levels
from hexfall_rules.values import MAX_NUMBER

FAMILIARITY, PROFICIENCY, GENERAL = 8, 10, 11

# The scopes for each option, and a note where they cover more than the option does.
_SCOPES = {
    "ALL": (("all",), ""),
    "OVERALL": (("all",), "not using it in combat while it is switched on for rolls"),
    "DCV": (("dcv",), ""),
    "HTH": (("hand_to_hand",), ""),
    "RANGED": (("ranged",), ""),
    "HTHRANGED": (("all",), "that it is not for mental combat"),
    "HTHMENTAL": (("hand_to_hand",), "using it in mental combat"),
    "MENTALRANGED": (("ranged",), ""),
    "HTHDCV": (("dcv",), "which attacks it counts against"),
    "TWODCV": (("dcv",), "which attacks it counts against"),
}
# The rules find these skills by name.
_RULED = {"BREAKFALL": "Breakfall", "PARAMEDICS": "Paramedics", "TEAMWORK": "Teamwork"}
_MAX_NAME_LENGTH = 8
_MAX_NAMED = 20


def _name_of(item: Item) -> str:
    if item.xmlid in _RULED:
        return _RULED[item.xmlid]
    subject = item.text("INPUT") or item.label
    return f"{item.alias}: {subject}" if item.alias and subject else item.name


def names_by_words(items: list[Item]) -> dict[str, str]:
    """Returns each skill's name on the sheet, by that name and by each part of it."""
    names: dict[str, str] = {}
    for item in (each for each in items if is_skill(each) and each.is_carried):
        if item.says("LEVELSONLY", "yes") or item.xmlid.endswith("_LEVELS"):
            continue
        name = truncate(_name_of(item), MAX_LABEL_LENGTH)
        for words in filter(None, (name, item.text("INPUT"), item.label, item.alias, item.xmlid)):
            names.setdefault(slug(words), name)
    return names


def skill(item: Item, draft: SheetDraft, values: Mapping[str, int]) -> None:
    roll = _roll(item, values)
    if not 0 <= roll <= MAX_NUMBER:
        raise NotAutomated(f"its roll comes to {roll}")
    skills = draft.fields.setdefault("skills", {})
    if len(skills) >= MAX_ROWS:
        raise NotAutomated(f"a sheet has at most {MAX_ROWS} skills to roll")
    name = draft.label(_name_of(item))
    # Rolls are looked up ignoring case, and two skills may have the same name.
    keyword = normalise_keyword(name)
    draft.sums[f"skill {keyword}"] += 1
    nth = draft.sums[f"skill {keyword}"]
    if keyword in ROLLED_CHARACTERISTICS:  # the characteristic's own roll has the name first
        nth += 1
    if nth > 1:
        name = f"{truncate(name, 90)} ({nth})"
    draft.skill_bases[name] = item.text("CHARACTERISTIC").lower()
    if item.xmlid == "BREAKFALL":
        draft.fields["breakfall"] = max(roll, draft.fields.get("breakfall", 0))
    else:
        skills[name] = roll
    draft.cost_keys[item] = skill_key("Breakfall" if item.xmlid == "BREAKFALL" else name, roll)
    if item.adders or item.modifiers or item.notes or item.section == "EQUIPMENT":
        draft.add_writeup(item)
    draft.automated_items.add(item)
    draft.automated.append(f"{name}: rolls {roll}-.")
    if left := "; ".join(each.in_brief for each in item.modifiers):
        draft.as_text.append(f"{name} works, but the GM applies: {left}.")


def _roll(item: Item, values: Mapping[str, int]) -> int:
    basis = item.text("CHARACTERISTIC").lower()
    if own := item.whole("ROLL"):
        return own
    if basis not in ROLLED_CHARACTERISTICS and item.xmlid not in BACKGROUND_SKILLS:
        raise NotAutomated("it has no roll, and no rule reads it")
    if item.says("FAMILIARITY", "yes"):
        is_own_trade = item.xmlid == "PROFESSIONAL_SKILL" and item.says("EVERYMAN", "yes")
        return GENERAL if is_own_trade else FAMILIARITY
    if item.says("PROFICIENCY", "yes"):
        return PROFICIENCY
    base = 9 + round_half_up(values[basis], 5) if basis in ROLLED_CHARACTERISTICS else GENERAL
    return base + item.levels


def is_skill(item: Item) -> bool:
    """Whether an item is a skill. Old files use the skill's own name as the tag."""
    is_based = item.section == "SKILLS" and item.text("CHARACTERISTIC")
    return bool(item.element.tag == "SKILL" or is_based)


def is_combat_level(item: Item) -> bool:
    is_overall = item.xmlid == "SKILL_LEVELS" and item.option == "OVERALL"
    return is_overall or item.xmlid in ("COMBAT_LEVELS", "MENTAL_COMBAT_LEVELS")


class LevelTargets:
    """Finds the attacks and maneuvers that the free text of a Combat Skill Level names."""

    def __init__(self, draft: SheetDraft) -> None:
        attacks, maneuvers = draft.attacks[:MAX_ROWS], draft.rows["maneuvers"][:MAX_ROWS]
        self.titles = {row.id: row.title for row in (*STANDARD.values(), *attacks, *maneuvers)}
        self.martial = [row.id for row in maneuvers]
        self.mental = [row.id for row in attacks if row.is_mental]
        self.in_group: defaultdict[Item, list[str]] = defaultdict(list)
        self._whole: defaultdict[str, list[str]] = defaultdict(list)
        self._partly: defaultdict[str, list[str]] = defaultdict(list)
        usable = {row.id for row in (*attacks, *maneuvers)}
        for key in STANDARD:
            self._whole[key].append(key)
        for item, key in draft.ids.items():
            if key in usable:
                self._add(item, key)

    def _add(self, item: Item, key: str) -> None:
        for group in item.groups:
            self.in_group[group].append(key)
        for name in {slug(each.name) for each in (item, *item.groups)}:
            self._whole[name].append(key)
            for run in set(_runs(name.split("_")[:_MAX_NAME_LENGTH])):
                self._partly[run].append(key)

    def named(self, text: str) -> list[str]:
        """Returns the ids that text names: by whole name, or else by part of one."""
        name = re.sub(r"^(with_)?((the|all|any|his|her|my)_)?", "", slug(text))
        spellings = (slug(text), name, name.removesuffix("s"))
        found = (index.get(each) for index in (self._whole, self._partly) for each in spellings)
        return next(filter(None, found), [])


def split_names(text: str) -> list[str]:
    return [each.strip() for each in re.split(r"[,;/&]|\band\b|\bor\b", text)[:_MAX_NAMED]]


def _runs(words: list[str]) -> Iterator[str]:
    for start in range(len(words)):
        for end in range(start, len(words)):
            yield "_".join(words[start : end + 1])


def combat_levels(item: Item, draft: SheetDraft, targets: LevelTargets) -> None:
    if len(draft.rows["levels"]) >= MAX_ROWS:
        raise NotAutomated(f"a sheet has at most {MAX_ROWS} rows of levels")
    scopes, caveats = _scopes(item, targets)
    if not scopes:
        text = truncate(item.text("OPTION_ALIAS"), MAX_LABEL_LENGTH)
        draft.rows["levels"].append(checked(Levels, count=item.levels, scope="none", text=text))
        raise NotAutomated(
            f'"{text}" names no attack that is on the sheet: edit it to say what the levels cover'
        )
    draft.rows["levels"].append(
        checked(Levels, count=item.levels, scope=scopes[0], also=scopes[1:])
    )
    draft.cost_keys[item] = levels_key(draft.rows["levels"][-1])
    if item.compound and set(scopes) <= set(targets.in_group[item.compound]):
        item.use("FOCUS")  # they are only for a weapon that has the same focus
    if item.reserve:
        caveats.append(f"its share of {item.reserve.name}")
    if "strike" in scopes:
        caveats.append("that Strike means a blow, and not every plain attack")
    draft.add_writeup(item)
    said = scopes_text(scopes, targets.titles)
    draft.report_automated(
        item, f"{item.levels} level{'' if item.levels == 1 else 's'} with {said}", *caveats
    )


def _scopes(item: Item, targets: LevelTargets) -> tuple[list[str], list[str]]:
    is_mental = item.xmlid == "MENTAL_COMBAT_LEVELS"
    if item.option == "MENTAL" or (is_mental and item.option in ("ALL", "BROAD")):
        return targets.mental, []
    if item.option == "MARTIAL":
        item.used.update(item.adders)
        return targets.martial, []
    if item.option in _SCOPES:
        scopes, wider = _SCOPES[item.option]
        return list(scopes), [wider] if wider else []
    if item.option in ("DECV", "TWOOCV"):
        raise NotAutomated("Hexfall has no levels of this scope")

    # Some players list the attacks as adders of their own.
    listed = [each for each in item.adders if each.xmlid in CUSTOM]
    item.used.update(listed)
    written = item.text("OPTION_ALIAS")
    names = [each.alias for each in listed] or [written]
    if not listed and not targets.named(written):
        names = split_names(written)
    found = {name: targets.named(name) for name in names[:_MAX_NAMED] if name}
    keys = list(dict.fromkeys(key for each in found.values() for key in each))
    if keys:
        missed = [name for name in names if name and not found.get(name)]
        return keys, [f"using it with {', '.join(missed)}"] if missed else []
    # Levels bought in a compound power apply to the weapon in that power.
    return (targets.in_group[item.compound] if item.compound else targets.named(item.label)), []
