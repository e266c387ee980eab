"""Serve hmb in the browser. Like a command, each view parses its input, calls one action and shows the outcome."""
