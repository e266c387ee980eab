"""What a user can do. Each action is one transaction: it happens whole or not at all."""
