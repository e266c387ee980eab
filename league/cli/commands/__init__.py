"""Define the commands. `cli/app.py` lists which module holds each one."""
