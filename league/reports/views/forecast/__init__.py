"""Show each team's chances for the rest of a competition."""
