"""Define everything that a user can do or ask.

An action takes a typed request and returns an outcome. Each action is one transaction.
"""
