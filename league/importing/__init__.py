"""Users' files to plain records. Nothing here knows of the database or of competitions."""
