"""Show a competition's bracket and its series."""
