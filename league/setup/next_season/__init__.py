"""Set up the next season of a dynasty."""
