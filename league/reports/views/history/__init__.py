"""Show more than one season: a dynasty's history, its off-seasons, and real franchises."""
