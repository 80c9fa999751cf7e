"""Reads several files as the storeys of one building, and lines them up."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from hexfall.images import map_tiles
from hexfall.importers.maps import files
from hexfall.importers.maps.plan import STOREY_HEIGHT, Pair, Plan, Storey, require_storey_limit
from hexfall_rules.engine.events import Refusal

MAX_PIXELS = 300_000_000
CORNERS_COMPARED = 300
MIN_MATCHES = 3
_CELLAR = re.compile(r"cellar|basement|dungeon|crypt|underground|sewer", re.IGNORECASE)


class NamedFile(NamedTuple):
    name: str
    data: bytes


def read_building(parts: Sequence[NamedFile], is_lined_up: bool = False) -> Plan:
    """Returns one plan for files that are given from the lowest storey up.

    A picture goes to the Foundry scene or level that names it, or else to one that lacks a picture.
    """
    require_storey_limit(len(parts) // 2)
    pictures = {n: part for n, part in enumerate(parts) if map_tiles.is_picture(part.data)}
    plans: dict[int, Plan] = {}
    for n, part in enumerate(parts):
        if n not in pictures:
            plans[n] = _read(part, is_lined_up)
            _require_few_enough_pixels(plans)
    lacking = [each.plan for plan in plans.values() for each in plan.layers if not each.plan.art]
    for plan, n in _matches(lacking, pictures):
        plan.art = map_tiles.decode_image(pictures.pop(n).data)
        _require_few_enough_pixels(plans)
    for n, part in pictures.items():
        plans[n] = _read(part, is_lined_up)
        _require_few_enough_pixels(plans)
    ordered = [plans[n] for n in sorted(plans)]
    for plan in ordered:
        plan.notes[:0] = files.about_the_pictures(plan)
    if len(ordered) > 1 and (stacked := next((each for each in ordered if each.storeys), None)):
        raise Refusal(f'"{stacked.title}" has levels of its own. Import it with only its pictures.')
    return ordered[0] if len(ordered) == 1 else _stack(ordered)


def _read(part: NamedFile, is_lined_up: bool) -> Plan:
    try:
        plan = files.read_file(part.data, part.name, is_lined_up=is_lined_up)
    except Refusal as refusal:
        raise Refusal(f"{part.name[:100]}: {refusal}") from None
    if not isinstance(plan, Plan):
        raise Refusal(f"{part.name[:100]} is a scenario, which cannot be a storey.")
    return plan


def _require_few_enough_pixels(plans: dict[int, Plan]) -> None:
    arts = (each.plan.art for plan in plans.values() for each in plan.layers)
    if sum(math.prod(art.image.size) for art in arts if art) > MAX_PIXELS:
        raise Refusal(f"A building's pictures are at most {MAX_PIXELS // 10**6} million pixels.")


def _stem(name: str) -> str:
    # macOS may give a name with its accents as separate characters.
    return unicodedata.normalize("NFC", name.rpartition(".")[0] or name).casefold()


def _matches(lacking: list[Plan], pictures: dict[int, NamedFile]) -> list[tuple[Plan, int]]:
    free = {n: _stem(part.name) for n, part in pictures.items()}
    matches, unnamed = [], []
    for plan in lacking:
        n = next((n for n, stem in free.items() if stem == _stem(plan.picture_name)), None)
        if n is not None:
            matches.append((plan, n))
            del free[n]
        elif plan.source == "foundry":
            unnamed.append(plan)
    return matches + list(zip(unnamed, free, strict=False))


def _stack(plans: list[Plan]) -> Plan:
    require_storey_limit(len(plans))
    title = _shared_title([plan.title for plan in plans])
    own_names = (plan.title.removeprefix(title) for plan in plans)
    ground = next((n for n, name in enumerate(own_names) if not _CELLAR.search(name)), 0)
    # Walls are measured in squares, so a file that has them sets the building's scale.
    model = next((each for each in (plans[ground], *plans) if each.source != "picture"), None)
    model = model or plans[ground]
    for plan in plans:
        if plan.source == "picture" and plan is not model:
            plan.size = _size_beside(plan, model)
    offsets = [_offset(plan, model) for plan in plans]
    left, top = (min(axis) for axis in zip(*offsets, strict=True))
    storeys = [
        Storey(plan.title, plan, n * STOREY_HEIGHT, (x - left, y - top), is_whole=n <= ground)
        for n, (plan, (x, y)) in enumerate(zip(plans, offsets, strict=True))
    ]
    width, height = (max(s.offset[axis] + s.plan.size[axis] for s in storeys) for axis in (0, 1))
    x, y = model.grid.origin
    everywhere = set.intersection(*(set(plan.notes) for plan in plans))
    notes = [note for note in model.notes if note in everywhere] + [
        f"{plan.title}: {note}" for plan in plans for note in plan.notes if note not in everywhere
    ]
    return replace(
        model,
        size=(width, height),
        title=title or plans[ground].title,
        grid=structs.replace(model.grid, origin=(x - left, y - top)),
        light=plans[ground].light,
        segments=[],
        art=None,
        storeys=storeys,
        notes=notes,
    )


def _shared_title(titles: list[str]) -> str:
    """
    >>> _shared_title(["Old inn cellar", "Old inn loft"])
    'Old inn'
    """
    shared = []
    for words in zip(*(title.split() for title in titles), strict=False):
        if len(set(words)) > 1:
            break
        shared.append(words[0])
    return " ".join(shared)


def _size_beside(picture: Plan, model: Plan) -> Pair:
    """Returns a picture's size in the model's units: the model's own, if their shapes agree."""
    (width, height), (across, down) = picture.size, model.size
    if math.isclose(width * down, height * across, rel_tol=0.02):
        return model.size
    scale = across / model.art.pixels[0] if model.art else min(across / width, down / height)
    return width * scale, height * scale


def _offset(plan: Plan, model: Plan) -> Pair:
    """Returns where a plan's top left is on the model: where most of their corners meet.

    A cropped Universal VTT file says where it lies, and that is kept unless the walls disagree.
    """
    if plan.source == "picture":
        return (model.size[0] - plan.size[0]) / 2, (model.size[1] - plan.size[1]) / 2
    stated = plan.origin[0] - model.origin[0], plan.origin[1] - model.origin[1]
    if plan is model or (plan.size == model.size and plan.origin == model.origin):
        return stated
    ours, theirs = _corners(plan), _corners(model)
    votes = Counter((round(x - a, 1), round(y - b, 1)) for x, y in theirs for a, b in ours)
    best, most = max(votes.items(), key=lambda vote: vote[1], default=(stated, 0))
    for_stated = votes[round(stated[0], 1), round(stated[1], 1)]
    is_placed = plan.origin != model.origin and for_stated > 0
    return best if most >= MIN_MATCHES and most > for_stated and not is_placed else stated


def _corners(plan: Plan) -> set[Pair]:
    """Returns the ends of the longest walls, which are the likeliest to be on every storey."""
    longest = sorted(plan.segments, key=lambda each: -math.dist(each.start, each.end))
    return {end for each in longest[: CORNERS_COMPARED // 2] for end in each[:2]}
