"""Play one game of Highlight Maker Basketball, with its exact odds, its players' figures and its commentary."""
