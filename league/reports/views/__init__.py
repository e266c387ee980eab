"""Build the view models, which hold what a report says in a form that any writer can output."""
