"""Store what play with friends needs. These tables are outside every competition's log."""
