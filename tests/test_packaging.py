"""Installed outside the checkout, Hexfall carries its page and its encounters."""

import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import requests

from tests.server_process import HEXFALL, Server

ROOT = Path(__file__).parent.parent
OWN = "// the wheel's own"
NOT_SOURCE = shutil.ignore_patterns(".git", ".venv", "node_modules", "page", "dist", ".*_cache")


def test_a_wheel_built_from_the_sdist_serves_the_page_and_the_encounters(tmp_path, monkeypatch):
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=NOT_SOURCE)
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
