"""A browser that is cut off, sleeps or loses its server says so, and then matches a fresh one."""

import re
import shutil
import signal

from playwright.sync_api import expect

from hexfall.web.app import PAGE
from tests.server.client import YARD, Browser, eventually
from tests.server_process import Server, altered

LOST = "Trying again"


class Evening:
    """Ann is in a real browser, and the GM on a bare socket."""

    def __init__(self, server, visit):
        self.server, self.keys = server, server.new_table(YARD)
        self._visit = visit
        self.ann = self.visit(self.keys["seats"]["ann"])
        self.ann.sees("brute", (4, 0))

    def visit(self, key):
        return self._visit(f"{self.server.url}/join#{key}")

    def play_on(self, first=lambda gm: None):
        gm = Browser(self.server.url, self.keys["gm"])
        first(gm)
        gm.do("place", target="brute", to=[2, 2])
        gm.do("set", target="bolt", hidden=True)
        gm.do("chat", text="You missed this")
        gm.close()

    def check_ann_is_as_a_fresh_one(self):
        self.ann.sees("brute", (2, 2))
        expect(self.ann.page.get_by_text(LOST)).to_have_count(0)
        expect(self.ann.token("bolt")).to_have_count(0)
        fresh = self.visit(self.keys["seats"]["ann"])
        expect(fresh.log).to_contain_text("You missed this")
        fresh.wait_for_answers()
        for part in ("log", "dock"):
            expect(getattr(self.ann, part)).to_have_text(getattr(fresh, part).text_content())
        self.ann.drag("ace", (1, 0))
        fresh.sees("ace", (1, 0))


def test_a_browser_that_is_cut_off(server, visit):
    evening = Evening(server, visit)
    evening.ann.page.context.set_offline(True)
    expect(evening.ann.page.get_by_text(LOST)).to_be_visible()
    evening.play_on()
    evening.ann.page.context.set_offline(False)
    evening.check_ann_is_as_a_fresh_one()


def test_a_browser_that_sleeps_until_the_server_gives_it_up(tmp_path, visit):
    brisk = altered("connections.PING_INTERVAL_SECONDS, connections.PING_TIMEOUT_SECONDS = 1, 3")
    with Server(tmp_path, command=brisk) as server:
        evening = Evening(server, visit)
        evening.ann.watch_for(".banner.bad")
        tab = evening.ann.page.context.new_cdp_session(evening.ann.page)
        tab.send("Debugger.enable")
        tab.send("Debugger.pause")
        evening.play_on(lambda gm: eventually(lambda: gm.received("online")[-1] == [None]))
        tab.send("Debugger.disable")
        evening.ann.has_seen(".banner.bad")
        evening.check_ann_is_as_a_fresh_one()


def test_a_command_on_its_way_when_the_server_dies_is_carried_out_once(own_server, visit):
    evening = Evening(own_server, visit)
    evening.ann.page.evaluate("window.wasNotReloaded = true")
    own_server.process.send_signal(signal.SIGSTOP)
    evening.ann.page.get_by_role("textbox", name=re.compile("chat|say", re.I)).fill("Anyone there?")
    evening.ann.page.keyboard.press("Enter")
    own_server.kill()
    expect(evening.ann.page.get_by_text(LOST)).to_be_visible()
    own_server.start()
    evening.play_on()
    expect(evening.ann.log.get_by_text("Anyone there?")).to_have_count(1)
    evening.check_ann_is_as_a_fresh_one()
    assert evening.ann.page.evaluate("window.wasNotReloaded")


def test_the_gm_is_told_that_a_move_was_not_sent(sit):
    [gm] = sit(YARD)
    gm.button("Start combat").click()
    expect(gm.button("End Phase")).to_be_enabled()
    gm.page.context.set_offline(True)
    expect(gm.page.get_by_text(LOST)).to_be_visible()
    gm.drag("ace", (1, 0))
    expect(gm.alert).to_contain_text("That was not sent")


def test_the_start_of_a_long_log_can_be_read_again_after_a_cut(tmp_path, visit):
    with Server(
        tmp_path, command=altered("from hexfall.live import live_table; live_table.LOG_PAGE = 100")
    ) as server:
        evening = Evening(server, visit)
        gm = Browser(server.url, evening.keys["gm"])
        gm.do("chat", text="Ann's log starts after this", to="ben")
        for number in range(110):
            gm.do("chat", text=f"Line {number}.")
        gm.close()
        ann = evening.ann
        ann.button("Show earlier").click()
        expect(ann.button("Show earlier")).to_have_count(0)

        ann.page.context.set_offline(True)
        expect(ann.page.get_by_text(LOST)).to_be_visible()
        ann.page.context.set_offline(False)
        expect(ann.log).not_to_contain_text("Line 0.")
        ann.button("Show earlier").click()
        expect(ann.log).to_contain_text("Line 0.")


def test_a_browser_left_open_across_an_upgrade_takes_the_new_page(own_server, visit, tmp_path):
    evening = Evening(own_server, visit)
    newer = shutil.copytree(PAGE, tmp_path / "page")
    html = (newer / "index.html").read_text(encoding="utf-8")
    (newer / "assets/newer.js").write_bytes(b"window.isNew=true")
    html = html.replace("</head>", '<script src="/assets/newer.js"></script></head>')
    (newer / "index.html").write_text(html, encoding="utf-8")

    own_server.process.terminate()
    own_server.process.wait()
    own_server.kill()
    expect(evening.ann.page.get_by_text(LOST)).to_be_visible()
    own_server.command = altered(
        "import pathlib; from hexfall.web import app", f"app.PAGE = pathlib.Path({str(newer)!r})"
    )
    own_server.start()
    evening.play_on()
    evening.ann.page.wait_for_function("() => window.isNew")
    evening.check_ann_is_as_a_fresh_one()


def test_the_gm_is_told_while_nothing_can_be_saved(own_server, sit):
    gm, ann = sit(YARD, "ann", at=own_server)
    warning = gm.page.get_by_text("The server cannot save this table: database is locked")
    with own_server.database() as rival:
        rival.execute("BEGIN IMMEDIATE")
        ann.drag("ace", (1, 0))
        expect(ann.page.get_by_text("so it did not happen")).to_be_visible()
        expect(warning).to_be_visible()
        ann.sees("ace", (0, 0))
    ann.drag("ace", (1, 0))
    gm.sees("ace", (1, 0))
    expect(warning).to_have_count(0)


def test_a_damaged_table_says_so(server, visit):
    keys = server.new_table(YARD)
    with server.database() as stored:
        stored.execute("UPDATE tables SET state = x'00' WHERE id = ?", [keys["table"]])
    gm = visit(f"{server.url}/join#{keys['gm']}")
    expect(gm.page.get_by_text("This table's saved data is damaged")).to_be_visible()


def test_an_error_about_something_just_removed_quotes_no_id(server, visit):
    key = server.new_table(YARD)["gm"]
    gm, socket = visit(f"{server.url}/join#{key}"), Browser(server.url, key)
    extra = socket.do("save_character", token={"name": "Extra"})["id"]
    gm.button("Characters").click()
    discard = gm.page.get_by_role("listitem", name="Extra").get_by_label("Discard")
    # The click is made on a button that the page has since taken away, as if both came at once.
    button = discard.element_handle()
    socket.do("discard_character", target=extra)
    socket.close()
    expect(discard).to_have_count(0)
    button.evaluate("(button) => button.click()")
    expect(gm.alert).to_contain_text("That is no longer there, or no longer yours.")
