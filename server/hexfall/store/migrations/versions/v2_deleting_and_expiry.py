"""Format 2: tables can be deleted, keys can expire, and a picture's id is its table's own."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("tables", sa.Column("deleted", sa.Float))
    op.add_column("keys", sa.Column("expires", sa.Float))
    # SQLite cannot change a primary key in place.
    op.rename_table("pictures", "old_pictures")
    op.create_table(
        "pictures",
        sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), nullable=False),
        sa.Column("id", sa.String(64), nullable=False, index=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "id", name="one_picture"),
    )
    op.execute("INSERT INTO pictures SELECT table_id, id, data FROM old_pictures")
    op.drop_table("old_pictures")
