"""Change teams: their names, ratings, owners and rosters."""
