"""Describe a competition's format as data, and build groups and brackets."""
