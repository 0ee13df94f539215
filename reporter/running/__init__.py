"""Starting a child's work from the parent process, and reporting what came of it."""
