"""The database: its models, opening and migrating it, and rows to and from plain records."""
