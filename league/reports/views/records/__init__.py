"""Show the record book."""
