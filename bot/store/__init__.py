"""All SQL: the schema, its migrations and the one write path."""
