"""Starting a competition: a form, a preview of what it would make, and then the start."""
