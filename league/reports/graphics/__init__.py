"""True drawings as plain geometry: brackets, charts and ornaments."""
