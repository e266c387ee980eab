"""Hold what a running server remembers between requests. All of it is lost, harmlessly, when the process ends."""
