"""Load the real leagues that ship in seeds/: their teams, players, seasons and playoff formats."""
