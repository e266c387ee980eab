"""Calculate exact chances of winning, before a game and at any point in it."""
