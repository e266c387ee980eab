"""Serve the areas of the browser that fit in one module each."""
