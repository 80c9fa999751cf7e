"""The speed chart."""

from collections.abc import Iterator

from hexfall_rules.hero5.state import Character, HeroFight

SEGMENTS = {
    1: (7,),
    2: (6, 12),
    3: (4, 8, 12),
    4: (3, 6, 9, 12),
    5: (3, 5, 8, 10, 12),
    6: (2, 4, 6, 8, 10, 12),
    7: (2, 4, 6, 7, 9, 11, 12),
    8: (2, 3, 5, 6, 8, 9, 11, 12),
    9: (2, 3, 4, 6, 7, 8, 10, 11, 12),
    10: (2, 3, 4, 5, 6, 8, 9, 10, 11, 12),
    11: tuple(range(2, 13)),
    12: tuple(range(1, 13)),
}


def by_dex(fight: HeroFight, segment: int) -> list[Character]:
    """Who has a Phase in a Segment, highest DEX first."""
    having = (c for c in fight.tokens.values() if segment in SEGMENTS[c.sheet.spd] and not c.dead)
    return sorted(having, key=lambda character: -character.sheet.dex)


def phases_ahead(fight: HeroFight) -> Iterator[tuple[int, Character]]:
    """The Phases of the next twelve Segments, before any contest of equal DEX."""
    if clock := fight.clock:
        yield from (
            (clock.segment, fight.tokens[key]) for key in clock.queue if key in fight.tokens
        )
        for ahead in range(12):
            segment = (clock.segment + ahead) % 12 + 1
            yield from ((segment, character) for character in by_dex(fight, segment))


def will_act(fight: HeroFight) -> Iterator[Character]:
    """Who acts next as things stand, passing over the Phases that are already lost."""
    lost: dict[str, int] = {}
    for _, character in phases_ahead(fight):
        owed = character.has("stunned") + character.has("aborted")
        lost[character.id] = lost.get(character.id, 0) + 1
        if character.conscious and lost[character.id] > owed:
            yield character
