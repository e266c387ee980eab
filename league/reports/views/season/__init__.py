"""Show a season as a whole: its status, its races, each team's part in it, and the real season."""
