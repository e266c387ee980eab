"""All that a user can do or ask: typed requests in, outcomes out. Each action is one transaction."""
