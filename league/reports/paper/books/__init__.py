"""Lay out the yearbook and a dynasty's record book."""
