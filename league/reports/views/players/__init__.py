"""Show players: their pages, the leaders and the awards."""
