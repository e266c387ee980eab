"""Decide who is asking, what they may do, and how often."""
