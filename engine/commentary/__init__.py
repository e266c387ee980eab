"""Put a game into words: the radio commentary, and the prompts for the person who rolls."""
