"""Start a competition, from a form and a preview."""
