"""Answer questions about how far a competition has come, such as who has clinched and what is next."""
