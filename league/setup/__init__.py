"""Build a new competition from a request and its files, and validate it before anything is stored."""
