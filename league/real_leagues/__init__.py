"""The real leagues, as shipped in seeds/: their teams, seasons and playoff formats."""
