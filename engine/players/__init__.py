"""Decide who plays in a game and what each player does. None of this changes the score."""
