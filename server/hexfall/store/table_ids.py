"""Makes tables' ids, and limits the tables that GMs can add to the host's disk.

A table that a GM makes from another gets an id with the same prefix. So one count covers a table
of the host's, its copies, and their copies.
"""

import secrets

import sqlalchemy as sa

from hexfall.store.schema import UNLISTED, tables
from hexfall_rules.engine.events import Refusal

MAX_RELATED_TABLES = 10
ID_LENGTH, PREFIX_LENGTH = 16, 8


def new_table_id(connection: sa.Connection, made_from: str | None) -> str:
    """Returns an id for a new table. `made_from` is the table of the GM who is adding it."""
    table_id = secrets.token_hex(ID_LENGTH // 2)
    if made_from is None:
        return table_id
    prefix = made_from[:PREFIX_LENGTH]
    is_in_use = tables.c.deleted.is_(None) | (tables.c.deleted == UNLISTED)
    related = sa.select(sa.func.count()).where(tables.c.id.startswith(prefix), is_in_use)
    if connection.execute(related).scalar_one() >= MAX_RELATED_TABLES:
        raise Refusal(
            f"A table and those made from it are at most {MAX_RELATED_TABLES}. "
            "Ask the host to delete one."
        )
    return prefix + table_id[PREFIX_LENGTH:]
