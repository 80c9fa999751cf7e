"""The settings that apply to the whole server. Only the host changes them."""

from typing import Literal

import sqlalchemy as sa

from hexfall.store.schema import host_settings

Name = Literal["lasting_address"]


class HostSettings:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def get(self, name: Name) -> str | None:
        query = sa.select(host_settings.c.value).where(host_settings.c.name == name)
        with self._engine.connect() as connection:
            value: str | None = connection.scalar(query)
        return value

    def set(self, name: Name, value: str | None) -> None:
        """Stores a setting, or removes it if the value is None."""
        with self._engine.begin() as connection:
            connection.execute(host_settings.delete().where(host_settings.c.name == name))
            if value is not None:
                connection.execute(host_settings.insert(), {"name": name, "value": value})
