"""Requests and files to a new competition, built and checked before anything is stored."""
