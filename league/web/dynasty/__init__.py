"""Going on from year to year, and looking back."""
