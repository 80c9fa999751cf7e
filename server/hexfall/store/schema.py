"""The database's tables. A change here needs a migration beside it."""

import sqlalchemy as sa

UNLISTED = 0.0
"""The time of deletion of a table that is being imported, copied or erased."""

metadata = sa.MetaData()

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("created", sa.Float, nullable=False),
    # A snapshot, as JSON. The journal has what happened after `seq`.
    sa.Column("seq", sa.Integer, nullable=False),
    sa.Column("state", sa.LargeBinary, nullable=False),
    # When it was deleted. Everything else is kept, so that it can be brought back.
    sa.Column("deleted", sa.Float),
)

journal = sa.Table(
    "journal",
    metadata,
    # Two writers cannot use the same number: the second reloads, and decides again.
    sa.Column("table_id", sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("at", sa.Float, nullable=False),
    # The seat and its command id, with the answer to send if the command is repeated.
    sa.Column("receipt", sa.Text),
    sa.Column("answer", sa.LargeBinary),
    sa.Column("entry", sa.LargeBinary, nullable=False),
    sa.UniqueConstraint("table_id", "receipt", name="one_answer"),
    sqlite_with_rowid=False,
)

pictures = sa.Table(
    "pictures",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id"), nullable=False),
    # A copy of a table has the same ids, for the same pictures.
    sa.Column("id", sa.String(64), nullable=False, index=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
    sa.PrimaryKeyConstraint("table_id", "id", name="one_picture"),
)

keys = sa.Table(
    "keys",
    metadata,
    sa.Column("hash", sa.String(64), primary_key=True),
    sa.Column("role", sa.String(16), nullable=False),
    sa.Column("table_id", sa.ForeignKey("tables.id")),
    sa.Column("seat", sa.Text),
    sa.Column("expires", sa.Float),
)

host_settings = sa.Table(
    "host_settings",
    metadata,
    sa.Column("name", sa.String(64), primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

posting = sa.Table(
    "posting",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("settings", sa.LargeBinary, nullable=False),
    sa.Column("progress", sa.LargeBinary, nullable=False),
)

# Pruning backups must tell a table that was erased from one that was lost.
erased_tables = sa.Table("erased_tables", metadata, sa.Column("id", sa.String(32), nullable=False))

notebook_pages = sa.Table(
    "notebook_pages",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("id", sa.String(32), primary_key=True),
    # It changes with every write. The columns before `page` repeat parts of it, for queries.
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

notebook_pictures = sa.Table(
    "notebook_pictures",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("author", sa.Text),
    sa.Column("added", sa.Float, nullable=False),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("data", sa.LargeBinary, nullable=False),
)

library_items = sa.Table(
    "library_items",
    metadata,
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

library_pictures = sa.Table(
    "library_pictures",
    metadata,
    sa.Column("item_id", sa.ForeignKey("library_items.id"), primary_key=True),
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
)
