"""The JSON export of one competition, and its restore."""
