"""Print and share: every report of the catalogue, as a download or a post."""
