"""Print pages as PDF, as PNG, or as HTML for a browser to print."""
