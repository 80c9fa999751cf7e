"""Drives one person's browser with the mouse or by touch, as they would."""

import math
import re
from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


class Seat:
    def __init__(self, page):
        self.page = page
        self.log = page.get_by_role("log")
        self.now = page.locator(".now")
        self.dock = page.locator(".dock")
        self.alert = page.get_by_role("alert")

    def wait_for_answers(self):
        """A test is quicker than a person, and a page ignores an action while it waits."""
        self.page.evaluate("answered()")

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^\\s*{re.escape(name)}"))

    def card(self, name):
        return self.page.get_by_role("region", name=name)

    def token(self, token_id):
        return self.page.locator(f'[data-token="{token_id}"]')

    def hex_of(self, token_id):
        return tuple(map(int, self.token(token_id).get_attribute("data-at").split(",")))

    def sees(self, token_id, at):
        expect(self.token(token_id)).to_have_attribute("data-at", f"{at[0]},{at[1]}")

    def pixel(self, place):
        """Takes a token's id, or a hex, which may be fractional."""
        q, r = self.hex_of(place) if isinstance(place, str) else place
        return self.page.locator(".plane").evaluate(
            """(plane, [x, y]) => {
                const point = new DOMPoint(x, y).matrixTransform(plane.getScreenCTM());
                return [point.x, point.y];
            }""",
            [q + r / 2, r * math.sqrt(3) / 2],
        )

    def point_at(self, place):
        self.page.mouse.move(*self.pixel(place), steps=2)

    def click(self, place):
        self.wait_for_answers()
        self.point_at(place)
        self.page.mouse.down()
        self.page.mouse.up()

    def carry(self, start, end):
        """A drag that has not been let go."""
        self.wait_for_answers()
        self.point_at(start)
        self.page.mouse.down()
        self.point_at(end)

    def drag(self, start, end):
        self.carry(start, end)
        self.page.mouse.up()

    def swing(self, to):
        self.page.locator("[data-handle]").hover()
        self.page.mouse.down()
        self.point_at(to)
        self.page.mouse.up()

    def choose(self, label):
        """A button in the dock, under More if it has to be."""
        offer = self.dock.locator(".offer").filter(has=self.page.get_by_text(label, exact=True))
        expect(offer).to_have_count(1)
        self.wait_for_answers()
        if not offer.is_visible():
            self.dock.get_by_role("button", name="More", exact=True).click()
        offer.click(force=True)

    def press(self, key):
        self.wait_for_answers()
        self.page.keyboard.press(key)

    def undo(self):
        self.page.get_by_role("navigation").get_by_role("button", name="Undo").click()

    def select(self, label, starting):
        field = self.page.get_by_label(label, exact=True)
        option = field.locator("option", has_text=re.compile(f"^{re.escape(starting)}")).first
        field.select_option(option.get_attribute("value"))

    def attack(self, target, using):
        self.choose(using)
        self.click(target)
        self.card("Aim").get_by_role("button", name="Attack").click()

    def fill(self, label, value):
        field = self.page.get_by_label(label, exact=True)
        field.fill(str(value))
        field.press("Enter")
        field.blur()

    def watch_for(self, selector):
        """For what comes and goes too quickly to be sure of catching."""
        self.page.evaluate(
            """(selector) => new MutationObserver(() => {
                if (document.querySelector(selector)) window[selector] = true;
            }).observe(document.body, {childList: true, subtree: true})""",
            selector,
        )

    def has_seen(self, selector):
        self.page.wait_for_function("(selector) => window[selector]", arg=selector)

    def check_access(self):
        """axe-core finds nothing serious in what is on the screen now."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
        found = self.page.evaluate(
            "axe.run({resultTypes: ['violations'], preload: false}).then((all) => all.violations)"
        )
        faults = [
            f"{rule['id']}: {node['html'][:160]}\n{node['failureSummary']}"
            for rule in found
            for node in rule["nodes"]
            if node["impact"] in ("serious", "critical")
        ]
        assert not faults, "\n".join(faults)


class Finger:
    """Real touches, which the browser turns into pointer events, taps and scrolls by itself."""

    def __init__(self, seat):
        self.seat = seat
        self._cdp = seat.page.touch_session()

    def _touch(self, kind, *points):
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        self._cdp.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def _slide(self, starts, ends, steps=6):
        self._touch("Start", *starts)
        for share in (step / steps for step in range(1, steps + 1)):
            pairs = zip(starts, ends, strict=True)
            now = [(x + (u - x) * share, y + (v - y) * share) for (x, y), (u, v) in pairs]
            self._touch("Move", *now)
        self._touch("End")

    def tap(self, place):
        self.seat.wait_for_answers()
        self.seat.page.touchscreen.tap(*self.seat.pixel(place))

    def drag(self, start, end):
        self.seat.wait_for_answers()
        self._slide([self.seat.pixel(start)], [self.seat.pixel(end)])

    def pinch(self, about, factor):
        x, y = self.seat.pixel(about)
        self._slide(*([(x, y - gap), (x, y + gap)] for gap in (40, 40 * factor)))
