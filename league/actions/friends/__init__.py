"""Let friends join a league: private links, owners, the host, and who is at each game."""
