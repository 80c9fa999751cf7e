from pathlib import Path

from hexfall.web.generate_types import typescript


def test_the_types_of_the_page_are_those_of_the_server():
    written = Path(__file__).parents[3] / "web" / "src" / "wire.ts"
    assert written.read_text(encoding="utf-8") == typescript(), "Run `make wire`."
