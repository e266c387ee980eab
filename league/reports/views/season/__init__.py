"""Show a season as a whole: its status, its races, each team's results, and how it compares with the real season."""
