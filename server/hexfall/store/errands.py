"""Long work on one table, which the server sends to a process of its own."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa

from hexfall.store.database import CannotOpen, cause
from hexfall.store.store import Store
from hexfall_rules.play.events import Refusal

V = TypeVar("V")


def run(url: sa.URL, work: Callable[..., V], *arguments: Any) -> V:
    """Opens the database that the server has open, and gives it to `work`."""
    try:
        if url.get_backend_name() == "sqlite":
            return work(Store(Path(str(url.database)).parent), *arguments)
        return work(Store(Path(), url.render_as_string(hide_password=False)), *arguments)
    except (CannotOpen, sa.exc.DBAPIError, OSError) as error:
        raise Refusal(f"The server could not finish that: {cause(error)}.") from None
