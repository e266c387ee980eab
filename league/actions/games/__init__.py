"""Play games and enter their results."""
