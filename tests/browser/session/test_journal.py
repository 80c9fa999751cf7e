"""The journal, scenes and chat, as a GM and a player on a phone use them."""

from playwright.sync_api import expect

from tests.browser.combat.test_characters import drop_files
from tests.browser.seat import PHONE
from tests.importers.map_files import quarters, saved
from tests.server.client import YARD

HOSTILE = """<img src=x onerror=alert(1)> <b>raw</b>
[run](javascript:alert(1)) ![far](https://example.invalid/a.png) [near](https://example.invalid/)

| Who | Owes |
|---|--:|
| Ann | 3 |"""


def seats(server, visit):
    keys = server.new_table(YARD)
    gm = visit(f"{server.url}/join#{keys['gm']}")
    ann = visit(f"{server.url}/join#{keys['seats']['ann']}", **PHONE)
    for seat in (gm, ann):
        expect(seat.token("ace")).to_be_visible()
    return gm, ann


def text_field(seat):
    return seat.page.get_by_label("Text", exact=True)


def test_a_handout_is_shown_pinned_and_edited_by_two_at_once(server, visit):
    gm, ann = seats(server, visit)
    drop_files(gm, {"Ransom note.png": saved(quarters((600, 300)))})
    gm.button("A handout").click()
    gm.button("Edit").click()
    text_field(gm).fill(f"{text_field(gm).input_value()}\n\n{HOSTILE}")
    gm.page.get_by_label("Folder").fill("Clues")
    text_field(gm).press("Control+s")
    gm.button("Show to everyone").click()
    handout = ann.page.get_by_role("dialog", name="Ransom note")
    expect(handout.locator("img")).to_have_js_property("naturalWidth", 600)
    expect(handout).to_contain_text("<b>raw</b>")
    expect(handout.locator("a")).to_have_text(["near"])
    ann.check_access()
    gm.check_access()
    # SHOT 1
    ann.button("Close").click()

    gm.page.get_by_label("Who may read it").select_option("shared")
    gm.button("Edit").click()
    text_field(gm).fill("Meet at noon.\n\nBring the red bag.\n\nCome alone.")
    gm.button("Save").click()
    gm.button("Pin to a hex").click()
    gm.press("ArrowRight")
    gm.press("Enter")
    expect(gm.button("Pinned page")).to_be_visible()
    # SHOT 2
    gm.button("Pinned page").click()
    ann.button("Pinned page").tap()

    for seat in (gm, ann):
        seat.button("Edit").click()
    text_field(ann).fill("Meet at dusk.\n\nBring the red case.\n\nCome alone.\nSigned, Ann")
    ann.page.reload()
    ann.button("Journal").click()
    # SHOT 3
    ann.button("Ransom note").first.click()
    text_field(gm).fill("Meet at dawn.\n\nFetch the red bag.\n\nCome alone.")
    gm.button("Save").click()
    expect(ann.page.get_by_text("Somebody else has saved")).to_be_visible()
    # SHOT 4
    ann.button("Save").click()
    expect(ann.page.get_by_text("Both versions are kept")).to_be_visible()
    expect(gm.page.locator(".markdown")).to_have_text(
        "Meet at dawn. Meet at dusk. Fetch the red case. Come alone. Signed, Ann"
    )

    gm.page.get_by_label("Search the journal").fill("DUSK")
    expect(gm.page.get_by_role("list", name="Pages found")).to_contain_text("Meet at dusk")
    # SHOT 5
    gm.button("Delete the page").click()
    expect(ann.page.get_by_text("There is no such page")).to_be_visible()
    gm.button("Bring it back").click()
    expect(ann.page.locator(".markdown")).to_contain_text("Signed, Ann")


def test_a_scene_with_talk_in_character(server, visit):
    gm, ann = seats(server, visit)
    drop_files(gm, {"The inn.png": saved(quarters((900, 500)))})
    # SHOT 6
    gm.button("A scene").click()
    expect(gm.card("Scene")).to_contain_text("The inn")
    expect(ann.card("Scene")).to_have_count(0)
    gm.button("Bring them here").click()
    expect(ann.card("Scene").locator("figure img")).to_have_js_property("naturalWidth", 900)
    expect(ann.dock).to_contain_text("Ace")

    gm.button("Add a token").click()
    for at in ((3, 0), (4, 0), (5, 0)):
        gm.click(at)
    expect(gm.log.locator(".setup summary")).to_contain_text("The GM sets up")
    gm.press("Escape")

    ann.button("Log").click()
    ann.page.get_by_label("Speak as").select_option(label="Ace")
    ann.fill("Chat", "See https://example.invalid/a_(b), then javascript:go()")
    expect(gm.log.locator(".speaker")).to_contain_text("Ace")
    expect(gm.log.get_by_role("link")).to_have_attribute("href", "https://example.invalid/a_(b)")
    gm.fill("Chat", "Welcome")
    expect(ann.log).to_contain_text("Welcome")
    gm.check_access()
    # SHOT 7
    ann.button("Delete this line").click()
    ann.page.get_by_role("button", name="Delete", exact=True).click()
    expect(gm.log).not_to_contain_text("example.invalid")

    gm.button("Start combat").click()
    expect(ann.token("ace")).to_be_visible()
