"""Run the application as a process, on a socket behind Waitress."""
