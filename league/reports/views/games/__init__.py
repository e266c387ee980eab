"""Show games: lists, line scores, box scores, previews and scoresheets."""
