"""Installed outside the checkout, Hexfall carries its page and its encounters."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
import requests
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.server_process import HEXFALL, Server

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
OWN = "// the wheel's own"
NOT_SOURCE = shutil.ignore_patterns(".git", ".venv", "node_modules", "page", "dist", ".*_cache")


@pytest.mark.long
def test_a_wheel_built_from_the_sdist_serves_the_page_and_the_encounters(tmp_path, monkeypatch):
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=NOT_SOURCE)
    (source / "web/node_modules").symlink_to(ROOT / "web/node_modules")
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, source], check=True)
    [wheel] = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    zipfile.ZipFile(wheel).extractall(site)
    shutil.rmtree(source)
    assert len(list(site.glob("hexfall_maps/**/*.json"))) == len(list(ROOT.glob("maps/**/*.json")))

    monkeypatch.setenv("PYTHONPATH", str(site))
    server = Server(tmp_path, command=HEXFALL)
    try:
        page = requests.get(f"{server.url}/join", timeout=20).text
        script = re.search(r'src="/(assets/[^"]+\.js)"', page)[1]
        (site / "hexfall" / "page" / script).write_text(OWN, encoding="utf-8")
        plain = {"Accept-Encoding": "identity"}  # or its compressed copy would be sent
        assert requests.get(f"{server.url}/{script}", headers=plain, timeout=20).text == OWN
        key = {"Authorization": f"Bearer {server.host_key}"}
        lobby = requests.get(f"{server.url}/api/key", headers=key, timeout=20).json()
        assert lobby["encounters"][0]["id"] == "street"
    finally:
        server.kill()


def imported_packages():
    for file in (*ROOT.glob("server/**/*.py"), *ROOT.glob("rules/**/*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_library_that_is_imported_is_installed_without_the_dev_extra():
    required = (*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["redis"])
    declared = {canonicalize_name(Requirement(each).name) for each in required}
    libraries = set(imported_packages()) - sys.stdlib_module_names - {"hexfall", "hexfall_rules"}
    providers = packages_distributions()
    assert [
        library
        for library in sorted(libraries)
        if declared.isdisjoint(map(canonicalize_name, providers[library]))
    ] == []
