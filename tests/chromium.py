"""Finds the Chromium that the browser tests and the benchmarks run."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Playwright


def find_chromium(playwright: Playwright, *, headed: bool = False) -> str | None:
    """The Chromium on PATH, or None for Playwright's own, which is installed if need be."""
    # The headless shell opens a seat in a third of the time, since it builds no browser window.
    shell = () if headed else ("chromium-headless-shell",)
    names = (*shell, "chromium", "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)
    if not found and not Path(playwright.chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return found
