"""Make and use backups, check for damage, and delete competitions safely."""
