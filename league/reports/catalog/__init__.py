"""The one catalogue of reports: what each is called, what narrows it, and which formats it comes in."""
