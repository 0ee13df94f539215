"""Starting that work from the parent process, and reporting what came of it."""
