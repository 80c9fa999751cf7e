"""Format 4: the host's settings and library, where each table posts, and which tables were erased.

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
    op.create_table(
        "notebook_pages",
        sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("version", sa.String(16), nullable=False),
        sa.Column("author", sa.Text),
        sa.Column("is_private", sa.Boolean, nullable=False),
        sa.Column("map_id", sa.Text),
        sa.Column("shown_at", sa.Float),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("pictures", sa.Text, nullable=False),
        sa.Column("page", sa.LargeBinary, nullable=False),
        sa.Column("text", sa.LargeBinary, nullable=False),
        sa.Index("pinned_pages", "table_id", "map_id"),
        sa.Index("shown_pages", "table_id", "shown_at"),
    )
    op.create_table(
        "notebook_pictures",
        sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("author", sa.Text),
        sa.Column("added", sa.Float, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "library_items",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("ruleset", sa.Text, nullable=False),
        sa.Column("portrait", sa.String(32), nullable=False, index=True),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("added", sa.Float, nullable=False),
        sa.Column("is_listed", sa.Boolean, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "library_pictures",
        sa.Column("item_id", sa.String(32), sa.ForeignKey("library_items.id"), primary_key=True),
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
