"""What a join reuses from earlier ones is never out of date."""

from tests.server.client import YARD

NAME = "Мост \0 ½ 🐉"


def test_a_snapshot_of_many_walls_follows_the_table_and_keeps_its_text(sit):
    walls = [
        {
            "id": f"w{n}",
            "from": [n / 40, 8],
            "to": [n / 40, 9],
            "def": 1,
            "body": 1,
            "name": "Стена",
        }
        for n in range(300)
    ]
    table = sit(YARD | {"map": {"radius": 20, "walls": walls}})
    table.gm.do("chat", text=NAME)
    table.gm.do("set", target="brute", revealed=True)
    table.gm.do("move", by="brute", to=[5, 0])
    table.gm.do("demolish", targets=["w0"])
    late = table.open("ann")
    assert late.view() == table.snapshot_from_disk("ann")
    assert "w0" not in late.state["map"]["walls"] and late.token("brute")["at"] == [5, 0]
    assert any("🐉" in line for line in late.lines)
