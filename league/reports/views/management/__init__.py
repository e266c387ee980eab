"""List what a user manages: competitions, backups, links, imported files and the log."""
