"""Builds the report that `hexfall import` prints for a character or a map."""

import re
from typing import Any, NamedTuple

from hexfall.decoding import decode_text, looks_like_json
from hexfall.images import map_tiles
from hexfall.importers.characters import is_xml, read_character
from hexfall.importers.maps import files, jobs, layout
from hexfall.importers.maps.plan import Plan
from hexfall_rules.engine.events import Refusal

CHARACTER_ENDINGS = (".hdc", ".xml")


class Report(NamedTuple):
    name: str
    facts: dict[str, Any]
    notes: list[str]
    ready: list[str]
    pictures: list[str] = []
    as_text: list[str] = []


def report_on(data: bytes, file_name: str) -> Report:
    if _is_character(data, file_name):
        found = read_character(data)
        portrait = ["A portrait."] if found.portrait else []
        return Report(
            found.name, found.facts, found.notes, found.automated, portrait, found.as_text
        )
    if not isinstance(plan := files.read_map(data, file_name), Plan):
        scenario = jobs.final_result(jobs.import_scenario(data))
        return Report(scenario.title, {"name": scenario.title}, scenario.notes, [scenario.found])
    _, found_on_it, notes = layout.lay_out(plan, layout.ImportOptions())
    picture = ["A picture of {} by {} pixels.".format(*plan.art.image.size)] if plan.art else []
    return Report(plan.title, files.facts_of(plan), notes, [found_on_it], picture)


def _is_character(data: bytes, file_name: str) -> bool:
    """Whether a file's content is a character. Its name matters only if it is not a map either."""
    if map_tiles.is_picture(data):
        return False
    neither = f"This is not a character, and not a map: a map is {files.KINDS}."
    if looks_like_json(text := decode_text(data, neither)):
        return bool(re.search('"hexfall_character"', text, re.IGNORECASE))
    if is_xml(text) or file_name.lower().endswith(CHARACTER_ENDINGS):
        return True
    raise Refusal(neither)
