"""Decide who plays whom, and on which day."""
