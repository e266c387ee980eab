"""Hold the programs that developers run: they build the web edition and derive the seeds."""
