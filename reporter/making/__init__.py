"""From the sources to a stored edition, urgent story or deep dive. It runs in a child process."""
