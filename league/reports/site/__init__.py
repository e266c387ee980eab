"""Build a competition's pages, for both the server and a static site that loads nothing from elsewhere."""
