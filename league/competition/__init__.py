"""Competitions as pure functions of their facts. Nothing here reads or writes anything."""
