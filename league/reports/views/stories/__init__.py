"""Write about games, days and seasons as a newspaper or a forum post would."""
