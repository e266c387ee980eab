"""Printed pages: PDF, or the same page as HTML for a browser to print."""
