"""Shares out a character's Combat Skill Levels."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from hexfall_rules.engine.parsing import normalise_keyword
from hexfall_rules.hero.actions.basic import assign_levels
from hexfall_rules.hero.autopilot import ratings
from hexfall_rules.hero.autopilot.arena import ACTOR, Essence, HouseRules, arena
from hexfall_rules.hero.autopilot.stand_ins import sheets_of, stand_in
from hexfall_rules.hero.autopilot.strength import exposure
from hexfall_rules.hero.commands import AssignLevels
from hexfall_rules.hero.sheet import Sheet

# Defense counts for less than attack, since foes can choose somebody else to attack.
WEIGHT_OF_DEFENSE = 0.35


@lru_cache(maxsize=256)
def best_levels(rules: HouseRules, actor: Essence) -> AssignLevels | None:
    """Returns the assignment that does an equal the most harm, for the harm that they do back."""
    character = arena(rules, actor).tokens[ACTOR]
    equal = stand_in(sheets_of([character]), character)
    target = Essence.of(equal, equal.now)
    rated = ratings.best_against(rules, actor, target)
    usual = max(rated, key=lambda each: ratings.score(each, target), default=None)
    found = {}
    for command in _assignments(character.sheet):
        if not (context := arena(rules, actor)).allows(assign_levels, command):
            continue
        assign_levels(context, command)
        after = context.tokens[ACTOR]
        with_them = usual and ratings.rating_of(
            rules, actor.with_state(after.now), target, usual.command
        )
        harm = ratings.score(with_them._replace(exposure=0), target) if with_them else 1
        found[command] = harm / exposure(after, character, rules.value) ** WEIGHT_OF_DEFENSE
    return max(found, key=found.__getitem__, default=None)


def _assignments(sheet: Sheet) -> Iterator[AssignLevels]:
    """Yields some ways to use every level. The rules refuse those that the scopes do not allow."""
    owned = Counter[bool]()
    for row in sheet.levels:
        if row.scope != "none" or row.also:
            owned[normalise_keyword(row.scope) == "dcv"] += row.count
    free = owned[False]
    if owned.total():
        yield (plain := AssignLevels(ACTOR, ocv=free, dcv=owned[True]))
        for moved in dict.fromkeys((free // 2, free)):
            yield replace(plain, ocv=free - moved, ecv=moved)
            yield replace(plain, ocv=free - moved // 2 * 2, dc=moved // 2)
            # A level for hand-to-hand would not help against a shot.
            if moved <= sum(row.count for row in sheet.levels if row.scope == "all"):
                yield replace(plain, ocv=free - moved, dcv=plain.dcv + moved)
