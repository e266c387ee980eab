"""Statistics as numbers, never words. What is counted for one competition adds up with the next."""
