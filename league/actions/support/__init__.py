"""Provide the types and checks that actions share. Nothing here is an action."""
