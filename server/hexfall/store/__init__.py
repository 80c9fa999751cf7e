"""The database: tables, their journals, and keys."""
