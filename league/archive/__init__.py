"""The JSON export of a competition, and its restore."""
