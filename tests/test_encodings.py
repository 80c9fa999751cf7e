"""No text is read or written in the default encoding, which is not UTF-8 on Windows.

Ruff has this rule too, but sees only the paths whose type it can infer.
"""

import ast
from pathlib import Path

ROOT = Path(__file__).parent.parent
FOLDERS = ("rules", "server", "tests", "benchmarks", "docs")


def uses_default_encoding(call):
    name, options = getattr(call.func, "attr", None), {each.arg for each in call.keywords}
    if "encoding" in options:
        return False
    if name == "open":
        return all(getattr(mode, "value", None) in ("r", "w", "a", "x") for mode in call.args)
    if name in ("run", "Popen", "check_output"):
        return "text" in options
    return (name, len(call.args)) in (("read_text", 0), ("write_text", 1))


def test_every_text_file_and_pipe_has_an_encoding():
    files = [
        *ROOT.glob("*.py"),
        *(file for each in FOLDERS for file in (ROOT / each).rglob("*.py")),
    ]
    assert [
        f"{file.relative_to(ROOT)}:{node.lineno}"
        for file in files
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and uses_default_encoding(node)
    ] == []
