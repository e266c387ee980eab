"""Calculate the geometry of brackets, charts and ornaments."""
