"""Move players between teams: find real cards, and work out trades, injuries and drafts. Nothing here is stored."""
