"""Copy and replace databases, and manage the folder of backups."""
