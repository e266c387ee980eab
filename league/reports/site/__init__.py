"""The pages that tell about a competition: as a static site that loads nothing from elsewhere, and for the server."""
