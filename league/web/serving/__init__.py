"""The application as a process: its socket, Waitress, and its start."""
