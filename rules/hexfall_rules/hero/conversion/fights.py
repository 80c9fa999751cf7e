"""Converts a whole fight to another edition. Its map and its tokens' places stay as they are."""

from typing import Any

from msgspec.structs import asdict, replace

from hexfall_rules.engine.fight import Fight, Token
from hexfall_rules.hero import characters, health
from hexfall_rules.hero.active_effects import VITALS
from hexfall_rules.hero.conditions import GM_CONDITIONS
from hexfall_rules.hero.conversion.sheets import convert_sheet
from hexfall_rules.hero.fight import HeroFight
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.state import Character

_OF_A_COMBAT = ("agenda", "manual_dice")
_OF_A_PHASE = ("stunned", "dodging", "holding", "surprised", "entangled")


def convert_fight(source: HeroFight, kind: type[HeroFight], rules: type[Options]) -> HeroFight:
    """Returns the fight out of combat: wounds stay, and powers in use and their effects end."""
    house_rules = asdict(source.options).items()
    options = rules(**{key: value for key, value in house_rules if key in _shared(source, rules)})
    raised = {wall for token in source.tokens.values() for wall in token.now.on.values()}
    walls = {key: wall for key, wall in source.board.walls.items() if key not in raised}
    fields = {
        key: getattr(source, key) for key in Fight.__struct_fields__ if key not in _OF_A_COMBAT
    }
    fields.update(
        board=source.board.with_new_walls(walls),
        tokens={key: _token(each, source.options, options) for key, each in source.tokens.items()},
        options=options,
    )
    return kind(**fields)


def _shared(source: HeroFight, rules: type[Options]) -> set[str]:
    """Returns the house rules that both editions offer."""
    return set(rules.__struct_fields__) - {*rules.moot, *source.options.moot}


def _token(token: Character, source: Options, options: Options) -> Character:
    written = characters.write_character(token, source)
    written["sheet"] = convert_sheet(written["sheet"], source, options).sheet
    fresh = characters.read_character(written | {"id": token.id, "at": [0, 0]}, options)
    now: dict[str, Any] = {
        key: min(getattr(token.now, key), getattr(fresh.now, key)) for key in VITALS
    }
    kept = [each for each in token.now.states if each in GM_CONDITIONS and each not in _OF_A_PHASE]
    fresh = fresh.with_now(**now, states=tuple(kept))
    placing = {key: getattr(token, key) for key in Token.__struct_fields__}
    placing["size"] = token.natural_size
    return health.with_derived_conditions(replace(fresh, **placing), options)
