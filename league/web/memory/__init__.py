"""What a running server remembers between requests. None of it outlives the process, or is needed to."""
