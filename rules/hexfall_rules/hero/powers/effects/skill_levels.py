"""Skill Levels: each adds 1 to the skill and characteristic rolls that it covers."""

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.talent import LevelledTalent, name_key

RELATED_ROLLS = 3
_WITH_A_GROUP, _OVERALL = ByEdition(5, 4), ByEdition(10, 12)


class SkillLevels(LevelledTalent, frozen=True, kw_only=True, tag="skill_levels"):
    label = "Skill Levels"

    def adds_to(self, roll: str) -> bool:
        return not self.covers or name_key(roll) in self.covered

    def effect_points(self, edition: Edition) -> int:
        count = len(self.covered)
        if 0 < count <= RELATED_ROLLS:
            return (2 if count == 1 else 3) * self.levels
        return edition.pick(_WITH_A_GROUP if count else _OVERALL) * self.levels
