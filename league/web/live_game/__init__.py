"""Show one game roll by roll. The same screen serves a competition's game, a replay and an exhibition game."""
