"""Start and rename competitions, continue them as dynasties, and undo their changes."""
