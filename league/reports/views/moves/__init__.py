"""Show trades, releases, injuries and drafts."""
