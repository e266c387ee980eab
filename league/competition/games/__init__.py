"""Find, check and move single games of a competition."""
