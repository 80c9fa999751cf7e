"""Format 3: the columns are the same, and the states and journal entries have a new shape."""

from alembic import op

from hexfall.store.upgrade_tables import upgrade_tables
from hexfall.upgrades.format_3 import ToFormat3

revision = "3"
down_revision = "2"


def upgrade() -> None:
    upgrade_tables(op.get_bind(), ToFormat3)
