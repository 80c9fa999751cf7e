"""Windows and macOS ignore letter case in file names, so the checkout must not depend on it."""

import os
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent
GENERATED = {"node_modules", "__pycache__", "page", "dist", "test-results"}
IMPORTED_WITHOUT_SUFFIX = {".ts", ".tsx", ".js", ".json", ".py"}


def clashes(root):
    """The groups of names in one folder that a path or an import could not tell apart."""
    spellings = defaultdict(set)
    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if name not in GENERATED and name[0] != "."]
        for name in map(Path, folders + files):
            spelled = name.stem if name.suffix in IMPORTED_WITHOUT_SUFFIX else name.name
            spellings[folder, spelled.casefold()].add(spelled)
    return [sorted(names) for names in spellings.values() if len(names) > 1]


def test_no_two_names_differ_only_in_case():
    assert clashes(ROOT) == []


def test_two_modules_clash_even_with_different_suffixes(tmp_path):
    for name in ("Guide.tsx", "guide.ts", "guide.css"):
        (tmp_path / name).touch()
    assert clashes(tmp_path) == [["Guide", "guide"]]
