"""Write reports as plain text, forum posts, JSON and spreadsheets."""
