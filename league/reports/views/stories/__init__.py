"""Write games, days and seasons up as a newspaper or a forum post would."""
