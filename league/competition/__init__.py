"""Calculate the state of a competition from its stored facts. Nothing here reads or writes files or the database."""
