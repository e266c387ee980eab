"""Show the standings and explain their tiebreaks."""
