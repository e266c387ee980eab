"""The browser: each view parses a form, calls one action and shows its outcome, as a command does."""
