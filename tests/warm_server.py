"""Prepares the process from which test servers are forked, with work that each would repeat."""

import gc
import pkgutil  # noqa: F401
from contextlib import suppress

import alembic.config  # noqa: F401
import sqlalchemy.dialects.postgresql  # noqa: F401
from werkzeug.routing import Rule

import hexfall.web.app  # noqa: F401
from hexfall.games import GAMES
from hexfall.scenarios.scenario_reader import bundled_encounters
from hexfall.table.commands import command_types, parse
from hexfall_rules.engine.events import Refusal


def build_no_url(*_):
    raise NotImplementedError("A forked test server has no url_for.")


# Compiling a function to build each route's URL is a third of a start, and Hexfall calls none.
Rule._compile_builder = lambda *_: build_no_url

# These fill the caches of the readers.
bundled_encounters()
for game in GAMES.values():
    for verb in command_types(game):
        with suppress(Refusal):
            parse(game, {"do": verb})

gc.freeze()  # or a fork's first collection would copy all of its memory
