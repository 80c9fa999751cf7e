"""Format 4: the host's settings, where each table posts, and which tables were erased.

What is in a seat's sight is no longer stored.
"""

import sqlalchemy as sa
from alembic import op

from hexfall.store.upgrade_tables import upgrade_tables
from hexfall.upgrades.format_4 import ToFormat4

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "host_settings",
        sa.Column("name", sa.String(64), primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "posting",
        sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("settings", sa.LargeBinary, nullable=False),
        sa.Column("progress", sa.LargeBinary, nullable=False),
    )
    op.create_table("erased_tables", sa.Column("id", sa.String(32), nullable=False))
    upgrade_tables(op.get_bind(), ToFormat4)
