"""Export a competition as JSON, and restore it from that file."""
