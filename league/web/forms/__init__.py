"""Provide the base class, fields and error handling that all forms share."""
