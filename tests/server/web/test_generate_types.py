from pathlib import Path

from hexfall.web.generate_types import typescript
from hexfall_rules.hero.powers.registry import EFFECTS


def test_the_types_of_the_page_are_those_of_the_server():
    written = Path(__file__).parents[3] / "web" / "src" / "wire.ts"
    assert written.read_text(encoding="utf-8") == typescript(), "Run `make wire`."


def test_a_new_effect_would_not_change_the_types():
    written = typescript()
    assert "export interface Power {\n  kind: string;" in written
    # The GM's `apply` command has a choice of the same name, which is not an effect.
    naming_healing = [line for line in written.splitlines() if '"healing"' in line]
    assert all('do: "apply"' in line for line in naming_healing)
    # An effect's interface would begin with its kind. Another type may share its name.
    for effect in EFFECTS.values():
        assert f"interface {effect.__name__} {{\n  kind:" not in written


def test_a_field_with_a_default_is_optional_only_in_what_the_page_sends():
    written = typescript()
    assert '{ do: "pause"; on?: boolean }' in written
    assert "  text: string;" in written.split("interface Scenery {")[1].split("}")[0]
    assert "  text?: string;" in written.split("interface SceneryInput {")[1].split("}")[0]
