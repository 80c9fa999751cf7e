"""A bad value's error: in the page's words on the socket, and with its place in a file."""

from tests.server.client import api

ATTACK = {"id": "power_3", "name": "Big Blast", "dice": "2d6"}
SHEETS = [
    ({"spd": 13}, "SPD must be at most 12."),
    ({"rpd": 1.5}, "Resistant PD must be a whole number."),
    ({"attacks": [ATTACK | {"autofire": 0}]}, 'Attack "Big Blast": Autofire must be at least 1.'),
    (
        {"attacks": [ATTACK | {"dice": "lots"}]},
        'Attack "Big Blast": "lots" is not dice; write them like 12d6, 3½d6 or 2d6+1.',
    ),
    (
        {"attacks": [ATTACK | {"area": {"cone": 101}}]},
        'Attack "Big Blast": Size must be at most 100.',
    ),
    ({"levels": [{"count": 1}, {}]}, "Combat Skill Level 2: Levels cannot be empty."),
    ({"skills": {"A": 9, "Climbing": -1, "B": -1}}, 'Skills: "Climbing" must be at least 0.'),
    ({"skills": {"A": 9, "x" * 101: 9}}, "Skills: a name is longer than 100 characters."),
]


def test_a_sheets_error_names_the_entry_and_the_field(table):
    for sheet, error in SHEETS:
        assert table.ann.refused("appraise", sheet=sheet) == error
        saved = table.ann.refused("save_character", target="ace", token={"sheet": sheet})
        assert saved == f"Ace: {error}"
    nameless = table.ann.refused("save_character", target="ace", token={"name": " "})
    assert nameless == "A character needs a name."


def test_a_commands_error_names_the_thing_and_the_field(table):
    for do, fields, error in [
        ("alter", {"targets": ["fence"], "def": -1}, "Selection: DEF must be at least 0."),
        (
            "settings",
            {"limits": {"active_points": -1}},
            'Table settings: Point limits: "Active Points in an attack" must be at least 0.',
        ),
        ("alter", {"width": 0}, "Selection: Width must be more than 0."),
        ("set", {"target": "ace", "name": ""}, "Token: Name cannot be empty."),
        ("set", {"target": "ace", "now": {"end": -1}}, "Ace: END must be at least 0."),
        (
            "deploy",
            {"target": "ace", "at": [0, 0], "count": 51},
            "New tokens: How many must be at most 50.",
        ),
    ]:
        assert table.gm.refused(do, **fields) == error


def test_a_files_error_also_says_where_the_value_is(table):
    file = {"hexfall_character": 1, "name": "Comet", "sheet": SHEETS[2][0]}
    assert api(table.server, "characters", table.keys["ann"], file).json()["error"] == (
        'The token "Comet" is not right: Attack "Big Blast": Autofire must be at least 1'
        ' (at "sheet.attacks[0].autofire").'
    )
