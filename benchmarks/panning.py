"""A frame while panning the large map, against one of the street, in a real browser."""

import json
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from benchmarks import maps
from benchmarks.clients import serving
from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.store.keys import Access
from hexfall.store.store import Store
from tests.chromium import find_chromium

TARGET = 2
ROUNDS, FRAMES = 5, 90
WINDOW: ViewportSize = {"width": 1440, "height": 810}
GRIP = (560, 380)
PLAYING_ZOOM = 40
# Or every frame that is quick enough would take a sixtieth of a second.
UNTHROTTLED = ["--disable-frame-rate-limit", "--disable-gpu-vsync"]

_ZOOM = "() => (({a, b}) => Math.hypot(a, b))(document.querySelector('.plane').getScreenCTM())"
# The pointer goes once round a circle, a step to each frame. It gives the mean frame, in ms.
_PAN = """async ([x, y, frames]) => {
    const [map, plane] = [".map", ".plane"].map((name) => document.querySelector(name));
    const [start, before] = [performance.now(), plane.getScreenCTM().e];
    for (let frame = 1; frame <= frames; frame++) {
        const angle = (2 * Math.PI * frame) / frames;
        const at = {clientX: x + 250 * (1 - Math.cos(angle)), clientY: y + 250 * Math.sin(angle)};
        map.dispatchEvent(new PointerEvent("pointermove", {...at, bubbles: true, buttons: 4}));
        map.dispatchEvent(new MouseEvent("mousemove", {...at, bubbles: true, view: window}));
        await new Promise(requestAnimationFrame);
        if (frame === frames / 2 && plane.getScreenCTM().e - before < 400)
            throw new Error("The map did not pan.");
    }
    return (performance.now() - start) / frames;
}"""


def _seated(browser: Browser, address: str, store: Store, scenario: maps.Written) -> Page:
    """As the GM, who sees every token."""
    table_id = store.create(read_scenario(json.dumps(scenario).encode()).table)
    page = browser.new_context(viewport=WINDOW).new_page()
    page.goto(f"http://{address}/join#{store.keys.issue(Access('gm', table_id))}")
    page.locator("[data-token]").first.wait_for()
    page.mouse.move(*GRIP)
    return page


def _zoom_to(page: Page, pixels_a_hex: float) -> None:
    while page.evaluate(_ZOOM) < pixels_a_hex:
        page.mouse.wheel(0, -60)
        page.wait_for_timeout(50)


def _frame(page: Page) -> float:
    page.mouse.down(button="middle")
    milliseconds: float = page.evaluate(_PAN, [*GRIP, FRAMES])
    page.mouse.up(button="middle")
    return milliseconds


def main() -> int:
    missed = False
    with (
        TemporaryDirectory() as folder,
        serving("hexfall", "serve", "--port", "0", "--data", folder) as server,
        sync_playwright() as playwright,
    ):
        chromium = find_chromium(playwright)
        browser = playwright.chromium.launch(executable_path=chromium, args=UNTHROTTLED)
        store, fights = Store(Path(folder)), (maps.duel(crowded=True, walled=True), maps.street())
        pages = [_seated(browser, server.address, store, fight) for fight in fights]
        print(f"{'A frame while panning':<50}{'ms':>7}{'street':>10}{'ratio':>7}{'target':>8}")
        for title, zoom in (("all in view", 0), (f"at {PLAYING_ZOOM} pixels a hex", PLAYING_ZOOM)):
            for page in pages:
                _zoom_to(page, zoom)
            # They take turns, so that noise falls on each. The first round warms up.
            rounds = [[_frame(page) for page in pages] for _ in range(1 + ROUNDS)][1:]
            large, street = (median(each) for each in zip(*rounds, strict=True))
            over = large / street > TARGET
            missed |= over
            figures = f"{large:7.2f}{street:10.2f}{large / street:7.2f}{TARGET:8g}"
            print(f"{f'Large map, {title}':<50}{figures}  {'MISSED' if over else 'ok'}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
