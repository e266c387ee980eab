"""Offer every report of the catalog as a download or a post."""
