"""Hands out browser tabs, and keeps those that a later test can safely use again.

Hexfall loads in a used tab in half the time, since the tab has compiled the script already.
"""

from playwright.sync_api import Page

DESKTOP = {"viewport": {"width": 1440, "height": 810}, "reduced_motion": "reduce"}
# What a test may do with a page and leave nothing behind but storage. Prefixes count.
HARMLESS = (
    *("_", "get_by_", "locator", "mouse", "keyboard", "touchscreen", "evaluate", "wait_for_"),
    *("url", "title", "reload", "screenshot", "viewport_size"),
)


class _WatchedPage(Page):
    """A page that notices when a test may have changed its routes, clock, size or the like."""

    _is_altered = False

    def __getattribute__(self, name):
        if not name.startswith(HARMLESS):
            self._is_altered = True
        return super().__getattribute__(name)


class Tabs:
    """Each tab has a browser context of its own. `faults` collects the errors in their pages."""

    def __init__(self, browser, reusable_at):
        self.faults = []
        self._browser, self._reusable_at = browser, reusable_at
        self._open, self._spare = [], []

    def open(self, url, **options):
        is_usual = not options and url.startswith(self._reusable_at + "/")
        page = self._spare.pop() if is_usual and self._spare else self._new_page(options)
        self._open.append(page)
        page.goto(url)
        page._is_altered = not is_usual
        return page

    def _new_page(self, options):
        permissions = ["clipboard-read", "clipboard-write"]
        page = self._browser.new_context(permissions=permissions, **DESKTOP | options).new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._note_policy_violation)
        page.__class__ = _WatchedPage
        return page

    def _note_policy_violation(self, line):
        if "Security Policy" in line.text:
            self.faults.append(line.text)

    def put_away(self):
        """Empties each open tab for the next test, or closes it."""
        while self._open:
            page = self._open.pop()
            if page._is_altered:
                page.context.close()
                continue
            page.goto(f"{self._reusable_at}/healthz")
            page.evaluate("localStorage.clear(), sessionStorage.clear()")
            page.mouse.up()
            page.mouse.move(0, 0)
            self._spare.append(page)
