"""The real NBA, as shipped in seeds/: teams, seasons and playoff formats."""
