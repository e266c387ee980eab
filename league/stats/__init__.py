"""Statistics as numbers, never words. A dynasty's are added up from a digest of each season."""
