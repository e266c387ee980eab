"""Put teams in order, and break ties."""
