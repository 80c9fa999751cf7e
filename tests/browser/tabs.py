"""Hands out browser tabs, and keeps those that a later test can safely use again.

Hexfall loads in a used tab in half the time, since the tab has compiled the script already.
"""

from collections import defaultdict
from urllib.parse import urlsplit

from playwright.sync_api import Page

from tests.browser.page_socket import COUNT_REQUESTS, LAG

DESKTOP = {
    "viewport": {"width": 1440, "height": 810},
    "reduced_motion": "reduce",
    "has_touch": False,
    "is_mobile": False,
}
# What a test may do with a page and leave nothing behind that `Tabs` does not reset.
# Prefixes count.
HARMLESS = (
    *("_", "get_by_", "locator", "mouse", "keyboard", "touchscreen", "evaluate", "wait_for_"),
    *("expect_", "url", "title", "content", "reload", "screenshot", "request", "touch_session"),
    *("viewport_size", "set_viewport_size"),
)
# The page may still write as it closes.
EMPTY_STORAGE = """() => {
    localStorage.clear();
    sessionStorage.clear();
    Storage.prototype.setItem = () => {};
}"""

# They are only decoration, and painting their frames in software is most of a fight's cost.
SKIP_CSS_ANIMATIONS = """addEventListener("animationstart", ({target}) => {
    for (const animation of target.getAnimations()) animation.cancel();
})"""


class _WatchedPage(Page):
    """A page that notices when a test may have changed its routes, clock or the like."""

    _is_altered = False

    def __getattribute__(self, name):
        if not name.startswith(HARMLESS):
            self._is_altered = True
        return super().__getattribute__(name)

    def touch_session(self):
        """Returns a DevTools session, which is only for sending touches."""
        return super().context.new_cdp_session(self)


class Tabs:
    """Each tab has a browser context of its own. `faults` collects the errors in their pages."""

    def __init__(self, browser, empty_page, lag):
        self.faults = []
        self._browser, self._empty_page, self._lag = browser, empty_page, lag
        self._open, self._spare = [], defaultdict(list)

    def open(self, url, **options):
        options = DESKTOP | options
        is_usual = options.keys() == DESKTOP.keys()
        spare = self._spare[options["has_touch"], options["is_mobile"]]
        if is_usual and spare:
            page = spare.pop()
            page.emulate_media(reduced_motion=options["reduced_motion"])
            if page.viewport_size != options["viewport"]:
                page.set_viewport_size(options["viewport"])
        else:
            page = self._new_page(options)
        self._open.append((page, urlsplit(url).netloc, spare))
        page.goto(url)
        page._is_altered = not is_usual
        return page

    def _new_page(self, options):
        permissions = ["clipboard-read", "clipboard-write"]
        page = self._browser.new_context(permissions=permissions, **options).new_page()
        page.add_init_script(SKIP_CSS_ANIMATIONS)
        # One script, since the order of several is not defined.
        lag = f"({LAG})({self._lag});" if self._lag else ""
        page.add_init_script(f"{lag}({COUNT_REQUESTS})()")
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
            page, site, spare = self._open.pop()
            if page._is_altered or urlsplit(page.url).netloc != site:
                page.context.close()
                continue
            page.evaluate(EMPTY_STORAGE)
            page.goto(self._empty_page)
            page.mouse.up()
            page.mouse.move(0, 0)
            spare.append(page)
