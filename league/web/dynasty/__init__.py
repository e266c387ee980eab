"""Start a dynasty's next season, and show its history."""
