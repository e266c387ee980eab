"""Open and migrate the database, and convert between its rows and plain records."""
