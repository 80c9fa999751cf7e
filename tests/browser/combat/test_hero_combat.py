"""The rest of HERO combat, from the browser of the player whose character it is."""

import re

from playwright.sync_api import expect

STURDY = {"con": 99, "pd": 40, "ed": 40, "stun": 500, "end": 200, "kb_resistance": 99}
ATTACKS = [
    {"id": "blast", "dice": "6d6", "ranged": True},
    {"id": "fireball", "dice": "6d6", "ranged": True, "area": {"radius": 2}},
    {"id": "burst", "dice": "3d6", "ranged": True, "autofire": 3},
]
HERO = STURDY | {
    "str": 40,
    "dex": 60,
    "spd": 4,
    "running": 12,
    "attacks": ATTACKS,
    "levels": [{"count": 2, "scope": "all"}],
    "maneuvers": ["legsweep"],
    "skills": {"stealth": 13},
    "force_fields": [{"id": "shield", "rpd": 5, "red": 5}],
    "force_walls": [{"id": "screen", "def": 9}],
    "powers": [{"id": "telepathy", "dice": "5d6", "end": 3, "text": "Reads one surface thought."}],
}
ARENA = {
    "map": {"radius": 8},
    "tokens": [
        {"id": "hero", "at": [0, 0], "owner": "ana", "sheet": HERO},
        {"id": "boss", "at": [1, 0], "sheet": STURDY | {"dex": 15, "spd": 4, "attacks": ATTACKS}},
        {"id": "goon", "at": [1, 4], "minion": True, "side": "mob", "sheet": STURDY | {"dex": 9}},
        {"id": "lout", "at": [2, 4], "minion": True, "side": "mob", "sheet": STURDY | {"dex": 8}},
    ],
}


def fight(sit):
    gm, ana = sit(ARENA, "ana")
    gm.button("Start combat").click()
    expect(ana.now).to_contain_text("hero")
    return gm, ana


def use_real_dice(gm):
    gm.button("Table settings").click()
    gm.page.get_by_label("I roll real dice").check()
    gm.button("Close").click()


def type_dice(gm, heading, faces):
    expect(gm.page.get_by_role("dialog")).to_contain_text(heading)
    gm.page.get_by_label("The faces rolled").fill(faces)
    gm.press("Enter")


def test_holding_interrupting_and_a_lapse(sit):
    gm, ana = fight(sit)
    ana.choose("Hold")
    expect(gm.page.get_by_role("list", name="Held and pending")).to_have_text("hero: holds a Phase")
    gm.attack("hero", using="Blast")
    expect(ana.card("Prompt")).to_contain_text("boss is about to attack")

    use_real_dice(gm)
    gm.button("Interrupt").click()
    type_dice(gm, "3d6: order", "1 2 3")
    type_dice(gm, "3d6: order", "666")
    expect(ana.card("Prompt")).to_contain_text("hero has interrupted")
    ana.drag("hero", (-2, 0))
    gm.sees("hero", (-2, 0))
    ana.button("Let the attack go first").click()
    expect(ana.card("Prompt")).to_contain_text("costs the held Phase")
    ana.button("Take it").click()
    expect(ana.log).to_contain_text(re.compile("boss (hits|misses) hero"))

    expect(ana.card("Prompt")).to_contain_text("about to lapse")
    ana.button("Let it lapse").click()
    expect(ana.page.locator("[aria-current]")).to_have_text("3")


def test_a_move_through_is_one_gesture_and_a_haymaker_lands_later(sit):
    gm, ana = fight(sit)
    ana.choose("Move Through")
    ana.click("goon")
    expect(ana.card("Aim")).to_contain_text(re.compile('Move Through 12d6.*Velocity12"'))
    ana.button("Attack").click()
    expect(ana.log).to_contain_text(re.compile('hero moves 4".*goon with Move Through'))

    expect(gm.token("hero")).not_to_have_attribute("data-at", "0,0")
    gm.click("hero")
    gm.select("Maneuver", "Haymaker")
    expect(gm.card("Aim")).to_contain_text("Haymaker (Blast) 10d6")
    gm.button("Attack").click()
    expect(ana.log).to_contain_text("boss winds up a Haymaker at hero, for the end of Segment 1")
    ana.card("Prompt").get_by_role("button", name="Abort to Dodge").click()
    expect(ana.log).to_contain_text(re.compile("hero aborts to a Dodge.*boss (hits|misses) hero"))


def test_an_abort_to_something_else_waits_for_the_gm_to_give_it_effect(sit):
    gm, ana = fight(sit)
    ana.choose("Hold")
    expect(gm.now).to_contain_text("boss")
    gm.attack("hero", using="Punch")
    ana.button("Keep holding").click()
    ana.button("Abort to something else").click()
    expect(gm.card("Prompt")).to_contain_text("while the GM rules")
    gm.drag("hero", (-3, 0))
    ana.sees("hero", (-3, 0))
    gm.button("Roll it").click()
    expect(ana.log).to_contain_text("boss's attack is no longer possible.")


def test_a_grab_leads_to_a_throw(sit):
    gm, ana = sit(ARENA, "ana")
    use_real_dice(gm)
    gm.click("hero")
    gm.attack("boss", using="Grab")
    type_dice(gm, "3d6: to hit", "3 3 3")
    expect(ana.log).to_contain_text("Dice supplied by the GM")
    ana.card("Prompt").get_by_role("button", name="Throw").click()
    ana.click((1, -4))
    gm.sees("boss", (1, -4))


def test_an_area_shows_who_is_caught_and_offers_a_dive(sit):
    gm, ana = fight(sit)
    ana.choose("Fireball")
    ana.point_at((2, 3))
    expect(ana.card("Aim")).to_contain_text("Catches goon, lout.")
    ana.click((2, 0))
    expect(ana.card("Aim")).to_contain_text("Catches boss.")
    ana.press("Enter")
    gm.card("Prompt").get_by_role("button", name="Dive for Cover").click()
    for zone in ("area", "open"):
        expect(gm.page.locator(f".zone.{zone} .inside")).to_be_visible()
    gm.click((1, -1))
    expect(ana.log).to_contain_text(re.compile("boss dives (clear|too late)"))
    expect(ana.token("boss")).to_have_accessible_name(re.compile("prone"))


def test_levels_powers_and_rolls(sit):
    gm, ana = fight(sit)
    ana.choose("Levels (2)")
    ana.fill("DCV", 2)
    ana.button("Go").click()
    expect(ana.dock).to_contain_text("DCV 22")
    ana.choose("Shield")
    expect(gm.token("hero")).to_have_accessible_name(re.compile("force field"))
    ana.choose("Screen")
    ana.click((-2.5, -1))
    ana.click((-3.5, 1))
    expect(gm.page.locator(".force-wall")).to_have_count(1)
    ana.choose("Skill or characteristic")
    ana.select("Roll", "Stealth")
    ana.fill("Modifier", -2)
    ana.press("Enter")
    expect(gm.log).to_contain_text("hero rolls Stealth at -2")
    ana.choose("Presence Attack")
    ana.click("goon")
    ana.click("lout")
    ana.press("Enter")
    expect(gm.log).to_contain_text(re.compile("Presence Attack.*goon (is|hes).*lout (is|hes)"))
    ana.choose("Telepathy")
    expect(gm.log).to_contain_text("For the GM: Reads one surface thought.")
    expect(gm.now).to_contain_text("boss")

    gm.button("Dice").click()
    gm.button("In secret").click()
    gm.button("Roll").last.click()
    gm.fill("Chat", "done")
    expect(ana.log).to_contain_text("done")
    expect(gm.log).to_contain_text("in secret")
    expect(ana.log).not_to_contain_text("3d6:")


def test_a_mob_is_one_key_each_and_asks_its_victim_once(sit):
    mob = [
        {"id": f"thug{n}", "at": [n - 3, 3], "minion": True, "side": "mob"}
        | {"sheet": {"dex": 20 - n, "attacks": [{"id": "stone", "dice": "1d6", "ranged": True}]}}
        for n in range(5)
    ]
    hero = {"id": "hero", "at": [0, 0], "owner": "ana", "sheet": STURDY}
    gm, ana = sit({"map": {"radius": 6}, "tokens": [hero, *mob]}, "ana")
    gm.button("Start combat").click()
    expect(gm.dock).to_contain_text("Stone")
    gm.click("hero")
    gm.button("Attack").click()
    ana.button("Take it").click()
    for n in range(1, 5):
        expect(gm.dock).to_contain_text(re.compile(f"thug{n}.*Again"))
        gm.press("r")
    expect(ana.now).to_contain_text("Your turn")
    expect(ana.log.get_by_text(re.compile(r"^thug\d (hits|misses) hero"))).to_have_count(5)


def test_a_standing_order_answers_for_an_absent_player(sit):
    gm, ana = fight(sit)
    ana.choose("Standing order")
    ana.select("When attacked", "Dodge if attacked")
    ana.press("Enter")
    expect(ana.log).to_contain_text("standing order")
    ana.choose("End Phase")
    expect(gm.dock).to_contain_text("boss")
    gm.attack("hero", using="Burst")
    expect(ana.log).to_contain_text(re.compile("hero aborts to a Dodge.*boss (hits|misses)"))


def test_the_gm_overrules_and_changes_house_rules(sit):
    gm, ana = fight(sit)
    gm.click("boss")
    gm.choose("Recover")
    expect(gm.alert).to_contain_text("It is not boss's Phase.")
    gm.button("Overrule").click()
    expect(ana.log).to_contain_text("The GM overrules: It is not boss's Phase.")

    gm.button("Table settings").click()
    gm.button("Play-by-post").click()
    expect(ana.dock).to_contain_text("+4 DCV")
    gm.select("Dodge", "+3")
    expect(ana.dock).to_contain_text("+3 DCV")
    gm.button("Close").click()
    gm.button("End combat").click()
    gm.click("hero")
    gm.fill("BODY", 4)
    gm.button("Table settings").click()
    gm.button("Let time pass").click()
    gm.select("How long", "A month")
    gm.press("Enter")
    expect(ana.dock).to_contain_text("BODY10/10")


def test_a_table_is_made_with_a_preset(server, visit):
    gm = visit(server.link)
    gm.button("Primer").click()
    gm.button("Midnight at Pier 13").click()
    gm.button("Table settings").click()
    expect(gm.button("Primer")).to_have_attribute("aria-pressed", "true")
    expect(gm.page.get_by_label("Dead at").locator(":checked")).to_have_text("Minus CON")


def test_the_log_follows_until_it_is_scrolled_up(sit):
    [gm] = sit(ARENA)
    for line in range(16):
        gm.fill("Chat", f"line {line} " + "words " * 30)
        gm.click("boss" if line % 2 else (-4, 0))  # the details open and shut, and resize it
    expect(gm.log.get_by_text("line 15")).to_be_in_viewport()
    gm.log.hover()
    gm.page.mouse.wheel(0, -900)
    gm.button("Latest").click()
    expect(gm.log.get_by_text("line 15")).to_be_in_viewport()
