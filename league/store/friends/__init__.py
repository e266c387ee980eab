"""Store the data for playing with friends. These database tables are outside every competition's log."""
