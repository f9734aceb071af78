"""The SQLite database: its tables, the records and journal in them, and its backups."""
