"""The aim card leaves its target in view on a small window."""

from playwright.sync_api import expect

BLAST = {"id": "blast", "dice": "8d6", "ranged": True}
YARD = {
    "map": {"radius": 7},
    "tokens": [
        {"id": "ace", "at": [0, 0], "owner": "ana", "sheet": {"attacks": [BLAST]}},
        {"id": "east", "at": [2, 0]},
        {"id": "west", "at": [-3, 0]},
        {"id": "north", "at": [1, -2]},
    ],
}
IS_UNDER_A_CARD = "([x, y]) => !!document.elementFromPoint(x, y).closest('.card')"


def test_the_card_changes_sides_or_moves_the_map(server, visit):
    key = server.new_table(YARD)["seats"]["ana"]
    ana = visit(f"{server.url}/join#{key}", viewport={"width": 1024, "height": 700})

    def aim_at(target):
        ana.click(target)
        expect(ana.card("Aim").get_by_role("heading", level=2)).to_have_text(target)
        expect(ana.card("Aim").get_by_role("button", name="Attack")).to_be_visible()
        assert not ana.page.evaluate(IS_UNDER_A_CARD, ana.pixel(target))
        ana.press("Escape")

    expect(ana.button("Blast")).to_be_visible()
    aim_at("east")
    aim_at("west")
    ana.page.set_viewport_size({"width": 910, "height": 700})
    ana.page.get_by_title("Show the sheet").click()
    expect(ana.page.get_by_role("region", name="Powers")).to_be_visible()
    aim_at("north")
