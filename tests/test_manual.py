"""The manual's commands and examples run as they are written, and its links lead somewhere."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from hexfall.cli import main
from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.scenarios.scenario_runner import play
from hexfall.store.store import Store
from tests.importers.hdc_files import document
from tests.importers.map_files import foundry, quarters, saved, uvtt
from tests.server.client import YARD
from tests.server_process import HEXFALL, hexfall

ROOT = Path(__file__).parent.parent
PAGES = {
    str(page.relative_to(ROOT)): page for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))
}
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)

# The files that a reader would bring, by the ends of their names.
BROUGHT = {
    ".hdc": lambda: document().encode("utf-16"),
    ".dd2vtt": uvtt,
    ".png": lambda: saved(quarters()),
    "scene.json": foundry,
    ".json": lambda: json.dumps(YARD).encode(),
}


def blocks(name, language):
    return [
        code
        for kind, code in FENCED.findall(PAGES[name].read_text(encoding="utf-8"))
        if kind == language
    ]


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def commands(name):
    """Each `hexfall` line of a page, as its variables and its arguments."""
    for line in "".join(blocks(name, "sh")).replace("\\\n", " ").splitlines():
        words = shlex.split(line.removeprefix("export ").removesuffix("&"), comments=True)
        settings = [word for word in words if re.match(r"HEXFALL_\w+=", word)]
        if (rest := words[len(settings) :])[:1] == ["hexfall"] or (settings and not rest):
            yield dict(each.split("=", 1) for each in settings), rest


def pages_with(find):
    found = [name for name in sorted(PAGES) if list(find(name))]
    assert found
    return found


@pytest.mark.parametrize("name", pages_with(commands))
def test_a_pages_commands_run_in_order(name, tmp_path, request, monkeypatch):
    """In an empty folder with one table. Only the addresses of services are changed."""
    Store(tmp_path / "data").create(read_scenario(json.dumps(YARD).encode()).table)
    for folder in ("maps", "tests"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    monkeypatch.chdir(tmp_path)
    variables = {"HEXFALL_DATA": str(tmp_path / "data")}

    def local(word):
        if word.startswith("postgresql://"):
            return request.getfixturevalue("postgresql")
        return request.getfixturevalue("redis_server").url if word.startswith("redis://") else word

    for settings, words in commands(name):
        ours = variables | {key: local(value) for key, value in settings.items()}
        if not words:
            variables = ours
            continue
        arguments = []
        for word in words[1:]:
            make = next((make for end, make in BROUGHT.items() if word.endswith(end)), None)
            if "*" in word:
                arguments += map(str, sorted(tmp_path.glob(word))[:3])
                continue
            if make and not (tmp_path / word).exists():
                (tmp_path / word).write_bytes(make())
            arguments.append(local(word))
        with mock.patch.dict(os.environ, ours):
            if arguments[:1] in ([], ["serve"]):
                assert starts(arguments[1:]), words
            else:
                done = hexfall(*arguments)
                assert done.returncode == 0, (words, done.stderr)


def starts(options):
    command = [*HEXFALL, "serve", *options, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            return any("http://127.0.0.1:" in line for line in server.stdout)
        finally:
            server.kill()


@pytest.mark.parametrize("name", pages_with(lambda name: blocks(name, "json")))
def test_a_pages_scenarios_play_as_they_expect(name):
    for example in blocks(name, "json"):
        if "tokens" in json.loads(example):
            for step in play(read_scenario(example.encode())):
                assert (step.unmet, step.line["ok"]) == ([], True)


def test_the_python_examples_run_at_a_table(server):
    examples = [example for name in PAGES for example in blocks(name, "python")]
    assert examples
    for example in examples:
        key = server.new_table(ROOT / "maps" / "street.json")["gm"]
        script = example.replace("http://127.0.0.1:8000", server.url)
        done = subprocess.run([sys.executable, "-c", script, key], capture_output=True, timeout=120)
        assert done.returncode == 0, done.stderr


def test_every_command_option_and_variable_that_is_mentioned_exists():
    files = (*PAGES.values(), ROOT / "Dockerfile", *ROOT.glob("deploy/[!.]*"))
    known = {each.envvar for command in main.commands.values() for each in command.params}
    targets = re.findall(
        r"^([a-z-]+):", (ROOT / "Makefile").read_text(encoding="utf-8"), re.MULTILINE
    )
    for file in files:
        text = file.read_text(encoding="utf-8")
        assert set(re.findall(r"HEXFALL_(?!TEST)[A-Z_]+", text)) <= known, file
        assert set(re.findall(r"(?:`|^)make ([a-z-]+)", text, re.MULTILINE)) <= set(targets), file
        for command, rest in re.findall(r"(?:`|bin/)hexfall ([a-z][a-z-]*)([^`\n]*)", text):
            options = {option for each in main.commands[command].params for option in each.opts}
            assert set(re.findall(r"--[a-z-]+", rest)) <= {*options, "--help"}, (file, command)


def test_every_command_is_in_the_manual():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES.values())
    assert [name for name in main.commands if f"hexfall {name}" not in manual] == []


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_and_picture_leads_somewhere():
    broken = []
    for name, page in PAGES.items():
        for link in re.findall(r"\]\(([^):]+)\)", re.sub(r"`.*?`", "", prose(page))):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{name}: {link}")
    assert broken == []
